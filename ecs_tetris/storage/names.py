"""Users' text, made safe to store and to show."""

import unicodedata

from ecs_tetris.settings.preferences import NAME_LENGTH

_JOINERS = "\u200c\u200d"
"""Invisible, but Persian, Indic scripts and emoji are misspelt without them."""


def printable(text: str) -> str:
    """Without what a terminal would obey, or what would reorder or break the line around it."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(c for c in text if c in _JOINERS or unicodedata.category(c) not in unsafe)


def clean_name(text: str) -> str:
    """Return a player's name as it is stored: one spelling of each accent, and at most 16
    characters.
    """
    return unicodedata.normalize("NFC", printable(text)).strip()[:NAME_LENGTH].rstrip()
