"""Turns a scene into a grid of characters. Nothing here touches a terminal."""

from ecs_tetris.terminal.paint.grid import Grid, Style
from ecs_tetris.terminal.paint.lettering import Medium
from ecs_tetris.terminal.paint.painter import Frame, paint

__all__ = ["Frame", "Grid", "Medium", "Style", "paint"]
