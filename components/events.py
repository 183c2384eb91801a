"""What systems tell each other. `player` is always the player's entity."""

from dataclasses import dataclass, field
from typing import Any, Literal

from components.commands import Position

Cells = tuple[tuple[int, int], ...]
Cause = Literal["shift", "turn", "gravity", "soft_drop", "hard_drop"]

FAR = 1000
"""As a distance: as far as it will go."""


@dataclass(slots=True)
class PositionWanted:
    """The starting position is about to be laid out."""

    position: Position


@dataclass(slots=True)
class MoveWanted:
    """Sideways or down, as far as there is room."""

    player: int
    dx: int = 0
    dy: int = 0
    cause: Cause = "gravity"


@dataclass(slots=True)
class TurnWanted:
    player: int
    quarters: int
    """Clockwise: 1, 2 or 3."""


@dataclass(slots=True)
class HoldWanted:
    player: int


@dataclass(slots=True)
class PieceMoved:
    """A move or a turn was granted. So is every hard drop, even of no rows."""

    player: int
    cause: Cause
    dx: int
    dy: int
    bottom: int
    """The row of its lowest square afterwards."""
    resting: bool
    """It is then on the floor or on locked squares."""


@dataclass(slots=True)
class MoveRefused:
    player: int
    cause: Cause
    by_rule: bool = field(default=False, compare=False, repr=False)
    """There was room, but a system refused the `PieceMoved`."""


@dataclass(slots=True)
class PieceHeld:
    player: int
    piece: int


@dataclass(slots=True)
class SpawnWanted:
    """A piece is about to appear, with the bottom left of its box here. If refused, it waits."""

    player: int
    kind: str
    x: int
    y: int


@dataclass(slots=True)
class PieceSpawned:
    player: int
    piece: int
    new: bool
    """False if it has come back from hold."""


@dataclass(slots=True)
class PieceLocked:
    """The piece's entity is gone; its squares stay."""

    player: int
    kind: str
    rotation: int
    cells: Cells
    squares: tuple[int, ...]
    spin: str = "none"
    dropped: bool = False
    """By a hard drop, not by itself."""


@dataclass(slots=True)
class SquaresSettled:
    """Squares came to rest, by a lock or otherwise, so rows may be full."""

    player: int
    cells: Cells = ()
    """Where, if that is known: it decides whose clear it is when two settle in one tick."""


@dataclass(slots=True)
class FullRowsFound:
    """They are listed in the playfield's `FullRows`."""

    player: int


@dataclass(slots=True)
class LinesCleared:
    player: int
    rows: tuple[int, ...]
    garbage: int = 0
    """How many of them had garbage in them."""
    perfect: bool = False
    judged: bool = False
    """They were judged earlier, as `LinesMade`."""
    kinds: tuple[tuple[int, int, str], ...] = field(default=(), compare=False, repr=False)
    """The cell and the kind of each square that has gone."""


@dataclass(slots=True)
class LinesMade:
    """Rows are full, and are to be judged as a clear now, though they stay for a while."""

    player: int
    rows: tuple[int, ...]
    garbage: int = 0
    perfect: bool = False


@dataclass(slots=True)
class ClearScored:
    """A clear, or a spin that cleared nothing, as it was judged."""

    player: int
    lines: int
    spin: str = "none"
    combo: int = 0
    """0 unless this clear carries on a combo."""
    back_to_back: int = 0
    """0 unless this clear earned the bonus; then, how many have in a row."""
    perfect: bool = False
    points: int = 0
    """Filled in by `scoring`."""
    piece: str = field(default="", compare=False, repr=False)
    """The kind of piece whose lock made it, if one did."""
    garbage: int = field(default=0, compare=False, repr=False)
    """How many of its rows had garbage in them."""
    broken_chain: int = field(default=-1, compare=False, repr=False)
    """The `Streak.back_to_back` that it has ended; -1 if it has ended none."""


@dataclass(slots=True)
class ClearJudged:
    """Asks `scoring` to pay for a clear. It pays for no `ClearScored` without this."""

    clear: ClearScored


@dataclass(slots=True)
class PointsEarned:
    player: int
    points: int
    cause: str
    """`clear`, `soft_drop`, `hard_drop` or a mod's own word."""
    clear: ClearScored | None = None


@dataclass(slots=True)
class TurnEnded:
    player: int
    lines: int = 0


@dataclass(slots=True)
class LevelReached:
    level: int


@dataclass(slots=True)
class AttackWanted:
    """An attack before handicaps and cancelling. Every clear makes one, even of no lines."""

    player: int
    lines: int
    clear: ClearScored | None = None


@dataclass(slots=True)
class CancelWanted:
    """An attack is about to cancel up to this many pending lines: at first, as many as it has."""

    player: int
    lines: int


@dataclass(slots=True)
class AttackSent:
    """What was left of an attack after cancelling."""

    player: int
    lines: int


@dataclass(slots=True)
class RiseWanted:
    rows: int
    hole: int | None = None
    """The open column of them all; a random one for each row if None."""


@dataclass(frozen=True, slots=True)
class MessageSent:
    """`tick.send` has sent a mod's message to these seats. There are none in a solo game."""

    message: Any
    to: tuple[int, ...]


@dataclass(slots=True)
class RowsRisen:
    rows: int


@dataclass(slots=True)
class FinesseFault:
    """A piece was brought to its place with more presses than it takes."""

    player: int
    extra: int
    keys: tuple[str, ...]
    """One shortest way: actions, with `+` before one that is held to the wall."""


@dataclass(slots=True)
class ToppedOut:
    reason: str
    """`block_out`, `lock_out`, `top_out` or a mod's own word."""


@dataclass(slots=True)
class GameEnded:
    reason: str
