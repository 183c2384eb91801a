"""Repeats a key that is held down, since front ends pass on no repeats of their own."""

import math
from collections.abc import Container

from ecs_tetris.play.keys import Key

_DELAY_SECONDS, _INTERVAL_SECONDS = 0.35, 0.06


class KeyRepeat:
    """Repeats the last key that was pressed, if it has one of the given names."""

    def __init__(self, names: Container[str]) -> None:
        self._names = names
        self._held: Key | None = None
        self.deadline = math.inf

    def take(self, key: Key, now: float) -> None:
        if key.down and key.name in self._names:
            self._held, self.deadline = key, now + _DELAY_SECONDS
        elif key.down or (self._held and self._held.name == key.name):
            self.stop()

    def stop(self) -> None:
        self._held, self.deadline = None, math.inf

    def due(self, now: float) -> Key | None:
        if now < self.deadline:
            return None
        self.deadline = now + _INTERVAL_SECONDS
        return self._held
