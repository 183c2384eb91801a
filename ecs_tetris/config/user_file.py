"""The user's `config.toml`, which serves every mode and so may name more than one game knows."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import msgspec

from ecs_tetris.config.assembly import tables_for
from ecs_tetris.config.files import Document, plain
from ecs_tetris.config.layers import Layer, from_document
from ecs_tetris.config.modes import Modes, ModName
from ecs_tetris.config.mods import Catalogue
from ecs_tetris.engine import STOCK_GAME, Action, Meta, Mod, suggest


class UserHeader(msgspec.Struct, frozen=True):
    """The keys at the top of the user's file, and of each of its `[modes.NAME]` tables."""

    mods: Annotated[tuple[ModName, ...], Meta(description="Mods to add")] = ()


def user_layers(document: Document, mode: str, modes: Modes) -> list[Layer]:
    """The file without its `[modes]`, then its table for this mode if it has one."""
    whole = from_document(document)
    layers = [whole]
    for key in [key for key in whole.data if plain(key) == "modes"]:
        by_mode = whole.data[key]
        whole.data = {other: value for other, value in whole.data.items() if other != key}
        for name, data in by_mode.items() if isinstance(by_mode, dict) else [("", None)]:
            if not isinstance(data, dict):
                whole.fault("write a mode's settings under [modes.NAME.TABLE]", key, name)
            elif plain(name) == plain(mode):
                layers.append(Layer(data, partial(whole.where, key, name)))
            elif not modes.exists(name):
                whole.fault(f'unknown mode "{name}"; {suggest(name, modes.names())}', key, name)
    return layers


def applies_elsewhere(catalogue: Catalogue, mods: Sequence[Mod], key: str) -> bool:
    """Whether a name that these mods do not know belongs to a mod that is not among them."""
    table, _, name = key.rpartition(".")
    top, stock = key.split(".")[0], catalogue.load(STOCK_GAME)
    skipped = {STOCK_GAME, *(mod.name for mod in mods)}
    others = (source for source in catalogue.search() if source.name not in skipped)
    if table.endswith(("keys", "pad")):
        in_stock = any(isinstance(item, Action) and item.name == name for item in stock.declares)
        return in_stock or any(source.mentions("Action", name) for source in others)
    if stock not in mods and (top in tables_for([stock]) or name == "handling"):
        return True
    if top in tables_for(mods):
        return False
    return any(top == plain(source.name) or source.mentions("table", top) for source in others)
