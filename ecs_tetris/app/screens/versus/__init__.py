"""The screens of a match: setting it up, hosting, joining, playing and watching."""

from ecs_tetris.app.screens.versus.menu import versus_menu
from ecs_tetris.app.screens.versus.opening import local_match

__all__ = ["local_match", "versus_menu"]
