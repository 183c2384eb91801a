"""How the keys differ in pairs."""

import esper

from components import Controls, Piece, Player, Playfield, TurnWanted
from ecs_tetris import Phase, System, Tick, query, single
from ecs_tetris.stacking import find_kick, shapes

from .components import Chain, Popping

EARLY = 12
"""A key counts for the next pair if it is pressed at most this many ticks before the pair comes."""


class TurnInGap(System):
    """Where a pair has no room to lie flat, a turn swaps its two blobs."""

    amends = (TurnWanted,)

    def amend(self, tick: Tick, event: TurnWanted) -> None:
        if (entity := esper.component_for_entity(event.player, Player).piece) is not None:
            field, piece = single(Playfield), esper.component_for_entity(entity, Piece)
            shape = self.rules.derive(shapes)[piece.kind]
            turn = piece.rotation, event.quarters, piece.x, piece.y
            if find_kick(field.rows, field.width, shape, *turn) is None:
                event.quarters = 2


class ForgetKeys(System):
    """Drops the keys pressed during a chain, which would otherwise all hit the next pair."""

    phase = Phase.INPUT
    after = ("input",)

    def process(self, tick: Tick) -> None:
        for _, (chain, controls) in query(Chain, Controls):
            if chain.until - tick.number > EARLY or query(Popping):
                controls.waiting.clear()
