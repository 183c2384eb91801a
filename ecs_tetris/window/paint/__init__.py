"""Turns a scene into rectangles cut from one atlas. Nothing here needs a display."""

from ecs_tetris.window.paint.painter import Painter

__all__ = ["Painter"]
