"""Game pads, which may come and go at any time."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from ecs_tetris.app.ui.contract import Application

_BUTTONS = {
    "a": "A",
    "b": "B",
    "x": "X",
    "y": "Y",
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "start": "Start",
    "back": "Back",
}
_PRESSED, _RELEASED = 0.55, 0.4
"""Two thresholds, so that a stick or trigger that rests near one does not chatter."""
_LEAN = 0.3


class Pad:
    """Handlers of one controller's events. The cross and the left stick give the directions."""

    def __init__(self, report: Callable[[str, bool], None]) -> None:
        self._report = report
        self._held: set[str] = set()
        self._cross = self._stick = (0.0, 0.0)
        self._up_wanted = self._up_barred = False

    def on_button_press(self, controller: object, button: str) -> None:
        if button in _BUTTONS:
            self._set(_BUTTONS[button], True)

    def on_button_release(self, controller: object, button: str) -> None:
        if button in _BUTTONS:
            self._set(_BUTTONS[button], False)

    def on_trigger_motion(self, controller: object, trigger: str, value: float) -> None:
        self._push(_BUTTONS[trigger], value)

    def on_dpad_motion(self, controller: object, vector: tuple[float, float]) -> None:
        self._cross = vector
        self._steer()

    def on_stick_motion(self, controller: object, stick: str, vector: tuple[float, float]) -> None:
        if stick == "leftstick":
            self._stick = vector
            self._steer()

    def settle(self) -> None:
        """Presses Up, which waits until now because a diagonal arrives one axis at a time."""
        if self._up_wanted:
            self._set("Up", True)

    def release_all(self) -> None:
        self._up_wanted = False
        for name in sorted(self._held):
            self._set(name, False)

    def _steer(self) -> None:
        x, y = self._cross if any(self._cross) else self._stick
        for name, value in sorted([("Left", -x), ("Right", x)], key=lambda way: way[1]):
            self._push(name, value)
        self._push("Down", -y)
        if y < _RELEASED:
            self.settle()
            self._set("Up", False)
            self._up_barred = False
        elif abs(x) > _LEAN:
            # Up usually drops the piece, so a thumb that rolls off a diagonal must not give it.
            self._up_barred = True
        self._up_wanted = y > _PRESSED and not self._up_barred

    def _push(self, name: str, value: float) -> None:
        self._set(name, value > (_RELEASED if name in self._held else _PRESSED))

    def _set(self, name: str, down: bool) -> None:
        if down != (name in self._held):
            self._held ^= {name}
            self._report(name, down)


class Pads:
    """Numbers the pads as they are plugged in. `stir` is called when there may be input."""

    def __init__(self, app: Application, stir: Callable[..., None]) -> None:
        self._app, self._stir = app, stir
        self._pads: dict[Any, tuple[int, Pad]] = {}
        self._finder: Any = None

    def find(self) -> None:
        try:
            from pyglet.input import ControllerManager

            self._finder = ControllerManager()
            present = self._finder.get_controllers()
        except Exception:  # There is no /dev/input, or the platform's library is missing.
            return
        self._finder.push_handlers(self)
        for controller in present:
            self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        if controller in self._pads:
            return
        try:
            controller.open()
        except Exception as error:  # Each platform has its own errors.
            self._app.notify(f"The pad {controller.name} cannot be used: {error}")
        else:
            taken = {number for number, _ in self._pads.values()}
            number = next(number for number in count() if number not in taken)
            pad = Pad(lambda name, down: self._app.button(number, name, down))
            self._pads[controller] = (number, pad)
            controller.push_handlers(pad)
            controller.push_handlers(**dict.fromkeys(controller.event_types, self._stir))
            self._app.pad_plugged(number, True)
        self._stir()

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._pads:
            number, pad = self._pads.pop(controller)
            pad.release_all()
            controller.pop_handlers()
            controller.pop_handlers()
            with suppress(Exception):  # The device is already gone.
                controller.close()
            self._app.pad_plugged(number, False)
            self._stir()

    def settle(self) -> None:
        """Called once all waiting input has been read."""
        for _, pad in self._pads.values():
            pad.settle()
