"""What a game comes to, and the table in which it competes."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import esper
import msgspec

from components import Tally
from ecs_tetris.config import Config, Mode, plain, show
from ecs_tetris.config.layers import from_dotted
from ecs_tetris.config.modes import Ranking
from ecs_tetris.engine import Meta, Rules, Scope, World, clock
from ecs_tetris.storage.names import clean_name, printable

Date = Annotated[int, Meta(ge=0, le=32_000_000_000)]
"""Unix seconds, as far as every system can show them."""
_LARGEST = 2**63 - 1


class Table(msgspec.Struct, frozen=True):
    """Results that can be compared: those of one mode under one set of rules."""

    mode: str
    rules: str
    """`Rules.fingerprint`."""
    title: str
    ranking: Ranking
    variant: str = ""
    """How its rules differ from the mode's own; empty for the standard table."""


class Result(msgspec.Struct, frozen=True):
    """One game. A figure that its kind of game does not have is None."""

    id: str
    """Also the name of its replay, up to the first dot."""
    table: Table
    name: str
    date: Date
    ticks: int
    over: str | None
    score: int | None = None
    lines: int | None = None
    level: int | None = None
    pieces: int | None = None
    splits: tuple[int, ...] = ()
    """The tick of every tenth line."""
    unranked: str = ""
    """Why it has no place in its table, if it has none."""

    @property
    def merit(self) -> int | None:
        """What its table is sorted by, least first. None if it is unranked."""
        if self.unranked:
            return None
        if self.table.ranking == "time":
            return self.ticks
        return -((self.lines if self.table.ranking == "lines" else self.score) or 0)

    @property
    def figure(self) -> str:
        """The figure by which its table ranks, as text; else its time."""
        if self.table.ranking == "score" and self.score is not None:
            return f"{self.score:,}"
        if self.table.ranking == "lines" and self.lines is not None:
            return f"{self.lines:,} line{'s' * (self.lines != 1)}"
        return clock(self.ticks, 3)


def table_for(config: Config) -> Table:
    mode = config.mode
    name, title = printable(mode.name), printable(mode.title)
    variant = printable(", ".join(_differences(config.rules, mode)))
    return Table(name, config.rules.fingerprint, title, mode.header.ranking, variant)


def _differences(rules: Rules, mode: Mode) -> Iterator[str]:
    """The mods that the player has added, and the values that neither they nor the mode set."""
    usual = {plain(name) for name in (mode.header.game, *mode.header.mods)}
    for mod in reversed(rules.mods):
        if plain(mod.name) in usual:
            usual.update(map(plain, mod.needs))
    added = [mod for mod in rules.mods if plain(mod.name) not in usual]
    yield from (mod.name for mod in added if not mod.look_only)

    kinds = {name: type(table) for name, table in rules.tables.items()}
    of_mode = [from_dotted(mod.sets, "") for mod in rules.mods if mod not in added]
    expected: dict[str, object] = {}
    for layer in (*of_mode, *mode.layers, *(from_dotted(mod.sets, "") for mod in added)):
        expected |= replace(layer, problems=[]).settings(kinds, lambda _: True)
    for table, values in rules.values(Scope.RULES).items():
        defaults = kinds[table]()
        for name in values:
            key = f"{table}.{name}"
            if rules.value(key) != expected.get(key, getattr(defaults, name)):
                yield f"{key} = {show(rules.value(key))}"


def result_of(game: World, id: str, table: Table, name: str, unranked: str) -> Result:
    """Raises ModError if the game cannot be read."""
    state = game.state()
    score, lines, level, pieces = (
        _count(state.get(k)) for k in ("score", "lines", "level", "pieces")
    )
    if table.ranking == "time":
        unranked = unranked or ("" if game.over == "goal" else "goal not reached")
    elif {"score": score, "lines": lines}.get(table.ranking) is None:
        unranked = unranked or "mode has no ranking"
    over = game.over and printable(str(game.over))
    figures = score, lines, level, pieces, _splits(game)
    return Result(
        id, table, clean_name(name), int(time.time()), game.tick, over, *figures, unranked
    )


def _splits(game: World) -> tuple[int, ...]:
    game.enter()
    return next((tuple(tally.splits) for _, tally in esper.get_component(Tally)), ())


def _count(value: object) -> int | None:
    """A mod may report anything under these keys, and SQLite holds 64 bits."""
    return max(-_LARGEST, min(value, _LARGEST)) if type(value) is int else None
