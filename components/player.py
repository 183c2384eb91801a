"""The components of a player."""

from dataclasses import dataclass, field

from components.commands import Initial, KeyChanged


@dataclass(slots=True)
class Player:
    seat: int
    playfield: int
    piece: int | None = None
    """The piece in play."""


@dataclass(slots=True)
class Handling:
    """How held keys act. Times are in thousandths of a tick."""

    das: int
    arr: int
    soft_drop: int
    """A multiple of gravity; 0 is instant."""
    drop_guard: int
    das_cut: int = 0
    das_cancel: bool = False
    irs: Initial = "tap"
    ihs: Initial = "tap"
    fresh_soft_drop: bool = False
    bounce_guard: int = 0


@dataclass(slots=True)
class Controls:
    """The state of a player's keys."""

    unread: list[KeyChanged] = field(default_factory=list)
    """Keys that came after a hard drop or a hold, left for the next tick."""
    waiting: list[str] = field(default_factory=list)
    """Presses that wait for a piece to act on."""
    shifts: dict[str, int] = field(default_factory=dict)
    """The held directions, oldest first, and when each next repeats, in thousandths of a tick."""
    soft_drop_since: int | None = None
    """The tick on which soft drop was pressed, while it is held."""
    guarded_until: int = 0
    """Hard drop is ignored up to this tick."""
    presses: int = 0
    guarding: bool = False
    """A piece has locked by itself, and the guard is waiting for the next."""
    held: list[str] = field(default_factory=list)
    """The turn and hold keys that are down, oldest first."""
    last_shift: int = 0
    """The columns that the latest shift asked for."""
    blocked: bool = False
    """The piece's latest shift was stopped short."""


@dataclass(slots=True)
class Speed:
    """Effective values, derived afresh from the settings at the start of every tick.

    A mod adjusts them each tick, before the system that uses them, so that two mods compose.
    """

    micros_per_row: int = 1_000_000
    lock_ticks: int = 30
    falling: bool = True
    """If not, no piece falls or locks by itself."""
    rising: bool = True
    """If not, garbage and other rising rows wait."""


@dataclass(slots=True)
class Queue:
    upcoming: list[str] = field(default_factory=list)
    """The kinds to come; it runs on past the previews."""
    ready: int | None = None
    """A piece back from hold, which enters play before those."""
    taken: str = ""
    """The kinds that have left it, oldest first."""


@dataclass(slots=True)
class Hold:
    piece: int | None = None
    used: bool = False


@dataclass(slots=True)
class Turn:
    """From a lock until the next piece may enter."""

    settling: bool = False
    lines: int = 0
    delays: list[str] = field(default_factory=list)
    """Reasons why the turn cannot end yet. A system adds its own, and takes it away again."""


@dataclass(slots=True)
class Streak:
    """Both counters are -1 with no streak, and 0 after its first clear."""

    combo: int = -1
    back_to_back: int = -1


@dataclass(slots=True)
class LastLock:
    """What the latest piece to lock has earned."""

    lines: int = 0
    spin: str = "none"
    back_to_back: bool = False
    perfect: bool = False
    ended: bool = False
    """Its turn is over, so later clears are not its own."""
    kind: str = field(default="", compare=False, repr=False)
