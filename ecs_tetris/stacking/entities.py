"""Makes, finds and deletes pieces and players in the current world."""

import esper

from components import Fall, LockTimer, Owner, Piece, Player, Playfield, Speed, Square, Turn
from ecs_tetris.engine import Rules, Tick, query, single
from ecs_tetris.stacking.movement import Rows, cells_of, fits
from ecs_tetris.stacking.pieces import shapes
from ecs_tetris.stacking.shape import Shape


def playfield() -> int:
    """Return the playfield's entity."""
    return single(Player).playfield


def players() -> list[tuple[int, Player]]:
    """Return every player, by seat."""
    found = query(Player)
    return [*found] if len(found) == 1 else sorted(found, key=lambda item: item[1].seat)


def make_piece(shape: Shape) -> int:
    """Make a new piece, with its squares, that is not yet in play."""
    squares = [esper.create_entity(Square(kind)) for kind in shape.squares]
    return esper.create_entity(Piece(shape.kind, tuple(squares)))


def put_in_play(
    tick: Tick, player: int, entity: int, shape: Shape, x: int, y: int, rotation: int = 0
) -> None:
    """Give a player a piece, with its box at `x`, `y`."""
    piece = esper.component_for_entity(entity, Piece)
    piece.x, piece.y, piece.rotation, piece.kick, piece.lifts = x, y, rotation, None, 0
    owner = esper.component_for_entity(player, Player)
    owner.piece = entity
    field, state = esper.component_for_entity(owner.playfield, Playfield), shape.states[rotation]
    landed = not fits(field.rows, field.width, state, x, y - 1)
    esper.add_component(entity, Owner(player))
    esper.add_component(entity, Fall())
    esper.add_component(
        entity, LockTimer(y + state.bottom, landed, 0, tick.number if landed else None)
    )


def take_out_of_play(entity: int) -> None:
    """Take a piece from its player. It keeps its squares."""
    esper.component_for_entity(esper.remove_component(entity, Owner).player, Player).piece = None
    esper.remove_component(entity, Fall)
    esper.remove_component(entity, LockTimer)


def delete_piece(entity: int) -> None:
    """Delete a piece and its squares, whether or not it is in play."""
    if esper.has_component(entity, Owner):
        take_out_of_play(entity)
    for square in esper.component_for_entity(entity, Piece).squares:
        esper.delete_entity(square, immediate=True)
    esper.delete_entity(entity, immediate=True)


def obstacles(rules: Rules, field: Playfield, player: Player) -> Rows:
    """Return the rows as a player's piece meets them: locked squares, and other players' pieces."""
    rows = field.rows
    for _, other in query(Player):
        if other is not player and other.piece is not None:
            piece = esper.component_for_entity(other.piece, Piece)
            rows = rows.copy()
            for x, y in cells_of(rules.derive(shapes)[piece.kind], piece):
                rows[y] |= 1 << x
    return rows


def rising_is_held() -> bool:
    """Say whether rows must wait to rise: a player's turn is held up, or time stands still."""
    return any(turn.delays or not speed.rising for _, (turn, speed) in query(Turn, Speed))
