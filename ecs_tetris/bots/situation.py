"""What a bot may know of a game: what a player sees, and no more."""

from collections.abc import Sequence
from dataclasses import dataclass

import esper

from components import Garbage, Hold, Piece, Player, Playfield, Queue, Streak
from ecs_tetris.bots.moves.grid import Form, Grid, Spot
from ecs_tetris.bots.moves.route import Course, Move
from ecs_tetris.bots.moves.sinking import SinkingCourse, is_sinking
from ecs_tetris.engine import Rules, components_of
from ecs_tetris.stacking import PieceSettings, players


class AimedMove(Move):
    """A move that must end in certain rotations, since the piece's squares differ in kind."""

    form: Form
    """The piece, with masks for those rotations only."""


def form_for(grid: Grid, move: Move) -> Form:
    """Return the form that a route to that move is found with."""
    return move.form if isinstance(move, AimedMove) else grid.forms[move.kind]


def choices(
    queue: Sequence[str], hold: str | None, can_hold: bool
) -> list[tuple[str, str | None, int]]:
    """Return each kind that can be placed next, the piece in play first.

    Each comes with the hold that it leaves, and the number of pieces that it takes from the queue.
    """
    if not queue:
        return []
    kind = queue[0]
    other = hold or (queue[1] if len(queue) > 1 else kind)
    if can_hold and other != kind:
        return [(kind, hold, 1), (other, kind, 1 if hold else 2)]
    return [(kind, hold, 1)]


@dataclass(frozen=True, slots=True)
class Situation:
    board: int
    queue: tuple[str, ...]
    """The piece in play, then the previews."""
    hold: str | None = None
    can_hold: bool = True
    spot: Spot | None = None
    """Where the piece in play is; None for where it spawns."""
    combo: int = 0
    """How many locks in a row have cleared."""
    back_to_back: bool = False
    pending: int = 0
    sinking: bool = False
    """Pieces fall onto the stack after every key."""

    def offers(self, kind: str) -> bool:
        """Say whether that is the piece in play, or the one that a hold would bring."""
        return any(kind == choice[0] for choice in choices(self.queue, self.hold, self.can_hold))

    def after(self, grid: Grid, move: Move) -> "Situation":
        """Return what one of the moves on offer leaves, under the stock rules."""
        holds = move.kind != self.queue[0]
        board, lines = grid.clear(self.board | move.cells)
        return Situation(
            board,
            self.queue[2 if holds and not self.hold else 1 :],
            self.queue[0] if holds else self.hold,
            combo=self.combo + 1 if lines else 0,
            back_to_back=lines >= 4 or move.spin != "none" if lines else self.back_to_back,
        )

    def keys_for(self, grid: Grid, move: Move, partner: int = 0) -> list[str] | None:
        """Return the route to a move, with its hold; None if it cannot be played from here."""
        if not self.offers(move.kind):
            return None
        holds = move.kind != self.queue[0]
        form = form_for(grid, move)
        start = form.spawn if holds or self.spot is None else self.spot
        course = SinkingCourse if self.sinking else Course
        keys = course(grid, form, self.board, partner).route(start, move)
        return keys if keys is None or not holds else ["hold", *keys]


def read_situation(rules: Rules, grid: Grid, entity: int) -> Situation:
    """Return the situation of a player of the current world, who must have a piece in play."""
    player, hold, queue, streak = components_of(entity, Player, Hold, Queue, Streak)
    playfield, garbage = components_of(player.playfield, Playfield, Garbage)
    assert player.piece is not None
    settings, piece = rules[PieceSettings], esper.component_for_entity(player.piece, Piece)
    return Situation(
        grid.pack(playfield.rows),
        (piece.kind, *queue.upcoming[: settings.previews]),
        esper.component_for_entity(hold.piece, Piece).kind if hold.piece else None,
        settings.hold and not hold.used,
        grid.spot(piece),
        streak.combo + 1,
        streak.back_to_back >= 0,
        sum(attack.lines for attack in garbage.pending),
        is_sinking(rules, entity),
    )


def partner_cells(grid: Grid, player: Player) -> int:
    """Return the squares of other players' falling pieces."""
    cells = 0
    for _, other in players():
        if other is not player and other.piece is not None:
            piece = esper.component_for_entity(other.piece, Piece)
            rotation, bit = grid.spot(piece)
            cells |= grid.forms[piece.kind].masks[rotation] << bit
    return cells
