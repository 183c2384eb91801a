"""Text as a terminal can show it: with no control codes, and measured in columns."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from wcwidth import wcwidth

_IN_ASCII = {
    "←": "Left", "→": "Right", "↑": "Up", "↓": "Down", "×": "x", "·": "-", "–": "-", "—": "-",
    "−": "-", "°": "", "’": "'", "‘": "'", "“": '"', "”": '"', "µ": "u", "•": "*", "★": "*",
    "‹": "<", "›": ">", "✓": "*", "½": "1/2", "¼": "1/4", "▶": ">", "▸": ">", "≥": ">=", "≤": "<=",
}  # fmt: skip
_MARKS = 2
"""The most accents on one letter."""


class Medium(NamedTuple):
    """What a terminal can show."""

    colours: int
    unicode: bool

    @property
    def plain(self) -> bool:
        """Frames and squares are drawn with ASCII characters."""
        return not (self.colours and self.unicode)

    @property
    def shaded(self) -> bool:
        """There are enough colours to mix them."""
        return self.colours >= 256

    def sign(self, rich: str, plain: str) -> str:
        return plain if self.plain else rich

    def signs(self, rich: str, plain: str) -> tuple[str, ...]:
        return tuple(self.sign(rich, plain))

    def cells(self, text: str) -> tuple[str, ...]:
        """One item a column. The column after a wide character is an empty string."""
        return _cells(text, self.unicode)

    def width(self, text: str) -> int:
        return len(_cells(text, self.unicode))

    def shorten(self, text: str, width: int) -> str:
        if len(cells := self.cells(text)) <= width:
            return text
        kept = max(width - 1, 0)
        return "".join(cells[: kept - (cells[kept] == "")]) + self.sign("…", "~") * (width > 0)

    def wrap(self, text: str, width: int) -> list[str]:
        """Breaks at line ends, at spaces and after hyphens, and within a word only if it must."""
        width, lines = max(width, 2), []
        for paragraph in text.split("\n"):
            line = ""
            for word in re.findall(r"[^ ]+?(?:(?<=[a-z])-(?=[a-z])| +|$)", paragraph):
                if line and self.width(line + word.rstrip()) > width:
                    lines.append(line.rstrip())
                    line = ""
                line += word
                while len(cells := self.cells(line.rstrip())) > width:
                    cut = width - (cells[width] == "")
                    lines.append("".join(cells[:cut]))
                    line = "".join(self.cells(line)[cut:])
            lines.append(line.rstrip())
        return lines


@lru_cache(maxsize=4096)
def _cells(text: str, unicode: bool) -> tuple[str, ...]:
    """All text reaches the screen through here, so none can carry an escape code."""
    cells: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
            continue
        if category in ("Cc", "Cs", "Cn", "Zl", "Zp"):
            cells.append(" " if character in "\t\n" else "?")
        elif (width := wcwidth(character)) == 0:
            last = len(cells) - 1 - (cells[-1:] == [""])
            if unicode and cells and len(cells[last]) <= _MARKS:
                cells[last] += character
        elif unicode:
            cells += (character, "")[: max(width, 1)]
        else:
            bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
            cells += _IN_ASCII.get(character, bare or "?")
    return tuple(cells)
