"""The entities that a game starts with."""

import esper

from components import (
    GARBAGE,
    Controls,
    FullRows,
    Garbage,
    Hold,
    Level,
    Owner,
    Piece,
    Placed,
    Player,
    Playfield,
    Position,
    PositionWanted,
    Queue,
    Rising,
    Score,
    Speed,
    SquareKind,
    Streak,
    Tally,
    Turn,
)
from ecs_tetris import Phase, Rules, SettingError, System, Tick, UserError, query, single
from ecs_tetris.stacking import (
    HandlingSettings,
    KickTable,
    LevelSettings,
    PieceSet,
    PlayfieldSettings,
    Shape,
    board_text,
    box_of,
    by_seat,
    describe_piece,
    fill_board,
    fits,
    make_piece,
    put_in_play,
    raise_rows,
    shapes,
    square_kinds,
)

HIDDEN_ROWS = 20
STOCK = (
    SquareKind(GARBAGE, "grey"),
    PieceSet("tetromino"),
    PieceSet("pivot"),
    KickTable("srs"),
    KickTable("srs+"),
    KickTable("sideways"),
    KickTable("none"),
)


class Setup(System[PlayfieldSettings]):
    """Makes the playfield and its players, and lays out the starting position."""

    phase = Phase.INPUT
    emits = (PositionWanted,)

    @classmethod
    def check(cls, rules: Rules) -> None:
        rules.derive(shapes)
        settings = rules[PlayfieldSettings]
        if settings.filled_lines >= settings.height:
            raise SettingError(
                f"{settings.filled_lines} filled lines leave no room on a playfield "
                f"{settings.height} high; use at most {settings.height - 1}",
                "playfield.filled_lines",
                "playfield.height",
            )

    def start(self, tick: Tick) -> None:
        settings, wanted = self.settings, PositionWanted(tick.position)
        position = wanted.position if tick.emit(wanted) else Position()
        ceiling = settings.height + HIDDEN_ROWS
        field = Playfield(
            settings.width, settings.height, [0] * ceiling, [{} for _ in range(ceiling)]
        )
        level = Level(self.rules[LevelSettings].start)
        well = esper.create_entity(field, FullRows(), Rising(), Garbage(), Score(), level, Tally())
        for seat in range(settings.seats):
            handling = self.rules[HandlingSettings].component()
            esper.create_entity(
                Player(seat, well), Controls(), handling, Speed(), Queue(), Hold(), Turn(), Streak()
            )
        if position.board:
            fill_board(field, position.board, self.rules.derive(square_kinds))
        if settings.filled_lines:
            holes = tick.random("filled_lines")
            rows = [holes.below(field.width) for _ in range(settings.filled_lines)]
            if not raise_rows(field, rows):
                raise UserError("the filled lines push the board through the ceiling; use fewer")

        first, (queue, hold) = query(Queue, Hold)[0]
        queue.upcoming = [self._shape(kind, "the queue").kind for kind in position.queue]
        if position.hold:
            hold.piece = make_piece(self._shape(position.hold, "hold"))
        if position.piece:
            self._place(tick, first, field, position.piece)

    def _place(self, tick: Tick, player: int, field: Playfield, placed: Placed) -> None:
        shape = self._shape(placed.kind, "the piece")
        box = box_of(shape, placed)
        if box is None:
            raise UserError(
                f"the piece's cells are not those of {placed.kind} in rotation {placed.rotation}; "
                "give each as [x, y] with y up, and a rotation from 0 to 3"
            )
        if not fits(field.rows, field.width, shape.states[placed.rotation], *box):
            raise UserError("the piece overlaps the board or its walls; move it to empty cells")
        put_in_play(tick, player, make_piece(shape), shape, *box, placed.rotation)

    def _shape(self, kind: str, where: str) -> Shape:
        known = self.rules.derive(shapes)
        if shape := known.get(kind) or known.get(kind.upper()):
            return shape
        raise UserError(f"{where} has an unknown piece {kind!r}; use one of {''.join(known)}")

    def report(self) -> dict[str, object]:
        known = self.rules.derive(shapes)
        in_play = {
            owner.player: describe_piece(known[piece.kind], piece)
            for _, (piece, owner) in query(Piece, Owner)
        }
        pieces = [in_play.get(player) for player, _ in query(Player)]
        return {"board": board_text(single(Playfield)), **by_seat("piece", pieces)}
