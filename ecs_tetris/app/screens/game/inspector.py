"""The inspector: a running game's systems, entities and events, for those who write mods."""

import reprlib
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from itertools import chain, count, groupby
from statistics import fmean
from textwrap import wrap
from typing import NamedTuple

import esper

from components import Owner, Piece, Square
from ecs_tetris.app.ui.scene import Table
from ecs_tetris.engine import Ran, World
from ecs_tetris.stacking import cells_of, shapes

_EVENTS = 8
_EVENT_WIDTH = 56
_WIDTH = 36
_VALUE_LINES = 14
"""Showing no more lines of values than this leaves room for the events in a small window."""
_REFRESH_TICKS = 15
"""The timings are updated this often, since they could not be read if they changed every tick."""

Entities = dict[int, tuple[object, ...]]


class _Emitted(NamedTuple):
    order: int
    tick: int
    system: str
    event: object


class Inspector:
    """Observes the systems of one board, whoever plays it and whatever runs it."""

    def __init__(self) -> None:
        self.cell: tuple[int, int] | None = None
        """The mouse is over this cell."""
        self.scroll = 0
        """This many lines of values are skipped."""
        self.stepped = False
        """It has stopped the clock, which must run again when it closes."""
        self.hidden: set[str] = set()
        """Events whose type has one of these names are not listed."""
        self._game: World | None = None
        self._nanos: defaultdict[str, list[int]] = defaultdict(list)
        self._timings: dict[str, str] = {}
        self._timed_at = 0
        self._order = count()
        self._events: defaultdict[str, deque[_Emitted]] = defaultdict(lambda: deque(maxlen=_EVENTS))
        """Each type keeps its latest events, so that common ones do not push out a rare one."""

    def watch(self, game: World | None) -> None:
        """Observe this board in place of the last one, or with None stop observing."""
        if game is not self._game:
            if self._game:
                self._game.observe(None)
            if game:
                game.observe(lambda ran: self._record(game.tick, ran))
            self._game, self._timings = game, {}
            self._nanos.clear()
            self._events.clear()

    def event_types(self) -> list[str]:
        """Return the names of the events that the systems declare, or have emitted so far."""
        places = self._game.rules.schedule if self._game else ()
        declared = (
            kind.__name__ for place in places for kind in getattr(place.system, "emits", ())
        )
        return sorted({*declared, *self._events, *self.hidden})

    def _record(self, tick: int, ran: Ran) -> None:
        self._nanos[ran.name].append(ran.nanos)
        for event in ran.events:
            emitted = _Emitted(next(self._order), tick, ran.name, event)
            self._events[type(event).__name__].append(emitted)

    def tables(self, game: World, frozen: bool) -> tuple[Table, ...]:
        game.enter()
        entities: Entities = {
            entity: esper.components_for_entity(entity) for entity in esper.get_entities()
        }
        kinds = Counter(type(part).__name__ for parts in entities.values() for part in parts)
        return (
            self._systems(game, frozen),
            Table(tuple(_counted(kinds)), align="<>", title=f"{len(entities)} entities"),
            self._under_mouse(game, entities) or self._overview(entities, kinds),
            self._recent_events(game),
        )

    def _systems(self, game: World, frozen: bool) -> Table:
        due = frozen or not self._timings or abs(game.tick - self._timed_at) >= _REFRESH_TICKS
        if due and self._nanos:
            self._timed_at = game.tick
            for name, nanos in self._nanos.items():
                self._timings[name] = f"{(nanos[-1] if frozen else fmean(nanos)) / 1000:.1f}"
            self._nanos.clear()
        rows = tuple(
            (place.name, place.phase.name.lower(), self._timings.get(place.name, ""))
            for place in game.rules.schedule
        )
        title = f"Tick {game.tick}" + (", stopped" if frozen else "")
        return Table(rows, ("System", "Phase", "µs"), "<<>", title=title)

    def _recent_events(self, game: World) -> Table:
        for events in self._events.values():
            # After an undo or a seek, these have not happened yet.
            while events and events[-1].tick > game.tick:
                events.pop()
        shown = (events for name, events in self._events.items() if name not in self.hidden)
        latest = sorted(chain.from_iterable(shown), reverse=True)[:_EVENTS]
        rows = tuple((str(each.tick), each.system, _short(each.event)) for each in latest)
        title = "Recent events" + (", filtered" if self.hidden else "")
        return Table(rows or (("", "", "None yet"),), align="><<", title=title)

    def _overview(self, entities: Entities, kinds: Counter[str]) -> Table:
        """List the values of the playfield, players and pieces, and of any unusual square."""
        shown = [
            entity
            for entity, parts in sorted(entities.items())
            if not esper.has_component(entity, Square)
            or any(kinds[type(part).__name__] == 1 for part in parts)
        ]
        rows = _values(entities, shown)
        self.scroll = max(min(self.scroll, len(rows) - _VALUE_LINES), 0)
        rows = rows[self.scroll :]
        if len(rows) > _VALUE_LINES:
            more = len(rows) - _VALUE_LINES + 1
            rows = (*rows[:-more], ("", f"and {more} more: turn the wheel"))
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
    """Count the components. Those with equal counts share lines, so that all of them fit."""
    most_first = sorted(kinds, key=lambda name: (-kinds[name], name))
    for number, names in groupby(most_first, kinds.__getitem__):
        for line in wrap(", ".join(names), _WIDTH):
            yield line, str(number)


def _values(entities: Entities, chosen: Iterable[int]) -> tuple[tuple[str, str], ...]:
    return tuple(
        ("" if number else f"#{entity}", line)
        for entity in chosen
        for part in entities[entity]
        for number, line in enumerate(wrap(_describe(part), _WIDTH, max_lines=8, placeholder="…"))
    )


def _describe(thing: object) -> str:
    """Return its type and fields, with long collections cut short."""
    text = type(thing).__name__
    for each in fields(thing) if is_dataclass(thing) else ():
        value = getattr(thing, each.name, "?")
        text += f" {each.name}={value if isinstance(value, str) else reprlib.repr(value)}"
    return text


def _short(event: object) -> str:
    text = _describe(event)
    return text if len(text) <= _EVENT_WIDTH else f"{text[: _EVENT_WIDTH - 1]}…"
