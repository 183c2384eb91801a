"""The inspector: a running game's systems, entities and events, for those who write mods."""

import reprlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from itertools import groupby
from textwrap import wrap

import esper

from components import Owner, Piece, Square
from ecs_tetris.app.ui.scene import Table
from ecs_tetris.engine import LogRunner, ModError, World
from ecs_tetris.game import start
from ecs_tetris.stacking import cells_of, shapes

_EVENTS = 8
_EVENT_WIDTH = 56
_WIDTH = 36
_LINES = 14
"""Of values at once, which leaves room for events in a small window."""
_REFRESH = 15
"""Ticks between two updates of the timings, which could not be read if they changed at each."""
_LONGEST_GAP = 240
"""A copy that is further behind than this many ticks, as after a seek, is made anew."""

Entities = dict[int, tuple[object, ...]]


class Inspector:
    """Traces a copy of a board, which it keeps in step by running the board's log.

    So it can show any board, whoever plays it and whatever runs it.
    """

    def __init__(self) -> None:
        self.cell: tuple[int, int] | None = None
        """The mouse is over this cell."""
        self.scroll = 0
        """This many lines of values are skipped."""
        self.stepped = False
        """It has stopped the clock, which must run again when it closes."""
        self._copy: LogRunner | None = None
        self._nanos: dict[str, list[int]] = {}
        self._timings: dict[str, str] = {}
        self._events: deque[tuple[str, str, str]] = deque(maxlen=_EVENTS)

    def follow(self, game: World, frozen: bool) -> None:
        """Trace the ticks that the game has run since the last call."""
        copy = self._copy
        # The board itself meets any fault, and its session reports it.
        with suppress(ModError):
            behind = game.tick - copy.game.tick if copy and copy.log is game.log else -1
            if not (copy and 0 <= behind <= _LONGEST_GAP):
                copy = self._copy_board(game)
            while copy.game.tick < game.tick and not copy.game.over:
                copy.send_due()
                self._trace(copy.game, frozen)

    def close(self) -> None:
        if self._copy:
            self._copy.game.close()
            self._copy = None

    def _copy_board(self, game: World) -> LogRunner:
        self.close()
        copy = self._copy = LogRunner(start(game.rules, game.seed, game.position), game.log)
        try:
            copy.game.restore(game.snapshot())
            copy.sent = len(game.log)
        except ModError:
            # A component that is not plain data has no snapshot, but the log leads there too.
            copy.run_to(game.tick)
        return copy

    def _trace(self, game: World, frozen: bool) -> None:
        for ran in game.trace(seen=True):
            self._nanos.setdefault(ran.name, []).append(ran.nanos)
            self._events.extend((str(game.tick), ran.name, _short(event)) for event in ran.events)
        if frozen or not self._timings or game.tick % _REFRESH == 0:
            self._timings = {
                name: f"{(nanos[-1] if frozen else sum(nanos) / len(nanos)) / 1000:.1f}"
                for name, nanos in self._nanos.items()
            }
            self._nanos = {}

    def tables(self, game: World, frozen: bool) -> tuple[Table, ...]:
        game.enter()
        entities: Entities = {
            entity: esper.components_for_entity(entity) for entity in esper.get_entities()
        }
        kinds = Counter(type(part).__name__ for parts in entities.values() for part in parts)
        systems = tuple(
            (place.name, place.phase.name.lower(), self._timings.get(place.name, ""))
            for place in game.rules.schedule
        )
        when = f"Tick {game.tick}" + (", stopped" if frozen else "")
        return (
            Table(systems, ("System", "Phase", "µs"), "<<>", title=when),
            Table(tuple(_counted(kinds)), align="<>", title=f"{len(entities)} entities"),
            self._under_mouse(game, entities) or self._overview(entities, kinds),
            Table(tuple(reversed(self._events)), align="><<", title="Recent events"),
        )

    def _overview(self, entities: Entities, kinds: Counter[str]) -> Table:
        """All but the squares that are like any other: the playfield, players and pieces."""
        shown = [
            entity
            for entity, parts in sorted(entities.items())
            if not esper.has_component(entity, Square)
            or any(kinds[type(part).__name__] == 1 for part in parts)
        ]
        rows = _values(entities, shown)
        self.scroll = max(min(self.scroll, len(rows) - _LINES), 0)
        rows = rows[self.scroll :]
        if len(rows) > _LINES:
            rows = (*rows[: _LINES - 1], ("", f"and {len(rows) - _LINES + 1} more: turn the wheel"))
        return Table(rows, title="Playfield and player")

    def _under_mouse(self, game: World, entities: Entities) -> Table | None:
        if self.cell is None:
            return None
        found = [
            entity
            for entity, parts in entities.items()
            if any((getattr(p, "x", None), getattr(p, "y", None)) == self.cell for p in parts)
            and not esper.has_component(entity, Piece)
        ]
        for entity, (piece, _) in esper.get_components(Piece, Owner):
            cells = cells_of(game.rules.derive(shapes)[piece.kind], piece)
            if self.cell in cells:
                found += [piece.squares[cells.index(self.cell)], entity]
        rows = _values(entities, found)
        return Table(rows, title=f"Cell {self.cell[0]}, {self.cell[1]}") if rows else None


def _counted(kinds: Counter[str]) -> Iterator[tuple[str, str]]:
    """Components of which there are equally many share their lines, so that all of them fit."""
    most_first = sorted(kinds, key=lambda name: (-kinds[name], name))
    for count, names in groupby(most_first, kinds.__getitem__):
        for line in wrap(", ".join(names), _WIDTH):
            yield line, str(count)


def _values(entities: Entities, chosen: Iterable[int]) -> tuple[tuple[str, str], ...]:
    return tuple(
        ("" if number else f"#{entity}", line)
        for entity in chosen
        for part in entities[entity]
        for number, line in enumerate(wrap(_describe(part), _WIDTH, max_lines=8, placeholder="…"))
    )


def _describe(thing: object) -> str:
    """Its type and fields, with long collections cut short."""
    text = type(thing).__name__
    for each in fields(thing) if is_dataclass(thing) else ():
        value = getattr(thing, each.name, "?")
        text += f" {each.name}={value if isinstance(value, str) else reprlib.repr(value)}"
    return text


def _short(event: object) -> str:
    text = _describe(event)
    return text if len(text) <= _EVENT_WIDTH else f"{text[: _EVENT_WIDTH - 1]}…"
