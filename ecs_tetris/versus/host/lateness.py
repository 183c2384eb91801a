"""Tells the time that a guest's board has lost from the time that its log takes to travel."""

from collections import deque

from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.versus import limits

_JITTER = TICKS_PER_SECOND // 4


class Lateness:
    """The least lag of the round is the connection's. A lag that lasts beyond that is the board's.

    Logs that were held up come all at once, and are forgiven as much as a board may lead by.
    """

    def __init__(self) -> None:
        self._least = limits.LEAD
        self._recent: deque[tuple[int, int]] = deque()
        """These are the clock and the lag of the last second's logs, and of the one before."""

    def measure(self, clock: int, known: int) -> int:
        """Note that a log has reached that tick, and return the ticks that its board has lost."""
        lag, recent = max(clock - known, 0), self._recent
        self._least = min(self._least, lag)
        recent.append((clock, lag))
        while len(recent) > 1 and recent[1][0] < clock - TICKS_PER_SECOND:
            recent.popleft()
        lasting = min(each for _, each in recent)
        return max(lasting - self._least - _JITTER, lag - limits.LEAD, 0)
