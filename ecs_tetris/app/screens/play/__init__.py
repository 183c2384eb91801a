"""A game on one board: its screen, and the dialogs, results and tools that lie over it."""

from ecs_tetris.app.screens.play.screen import Play

__all__ = ["Play"]
