"""The piece in play, as TETR.IO moves it: its height is a real number, and its time is too."""

from collections.abc import Sequence

from ecs_tetris.formats.tetrio.generator import WIDTH
from ecs_tetris.stacking import Shape, find_kick, fits

ROW = 1_000_000
"""Heights are in millionths of a row."""
_ABOVE_SPAWN = 40_000
_ABOVE_KICK = 900_000
_SPARE_TURNS = 15
"""A piece may turn this many more times than it has resets, before it is pressed down."""


class FallingPiece:
    """It moves among `rows`, and adds each move to `moves` in the `imported` mod's letters."""

    def __init__(
        self, shape: Shape, x: int, y: int, rows: Sequence[int], resets: int, moves: list[str]
    ) -> None:
        self._shape, self._rows, self._moves = shape, rows, moves
        self._x, self._height, self._rotation = x, y * ROW + _ABOVE_SPAWN, 0
        self._lowest = y
        self._most_resets = resets
        self._resets = self._turns = self._all_turns = 0
        self.rested = 0.0
        """It has rested for this many frames since its lock delay last restarted."""
        self.blocked = False
        """Its last shift was refused."""

    @property
    def spent(self) -> bool:
        """Tell whether it has no resets left, and so locks as soon as it rests."""
        return self._resets >= self._most_resets

    @property
    def resting(self) -> bool:
        return not self._fits(0, -1)

    @property
    def extra_gravity(self) -> float:
        """Return the rows a frame with which it is pressed down for turning too often."""
        return max(self._turns - self._most_resets - _SPARE_TURNS, 0) / 2

    def shift(self, dx: int) -> bool:
        self.blocked = not self._fits(dx, 0)
        if not self.blocked:
            self._x += dx
            self._moves.append("<" if dx < 0 else ">")
            self._reset()
        return not self.blocked

    def turn(self, quarters: int) -> bool:
        y = self._height // ROW
        kick = find_kick(self._rows, WIDTH, self._shape, self._rotation, quarters, self._x, y)
        if kick is None:
            return False
        index, dx, dy = kick
        self._x += dx
        if index and self._all_turns <= self._most_resets + _SPARE_TURNS:
            self._height = y * ROW + _ABOVE_KICK
        self._height += dy * ROW
        self._rotation = (self._rotation + quarters) % 4
        self._moves.append("RFL"[quarters - 1])
        self._turns += 1
        self._all_turns += 1
        self._reset()
        return True

    def fall(self, rows: float, soft: bool) -> bool:
        """Fall by that many rows, or by part of one. Return whether it ran into the stack."""
        while rows > 0:
            if self.resting:
                return True
            y = self._height // ROW
            height = self._height - round(min(rows, 1) * ROW)
            # It never stands at a whole number, and never skips a row by being nudged off one.
            self._height = max(height - (height % ROW == 0), (y - 1) * ROW + 1)
            if self._height // ROW < y:
                self._moves.append("s" if soft else "g")
                if y - 1 < self._lowest:
                    self._lowest, self._resets, self._turns = y - 1, 0, 0
            rows -= 1
        return False

    def _reset(self) -> None:
        self._resets += 1
        if not self.spent:
            self.rested = 0

    def _fits(self, dx: int, dy: int) -> bool:
        state = self._shape.states[self._rotation]
        return fits(self._rows, WIDTH, state, self._x + dx, self._height // ROW + dy)
