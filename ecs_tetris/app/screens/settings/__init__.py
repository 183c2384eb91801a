"""The settings screens, built from the settings' own declarations."""

from ecs_tetris.app.screens.settings.index import SettingsMenu

__all__ = ["SettingsMenu"]
