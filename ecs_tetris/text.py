"""Makes text that others wrote safe to store and to show."""

import unicodedata

_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_JOINERS = "\u200c\u200d"
"""These are invisible, but Persian, Indic scripts and emoji are misspelt without them."""


def printable(text: str, instead: str = "") -> str:
    """Take out what a terminal would obey, and what would reorder or break the line around it."""
    return "".join(
        c if c in _JOINERS or unicodedata.category(c) not in _UNSAFE else instead for c in text
    )


def one_line(text: str) -> str:
    """Return the printable words of a text, with one space between each two."""
    return " ".join(printable(text, " ").split())


def visible(text: str) -> str:
    """Keep only characters that show, and plain spaces. This suits words that a program wrote."""
    return "".join(filter(str.isprintable, text))
