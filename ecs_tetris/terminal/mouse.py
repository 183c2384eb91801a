"""Reports the mouse to the application as what it points at."""

from blessed.keyboard import Keystroke

from ecs_tetris.app.ui.contract import Application, Gesture
from ecs_tetris.app.ui.scene import Target

_GESTURES: dict[str, Gesture] = {"MOTION": "drag", "RELEASED": "release"}
_WHEEL = {"UP": -1, "DOWN": 1}


def report_mouse(app: Application, stroke: Keystroke, target: Target) -> None:
    """Passes on an event with such a name as `MOUSE_LEFT_RELEASED`."""
    words = (stroke.name or "").split("_")
    if "SCROLL" in words:
        app.wheel(_WHEEL.get(words[-1], 0))
    elif "LEFT" in words or "RIGHT" in words:
        gesture = _GESTURES.get(words[-1], "press")
        if gesture == "press":
            app.pointer(target, "move")
        app.pointer(target, gesture, "left" if "LEFT" in words else "right")
