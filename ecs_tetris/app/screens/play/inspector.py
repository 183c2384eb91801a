"""The inspector: a running game's systems, entities and events, for those who write mods."""

import reprlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from itertools import groupby
from textwrap import wrap

import esper

from components import Owner, Piece, Square
from ecs_tetris.app.ui.keys import spell
from ecs_tetris.app.ui.scene import Table
from ecs_tetris.config import Bindings
from ecs_tetris.engine import World
from ecs_tetris.stacking import cells_of, shapes

_EVENTS = 8
_EVENT_WIDTH = 56
_WIDTH = 36
_LINES = 14
"""Of values at once, which leaves room for events in a small window."""
_REFRESH = 15
"""Ticks between two updates of the timings, which could not be read if they changed at each."""

Entities = dict[int, tuple[object, ...]]


class Inspector:
    """Runs a game's ticks in place of `World.step`, and keeps what they did."""

    def __init__(self) -> None:
        self.cell: tuple[int, int] | None = None
        """The one under the mouse."""
        self.scroll = 0
        """How many lines of values to skip."""
        self.frozen = False
        """Ticks run one at a time, each when it is asked for."""
        self._nanos: dict[str, list[int]] = {}
        self._timings: dict[str, str] = {}
        self._events: deque[tuple[str, str, str]] = deque(maxlen=_EVENTS)

    def step(self, game: World) -> None:
        for ran in game.trace(seen=True):
            self._nanos.setdefault(ran.name, []).append(ran.nanos)
            self._events.extend((str(game.tick), ran.name, _short(event)) for event in ran.events)
        if self.frozen or not self._timings or game.tick % _REFRESH == 0:
            self._timings = {
                name: f"{(nanos[-1] if self.frozen else sum(nanos) / len(nanos)) / 1000:.1f}"
                for name, nanos in self._nanos.items()
            }
            self._nanos = {}

    def status(self, keys: Bindings) -> str:
        resume = f", {spell(keys['pause'], 1)} plays on" if self.frozen else ""
        return f"{spell(keys['step'], 1)} steps one tick{resume}"

    def tables(self, game: World) -> tuple[Table, ...]:
        game.enter()
        entities: Entities = {
            entity: esper.components_for_entity(entity) for entity in esper.get_entities()
        }
        kinds = Counter(type(part).__name__ for parts in entities.values() for part in parts)
        systems = tuple(
            (place.name, place.phase.name.lower(), self._timings.get(place.name, ""))
            for place in game.rules.schedule
        )
        when = f"Tick {game.tick}" + (", stopped" if self.frozen else "")
        return (
            Table(systems, ("System", "Phase", "µs"), "<<>", title=when),
            Table(tuple(_counted(kinds)), align="<>", title=f"{len(entities)} entities"),
            self._under_mouse(game, entities) or self._the_rest(entities, kinds),
            Table(tuple(reversed(self._events)), align="><<", title="Recent events"),
        )

    def _the_rest(self, entities: Entities, kinds: Counter[str]) -> Table:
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
