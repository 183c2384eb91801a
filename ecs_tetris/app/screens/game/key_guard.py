"""Keeps the keys that were meant for the game from choosing in a dialog that has just opened."""

import math

from ecs_tetris.play.keys import Key

REST_SECONDS = 0.8
"""The play keys must rest for this long before they work in a dialog that opened by itself."""
_ASKED_REST_SECONDS = 0.4


class KeyGuard:
    """Each play key that it blocks starts the rest anew. Any other key ends the rest at once."""

    def __init__(self) -> None:
        self._pressed_at = -math.inf
        self.asked = False
        """A key of the player's opened the dialog, so the rest is short and the arrows work."""
        self.blocking = False
        """The last press was blocked, so its character must not be typed."""

    @property
    def ends_at(self) -> float:
        return self._pressed_at + (_ASKED_REST_SECONDS if self.asked else REST_SECONDS)

    def start(self, now: float) -> None:
        """Note that the player is busy with the game at this moment."""
        self._pressed_at = now

    def stop(self) -> None:
        self._pressed_at = -math.inf

    def blocks(self, key: Key, is_play_key: bool, now: float) -> bool:
        if not key.down:
            return False
        steering = self.asked and key.name in ("Up", "Down")
        self.blocking = is_play_key and now < self.ends_at and not steering
        if self.blocking:
            self.start(now)
        elif not is_play_key:
            self.stop()
        return self.blocking
