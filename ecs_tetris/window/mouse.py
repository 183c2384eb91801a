"""Reports the mouse to the application as what it points at."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pyglet.window import mouse

from ecs_tetris.app.ui.contract import Application
from ecs_tetris.app.ui.scene import OnTimeline, Target

_BUTTONS: dict[int, Literal["left", "right"]] = {mouse.LEFT: "left", mouse.RIGHT: "right"}
_DOWN_THE_PAGE = 1 if sys.platform == "darwin" else -1
"""On a Mac, pyglet reports the wheel with the sign reversed."""


class Mouse:
    """Handles the window's mouse events. `find(x, y, scrubbing)` says what is at a pixel."""

    def __init__(self, app: Application, find: Callable[[float, float, bool], Target]) -> None:
        self._app, self._find = app, find
        self._target: Target = None
        self._scrubbing = False
        self._wheel_remainder = 0.0

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._update_target(x, y):
            self._app.pointer(self._target, "move")

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._update_target(x, y)
            self._scrubbing = isinstance(self._target, OnTimeline)
            self._app.pointer(self._target, "press", _BUTTONS[button])

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        held = [name for button, name in _BUTTONS.items() if buttons & button]
        if held and self._update_target(x, y):
            self._app.pointer(self._target, "drag", held[0])

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._update_target(x, y)
            self._scrubbing = False
            self._app.pointer(self._target, "release", _BUTTONS[button])

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        # Touch pads turn the wheel in fractions.
        self._wheel_remainder += up * _DOWN_THE_PAGE
        if rows := int(self._wheel_remainder):
            self._wheel_remainder -= rows
            self._app.wheel(rows)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        self._app.drop([Path(path) for path in paths])

    def _update_target(self, x: float, y: float) -> bool:
        """Notes what is under the pointer, and says whether that has changed."""
        before, self._target = self._target, self._find(x, y, self._scrubbing)
        return self._target != before
