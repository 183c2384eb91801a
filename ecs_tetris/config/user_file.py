"""The user's `config.toml`, which serves every mode and so may name more than one game knows."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import msgspec

from ecs_tetris.config.mode_header import ModName
from ecs_tetris.config.modes import Modes
from ecs_tetris.engine import STOCK_GAME, Action, Meta, Mod, suggest
from ecs_tetris.mods import Catalogue, tables_for
from ecs_tetris.settings.files import Document, plain
from ecs_tetris.settings.layers import Layer, from_document
from ecs_tetris.settings.limits import MAX_MODE_TABLES
from ecs_tetris.stacking import HandlingSettings


class UserHeader(msgspec.Struct, frozen=True):
    """The keys at the top of the user's file, and of each of its `[modes.NAME]` tables."""

    mods: Annotated[tuple[ModName, ...], Meta(max_length=63, description="Mods to add")] = ()


def user_layers(document: Document, mode: str, modes: Modes) -> list[Layer]:
    """Split the file into a layer for every mode, and its `[modes.NAME]` table for this one."""
    whole = from_document(document)
    layers = [whole]
    for key in [key for key in whole.data if plain(key) == "modes"]:
        by_mode = whole.data[key]
        whole.data = {other: value for other, value in whole.data.items() if other != key}
        tables = [*by_mode.items()] if isinstance(by_mode, dict) else [("", None)]
        if len(tables) > MAX_MODE_TABLES:
            whole.fault(f"only the first {MAX_MODE_TABLES} modes here are read; remove some", key)
        for name, data in tables[:MAX_MODE_TABLES]:
            if not isinstance(data, dict):
                whole.fault("write a mode's settings under [modes.NAME.TABLE]", key, name)
            elif plain(name) == plain(mode):
                layers.append(Layer(data, partial(whole.where, key, name)))
            elif not whole.full and not modes.exists(name):
                whole.fault(f'unknown mode "{name}"; {suggest(name, modes.names())}', key, name)
    return layers


def belongs_to_absent_mod(catalogue: Catalogue, mods: Sequence[Mod], key: str) -> bool:
    """Tell whether a key that these mods do not know belongs to a mod that is not among them."""
    table, _, name = key.rpartition(".")
    top, present = key.split(".")[0], {mod.name for mod in mods}
    absent = (source for source in catalogue.search() if source.name not in present)
    stock = catalogue.load(STOCK_GAME)
    if table.endswith(("keys", "pad")):
        in_stock = any(isinstance(item, Action) and item.name == name for item in stock.declares)
        return in_stock or any(("Action", name) in source.names for source in absent)
    of_stock = any(each in tables_for([stock]) for each in (top, table, key))
    if stock not in mods and (of_stock or name == HandlingSettings.table):
        return True
    if top in tables_for(mods):
        return False
    return any(top == plain(source.name) or ("table", top) in source.names for source in absent)
