"""A game's result, and the score table in which it competes."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import esper
import msgspec

from components import Tally
from ecs_tetris.config import Config, LoadedMode
from ecs_tetris.config.mode_header import STOCK_RANKINGS
from ecs_tetris.engine import ModError, Reading, Rules, Scope, World, clock
from ecs_tetris.formats.frames import Date, ScoreTable
from ecs_tetris.formats.unranked import Reason
from ecs_tetris.settings.files import plain
from ecs_tetris.settings.layers import from_dotted
from ecs_tetris.settings.values import show
from ecs_tetris.storage.names import clean_name
from ecs_tetris.text import printable

_LARGEST, _HALF = 2**63 - 1, 2**31 - 1

OLD_REASONS: dict[str, str] = {
    "set position": Reason.SET_POSITION,
    "given up": Reason.GIVEN_UP,
    "goal not reached": Reason.GOAL_NOT_REACHED,
    "mode has no ranking": Reason.NO_RANKING,
}
"""Version 1 stored these phrases, and `ecs-tetris scores` still prints them."""


class Result(msgspec.Struct, frozen=True):
    """This is how one game went. A figure that its kind of game does not have is None."""

    id: str
    """The replay's file has this name too, up to its first dot."""
    table: ScoreTable
    name: str
    date: Date
    ticks: int
    over: str | None
    score: int | None = None
    lines: int | None = None
    level: int | None = None
    pieces: int | None = None
    splits: tuple[int, ...] = ()
    """These are the ticks of the game's milestones, such as every tenth line."""
    unranked: str = ""
    """This is a `Reason`, or the name of the mod that unranked it. It is empty if ranked."""
    stats: dict[str, Reading] = {}
    """These are the statistics that mods declare, by name. One named `lines` renames those."""
    person: str = ""
    """This is the id of the person in whose progress it counts."""

    @property
    def ranked_by(self) -> int | None:
        """Return the score or the lines, if its table ranks by those."""
        return {"score": self.score, "lines": self.lines}.get(self.table.measure)

    @property
    def ranked_stat(self) -> Reading | None:
        """Return the mod's statistic that its table ranks by, if it ranks by one."""
        return self._stat(self.table.measure)

    @property
    def merit(self) -> int | None:
        """Tables are sorted by this, least first. It is None for an unranked result."""
        if self.unranked:
            return None
        first, *tie = (self._order(name) or 0 for name in self.table.ranking.split(","))
        # One column holds both, so each of two gets half of its 64 bits.
        return _within(first, _HALF) * 2**32 + _within(tie[0], _HALF) if tie else first

    @property
    def figure(self) -> str:
        stat = self.ranked_stat
        return stat.text if stat else figure_text(self.table, self.ranked_by, self.ticks)

    def _stat(self, name: str) -> Reading | None:
        named = (stat for key, stat in self.stats.items() if plain(key) == name)
        return None if name in STOCK_RANKINGS else next(named, None)

    def _order(self, name: str) -> int | None:
        """Return a figure so that less is better, or None if this game has no such figure."""
        if stat := self._stat(name):
            return stat.merit
        value = {"time": -self.ticks, "score": self.score, "lines": self.lines}.get(name)
        return None if value is None else -value


def figure_text(table: ScoreTable, ranked_by: int | None, ticks: int) -> str:
    """Write out the figure that a table ranks by, or the time if the game has no such figure."""
    if ranked_by is None:
        return clock(ticks, 3)
    unit = " line" if ranked_by == 1 else " lines"
    return f"{ranked_by:,}{unit if table.ranking.startswith('lines') else ''}"


def table_for(config: Config) -> ScoreTable:
    mode = config.mode
    name, title = printable(mode.name), printable(mode.title)
    variant = printable(", ".join(_differences(config.rules, mode)))
    return ScoreTable(name, config.rules.fingerprint, title, mode.ranking, variant)


def _differences(rules: Rules, mode: LoadedMode) -> Iterator[str]:
    """Yield the mods that the player added, then the values that no mod or mode accounts for."""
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
            key, value = f"{table}.{name}", getattr(rules.tables[table], name)
            if value != expected.get(key, getattr(defaults, name)):
                yield f"{key} = {show(value)}"


def result_of(game: World, id: str, table: ScoreTable, name: str, unranked: str) -> Result:
    """Raises ModError if the game cannot be read."""
    state = game.state()
    score, lines, level, pieces = (
        _count(state.get(k)) for k in ("score", "lines", "level", "pieces")
    )
    over = game.over and printable(str(game.over))
    figures = score, lines, level, pieces, _splits(game)
    stats = {
        key: Reading(_within(stat.value), printable(stat.label), printable(stat.text), stat.best)
        for key, stat in game.stats().items()
    }
    if lines is not None and (word := _word_for_lines(game)):
        stats.setdefault("lines", Reading(lines, word, str(lines)))
    result = Result(
        id, table, clean_name(name), int(time.time()), game.tick, over, *figures, "", stats
    )
    first = table.measure
    if first == "time" and game.over != "goal":
        unranked = unranked or Reason.GOAL_NOT_REACHED
    elif result._order(first) is None:
        unranked = unranked or Reason.NO_RANKING
    return msgspec.structs.replace(result, unranked=unranked)


def _word_for_lines(game: World) -> str:
    """Return what a game calls the lines in its results, such as groups, if it has another word."""
    with suppress(ModError):
        labels = (figure.label for figure in game.view().results if figure.id == "lines")
        return printable(next((label for label in labels if label != "Lines"), ""))
    return ""


def _splits(game: World) -> tuple[int, ...]:
    """Take them from the view, where any game can put them once it is over."""
    with suppress(ModError):
        if game.over and (splits := game.view().splits):
            return tuple(tick for tick in map(_count, splits) if tick is not None)
    game.enter()
    return next((tuple(tally.splits) for _, tally in esper.get_component(Tally)), ())


def _count(value: object) -> int | None:
    """A mod may report anything under these keys, and SQLite holds 64 bits."""
    return _within(value) if type(value) is int else None


def _within(value: int, limit: int = _LARGEST) -> int:
    return max(-limit, min(value, limit))
