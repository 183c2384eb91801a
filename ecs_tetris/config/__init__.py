"""TOML layers, validation, modes and finding mods."""

from ecs_tetris.config.files import Document, Problem, plain, read_text, read_toml
from ecs_tetris.config.keys import APP_ACTIONS
from ecs_tetris.config.modes import DEFAULT_MODE, Mode, Modes
from ecs_tetris.config.mods import Catalogue, ModChoice, ModSource, forget_mods
from ecs_tetris.config.preferences import Bindings, Preferences
from ecs_tetris.config.record import RulesRecord, record_rules, restore_rules, vary_rules
from ecs_tetris.config.resolve import Config, Request, load
from ecs_tetris.config.saving import save_settings, write_atomically
from ecs_tetris.config.values import BadValue, Declared, declared, show

__all__ = [
    "APP_ACTIONS",
    "DEFAULT_MODE",
    "BadValue",
    "Bindings",
    "Catalogue",
    "Config",
    "Declared",
    "Document",
    "ModChoice",
    "ModSource",
    "Mode",
    "Modes",
    "Preferences",
    "Problem",
    "Request",
    "RulesRecord",
    "declared",
    "forget_mods",
    "load",
    "plain",
    "read_text",
    "read_toml",
    "record_rules",
    "restore_rules",
    "save_settings",
    "show",
    "vary_rules",
    "write_atomically",
]
