import sys
from types import SimpleNamespace
from unittest.mock import Mock, call

import pyglet
import pytest
from PIL import Image

from ecs_tetris.app.ui.scene import OnRow
from ecs_tetris.settings.keynames import BUTTON_NAMES, KEY_NAMES
from ecs_tetris.window import keyboard
from ecs_tetris.window.desktop import Icon
from ecs_tetris.window.mouse import Mouse
from ecs_tetris.window.pads import Pads
from tests.wine import import_unless_wine_cannot


class Controller(pyglet.event.EventDispatcher):
    name = "Test pad"
    event_types = (
        *("on_button_press", "on_button_release", "on_dpad_motion"),
        *("on_stick_motion", "on_trigger_motion"),
    )

    def __init__(self):
        self.open, self.close = Mock(), Mock()

    def send(self, event, *values):
        self.dispatch_event(f"on_{event}", self, *values)


@pytest.fixture
def app():
    return Mock()


@pytest.fixture
def pads(app):
    return Pads(app, lambda *_: None)


@pytest.fixture
def pad(pads):
    controller = Controller()
    pads.on_connect(controller)
    return controller


def buttons(app):
    return " ".join("-+"[down] + name for (_, name, down), _ in app.button.call_args_list)


def test_every_key_name_has_its_own_key_and_any_other_key_has_a_number():
    assert sorted(keyboard._NAMES.values()) == sorted(KEY_NAMES)
    assert (keyboard.name_of(0xFF14), keyboard.name_of(38 << 32)) == ("Key65300", "Key1038")


def test_a_held_key_is_pressed_once_and_released_once(app):
    keys = keyboard.Keyboard(app, tuple)
    for _ in range(2):
        keys.on_key_press(ord("z"), 0)
    keys.release_all()
    keys.on_key_release(ord("z"), 0)
    assert app.key.call_args_list == [call("Z", True, frozenset()), call("Z", False, frozenset())]


def test_enter_types_nothing(app):
    keyboard.Keyboard(app, tuple).on_text("\r")
    app.text.assert_not_called()


def test_an_emoji_that_windows_types_in_two_halves_comes_whole(app):
    keys = keyboard.Keyboard(app, tuple)
    for half in ("\ud83d", "\ude00", "\ude00", "a"):
        keys.on_text(half)
    assert app.text.call_args_list == [call("\N{GRINNING FACE}"), call("a")]


def test_an_icon_gives_the_bytes_that_pyglets_own_image_would():
    picture = Image.frombytes("RGBA", (2, 3), bytes(range(24)))
    theirs = pyglet.image.ImageData(2, 3, "RGBA", picture.tobytes(), -8)
    for channels, pitch in (("BGRAAAAA", -16), ("BGRA", 8), ("ARGB", -8), ("A", 2)):
        assert Icon(picture).get_data(channels, pitch) == theirs.get_bytes(channels, pitch)


def test_the_pointer_moves_only_when_it_reaches_something_else(app):
    mouse = Mouse(app, lambda x, y, scrubbing: OnRow(y // 10))
    for y in (1, 2, 3, 11):
        mouse.on_mouse_motion(0, y, 0, 1)
    assert app.pointer.call_args_list == [call(OnRow(0), "move"), call(OnRow(1), "move")]


def test_fractions_of_a_wheel_step_add_up(app):
    mouse = Mouse(app, Mock())
    for _ in range(5):
        mouse.on_mouse_scroll(0, 0, 0, 0.25 if sys.platform == "darwin" else -0.25)
    app.wheel.assert_called_once_with(1)


def test_every_button_name_can_be_pressed(app, pads, pad):
    for button in ("a", "b", "x", "y", "leftshoulder", "rightshoulder", "start", "back", "guide"):
        pad.send("button_press", button)
    for trigger in ("lefttrigger", "righttrigger"):
        pad.send("trigger_motion", trigger, 1.0)
    for way in ((1, 0), (-1, 0), (0, -1), (0, 1)):
        pad.send("dpad_motion", way)
    pads.flush()
    assert {word[1:] for word in buttons(app).split()} == set(BUTTON_NAMES)


@pytest.mark.parametrize(
    ("moments", "pressed"),
    [
        ([[(0, 1)], [(0, 0)]], "+Up -Up"),
        ([[(0, 1), (0, 0)]], "+Up -Up"),
        ([[(1, 1)], [(0, 0)]], "+Right -Right"),
        ([[(0, 1), (-1, 1)], [(0, 0)]], "+Left -Left"),
        ([[(-1, 0)], [(-1, 1)], [(0, 1)], [(1, 1)], [(1, 0)]], "+Left -Left +Right"),
        ([[(1, 1)], [(0, 0)], [(0, 1)]], "+Right -Right +Up"),
        ([[(1, -1)]], "+Right +Down"),
    ],
)
def test_only_a_straight_push_gives_up(app, pads, pad, moments, pressed):
    for moment in moments:
        for way in moment:
            pad.send("dpad_motion", way)
        pads.flush()
    assert buttons(app) == pressed


def test_a_dpad_of_four_buttons_can_rock_from_right_to_left_in_one_poll(app, pads):
    base = import_unless_wine_cannot("pyglet.input.base")
    from pyglet.input.controller import Relation

    left, right = base.Button("BTN_1"), base.Button("BTN_2")
    mapping = {"dpleft": Relation("button", 0), "dpright": Relation("button", 1)}
    device = Mock(get_controls=lambda: [left, right])
    pads.on_connect(base.Controller(device, {"name": "Pad", "guid": "0", **mapping}))
    for left.value, right.value in ((False, True), (True, False), (True, True), (True, False)):
        pads.flush()
    assert buttons(app) == "+Right -Right +Left -Left +Right -Right +Left"


def test_xinputs_dpad_can_too(app, pads):
    pad = Controller()
    pad._button_controls = [SimpleNamespace(name="dpleft", value=True)]
    pads.on_connect(pad)
    for way in ((1, 0), (-1, 0), (0, 0)):
        pad.send("dpad_motion", way)
    assert buttons(app) == "+Right -Right +Left"


def test_a_stick_near_its_threshold_does_not_chatter(app, pad):
    for x in (0.2, 0.56, 0.53, 0.57, 0.5, 0.1):
        pad.send("stick_motion", "leftstick", (x, 0))
    assert buttons(app) == "+Right -Right"


def test_an_unplugged_pad_lets_go_and_the_other_keeps_its_number(app, pads, pad):
    second = Controller()
    pads.on_connect(second)
    pad.send("button_press", "a")
    pads.on_disconnect(pad)
    second.send("button_press", "b")
    pads.on_connect(pad)
    assert app.mock_calls[2:] == [
        call.button(0, "A", True),
        call.button(0, "A", False),
        call.pad_plugged(0, False),
        call.button(1, "B", True),
        call.pad_plugged(0, True),
    ]


def test_a_pad_that_cannot_be_opened_gives_a_notice(app, pads):
    locked = Controller()
    locked.open.side_effect = PermissionError("not allowed")
    pads.on_connect(locked)
    assert app.mock_calls == [call.notify("The pad Test pad cannot be used: not allowed")]


def test_a_key_that_a_mac_cannot_name_is_passed_over(app):
    keys = keyboard.Keyboard(app, tuple)
    keys.on_key_press(None, 0)
    keys.on_key_release(None, 0)
    app.key.assert_not_called()


def test_a_chord_with_cmd_can_be_repeated_though_no_release_is_reported(app):
    keys = keyboard.Keyboard(app, tuple)
    for _ in range(2):
        keys.on_key_press(ord("z"), keyboard.key.MOD_COMMAND)
    assert app.key.call_args_list == [call("Z", down, {"ctrl"}) for down in (True, False) * 2]


def test_altgr_is_no_chord_with_ctrl(app):
    keyboard.Keyboard(app, tuple).on_key_press(
        ord("v"), keyboard.key.MOD_CTRL | keyboard.key.MOD_ALT
    )
    app.key.assert_called_once_with("V", True, {"alt"})
