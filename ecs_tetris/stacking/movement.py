"""Where a piece can go. These work on bare rows of bits, so bots can ask about boards to come."""

from collections.abc import Sequence

from components import Piece
from ecs_tetris.engine import Rules
from ecs_tetris.stacking.settings import PieceSettings, PlayfieldSettings
from ecs_tetris.stacking.shape import Cells, Shape, State

Rows = Sequence[int]

_CORNERS = ((0, 2), (2, 2), (2, 0), (0, 0))
"""Clockwise, so that corners n and n + 1 flank the stem in rotation n."""
_LAST_KICK = 4


def fits(rows: Rows, width: int, state: State, x: int, y: int) -> bool:
    """Say whether every square is on an empty cell. Walls, floor and ceiling are solid."""
    left = x + state.left
    if left < 0 or x + state.right >= width or y + state.bottom < 0 or y + state.top >= len(rows):
        return False
    for dy, mask in state.masks:  # noqa: SIM110 (three times as fast as all())
        if rows[y + dy] & mask << left:
            return False
    return True


def drop_distance(rows: Rows, state: State, x: int, y: int, most: int) -> int:
    """Return how many rows a piece can fall, up to `most`."""
    left = x + state.left
    most = min(most, y + state.bottom)
    for dy, mask in state.masks:
        mask <<= left
        top = y + dy - 1
        for row in range(top, top - most, -1):
            if rows[row] & mask:
                most = top - row
                break
    return most


def shift_distance(rows: Rows, width: int, state: State, x: int, y: int, dx: int) -> int:
    """Return how much of a shift by `dx` columns there is room for."""
    step = 1 if dx > 0 else -1
    moved = 0
    while moved != dx and fits(rows, width, state, x + moved + step, y):
        moved += step
    return moved


def find_kick(
    rows: Rows,
    width: int,
    shape: Shape,
    rotation: int,
    quarters: int,
    x: int,
    y: int,
    rise: bool = True,
) -> tuple[int, int, int] | None:
    """Return the first kick with which a turn fits, as its index, dx and dy.

    `rise` allows upward ones.
    """
    turned = (rotation + quarters) % 4
    state = shape.states[turned]
    for index, (dx, dy) in enumerate(shape.kicks[rotation, turned]):
        if (rise or dy <= 0) and fits(rows, width, state, x + dx, y + dy):
            if index and shape.kick_rule:
                blocked = tuple(
                    (cx, cy) for cx, cy in state.cells if _is_solid(rows, width, x + cx, y + cy)
                )
                if not shape.kick_rule(shape, rotation, turned, blocked):
                    return None
            return index, dx, dy
    return None


def _is_solid(rows: Rows, width: int, x: int, y: int) -> bool:
    return not (0 <= x < width and 0 <= y < len(rows)) or bool(rows[y] >> x & 1)


def judge_spin(rows: Rows, width: int, shape: Shape, piece: Piece) -> str:
    """`none`, `mini` or `full`, for a piece about to lock. The only judge of spins."""
    if piece.kick is None:
        return "none"
    spin = _judge_corners(rows, width, shape, piece) if shape.spins else "none"
    if spin == "none" and shape.all_spins:
        state, steps = shape.states[piece.rotation], ((-1, 0), (1, 0), (0, 1), (0, -1))
        if not any(fits(rows, width, state, piece.x + dx, piece.y + dy) for dx, dy in steps):
            return "mini"
    return spin


def _judge_corners(rows: Rows, width: int, shape: Shape, piece: Piece) -> str:
    corners = [(piece.x + dx, piece.y + dy) for dx, dy in _CORNERS]
    solid = [not (0 <= x < width and 0 <= y < len(rows)) or rows[y] >> x & 1 for x, y in corners]
    if sum(solid) < 3:
        return "none"
    in_front = solid[piece.rotation] and solid[(piece.rotation + 1) % 4]
    # With all-spins, as in TETR.IO, a long kick counts only if it leaves the piece upright.
    kicked = _is_long_kick(piece) and (piece.rotation % 2 == 1 or not shape.all_spins)
    return "full" if in_front or kicked else "mini"


def _is_long_kick(piece: Piece) -> bool:
    """Say whether a quarter turn took it one column and two rows, as the last kick of SRS does."""
    if piece.flipped:
        return False
    if piece.kicked_by is None:
        return piece.kick == _LAST_KICK
    dx, dy = piece.kicked_by
    return (abs(dx), abs(dy)) == (1, 2)


def cells_of(shape: Shape, piece: Piece) -> Cells:
    """Return the cells of a piece's squares, in the order of `piece.squares`."""
    x, y = piece.x, piece.y
    return tuple([(x + dx, y + dy) for dx, dy in shape.states[piece.rotation].cells])


def spawn_point(rules: Rules, shape: Shape, seat: int = 0) -> tuple[int, int]:
    """Return where a piece's box appears: centred in its seat's part of the playfield."""
    playfield, pieces, state = rules[PlayfieldSettings], rules[PieceSettings], shape.states[0]
    start = playfield.width * seat // playfield.seats
    end = playfield.width * (seat + 1) // playfield.seats
    spare = end - start - (state.right - state.left + 1)
    x = start + (spare + (pieces.spawn_rounding == "right")) // 2 - state.left
    if pieces.spawn == "above":
        return x, playfield.height - state.bottom
    if pieces.spawn == "high":
        return x, playfield.height + 1 - state.bottom
    return x, max(playfield.height - 1 - state.top, -state.bottom)
