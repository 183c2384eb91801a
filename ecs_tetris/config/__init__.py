"""Works out the mode, mods, settings and theme in force, and saves changed settings."""

from ecs_tetris.config.modes import DEFAULT_MODE, LoadedMode, Modes
from ecs_tetris.config.record import RulesRecord, record_rules, restore_rules, vary_rules
from ecs_tetris.config.request import Config, Request
from ecs_tetris.config.resolve import load
from ecs_tetris.config.saving import save_settings, write_atomically
from ecs_tetris.mods import ModChoice
from ecs_tetris.settings.files import Document, plain, read_text, read_toml
from ecs_tetris.settings.keys import APP_ACTIONS
from ecs_tetris.settings.preferences import Bindings, Preferences
from ecs_tetris.settings.values import BadValue, Declared, declared, show

__all__ = [
    "APP_ACTIONS",
    "DEFAULT_MODE",
    "BadValue",
    "Bindings",
    "Config",
    "Declared",
    "Document",
    "LoadedMode",
    "ModChoice",
    "Modes",
    "Preferences",
    "Request",
    "RulesRecord",
    "declared",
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
