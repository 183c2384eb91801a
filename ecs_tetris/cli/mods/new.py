"""`ecs-tetris mods new`: writes a small mod that works, and its tests."""

import argparse
import importlib.util
import keyword
import re
from pathlib import Path
from string import Template

from ecs_tetris.cli.mods.run_tests import command_line
from ecs_tetris.config import Request, load
from ecs_tetris.engine import STOCK_GAME, UserError
from ecs_tetris.mods import RESERVED_TABLES, Catalogue
from ecs_tetris.settings.files import plain
from ecs_tetris.settings.paths import expand, mods_folder

MOD = Template('''\
"""Every few pieces earn a bonus."""

from dataclasses import dataclass
from typing import Annotated

import esper

from components import Figure, PieceLocked
from ecs_tetris import Meta, Mod, Phase, Settings, System, Tick, query
from ecs_tetris.stacking import award, playfield


class ${Name}Settings(Settings):
    """Players set these under [$name] in their config."""

    every: Annotated[int, Meta(ge=1, description="Pieces between two bonuses")] = 5
    points: Annotated[int, Meta(ge=0, description="What a bonus is worth")] = 100


@dataclass(slots=True)
class PiecesToGo:
    """A component. Keep all state in components, and replays and undo work by themselves."""

    count: int


class ${Name}System(System[${Name}Settings]):
    """Counts the pieces that lock, and pays the bonus."""

    name = "$name"
    phase = Phase.SCORE
    reads = (PieceLocked,)

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), PiecesToGo(self.settings.every))

    def process(self, tick: Tick) -> None:
        for locked in self.read(PieceLocked):
            for _, to_go in query(PiecesToGo):
                to_go.count -= 1
                if to_go.count == 0:
                    to_go.count = self.settings.every
                    award(tick, locked.player, self.settings.points, "$name")


class ${Name}Figure(System):
    """Shows the count beside the playfield."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        for _, to_go in query(PiecesToGo):
            tick.view.figures.append(Figure("Bonus in", str(to_go.count)))


mod = Mod("$name", systems=[${Name}System, ${Name}Figure])
''')
TESTS = Template('''\
"""`bench` makes a game in which only the systems that it is given run."""

from components import Figure, PieceLocked, Score
from $name import ${Name}Figure, ${Name}System


def lock_a_piece(game):
    game.emit(PieceLocked(game.player, "T", rotation=0, cells=(), squares=()))
    game.step()


def test_every_second_piece_earns_the_bonus(bench):
    game = bench(${Name}System, settings={"$name.every": 2, "$name.points": 50})
    lock_a_piece(game)
    assert game.get(Score).points == 0
    lock_a_piece(game)
    assert game.get(Score).points == 50


def test_the_count_is_shown(bench):
    game = bench(${Name}System, ${Name}Figure, settings={"$name.every": 3})
    lock_a_piece(game)
    assert Figure("Bonus in", "2") in game.view().figures
''')


def new(args: argparse.Namespace) -> int:
    name, folder = args.name, expand(args.dir or mods_folder())
    _check_name(name)
    words = {"name": name, "Name": name.title().replace("_", "")}
    files = {folder / f"{name}.py": MOD, folder / f"test_{name}.py": TESTS}
    for path in (*files, folder / name / "__init__.py"):
        if path.exists():
            raise UserError(f"{path} is there already, and is left as it is; choose another name")
    hidden = any(source.name == name for source in Catalogue(user=False).sources())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            path.write_text(text.substitute(words), encoding="utf-8")
            print(f"Wrote {path}")
    except OSError as error:
        raise UserError(f"{folder}: not written ({error.strerror}); give another --dir") from error
    if hidden:
        print(f'Yours takes the place of the "{name}" that is installed.')
    choice = name if folder == mods_folder() else str(Path(folder, f"{name}.py"))
    print("\nNext:")
    for command in (["play", "--mod"], ["mods", "test"], ["mods", "check"]):
        print(f"  {command_line(['ecs-tetris', *command, choice])}")
    return 0


def _check_name(name: str) -> None:
    """It has to serve as the name of a module, a table and a system."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        tidied = re.sub(r"[^a-z0-9]+", "_", plain(name).removesuffix(".py")).strip("_0123456789")
        raise UserError(
            "a mod's name is up to 40 small letters, digits and underscores, a letter first; "
            f'try "{tidied[:40] or "my_mod"}"'
        )
    rules = load(Request(user=False)).rules
    taken = {STOCK_GAME, "conftest", "version", *RESERVED_TABLES, *rules.tables}
    taken.update(place.name for place in rules.schedule)
    of_python = keyword.iskeyword(name) or name.startswith("test_") or _is_module(name)
    if name in taken or of_python:
        owner = "the game" if name in taken else "Python"
        raise UserError(f'the name "{name}" means something to {owner} already; try "my_{name}"')


def _is_module(name: str) -> bool:
    spec = importlib.util.find_spec(name)
    # Any folder in the way passes for a package with no origin, and hides nothing.
    return bool(spec and spec.origin and Path(spec.origin).parent != Path.cwd())
