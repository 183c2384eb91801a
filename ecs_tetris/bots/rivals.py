"""Rivals: named bots with styles of their own, each read from a file."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import msgspec

from ecs_tetris.bots.levels import LEVELS, SKILLS, Skill
from ecs_tetris.bots.strong.weights import Weights
from ecs_tetris.config.mode_header import Picture
from ecs_tetris.engine import TICKS_PER_SECOND, Meta, UserError, assets
from ecs_tetris.settings.files import Document, Problem, plain, read_toml, toml_by_name
from ecs_tetris.settings.layers import from_document
from ecs_tetris.settings.paths import rivals_folder
from ecs_tetris.settings.preferences import NAME_LENGTH
from ecs_tetris.text import one_line

_WORK_A_BOARD = 50
"""About how much work it takes to follow up one board."""


class _Header(msgspec.Struct, frozen=True):
    """The keys at the top of a rival's file. Those after `level` change that level's skill."""

    title: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""
    description: Annotated[str, Meta(max_length=120)] = ""
    picture: Picture = "...W.../.GGGGG./GGWGWGG/GGGGGGG/GG...GG/.GGGGG."
    order: int = 1000
    level: Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])] = 5
    pps: Annotated[float, Meta(ge=0.1, le=6)] = 1
    depth: Annotated[int, Meta(ge=1, le=6)] = 1
    breadth: Annotated[int, Meta(ge=1, le=32)] = 1
    holds: bool = True
    mistakes: Annotated[int, Meta(ge=0, le=100)] = 0
    solves: bool = False


@dataclass(frozen=True)
class Rival:
    name: str
    title: str
    description: str
    picture: str
    order: int
    level: int
    skill: Skill
    problems: tuple[Problem, ...]


def find_rivals() -> tuple[list[Rival], list[str]]:
    """Return the ladder, weakest first, and its faults. A user's file hides a shipped one."""
    rivals, faults = [], []
    for path in toml_by_name(assets() / "rivals", rivals_folder()).values():
        try:
            rivals.append(rival := read_rival(path))
        except UserError as error:
            faults.append(str(error))
        else:
            faults += map(str, rival.problems)
    return sorted(rivals, key=lambda rival: (rival.order, rival.name)), faults


def read_rival(path: Path) -> Rival:
    """A bad value costs only itself. Raises UserError if nothing of the file can be used."""
    layer = from_document(read_toml(path))
    given = layer.take(_Header)
    header = _Header(**given)
    for key in layer.data:
        if plain(key) != "weights":
            layer.unknown(key, (*_Header.__struct_fields__, "weights"))
    layer.data = {key: value for key, value in layer.data.items() if plain(key) == "weights"}
    changed = {key.partition(".")[2]: v for key, v in layer.settings({"weights": Weights}).items()}

    skill = replace(
        SKILLS[header.level],
        **{key: given[key] for key in ("depth", "breadth", "holds", "solves") if key in given},
    )
    pace = round(TICKS_PER_SECOND / header.pps) if "pps" in given else skill.pace
    work = max(skill.work, _WORK_A_BOARD * (skill.depth - 1) * skill.breadth // pace)
    skill = replace(
        skill,
        pace=pace,
        slips=given.get("mistakes", skill.slips),
        strong=bool(changed) or skill.strong or skill.solves,
        weights=tuple(changed.items()),
        work=min(work, SKILLS[LEVELS[-1]].work),
    )
    name = plain(path.stem)
    title = one_line(header.title) or one_line(name.replace("_", " ").title())[:NAME_LENGTH]
    looks = one_line(header.description), header.picture
    return Rival(name, title, *looks, header.order, header.level, skill, tuple(layer.problems))


def is_rival(document: Document) -> bool:
    """Say whether a file is meant as a rival's, by its folder or by a key that only they have."""
    only_theirs = {"pps", "mistakes", "breadth"} & set(map(plain, document.data))
    return document.path.absolute().parent.name == "rivals" or bool(only_theirs)
