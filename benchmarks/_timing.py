"""Times several pieces of work in turns, so that a busy machine slows them all alike."""

import time
from collections.abc import Callable


def fastest(*works: Callable[[], object], rounds: int = 9) -> list[float]:
    """The least CPU seconds that each took in any round."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            began = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - began)
    return best
