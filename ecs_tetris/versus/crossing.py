"""Attacks that cross in flight cancel, as they would have if nothing took time to travel.

An attack is in flight from when the referee posts it until it enters its target's log. Whatever the
target sends that the referee had not seen by the first moment, and that comes before the second,
has crossed it. The referee keeps those lines back, and the target takes them off what it logs.
"""

from dataclasses import dataclass

from components import AttackArrived
from ecs_tetris.engine import Rules
from ecs_tetris.stacking import GarbageSettings
from ecs_tetris.versus.messages import Attack
from ecs_tetris.versus.releases import FIRST


@dataclass(slots=True)
class Crossing:
    """One attack in flight, and the lines that its target has spent on cancelling it."""

    attack: Attack
    rules: Rules
    """These are the target's rules."""
    spent: int = 0

    @property
    def _percent(self) -> int:
        """Return what a hundred of its lines cost to cancel, or 0 if they cannot be cancelled."""
        garbage = self.rules.get(GarbageSettings)
        cancels = garbage and garbage.cancel and self.rules.revision > FIRST
        return garbage.taken_percent if garbage and cancels else 0

    @property
    def room(self) -> int:
        """Return how many more lines it can take up."""
        return self.attack.lines * self._percent // 100 - self.spent

    def cancel(self, lines: int) -> int:
        """Set that many of the target's lines against it, and return those that are left over."""
        used = min(lines, self.room)
        self.spent += used
        return lines - used

    def arrival(self) -> AttackArrived | None:
        """Return what the target must log, or None if nothing is left of the attack."""
        if self.spent and not self.room:
            return None
        cancelled = self.spent and self.spent * 100 // self._percent
        return AttackArrived(self.attack.lines - cancelled, self.attack.hole)

    def spent_up_to(self, before: int) -> int:
        """Return how far into all that the target has sent this attack and earlier ones reach."""
        return max(self.attack.heard, before) + self.spent
