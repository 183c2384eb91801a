"""Keeps the keys that were meant for the game from choosing in a dialog that has just opened."""

import math

from ecs_tetris.play.keys import Key

REST_SECONDS = 0.8
"""The play keys must rest for this long before they work in a dialog that opened by itself."""
_ASKED_REST_SECONDS = 0.4


class KeyGuard:
    """Each play key that it blocks starts the rest anew. Any other key ends the rest at once."""

    def __init__(self) -> None:
        self._busy_at = -math.inf
        self._held: set[tuple[int | None, str]] = set()
        """The rest begins only when these play keys have been let go."""
        self._question: tuple[Key, float] | None = None
        """This is the key that raised a question, and when it was last pressed."""
        self.asked = False
        """A key of the player's opened the dialog, so the rest is short and the arrows work."""
        self.blocking = False
        """The last press was blocked, or is left over from play, so it must not be typed."""

    @property
    def ends_at(self) -> float:
        if self._held:
            return math.inf
        return self._busy_at + (_ASKED_REST_SECONDS if self.asked else REST_SECONDS)

    def start(self, now: float) -> None:
        """Note that the player is busy with the game at this moment."""
        self._busy_at = now
        self.blocking |= bool(self._held)

    def stop(self) -> None:
        self._busy_at = -math.inf
        self._held.clear()

    def hold(self, key: Key, now: float) -> None:
        self._busy_at = now
        self._held.add((key.pad, key.name))

    def release(self, key: Key, now: float) -> None:
        if (key.pad, key.name) in self._held:
            self._busy_at = now
            self._held.remove((key.pad, key.name))

    def release_all(self) -> None:
        self._held.clear()

    def raised_question(self, key: Key, now: float) -> None:
        self._question = key, now

    def is_double_tap(self, key: Key, now: float) -> bool:
        """Tell whether a question's own key has come again too soon to be an answer."""
        question, self._question = self._question, None
        if question and key == question[0] and now < question[1] + _ASKED_REST_SECONDS:
            self._question = key, now
        return self._question is not None

    def blocks(self, key: Key, is_play_key: bool, now: float) -> bool:
        steering = self.asked and key.name in ("Up", "Down")
        self.blocking = is_play_key and now < self.ends_at and not steering
        if self.blocking:
            self.hold(key, now)
        elif not is_play_key:
            self.stop()
        return self.blocking
