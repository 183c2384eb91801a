"""Decides when an animation's next frame is drawn, and whether the machine can keep up."""

from collections import deque
from math import inf

_LATE_SECONDS = 1 / 40
"""This is longer than the wait for a 60 Hz screen's refresh, which is no fault."""
_REMEMBERED, _TOO_MANY_LATE = 60, 20


class Pacing:
    def __init__(self, refresh_rate: float, accelerated: bool) -> None:
        self.fast = accelerated
        """Full effects are in reach. Once frames have run late it stays false, lest it waver."""
        self.due = inf
        """A frame is wanted at this time, even if the scene is the same."""
        self._interval = 1 / refresh_rate
        self._late: deque[bool] = deque(maxlen=_REMEMBERED)

    def drawn(self, began: float, ended: float, wanted: float) -> None:
        """Notes a frame, after which the painter has `wanted` another by that time."""
        self.due = max(wanted, began + self._interval)
        self._late.append(ended - began > _LATE_SECONDS)
        if self.fast and sum(self._late) >= _TOO_MANY_LATE:
            self.fast = False
