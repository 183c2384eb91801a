"""The protocol's messages, and its way of saying where a piece is."""

from typing import Annotated, Any, Literal, cast, get_args

import msgspec
from msgspec import Meta

from ecs_tetris.bots.moves.grid import Cells, Grid
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.stacking.tetrominoes import turned
from ecs_tetris.text import visible

WIDTH, ROWS = 10, 40
LONGEST_LINE = 256 * 1024
LONGEST_QUEUE = 10_000

Kind = Literal["I", "J", "L", "O", "S", "T", "Z"]
Orientation = Literal["north", "east", "south", "west"]
Spin = Literal["none", "mini", "full"]
Row = Annotated[list[str | None], Meta(min_length=WIDTH, max_length=WIDTH)]


class Junk(Exception):
    """A line that is no message, or a message that cannot be."""


class Location(msgspec.Struct, frozen=True):
    type: Kind
    orientation: Orientation
    x: int
    y: int

    @property
    def cells(self) -> Cells:
        offsets = turned(self.type, get_args(Orientation).index(self.orientation))
        return tuple(sorted((self.x + x, self.y + y) for x, y in offsets))


class Placement(msgspec.Struct, frozen=True):
    location: Location
    spin: Spin = "none"

    def move(self, grid: Grid) -> Move | None:
        """None if it is not wholly on the board."""
        cells = self.location.cells
        if all(0 <= x < WIDTH and 0 <= y < grid.ceiling for x, y in cells):
            return Move(self.location.type, grid.mask(cells), self.spin)
        return None


def placement_of(grid: Grid, move: Move) -> Placement:
    cells = grid.cells(move.cells)
    kind, spin = cast(Kind, move.kind), cast(Spin, move.spin)
    for orientation in get_args(Orientation):
        x, y = Location(kind, orientation, 0, 0).cells[0]
        location = Location(kind, orientation, cells[0][0] - x, cells[0][1] - y)
        if location.cells == cells:
            return Placement(location, spin)
    raise ValueError(f"{cells} are not the cells of {kind}")


class Message(msgspec.Struct, tag_field="type"):
    pass


class Info(Message, tag="info"):
    name: str = ""
    version: str = ""
    author: str = ""
    features: list[str] = []


class Ready(Message, tag="ready"):
    pass


class Error(Message, tag="error"):
    reason: str = ""


class Suggestion(Message, tag="suggestion"):
    moves: list[Placement]


class Rules(Message, tag="rules"):
    randomizer: Any = "unknown"


class Start(Message, tag="start", omit_defaults=True):
    hold: Kind | None
    queue: Annotated[list[Kind], Meta(max_length=LONGEST_QUEUE)]
    combo: Annotated[int, Meta(ge=0, le=1_000_000)]
    back_to_back: bool
    board: Annotated[list[Row], Meta(max_length=ROWS)]
    """The floor's row first."""
    randomizer: Any = None


class Suggest(Message, tag="suggest"):
    pass


class Play(Message, tag="play"):
    move: Placement


class NewPiece(Message, tag="new_piece"):
    piece: Kind


class Stop(Message, tag="stop"):
    pass


class Quit(Message, tag="quit"):
    pass


FROM_BOT = (Info, Ready, Error, Suggestion)
FROM_FRONT_END = (Rules, Start, Suggest, Play, NewPiece, Stop, Quit)


def encode(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def decode(line: bytes, known: tuple[type[Message], ...]) -> Message | None:
    """None for a blank line, or a type that is not known. Unknown fields are ignored too."""
    if len(line) > LONGEST_LINE:
        raise Junk(f"a line of more than {LONGEST_LINE // 1024} kB")
    if not (line := line.removeprefix(b"\xef\xbb\xbf").strip()):
        return None
    try:
        data = msgspec.json.decode(line)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise Junk(f'a line that is not JSON: "{excerpt(line)}"') from None
    if not (isinstance(data, dict) and isinstance(data.get("type"), str)):
        raise Junk(f'a line that is not an object with a "type": {excerpt(line)}')
    for kind in known:
        if kind.__struct_config__.tag == data["type"]:
            try:
                return msgspec.convert(data, kind)
            except msgspec.MsgspecError as error:
                fault = excerpt(str(error).encode(errors="replace"))
                raise Junk(f'a faulty "{data["type"]}" message: {fault}') from None
    return None


def excerpt(text: bytes, length: int = 100) -> str:
    """Return the start of another program's words, made safe to show."""
    shown = visible(text[: 4 * length].decode(errors="replace"))
    return shown if len(shown) <= length else shown[: length - 3] + "..."
