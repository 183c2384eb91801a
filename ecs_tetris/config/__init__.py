"""Works out the mode, mods, settings and theme in force, and saves changed settings."""

from ecs_tetris.config.modes import DEFAULT_MODE, LoadedMode, Modes
from ecs_tetris.config.record import RulesRecord, record_rules, restore_rules, vary_rules
from ecs_tetris.config.request import Config, Request
from ecs_tetris.config.resolve import load
from ecs_tetris.config.saving import save_settings, write_atomically

__all__ = [
    "DEFAULT_MODE",
    "Config",
    "LoadedMode",
    "Modes",
    "Request",
    "RulesRecord",
    "load",
    "record_rules",
    "restore_rules",
    "save_settings",
    "vary_rules",
    "write_atomically",
]
