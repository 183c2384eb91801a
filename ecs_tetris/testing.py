"""The bench, for testing a system alone. As a pytest plugin, it gives the `bench` fixture."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, TypeVar

import esper

from components import Opponent, OpponentsChanged, Placed, Player, Position, PositionWanted
from ecs_tetris.config import vary_rules
from ecs_tetris.engine import (
    STOCK_GAME,
    Mod,
    ModError,
    Reading,
    Rules,
    Stat,
    UserError,
    World,
    tables_of,
)
from ecs_tetris.engine.traits import name_of, settings_of
from ecs_tetris.game import board_rows, seats_of
from ecs_tetris.mods import Catalogue, ModChoice, load_game, tables_for, with_mod
from ecs_tetris.stacking import PlayfieldSettings, box_of, shapes, spawn_point
from ecs_tetris.stacking.text import with_cells

__all__ = ["Bench", "bench"]

T = TypeVar("T")
SystemChoice = type[esper.Processor] | str
FALLING = "@"


class Bench(World):
    """A game in which only the given systems run, besides the `setup` that makes its entities.

    A system is a class, or the name of one in the game or in `mods`; those lend their settings and
    declarations, but run nothing unasked. `board` is text, top row first, and sets the width.
    `piece` puts that kind in play: on the cells marked `@`, or else where it would spawn.
    `opponents` are names for seats 1, 2 and so on, of which the first is the target.
    """

    def __init__(
        self,
        *systems: SystemChoice,
        board: str | Sequence[str] | None = None,
        piece: str | Placed | None = None,
        rotation: int | None = None,
        queue: str = "",
        hold: str | None = None,
        settings: Mapping[str, object] | None = None,
        mods: Sequence[ModChoice] = (),
        game: str = STOCK_GAME,
        seed: int = 0,
        opponents: Sequence[str] = (),
    ) -> None:
        rows = None if board is None else board_rows(board)
        rules = _rules(systems, mods, game)
        values = {key: value for mod in rules.mods for key, value in mod.sets.items()}
        if rows and "playfield" in rules.tables:
            values["playfield.width"] = len(rows[0])
        rules = vary_rules(rules, {**values, **(settings or {})})
        if isinstance(piece, str):
            piece = _placed(rules, piece, rotation, rows or ())
            rows = rows and tuple(row.replace(FALLING, ".") for row in rows)
        self._emitted: list[object] = []
        super().__init__(rules, seed, Position(rows, queue, hold, piece), seats_of(rules))
        if opponents:
            named = tuple(Opponent(seat, name) for seat, name in enumerate(opponents, 1))
            self.send(OpponentsChanged(named, target=1))

    def _start(self) -> None:
        with self._tick._recording(self._emitted):
            super()._start()
        # Laying out the position is the bench's own doing, and no work of the systems under test.
        self._emitted[:] = [each for each in self._emitted if not isinstance(each, PositionWanted)]

    def step(self, ticks: int = 1, *, seen: bool = False) -> None:
        with self._tick._recording(self._emitted):
            super().step(ticks, seen=seen)

    def _read(self, stat: Stat) -> Reading | None:
        """Leave out a statistic that needs a component which nothing here makes."""
        try:
            return super()._read(stat)
        except ModError as error:
            # `single` raises this very type, and a slip in the measure raises another.
            if type(error.__context__) is not LookupError:
                raise
            return None

    def emit(self, *events: object) -> None:
        """Put events in the systems' inboxes, as another system would."""
        for event in events:
            self._tick.emit(event)

    def emitted(self, kind: type[T]) -> list[T]:
        """Return every event of that type that the systems have emitted so far."""
        return [event for event in self._emitted if isinstance(event, kind)]

    def create(self, *components: object) -> int:
        """Make an entity by hand."""
        self.enter()
        return esper.create_entity(*components)

    def get(self, kind: type[T], entity: int | None = None) -> T:
        """Return an entity's component, or else the oldest of that type in the world."""
        self.enter()
        if entity is not None:
            return esper.component_for_entity(entity, kind)
        if not (found := esper.get_component(kind)):
            raise LookupError(f"no entity has a {kind.__name__}")
        return min(found, key=lambda item: item[0])[1]

    @property
    def player(self) -> int:
        """Return the entity of the first seat's player."""
        self.enter()
        return min(esper.get_component(Player), key=lambda item: item[1].seat)[0]

    @property
    def board(self) -> list[str]:
        """Return the locked squares as text. It also equals a drawing in one string."""
        return _Board(self.state()["board"])

    @property
    def picture(self) -> list[str]:
        """Like `board`, with the piece in play drawn in as `@`."""
        state = self.state()
        cells = state["piece"]["cells"] if state["piece"] else ()
        width = self.rules[PlayfieldSettings].width
        return _Board(with_cells(state["board"], cells, FALLING, width))


class _Board(list[str]):
    def __eq__(self, other: object) -> bool:
        return list(self) == (list(board_rows(other)) if isinstance(other, str) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def _rules(systems: Sequence[SystemChoice], choices: Sequence[ModChoice], game: str) -> Rules:
    """Return rules with the mods that the systems belong to, and every other system off."""
    own = [mod for system in systems if (mod := _own_mod(system)) and mod.name == game]
    catalogue = Catalogue([*choices, *own[:1]], user=False)
    mods = [load_game(catalogue, game)]
    for choice in choices:
        mods = with_mod(catalogue, mods, choice)
    for system in systems:
        if not isinstance(system, str) and not any(system in mod.systems for mod in mods):
            mods = with_mod(catalogue, mods, _mod_for(system, systems, mods))
    mods = [replace(mod, off=()) if mod.off else mod for mod in mods]
    order = Rules("bench", mods, {}).schedule
    names = [place.name for place in order]
    wanted = {"setup", *(s if isinstance(s, str) else name_of(s) for s in systems)}
    # A system and its parts run together, whichever of them is asked for.
    wholes = {p.name: whole for p in order if (whole := getattr(p.system, "part_of", ""))}
    wanted |= {part for part, whole in wholes.items() if whole in wanted}
    wanted |= {whole for part, whole in wholes.items() if part in wanted}
    if unknown := wanted.difference(names, ["setup"]):
        raise UserError(f'unknown system "{min(unknown)}"; choose from {", ".join(names)}')
    tables = {name: kind() for name, kind in tables_for(mods).items()}
    return Rules("bench", mods, tables, [name for name in names if name not in wanted])


def _own_mod(system: SystemChoice) -> Mod | None:
    """Return the `mod` in the system's own file, if that lists it."""
    for member in [] if isinstance(system, str) else [system.process, *vars(system).values()]:
        mod = getattr(member, "__globals__", {}).get("mod")
        if isinstance(mod, Mod) and system in mod.systems:
            return mod
    return None


def _mod_for(
    system: type[esper.Processor], systems: Sequence[SystemChoice], mods: Sequence[Mod]
) -> Mod:
    """Return the system's own mod, or else one made of the loose systems."""
    home = _own_mod(system)
    if home and all(home.name != mod.name for mod in mods):
        return home
    settings = settings_of(system)
    if settings is None or any(settings in tables_of(mod).values() for mod in mods):
        return Mod(f"loose {name_of(system)}", [system], game=None)
    kin = [
        other for other in systems if not isinstance(other, str) and settings_of(other) is settings
    ]
    return Mod(settings.__name__.removesuffix("Settings").lower(), kin, game=None)


def _placed(rules: Rules, kind: str, rotation: int | None, rows: Sequence[str]) -> Placed:
    known = rules.derive(shapes)
    if kind not in known:
        raise UserError(f"unknown piece {kind!r}; use one of {''.join(known)}")
    shape = known[kind]
    cells = tuple(
        (x, y)
        for y, row in enumerate(reversed(rows))
        for x, mark in enumerate(row)
        if mark == FALLING
    )
    if not cells:
        x, y = spawn_point(rules, shape)
        cells = tuple((x + dx, y + dy) for dx, dy in shape.states[rotation or 0].cells)
    options = [Placed(kind, r, cells) for r in (range(4) if rotation is None else [rotation])]
    return next((placed for placed in options if box_of(shape, placed)), options[0])


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    """Show two boards that differ side by side."""
    if isinstance(right, _Board):
        left, right = right, left
    if op != "==" or not isinstance(left, _Board) or not isinstance(right, str | list | tuple):
        return None
    expected = [str(row) for row in board_rows(right)]
    width = max(len(row) for row in ("actual", *left))
    pairs = list(zip_longest(reversed(left), reversed(expected), fillvalue=""))
    lines = [f"{a:<{width}}  {b}{'' if a == b else '  <'}" for a, b in reversed(pairs)]
    return ["the boards differ", f"{'actual':<{width}}  expected", *lines]


def _bench() -> Iterator[Callable[..., Bench]]:
    """Makes benches, as `Bench(...)` does, and frees them after the test."""
    made: list[Bench] = []

    def make(*systems: SystemChoice, **options: Any) -> Bench:
        made.append(Bench(*systems, **options))
        return made[-1]

    yield make
    for game in made:
        game.close()


try:
    import pytest
except ImportError:
    bench: Any = None
else:
    bench = pytest.fixture(name="bench")(_bench)
