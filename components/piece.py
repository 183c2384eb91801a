"""The components of a piece. A held piece has only `Piece`; one in play has them all."""

from dataclasses import dataclass


@dataclass(slots=True)
class Piece:
    kind: str
    squares: tuple[int, ...]
    """Its square entities, in the order of its shape's cells."""
    x: int = 0
    y: int = 0
    """With `x`, the bottom left of the box that it turns in."""
    rotation: int = 0
    kick: int | None = None
    """If its last movement was a turn, which kick that used: 0 for none."""
    flipped: bool = False
    """Its last turn was a half turn."""
    lifts: int = 0
    """How many kicks have raised it."""
    kicked_by: tuple[int, int] | None = None
    """How far its last turn shifted it. Without this, a spin is judged by the number in `kick`."""


@dataclass(slots=True)
class Owner:
    player: int


@dataclass(slots=True)
class Fall:
    elapsed: int = 0
    """Microseconds toward the next row."""


@dataclass(slots=True)
class LockTimer:
    lowest: int
    """The lowest row that any of its squares has reached."""
    landed: bool = False
    """It has rested on something since reaching that row, so moves now use up resets."""
    resets: int = 0
    since: int | None = None
    """The tick from which its lock delay runs; None in the air."""
    held_up: bool = False
    """A rule has refused its fall, so it rests as if it were on the stack."""
