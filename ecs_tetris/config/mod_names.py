"""Remembers which names of mods the game has saved in the config.

A later start may lack the mod, as when it was given by its path. These names are then no mistakes.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from ecs_tetris.config.saving import write_atomically
from ecs_tetris.engine import STOCK_GAME, Mod, tables_of
from ecs_tetris.settings.paths import data_folder

_NAME_A_DECLARATION = ("pieces.set", "pieces.kicks", "pieces.randomizer", "match.targets")


def remember_names(mods: Iterable[Mod], saved: Mapping[str, object]) -> None:
    """Note the tables and declarations of these mods that the saved settings mention."""
    known, text = saved_names(), str(saved)
    names = {
        name
        for mod in mods
        if mod.name != STOCK_GAME
        for name in (*tables_of(mod), *(item.name for item in mod.declares))
        if name in text
    }
    if names - known:
        with suppress(OSError):
            write_atomically(_path(), msgspec.json.encode(sorted(known | names)))


def saved_names() -> set[str]:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=set[str])
    except (OSError, ValueError, msgspec.DecodeError):
        return set()


def is_saved_key(key: str) -> bool:
    """Tell whether an unknown key is a mod's table or action that the game has saved."""
    table, _, name = key.rpartition(".")
    return (name if table.endswith(("keys", "pad")) else key) in saved_names()


def is_saved_choice(mods: Sequence[Mod], key: str, value: object) -> bool:
    """Tell whether a value, such as a piece set, was saved with a mod that is not among these."""
    return (
        key in _NAME_A_DECLARATION
        and all(item.name != value for mod in mods for item in mod.declares)
        and value in saved_names()
    )


def _path() -> Path:
    return data_folder() / "mod_names.json"
