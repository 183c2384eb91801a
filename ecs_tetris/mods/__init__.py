"""Finds, vets, assembles and checks mods."""

from ecs_tetris.mods.assembly import RESERVED_TABLES, Inapplicable, load_game, tables_for, with_mod
from ecs_tetris.mods.catalogue import (
    Catalogue,
    MissingMod,
    ModChoice,
    ModSource,
    forget_mods,
    is_path,
)
from ecs_tetris.mods.provenance import ModCode, code_of, is_shipped

__all__ = [
    "RESERVED_TABLES",
    "Catalogue",
    "Inapplicable",
    "MissingMod",
    "ModChoice",
    "ModCode",
    "ModSource",
    "code_of",
    "forget_mods",
    "is_path",
    "is_shipped",
    "load_game",
    "tables_for",
    "with_mod",
]
