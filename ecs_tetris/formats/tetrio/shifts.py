"""Auto-shift, as TETR.IO times it."""

from dataclasses import dataclass

from ecs_tetris.formats.tetrio.generator import WIDTH
from ecs_tetris.formats.tetrio.recording import Handling


@dataclass(slots=True)
class _Charge:
    das: float
    arr: float


class Shifts:
    """Keeps the directions that are held. Of two, only the one pressed later charges."""

    def __init__(self, handling: Handling) -> None:
        self._handling = handling
        self._held: dict[int, _Charge] = {}
        self.direction = 0

    def press(self, direction: int, hoisted: bool) -> None:
        handling = self._handling
        self._held[direction] = _Charge(handling.das - handling.dcd if hoisted else 0, handling.arr)
        self.direction = direction

    def release(self, direction: int) -> None:
        self._held.pop(direction, None)
        if -direction in self._held:
            self.direction = -direction
            if self._handling.cancel:
                self.press(-direction, hoisted=False)

    def cut(self) -> None:
        """Hold up the repeats for the DAS cut delay."""
        handling = self._handling
        for charge in self._held.values() if handling.dcd else ():
            charge.das, charge.arr = min(charge.das, handling.das - handling.dcd), handling.arr

    def repeats(self, frames: float) -> int:
        """Let that much time pass, and return how many shifts are due."""
        handling = self._handling
        if (charge := self._held.get(self.direction)) is None:
            return 0
        # These are floats, summed in TETR.IO's order, since their rounding decides close cases.
        charge.arr += max(frames - max(handling.das - charge.das, 0), 0)
        charge.das = min(charge.das + frames, handling.das)
        if charge.das < handling.das:
            return 0
        if charge.arr >= handling.arr * WIDTH:
            charge.arr = charge.arr % handling.arr if handling.arr else 0
            return WIDTH
        count = int(charge.arr / handling.arr)
        charge.arr -= count * handling.arr
        return count
