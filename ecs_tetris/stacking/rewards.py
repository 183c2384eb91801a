"""The settings for what a clear is worth, in points and in attack."""

from bisect import bisect_right
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from components import ClearScored
from ecs_tetris.engine import Meta, Settings
from ecs_tetris.stacking.clears import Table, entry

Percent = Annotated[int, Meta(ge=0, le=1000)]
Steps = Annotated[tuple[Annotated[int, Meta(ge=1)], ...], Meta(max_length=32)]
Points = Annotated[int, Meta(ge=0, le=1_000_000)]

CHAIN_CURVE = (1, 3, 8, 24, 67)
COMBO_CURVE = (2, 6, 16, 43, 118, 322)
"""TETR.IO's two curves reach each whole line at these counts. As settings, they mean the curves."""


class ScoringSettings(Settings):
    """Points for clears. Each table goes by lines, from 0; a larger clear uses its last entry."""

    table = "scoring"

    clears: Annotated[Table, Meta(description="For a clear with no spin")] = (0, 100, 300, 500, 800)
    minis: Annotated[Table, Meta(description="For a mini T-spin")] = (100, 200, 400)
    spins: Annotated[Table, Meta(description="For a T-spin")] = (400, 800, 1200, 1600)
    perfect: Annotated[Table, Meta(description="Added for a perfect clear")] = (
        0, 800, 1200, 1800, 2000,
    )  # fmt: skip
    perfect_back_to_back: Annotated[
        Points, Meta(description="Added instead for one of four lines, back-to-back")
    ] = 3200
    streaks: Annotated[bool, Meta(description="Count combos and back-to-backs")] = True
    back_to_back_percent: Annotated[Points, Meta(description="Scales a back-to-back clear")] = 150
    combo: Annotated[Points, Meta(description="Added for each step of a combo")] = 50
    soft_drop: Annotated[Points, Meta(description="For each row of a soft drop")] = 1
    hard_drop: Annotated[Points, Meta(description="For each row of a hard drop")] = 2
    by_level: Annotated[bool, Meta(description="Multiply all but drops by the level")] = True
    level_offset: Annotated[int, Meta(ge=0, le=100, description="Added to the level first")] = 0
    shown: Annotated[bool, Meta(description="Show the score")] = True

    def base(self, spin: str, lines: int) -> int:
        return entry({"none": self.clears, "mini": self.minis, "full": self.spins}[spin], lines)


class GarbageSettings(Settings):
    """What clears send. Each table goes by lines, from 0; a larger clear uses its last entry."""

    table = "garbage"

    clears: Annotated[Table, Meta(description="Lines sent by a clear with no spin")] = (
        0, 0, 1, 2, 4,
    )  # fmt: skip
    minis: Annotated[Table, Meta(description="By a mini T-spin")] = (0, 0, 1)
    spins: Annotated[Table, Meta(description="By a T-spin")] = (0, 2, 4, 6)
    perfect: Annotated[int, Meta(ge=0, le=100, description="Added for a perfect clear")] = 10
    back_to_back: Annotated[
        Steps,
        Meta(
            description="A line is added for each of these that the chain has reached. "
            "[1, 3, 8, 24, 67] is TETR.IO's season 1 curve, with its fractions of a line"
        ),
    ] = (1,)
    combo: Annotated[Table, Meta(description="Added, by the combo counter")] = (
        0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5,
    )  # fmt: skip
    combo_percent: Annotated[
        Percent, Meta(description="Each step of a combo makes the attack this much larger")
    ] = 0
    combo_floor: Annotated[
        Steps,
        Meta(description="At least a line is sent for each of these that a combo has reached"),
    ] = ()
    cancel: Annotated[bool, Meta(description="An attack first cancels pending garbage")] = True
    rises: Annotated[
        Literal["on_lock", "at_once"],
        Meta(description="After its wait: on a lock that clears nothing, or at once"),
    ] = "on_lock"
    wait_ms: Annotated[float, Meta(ge=0, le=60_000, description="Before garbage may rise")] = 500
    cap: Annotated[int, Meta(ge=1, le=120, description="Most lines that rise at a time")] = 8
    sent_percent: Annotated[Percent, Meta(description="Scales attacks made, as a handicap")] = 100
    taken_percent: Annotated[Percent, Meta(description="Scales attacks taken, as a handicap")] = 100

    def attack(self, clear: ClearScored, *, revised: bool = True) -> int:
        """Return the lines that a clear is worth, before handicaps and cancelling."""
        return int(self.worth(clear, revised=revised)) + self.perfect * clear.perfect

    def worth(self, clear: ClearScored, *, revised: bool = True) -> Fraction:
        """Return a clear's lines before they are rounded down, and without those for `perfect`.

        Unless `revised`, it counts as the first release did, with whole lines for every step.
        """
        table = {"none": self.clears, "mini": self.minis, "full": self.spins}[clear.spin]
        if revised and clear.spin == "mini" and clear.lines >= max(len(table), 3):
            # No T makes so large a mini, so few tables list one.
            table = self.clears
        chain, combo = clear.back_to_back, clear.combo
        bonus: int | Fraction = bisect_right(sorted(self.back_to_back), chain)
        if revised and self.back_to_back == CHAIN_CURVE and chain >= 2:
            whole, part = divmod(_logarithm(100 + 80 * chain), 1)
            bonus = 1 + whole + (1 + part) / 3
        least: int | Fraction = bisect_right(sorted(self.combo_floor), combo)
        if revised and self.combo_floor == COMBO_CURVE and combo >= 2:
            least = _logarithm(100 + 125 * combo)
        hundredths = (entry(table, clear.lines) + bonus) * (100 + self.combo_percent * combo)
        return Fraction(max(hundredths + 100 * entry(self.combo, combo), 100 * least), 100)


@lru_cache(maxsize=256)
def _logarithm(hundredths: int) -> Fraction:
    """Return a natural logarithm. Unlike a float's, a decimal's is the same on every machine."""
    context = Context(prec=20)
    return Fraction(context.ln(context.divide(hundredths, 100)))
