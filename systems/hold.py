"""Putting a piece aside."""

import esper

from components import Hold, HoldWanted, Piece, PieceHeld, Player, Queue
from ecs_tetris import Phase, System, Tick
from ecs_tetris.stacking import PieceSettings, by_seat, players, take_out_of_play


class HoldPiece(System[PieceSettings]):
    """Swaps the piece in play for the held one, once a turn. Spawn brings the other in.

    Reads HoldWanted; emits PieceHeld.
    """

    name = "hold"
    phase = Phase.COLLISION
    reads = (HoldWanted,)

    def process(self, tick: Tick) -> None:
        for wanted in self.read(HoldWanted):
            piece = esper.component_for_entity(wanted.player, Player).piece
            hold = esper.component_for_entity(wanted.player, Hold)
            if self.settings.hold and piece is not None and not hold.used:
                take_out_of_play(piece)
                esper.component_for_entity(wanted.player, Queue).ready = hold.piece
                hold.piece, hold.used = piece, True
                tick.emit(PieceHeld(wanted.player, piece))

    def report(self) -> dict[str, object]:
        held = [esper.component_for_entity(player, Hold).piece for player, _ in players()]
        return by_seat("hold", [p and esper.component_for_entity(p, Piece).kind for p in held])
