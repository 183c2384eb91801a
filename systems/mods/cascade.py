"""After a clear, loose groups of squares fall, and may clear more rows in a chain."""

from dataclasses import dataclass
from typing import Annotated

import esper

from components import Caption, Cell, LinesCleared, Owner, Playfield, SquaresSettled, Turn
from ecs_tetris import Help, Meta, Mod, Phase, Settings, Sound, System, Tick, query, single
from ecs_tetris.stacking import place_square, playfield, square_at, take_square

DELAY = "cascade"


class CascadeSettings(Settings):
    """Loose squares that fall after a clear."""

    row_ticks: Annotated[
        int, Meta(ge=0, le=60, description="Ticks that they take to fall a row; 0 is at once")
    ] = 2


@dataclass(slots=True)
class Loose:
    """On a square that is falling. Those of one group fall as one."""

    group: int


@dataclass(slots=True)
class Chain:
    """On the playfield, from a clear until nothing is left to fall."""

    player: int
    clears: int = 0


@dataclass(slots=True)
class Chained:
    clears: int


class Loosen(System):
    """After a clear, marks what no longer reaches the floor, and holds up the turn meanwhile."""

    phase = Phase.CLEAR
    after = ("remove_full_rows",)
    reads = (LinesCleared,)
    emits = (Chained,)

    def process(self, tick: Tick) -> None:
        for cleared in self.read(LinesCleared):
            if not (chain := esper.try_component(playfield(), Chain)):
                esper.add_component(playfield(), chain := Chain(cleared.player))
                esper.component_for_entity(chain.player, Turn).delays.append(DELAY)
            chain.clears += 1
            if chain.clears > 1:
                tick.emit(Chained(chain.clears))
            mark_loose(single(Playfield))
        for well, chain in query(Chain):
            if not query(Loose):
                esper.component_for_entity(chain.player, Turn).delays.remove(DELAY)
                esper.remove_component(well, Chain)


class Tumble(System[CascadeSettings]):
    """Lowers the loose groups a row at a time, or all the way while a partner has a piece."""

    phase = Phase.CLEAR
    before = ("find_full_rows",)
    emits = (SquaresSettled,)

    def process(self, tick: Tick) -> None:
        for _, (field, chain) in query(Playfield, Chain):
            # A piece in play could lock among squares that are on the move.
            at_once = not self.settings.row_ticks or bool(query(Owner))
            if at_once or tick.number % self.settings.row_ticks == 0:
                lower(field)
                while at_once and query(Loose):
                    lower(field)
                if not query(Loose):
                    tick.emit(SquaresSettled(chain.player))


def mark_loose(field: Playfield) -> None:
    """Give each group of touching squares a number, unless it stands on the floor."""
    unseen = {(x, y) for y, row in enumerate(field.squares) for x in row}
    number = 0
    while unseen:
        group = [min(unseen)]
        unseen.remove(group[0])
        for x, y in group:
            touching = unseen & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            unseen -= touching
            group += touching
        if all(y > 0 for _, y in group):
            number += 1
            for x, y in group:
                esper.add_component(field.squares[y][x], Loose(number))


def lower(field: Playfield) -> None:
    """Move the loose groups down a row."""
    land(field)
    for y, x in sorted((cell.y, cell.x) for _, (_, cell) in query(Loose, Cell)):
        place_square(field, take_square(field, x, y), x, y - 1)
    land(field)


def land(field: Playfield) -> None:
    """Fix the groups that rest on something. One that lands can stop another that lies on it."""
    while landed := {
        loose.group for _, (loose, cell) in query(Loose, Cell) if is_supported(field, cell)
    }:
        for square, loose in query(Loose):
            if loose.group in landed:
                esper.remove_component(square, Loose)


def is_supported(field: Playfield, cell: Cell) -> bool:
    below = square_at(field, cell.x, cell.y - 1)
    return cell.y == 0 or (below is not None and not esper.has_component(below, Loose))


class RenderChain(System):
    """Announces each link of a chain."""

    phase = Phase.RENDER
    reads = (Chained,)

    def process(self, tick: Tick) -> None:
        for chained in self.read(Chained):
            tick.view.announce("chain", Caption(f"Chain ×{chained.clears}", "yellow", large=True))


mod = Mod(
    "cascade",
    systems=[Tumble, Loosen, RenderChain],
    declares=[
        Sound("chain", Chained),
        Help("Cascade", "After a clear, groups that hang in the air fall, and may fill more rows."),
    ],
)
