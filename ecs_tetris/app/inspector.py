"""The inspector: a running game's systems, entities and events, for those who write mods."""

from collections import Counter, deque
from dataclasses import fields, is_dataclass

import esper

from components import Owner, Piece
from ecs_tetris.app.keys import spell
from ecs_tetris.app.scene import Table
from ecs_tetris.config import Bindings
from ecs_tetris.engine import World
from ecs_tetris.stacking import cells_of, shapes

_EVENTS = 8
_KINDS = 10
_WIDTH = 56
_REFRESH = 15
"""Ticks between two updates of the timings, which could not be read if they changed at each."""


class Inspector:
    """Runs a game's ticks in place of `World.step`, and keeps what they did."""

    def __init__(self) -> None:
        self.cell: tuple[int, int] | None = None
        """The one under the mouse."""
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
        entities: dict[int, tuple[object, ...]] = {
            entity: esper.components_for_entity(entity) for entity in esper.get_entities()
        }
        kinds = Counter(type(part).__name__ for parts in entities.values() for part in parts)
        systems = tuple(
            (place.name, place.phase.name.lower(), self._timings.get(place.name, ""))
            for place in game.rules.schedule
        )
        counts = sorted(kinds.items(), key=lambda kind: (-kind[1], kind[0]))[:_KINDS]
        when = f"Tick {game.tick}" + (", stopped" if self.frozen else "")
        return (
            Table(systems, ("System", "Phase", "µs"), "<<>", title=when),
            Table(
                tuple((name, str(count)) for name, count in counts),
                align="<>",
                title=f"{len(entities)} entities",
            ),
            Table(tuple(reversed(self._events)), align="><<", title="Recent events"),
            self._under_mouse(game, entities),
        )

    def _under_mouse(self, game: World, entities: dict[int, tuple[object, ...]]) -> Table:
        if self.cell is None:
            return Table((), title="Point at a square to see its components")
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
        rows = tuple((f"#{entity}", _short(part)) for entity in found for part in entities[entity])
        return Table(
            rows, title=f"Cell {self.cell[0]}, {self.cell[1]}" + ("" if rows else ": empty")
        )


def _short(thing: object) -> str:
    text = type(thing).__name__
    if is_dataclass(thing):
        text += "".join(f" {each.name}={getattr(thing, each.name, '?')}" for each in fields(thing))
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH - 1]}…"
