"""The league's settings, and the two amounts that follow from them."""

from fractions import Fraction
from typing import Annotated

from ecs_tetris import TICKS_PER_SECOND, Meta, Settings, ticks

MILLION = 1_000_000
DAY_MS = 86_400_000


class LeagueSettings(Settings):
    """What TETR.IO's league adds to attacks, and how a long round quickens."""

    surge_from: Annotated[
        int, Meta(ge=0, le=1000, description="The chain that charges a surge; 0 for never")
    ] = 4
    surge_lines: Annotated[
        int, Meta(ge=0, le=100, description="Its lines then. Each further step adds one")
    ] = 4
    garbage_bonus: Annotated[
        int, Meta(ge=0, le=100, description="Added to a quad or a spin that clears garbage")
    ] = 1
    perfect_chains: Annotated[
        bool, Meta(description="Any perfect clear carries on the back-to-back chain")
    ] = True
    opener_pieces: Annotated[
        int, Meta(ge=0, le=1000, description="For this many pieces, attacks can cancel double")
    ] = 14
    attack_after_ms: Annotated[
        float, Meta(ge=0, le=DAY_MS, description="From this time on, attacks grow")
    ] = 180_000
    attack_gain: Annotated[
        float, Meta(ge=0, le=1, description="Added to their multiplier each second")
    ] = 0.008
    gravity_after_ms: Annotated[
        float, Meta(ge=0, le=DAY_MS, description="From this time on, gravity grows")
    ] = 120_000
    gravity_gain: Annotated[
        float, Meta(ge=0, le=1, description="Rows a tick that it gains each second")
    ] = 0.0035

    def multiplier(self, tick: int) -> Fraction:
        """Return what attacks are multiplied by on that tick."""
        late = max(tick - ticks(self.attack_after_ms), 0)
        return 1 + Fraction(late * round(self.attack_gain * MILLION), TICKS_PER_SECOND * MILLION)

    def surge(self, chain: int, tick: int) -> int:
        """Return the lines that breaking a back-to-back chain of that length would release."""
        if not self.surge_from or chain < self.surge_from:
            return 0
        return int((self.surge_lines + chain - self.surge_from) * self.multiplier(tick))
