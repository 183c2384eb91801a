"""Turns a scene into a grid of characters. Nothing here touches a terminal."""

from ecs_tetris.terminal.paint.grid import Grid, Style
from ecs_tetris.terminal.paint.painter import Frame, paint
from ecs_tetris.terminal.paint.text import Capabilities

__all__ = ["Capabilities", "Frame", "Grid", "Style", "paint"]
