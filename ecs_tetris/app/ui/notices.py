"""Short messages that show for a while over any screen."""

import math

_MOST_SHOWN = 3
_MOST_WAITING = 30


class Notices:
    """They take turns, and each stays for as long as it takes to read."""

    def __init__(self) -> None:
        self._until: dict[str, float | None] = {}

    def post(self, notice: str) -> None:
        if len(self._until) < _MOST_WAITING:
            self._until[notice] = None

    def withdraw(self, notice: str) -> None:
        self._until.pop(notice, None)

    def advance(self, now: float) -> float:
        """Returns when one next goes."""
        self._until = {text: at for text, at in self._until.items() if at is None or at > now}
        deadline = math.inf
        for text in self.shown:
            until = self._until[text] = self._until[text] or now + min(2 + len(text) / 15, 12)
            deadline = min(deadline, until)
        return deadline

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(self._until)[:_MOST_SHOWN]
