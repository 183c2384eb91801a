"""Fits the key bindings to the user's keyboard layout.

A key's name is what is written on it. Defaults are given for a US keyboard, and move to whichever
keys lie in the same places; what the user has bound stays on the keys that have those names.
A key that the user has bound is no other action's default.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

import msgspec

from ecs_tetris.engine import Settings
from ecs_tetris.settings.keynames import PAIRS


@dataclass(frozen=True)
class KeyboardLayout:
    """A front end describes a keyboard by how it differs from a US one."""

    positions: Mapping[str, str] = field(default_factory=dict)
    """Maps the name of a US key to the name of the key that this keyboard has in its place."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Maps a numbered name, such as `Key1034`, to what this keyboard has written on that key."""

    def current_name(self, name: str) -> str:
        return self.aliases.get(name, name)


def fit_to_layout(
    tables: Mapping[str, Settings], written: Container[str], layout: KeyboardLayout
) -> dict[str, Settings]:
    """Fits tables of keys that are in use together. `written` names the user's own settings."""
    keys = {
        (table, action): tuple(map(layout.current_name, names))
        for table, values in tables.items()
        for action, names in msgspec.structs.asdict(values).items()
        if isinstance(names, tuple)
    }
    defaults = [setting for setting in keys if ".".join(setting) not in written]
    taken = {name for setting, names in keys.items() if setting not in defaults for name in names}
    bound = {side for name in taken for side in PAIRS.get(name, (name,))}
    moves = {name: layout.positions.get(name, name) for each in defaults for name in keys[each]}
    # A default does not move onto a key of the user's, nor onto one that stays for that reason.
    while blocked := [name for name, to in moves.items() if to != name and to in taken]:
        taken.update(blocked)
        moves.update(zip(blocked, blocked, strict=True))
    for setting in defaults:
        keys[setting] = tuple(key for name in keys[setting] for key in _free(moves[name], bound))
    return {
        table: msgspec.structs.replace(
            values, **{action: names for (owner, action), names in keys.items() if owner == table}
        )
        for table, values in tables.items()
    }


def _free(name: str, bound: Container[str]) -> tuple[str, ...]:
    """Return the key unless it is bound. Of a pair such as Shift, one side may be left."""
    sides = PAIRS.get(name, (name,))
    free = tuple(side for side in sides if side not in bound)
    return (name,) if len(free) == len(sides) else free
