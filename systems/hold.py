"""Putting a piece aside."""

from components import Hold, HoldWanted, Piece, PieceHeld, Player, Queue
from ecs_tetris import Phase, System, Tick, components_of, query
from ecs_tetris.stacking import PieceSettings, by_seat, take_out_of_play


class HoldPiece(System[PieceSettings]):
    """Swaps the piece in play for the held one, once a turn. Spawn brings the other in."""

    name = "hold"
    phase = Phase.COLLISION
    reads = (HoldWanted,)
    emits = (PieceHeld,)
    reactive = True

    def process(self, tick: Tick) -> None:
        for wanted in self.read(HoldWanted):
            player, hold, queue = components_of(wanted.player, Player, Hold, Queue)
            if self.settings.hold and not hold.used and (piece := player.piece) is not None:
                take_out_of_play(piece)
                queue.ready, hold.piece, hold.used = hold.piece, piece, True
                tick.emit(PieceHeld(wanted.player, piece))

    def report(self) -> dict[str, object]:
        kinds = {entity: piece.kind for entity, piece in query(Piece)}
        return by_seat("hold", [hold.piece and kinds[hold.piece] for _, hold in query(Hold)])
