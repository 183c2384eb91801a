"""A line of text being typed."""

import string
import unicodedata

from ecs_tetris.play.keys import Key

_PAD_LETTERS = f" {string.ascii_uppercase}{string.ascii_lowercase}{string.digits}.:-"
_EDITING = ("Left", "Right", "Home", "End", "Backspace", "Delete")
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")


class Line:
    """Holds text of any script. On a pad, up and down change the letter before the cursor.

    Text that is only `offered` gives way to what is typed, unless it has been edited first.
    """

    def __init__(self, text: str, limit: int, offered: bool = False) -> None:
        self._offered = offered and bool(text)
        self.text, self.limit = text[:limit], limit
        self.cursor = len(self.text)

    def type(self, typed: str) -> None:
        clean = "".join(c for c in typed if unicodedata.category(c) not in _UNPRINTABLE)
        if self._offered:
            # A space is more likely a late hard drop than the start of a name.
            if not clean.strip():
                return
            self.text, self.cursor, self._offered = "", 0, False
        after = self.text[self.cursor :]
        before = unicodedata.normalize("NFC", self.text[: self.cursor] + clean)
        before = before[: self.limit - len(after)]
        self.text, self.cursor = before + after, len(before)

    def edit(self, key: Key) -> None:
        text, cursor = self.text, self.cursor
        self._offered = self._offered and key.name not in _EDITING and key.pad is None
        match key.name, key.pad is not None:
            case "Right", True if cursor == len(text):
                self.type("A")
            case "Up" | "Down", True if cursor == 0:
                self.type("A")
            case "Up" | "Down", True:
                index = _PAD_LETTERS.find(text[cursor - 1]) + (1 if key.name == "Up" else -1)
                letter = _PAD_LETTERS[index % len(_PAD_LETTERS)]
                self.text = text[: cursor - 1] + letter + text[cursor:]
            case ("Backspace", False) | ("X", True) if cursor:
                self.cursor = 0 if "ctrl" in key.modifiers else cursor - 1
                self.text = text[: self.cursor] + text[cursor:]
            case "Delete", _:
                self.text = text[:cursor] + text[cursor + 1 :]
            case "Left", _:
                self.cursor = max(cursor - 1, 0)
            case "Right", _:
                self.cursor = min(cursor + 1, len(text))
            case "Home", _:
                self.cursor = 0
            case "End", _:
                self.cursor = len(text)
