"""Players' names as they are stored, and the ids that stand for them."""

import unicodedata
from collections.abc import Container
from hashlib import blake2b

from ecs_tetris.settings.preferences import NAME_LENGTH
from ecs_tetris.text import printable


def clean_name(text: str) -> str:
    """Return a player's name as it is stored: cut to length, with one spelling of each accent."""
    return unicodedata.normalize("NFC", printable(text)).strip()[:NAME_LENGTH].rstrip()


def id_for(name: str, taken: Container[str]) -> str:
    """Return a new id for a person. It can name a file, which a name never does."""
    while (name := blake2b(name.encode(), digest_size=4).hexdigest()) in taken:
        pass
    return name
