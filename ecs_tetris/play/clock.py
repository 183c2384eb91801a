"""Real time as whole ticks, and the count before a game starts."""

import math

from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.play.cues import SoundQueue

_SLACK = 1e-6
"""This part of a tick is added, so that rounding cannot make a call at a deadline too early."""
COUNT_SECONDS = 0.6
_GO_SECONDS = 0.5


class TickClock:
    """Counts ticks against absolute deadlines, so that late calls never slow a game down.

    It starts at the first call of `due`. After a stall it runs at most `catch_up` ticks, and
    gives up the rest.
    """

    def __init__(self, speed: float = 1.0, catch_up: int = 15) -> None:
        self._rate = TICKS_PER_SECOND * speed
        self._catch_up = math.ceil(catch_up * speed)
        self._origin: float | None = None
        self._run = 0
        self._hurried = False

    def stop(self) -> None:
        """Leave out the time from now until the next call of `due`."""
        self._origin = None

    def hurry(self) -> None:
        """Run the next tick early for a key that waits, though never more than one tick ahead."""
        self._hurried = True

    def due(self, now: float) -> int:
        """Return how many ticks to run now."""
        if self._origin is None:
            self._origin, self._run = now, 0
        ticks = math.floor((now - self._origin) * self._rate + _SLACK) - self._run
        if ticks < 0 or (ticks == 0 and not self._hurried):
            return 0
        ticks = max(ticks, 1)
        self._hurried = False
        self._run += ticks
        return min(ticks, self._catch_up)

    @property
    def deadline(self) -> float:
        """Return when `due` will next have a tick."""
        if self._origin is None:
            return 0.0
        return self._origin + (self._run + (not self._hurried)) / self._rate


class Countdown:
    """Counts 3, 2, 1, GO, with their sounds. It starts at the first call of `advance`."""

    def __init__(self, sounds: SoundQueue, counts: int, seconds: float = COUNT_SECONDS) -> None:
        self._sounds, self._counts, self._seconds = sounds, counts, seconds
        self._began: float | None = None
        self.done = counts == 0
        """Play may start. Keep advancing it, for the banner to go."""
        self.banner = str(counts) if counts else ""

    def advance(self, now: float) -> float:
        """Bring the count up to date, and return when the banner next changes."""
        if not self.banner:
            return math.inf
        first = self._began is None
        if self._began is None:
            self._began = now
        passed = math.floor((now - self._began) / self._seconds + _SLACK)
        self.done = passed >= self._counts
        if self.done:
            deadline = self._began + self._counts * self._seconds + _GO_SECONDS
            banner = "GO" if now < deadline else ""
        else:
            deadline = self._began + (passed + 1) * self._seconds
            banner = str(self._counts - passed)
        if banner and (first or banner != self.banner):
            self._sounds.play("go" if self.done else "count")
        self.banner = banner
        return deadline if banner else math.inf
