"""The text of a fumen: finding it in a link, and the numbers and comments that its digits spell."""

import re
import string
from itertools import pairwise
from urllib.parse import unquote

from ecs_tetris.engine import UserError

MAX_CHARACTERS = 500_000
MAX_COMMENT = 4095
"""A comment has this many characters at most, once escaped."""

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_MARK = re.compile(r"[vmdVMD]([0-9]{3})(?:@|%40)")
_BARE = frozenset(string.ascii_letters + string.digits + "@*_+-./")
_ESCAPE = re.compile(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")
_CLOSERS = "<>()[]\"'`|*"
_LONGEST_WORD = 20
"""Anything longer after a space or a line break is more of the fumen, and not a word."""
_LETTERS = 96
"""The base of a comment's characters, which count from the space."""


def is_fumen(text: str) -> bool:
    """Tell whether the text is meant as one, sound or not. No board written as rows is."""
    return bool(_MARK.search(text)) or "://" in text


def damaged(why: str) -> UserError:
    return UserError(f"this fumen is damaged: {why}; copy it again from where it came")


class Reader:
    """Reads the digits of the fumen in a text, from the front."""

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
        mark = next((m for wanted in ("115", "110") for m in marks if m[1] == wanted), marks[0])
        self.version = mark[1]
        if self.version not in ("115", "110"):
            age = "an older" if self.version < "115" else "an unknown"
            raise UserError(
                f"this fumen is in {age} version, v{self.version}; "
                "open it in a fumen editor and export it again as v115"
            )
        words = unquote(re.split("[&#]", text[mark.end() :], maxsplit=1)[0]).split()
        self._at = 0
        self._ends: set[int] = set()
        """Other text may begin at these places among the digits."""
        self._digits = "".join(word.replace("?", "") for word in words)
        length = 0
        for word, following in pairwise(words):
            length += len(word.replace("?", ""))
            wrapped = word.endswith("?") or len(following) > _LONGEST_WORD
            if not wrapped or not set(following) <= {*_DIGITS, "?"}:
                self._ends.add(length)
        if stray := re.search(r"[^A-Za-z0-9+/]", self._digits):
            after = self._digits[stray.end() : stray.end() + 1]
            ends_word = after not in _VALUES or stray.end() in self._ends
            if ends_word or stray[0] in _CLOSERS or not stray[0].isascii():
                self._ends.add(stray.start())

    @property
    def may_end(self) -> bool:
        """Tell whether what follows could be words or punctuation after the fumen."""
        return self._at in self._ends

    @property
    def finished(self) -> bool:
        return self._at == len(self._digits)

    def number(self, length: int) -> int:
        digits = self._digits[self._at : self._at + length]
        if stray := next((digit for digit in digits if digit not in _VALUES), None):
            raise damaged(f"{stray!r} is not one of its digits")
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
    """Add the version, and a `?` wherever other editors put one for a line to break at."""
    text = f"v115@{digits}"
    return "?".join(text[start : start + 47] for start in range(0, len(text), 47))
