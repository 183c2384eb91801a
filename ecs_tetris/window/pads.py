"""Reads game pads, which may come and go at any time."""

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
_DPAD = ("dpleft", "dpright", "dpup", "dpdown")
_PRESSED, _RELEASED = 0.55, 0.4
"""There are two thresholds, so that a stick or trigger that rests near one does not chatter."""
_DIAGONAL = 0.3


class Pad:
    """Handles one controller's events. The D-pad and the left stick give the directions."""

    def __init__(self, report: Callable[[str, bool], None], dpad_buttons: dict[str, Any]) -> None:
        self._report, self._dpad_buttons = report, dpad_buttons
        self._held: set[str] = set()
        self._dpad = self._stick = (0.0, 0.0)
        self._up_wanted = self._up_blocked = False

    def on_button_press(self, controller: object, button: str) -> None:
        if button in _BUTTONS:
            self._set(_BUTTONS[button], True)

    def on_button_release(self, controller: object, button: str) -> None:
        if button in _BUTTONS:
            self._set(_BUTTONS[button], False)

    def on_trigger_motion(self, controller: object, trigger: str, value: float) -> None:
        self._set_analog(_BUTTONS[trigger], value)

    def on_dpad_motion(self, controller: object, vector: tuple[float, float]) -> None:
        # If the D-pad is four buttons, pyglet centres an axis when either of its two comes up.
        held = {name for name, button in self._dpad_buttons.items() if button.value}
        x = vector[0] or ("dpright" in held) - ("dpleft" in held)
        y = vector[1] or ("dpup" in held) - ("dpdown" in held)
        self._dpad = (x, y)
        self._update_directions()

    def on_stick_motion(self, controller: object, stick: str, vector: tuple[float, float]) -> None:
        if stick == "leftstick":
            self._stick = vector
            self._update_directions()

    def flush(self) -> None:
        """Presses Up, which waits until now because a diagonal arrives one axis at a time."""
        if self._up_wanted:
            self._set("Up", True)

    def release_all(self) -> None:
        self._up_wanted = False
        for name in sorted(self._held):
            self._set(name, False)

    def _update_directions(self) -> None:
        x, y = self._dpad if any(self._dpad) else self._stick
        for name, value in sorted([("Left", -x), ("Right", x)], key=lambda way: way[1]):
            self._set_analog(name, value)
        self._set_analog("Down", -y)
        if y < _RELEASED:
            self.flush()
            self._set("Up", False)
            self._up_blocked = False
        elif abs(x) > _DIAGONAL:
            # Up usually drops the piece, so a thumb that rolls off a diagonal must not give it.
            self._up_blocked = True
        self._up_wanted = y > _PRESSED and not self._up_blocked

    def _set_analog(self, name: str, value: float) -> None:
        self._set(name, value > (_RELEASED if name in self._held else _PRESSED))

    def _set(self, name: str, down: bool) -> None:
        if down != (name in self._held):
            self._held ^= {name}
            self._report(name, down)


class Pads:
    """Numbers the pads as they are plugged in. `on_input` is called when there may be input."""

    def __init__(self, app: Application, on_input: Callable[..., None]) -> None:
        self._app, self._on_input = app, on_input
        self._pads: dict[Any, tuple[int, Pad]] = {}
        self._manager: Any = None

    def start(self) -> None:
        try:
            from pyglet.input import ControllerManager

            self._manager = ControllerManager()
            present = self._manager.get_controllers()
        except Exception:  # There is no /dev/input, or the platform's library is missing.
            return
        self._manager.push_handlers(self)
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
            pad = Pad(
                lambda name, down: self._app.button(number, name, down), _dpad_buttons(controller)
            )
            self._pads[controller] = (number, pad)
            controller.push_handlers(pad)
            controller.push_handlers(**dict.fromkeys(controller.event_types, self._on_input))
            self._app.pad_plugged(number, True)
        self._on_input()

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._pads:
            number, pad = self._pads.pop(controller)
            pad.release_all()
            controller.pop_handlers()
            controller.pop_handlers()
            with suppress(Exception):  # The device is already gone.
                controller.close()
            self._app.pad_plugged(number, False)
            self._on_input()

    def flush(self) -> None:
        """Must be called once all waiting input has been read."""
        for _, pad in self._pads.values():
            pad.flush()


def _dpad_buttons(controller: Any) -> dict[str, Any]:
    """Finds the D-pad's buttons by name. There are none if it is a hat or a pair of axes."""
    buttons = getattr(controller, "_button_controls", [])
    # XInput names its buttons. Other pads have a mapping that gives their indexes.
    found = {button.name: button for button in buttons if button.name in _DPAD}
    for name in _DPAD:
        relation = getattr(controller, "_mapping", {}).get(name)
        if relation and relation.control_type == "button" and relation.index < len(buttons):
            found[name] = buttons[relation.index]
    return found
