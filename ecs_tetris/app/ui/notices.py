"""Short messages that show for a while over any screen."""

import math

_MOST_SHOWN = 3
_MOST_WAITING = 30


def capitalised(message: str) -> str:
    """Give an error's text a capital, unless it starts with the name of a file or a setting."""
    return message[0].upper() + message[1:] if message.partition(" ")[0].isalpha() else message


class Notices:
    """Notices take turns, and each stays for as long as it takes to read."""

    def __init__(self) -> None:
        self._until: dict[str, float | None] = {}
        self._confirmation = ""

    def post(self, notice: str) -> None:
        if len(self._until) < _MOST_WAITING:
            self._until[notice] = None

    def confirm(self, notice: str) -> None:
        """Say what the user has just done, in place of the last such notice."""
        self.withdraw_confirmation()
        self._confirmation = notice
        self.post(notice)

    def withdraw_confirmation(self) -> None:
        self.withdraw(self._confirmation)

    def withdraw(self, notice: str) -> None:
        self._until.pop(notice, None)

    def advance(self, now: float) -> float:
        """Drop the notices that have been read, and return when the next one goes."""
        self._until = {text: at for text, at in self._until.items() if at is None or at > now}
        deadline = math.inf
        for text in self.shown:
            until = self._until[text] = self._until[text] or now + min(2 + len(text) / 15, 12)
            deadline = min(deadline, until)
        return deadline

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(self._until)[:_MOST_SHOWN]
