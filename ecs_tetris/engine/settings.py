"""Typed settings. One declaration gives a setting its validation, docs, schema and menu row."""

from enum import Enum
from typing import TYPE_CHECKING, ClassVar

import msgspec


class Scope(Enum):
    RULES = "rules"
    """Fixed for a game, stored in its replay, and set by the host online."""
    HANDLING = "handling"
    """A player's own. Changes during a game go through its log."""
    LOOK = "look"
    """No rule depends on it, so it is reloaded while the game runs."""


if TYPE_CHECKING:
    # msgspec passes frozen=True on to subclasses; type checkers would make each one repeat it.
    class Frozen(msgspec.Struct): ...
else:

    class Frozen(msgspec.Struct, frozen=True): ...


class Settings(Frozen, forbid_unknown_fields=True):
    """One table of the TOML. Every field needs a default."""

    table: ClassVar[str] = ""
    """The table's name; that of the mod if empty."""
    scope: ClassVar[Scope] = Scope.RULES
