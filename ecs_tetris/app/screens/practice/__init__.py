"""The practice room: undo, painting, typed queues, hints, fumens, and taking over from a replay."""

from ecs_tetris.app.screens.practice.screen import PracticeScreen
from ecs_tetris.app.screens.practice.take_over import can_take_over, take_over

__all__ = ["PracticeScreen", "can_take_over", "take_over"]
