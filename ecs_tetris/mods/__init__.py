"""Finds, vets, assembles and checks mods."""

from ecs_tetris.mods.assembly import RESERVED_TABLES, Inapplicable, load_game, tables_for, with_mod
from ecs_tetris.mods.catalogue import Catalogue, ModChoice, ModSource, forget_mods, is_path

__all__ = [
    "RESERVED_TABLES",
    "Catalogue",
    "Inapplicable",
    "ModChoice",
    "ModSource",
    "forget_mods",
    "is_path",
    "load_game",
    "tables_for",
    "with_mod",
]
