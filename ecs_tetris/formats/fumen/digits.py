"""The text of a fumen: finding it in a link, and the numbers and comments that its digits spell."""

import re
import string
from urllib.parse import unquote

from ecs_tetris.engine import UserError

MAX_CHARACTERS = 500_000
MAX_COMMENT = 4095
"""Characters, once escaped."""

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_MARK = re.compile(r"[vmdVMD]([0-9]{3})(?:@|%40)")
_BARE = frozenset(string.ascii_letters + string.digits + "@*_+-./")
_ESCAPE = re.compile(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")
_LETTERS = 96
"""The base of a comment's characters, which count from the space."""


def is_fumen(text: str) -> bool:
    """Whether the text is meant as one, sound or not. No board written as rows is."""
    return bool(_MARK.search(text)) or "://" in text


def damaged(why: str) -> UserError:
    return UserError(f"this fumen is damaged: {why}; copy it again from where it came")


class Reader:
    """The digits of the fumen in a text, read from the front."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_CHARACTERS:
            raise UserError(
                f"this fumen is too long: {len(text):,} characters, of at most "
                f"{MAX_CHARACTERS:,}; split it into several"
            )
        marks = list(_MARK.finditer(text))
        if not marks:
            raise UserError(
                'there is no fumen here; give text or a link with "v115@" in it '
                "(open a shortened link in a browser first)"
            )
        mark = next((mark for mark in marks if mark[1] == "115"), marks[0])
        if mark[1] != "115":
            age = "an older" if mark[1] < "115" else "an unknown"
            raise UserError(
                f"this fumen is in {age} version, v{mark[1]}; "
                "open it in a fumen editor and export it again as v115"
            )
        data = unquote(re.split("[&#]", text[mark.end() :], maxsplit=1)[0])
        self._digits = "".join(data.replace("?", "").split())
        self._at = 0
        if stray := next((digit for digit in self._digits if digit not in _VALUES), None):
            raise damaged(f"{stray!r} is not one of its digits")

    @property
    def finished(self) -> bool:
        return self._at == len(self._digits)

    def number(self, length: int) -> int:
        digits = self._digits[self._at : self._at + length]
        if len(digits) < length:
            raise UserError("this fumen is cut off in the middle of a page; copy the whole of it")
        self._at += length
        return sum(_VALUES[digit] << 6 * place for place, digit in enumerate(digits))

    def comment(self) -> str:
        length = self.number(2)
        groups = [self.number(5) for _ in range(0, length, 4)]
        codes = [group // _LETTERS**place % _LETTERS for group in groups for place in range(4)]
        escaped = "".join(chr(32 + code) for code in codes[:length])
        units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), escaped)
        # JavaScript escapes UTF-16 units, so an emoji comes as two.
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def spell(number: int, length: int) -> str:
    return "".join(_DIGITS[number >> 6 * place & 63] for place in range(length))


def spell_comment(comment: str) -> str:
    data = comment.encode("utf-16-le", "surrogatepass")
    units = (low | high << 8 for low, high in zip(data[::2], data[1::2], strict=True))
    escaped = "".join(
        chr(unit) if chr(unit) in _BARE else f"%{unit:02X}" if unit < 256 else f"%u{unit:04X}"
        for unit in units
    )
    if len(escaped) > MAX_COMMENT:
        raise UserError(f"a fumen's comment holds {MAX_COMMENT} characters, escaped; shorten it")
    groups = (escaped[start : start + 4] for start in range(0, len(escaped), 4))
    return spell(len(escaped), 2) + "".join(
        spell(sum((ord(letter) - 32) * _LETTERS**place for place, letter in enumerate(group)), 5)
        for group in groups
    )


def as_text(digits: str) -> str:
    """With its mark, and a `?` wherever other editors put one for a line to break at."""
    text = f"v115@{digits}"
    return "?".join(text[start : start + 47] for start in range(0, len(text), 47))
