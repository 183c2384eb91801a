"""Where each attack lands."""

from collections import Counter
from collections.abc import Sequence

from ecs_tetris.engine import Stream
from ecs_tetris.versus.messages import Targets


class Targeting:
    """For one round."""

    def __init__(self, rule: Targets, seed: int) -> None:
        self._rule = rule
        self._seats = Stream(seed, "targets")
        self._holes = Stream(seed, "holes")
        self._last_target: dict[int, int] = {}
        self._last_attacker: dict[int, int] = {}
        self._hits: Counter[int] = Counter()

    def choose(self, source: int, others: Sequence[int]) -> tuple[int, int]:
        """One of the `others`, which are in order, and how many attacks it has had before."""
        if self._rule == "random":
            target = self._seats.choice(others)
        elif self._rule == "payback" and self._last_attacker.get(source) in others:
            target = self._last_attacker[source]
        else:
            last = self._last_target.get(source, source)
            target = next((seat for seat in others if seat > last), others[0])
        self._last_target[source], self._last_attacker[target] = target, source
        self._hits[target] += 1
        return target, self._hits[target] - 1

    def hole(self, width: int) -> int:
        """Chosen here, not by the board, so that equal players do not mirror each other."""
        return self._holes.below(width)
