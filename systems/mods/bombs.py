"""Some pieces carry a bomb, which blows up its neighbours when its row is cleared."""

from dataclasses import dataclass
from itertools import product
from typing import Annotated

import esper

from components import (
    Caption,
    Effect,
    FullRows,
    FullRowsFound,
    Piece,
    PieceSpawned,
    Player,
    Playfield,
    Square,
    SquareKind,
)
from ecs_tetris import Help, Meta, Mod, Phase, Settings, Sound, System, Tick, query, single
from ecs_tetris.stacking import delete_square, square_at

BOMB = SquareKind(
    "*",
    "red",
    glyph="()",
    picture=(
        "++++++o+",
        "+####o#-",
        "+#xxx##-",
        "+xoxxx#-",
        "+xxxxx#-",
        "+xxxxx#-",
        "+#xxx##-",
        "--------",
    ),
)


class BombSettings(Settings):
    """Bombs in pieces."""

    every: Annotated[int, Meta(ge=1, le=1000, description="One piece in so many has a bomb")] = 5
    radius: Annotated[int, Meta(ge=1, le=10, description="How many cells a blast reaches")] = 1


@dataclass(slots=True)
class Dealt:
    """On a player: how many pieces they have had."""

    pieces: int = 0


@dataclass(slots=True)
class Blasted:
    bombs: int
    cells: tuple[tuple[int, int], ...]


class Arm(System[BombSettings]):
    """Turns one square of every few new pieces into a bomb."""

    phase = Phase.SPAWN
    after = ("spawn",)
    reads = (PieceSpawned,)
    reactive = True

    def start(self, tick: Tick) -> None:
        for player, _ in query(Player):
            esper.add_component(player, Dealt())
        # Replays of the first release rely on this, as their tick 0 delivers no events by itself.
        self.process(tick)

    def process(self, tick: Tick) -> None:
        for spawned in self.read(PieceSpawned):
            dealt = esper.component_for_entity(spawned.player, Dealt)
            dealt.pieces += spawned.new
            if spawned.new and dealt.pieces % self.settings.every == 0:
                squares = esper.component_for_entity(spawned.piece, Piece).squares
                chosen = tick.random("bombs").choice(squares)
                esper.component_for_entity(chosen, Square).kind = BOMB.name


class Detonate(System[BombSettings]):
    """Sets off the bombs in the rows about to go, and every bomb that a blast reaches."""

    phase = Phase.CLEAR
    after = ("find_full_rows",)
    before = ("remove_full_rows",)
    reads = (FullRowsFound,)
    emits = (Blasted,)
    reactive = True

    def process(self, tick: Tick) -> None:
        self.read()
        field, full = single(Playfield), single(FullRows)
        bombs = [(x, y) for y in full.rows for x in range(field.width) if is_bomb(field, x, y)]
        reach = range(-self.settings.radius, self.settings.radius + 1)
        hit = set(bombs)
        # The list grows as blasts reach more bombs.
        for x, y in bombs:
            for cell in [(x + dx, y + dy) for dx, dy in product(reach, reach)]:
                if cell not in hit and square_at(field, *cell) is not None:
                    hit.add(cell)
                    if is_bomb(field, *cell):
                        bombs.append(cell)
        for x, y in hit:
            # The full rows are left whole, so that they count for all that was in them.
            if y not in full.rows:
                delete_square(field, x, y)
        if bombs:
            tick.emit(Blasted(len(bombs), tuple(sorted(hit))))


def is_bomb(field: Playfield, x: int, y: int) -> bool:
    square = square_at(field, x, y)
    return square is not None and esper.component_for_entity(square, Square).kind == BOMB.name


class RenderBlast(System):
    """Shows each blast."""

    phase = Phase.RENDER
    reads = (Blasted,)

    def process(self, tick: Tick) -> None:
        for blast in self.read(Blasted):
            tick.view.effects += [Effect("burst", blast.cells, "orange", 30), Effect("shake")]
            text = "Boom" if blast.bombs == 1 else f"Boom ×{blast.bombs}"
            tick.view.captions.append(Caption(text, "orange", life=60))


mod = Mod(
    "bombs",
    systems=[Arm, Detonate, RenderBlast],
    declares=[
        BOMB,
        Sound("blast", Blasted),
        Help("Bombs", "Clear a bomb's row, and it takes the squares around it too, bombs and all."),
    ],
)
