"""Two pieces that are hooked into each other fall together, where each would wait for the other."""

import esper

from components import MoveRefused, Piece, PieceMoved, Player, Playfield
from ecs_tetris import Mod, Phase, System, Tick, query, single
from ecs_tetris.stacking import fits, obstacles, shapes


class FallTogether(System):
    """Lowers every piece a row when each one is held up by nothing but another piece.

    It takes a hollow shape, such as the U of the pentominoes.
    """

    phase = Phase.COLLISION
    after = ("collision",)
    reads = (MoveRefused,)
    emits = (PieceMoved,)
    reactive = True

    def process(self, tick: Tick) -> None:
        if not any(refused.cause in ("gravity", "soft_drop") for refused in self.read(MoveRefused)):
            return
        field = single(Playfield)
        hooked = []
        for entity, player in query(Player):
            if player.piece is None:
                return
            piece = esper.component_for_entity(player.piece, Piece)
            state = self.rules.derive(shapes)[piece.kind].states[piece.rotation]
            below = (field.width, state, piece.x, piece.y - 1)
            if not fits(field.rows, *below) or fits(obstacles(self.rules, field, player), *below):
                return
            hooked.append((entity, piece, state))
        for entity, piece, state in hooked:
            piece.y, piece.kick = piece.y - 1, None
            resting = not fits(field.rows, field.width, state, piece.x, piece.y - 1)
            tick.emit(PieceMoved(entity, "gravity", 0, -1, piece.y + state.bottom, resting))


mod = Mod("coop", systems=[FallTogether])
