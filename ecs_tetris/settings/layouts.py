"""Fits the key bindings to the user's keyboard layout.

A key's name is what is written on it. Defaults are given for a US keyboard, and move to whichever
keys lie in the same places, as do the user's keys that are written as places, such as `@A`.
The user's other keys stay on the keys that have those names.
A key that the user has bound is no other action's default.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field

import msgspec

from ecs_tetris.engine import Settings
from ecs_tetris.settings.keynames import PAIRS, place_of


@dataclass(frozen=True)
class KeyboardLayout:
    """A front end describes a keyboard by how it differs from a US one."""

    positions: Mapping[str, str] = field(default_factory=dict)
    """Maps the name of a US key to the name of the key that this keyboard has in its place."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Maps a numbered name, such as `Key1034`, to what this keyboard has written on that key."""

    def current_name(self, name: str) -> str:
        if place := place_of(name):
            return self.positions.get(place, place)
        return self.aliases.get(name, name)


def fit_to_layout(
    tables: Mapping[str, Settings], written: Container[str], layout: KeyboardLayout
) -> dict[str, Settings]:
    """Fit tables of keys that are in use together. `written` names the user's own settings."""
    keys = {
        (table, action): tuple(layout.aliases.get(name, name) for name in names)
        for table, values in tables.items()
        for action, names in msgspec.structs.asdict(values).items()
        if isinstance(names, tuple)
    }
    defaults = {setting for setting in keys if ".".join(setting) not in written}
    own = {name for setting, names in keys.items() if setting not in defaults for name in names}
    taken = {name for name in own if not place_of(name)}
    places = set(map(place_of, own))
    bound = {side for name in map(layout.current_name, own) for side in PAIRS.get(name, (name,))}
    for setting, names in keys.items():
        if setting in defaults:
            usual = (place_of(name) or name for name in names)
            keys[setting] = tuple(name for name in usual if name not in places)
        else:
            # Where a place and a letter come to be one key, the letter keeps its meaning.
            kept = (
                name for name in names if name in taken or layout.current_name(name) not in taken
            )
            keys[setting] = tuple(map(layout.current_name, kept))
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


def keys_by_place(tables: Iterable[Settings], layout: KeyboardLayout) -> dict[str, dict[str, str]]:
    """Map each setting's keys that are written as places from their present names to those."""
    return {
        f"{table.table}.{action}": places
        for table in tables
        for action, names in msgspec.structs.asdict(table).items()
        if isinstance(names, tuple)
        and (places := {layout.current_name(name): name for name in names if place_of(name)})
    }


def _free(name: str, bound: Container[str]) -> tuple[str, ...]:
    """Return the key unless it is bound. Of a pair such as Shift, one side may be left."""
    if name not in PAIRS:
        return () if name in bound else (name,)
    sides = PAIRS[name]
    free = tuple(side for side in sides if side not in bound)
    return (name,) if len(free) == len(sides) else free
