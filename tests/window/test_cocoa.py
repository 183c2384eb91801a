"""The Mac's mends, against pyglet's own Cocoa code and key tables. Cocoa itself is a mock."""

import importlib.util
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock, call

import pyglet
import pytest

from ecs_tetris.settings.keynames import key_name
from ecs_tetris.window import platforms
from ecs_tetris.window.event_loop import EventLoop
from ecs_tetris.window.keyboard import Keyboard

PYGLET = Path(pyglet.__file__).parent
SIGNS = {
    "BACKQUOTE": "`", "MINUS": "-", "EQUALS": "=", "LEFTBRACKET": "[", "RIGHTBRACKET": "]",
    "BACKSLASH": "\\", "SEMICOLON": ";", "QUOTE": "'", "COMMA": ",", "PERIOD": ".", "SLASH": "/",
}  # fmt: skip


def load(name, file):
    spec = importlib.util.spec_from_file_location(name, file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def mac(monkeypatch):
    keys = load("quartzkey", PYGLET / "libs/darwin/quartzkey.py")
    darwin = MagicMock(quartzkey=keys, PyObjectEncoding=b"")
    darwin.cocoapy.cfstring_to_string = darwin.cocoapy.get_selector = str
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", darwin)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", keys)
    monkeypatch.setitem(sys.modules, "mac.pyglet_textview", MagicMock())
    ours = load("cocoa", Path(platforms.__file__).with_name("cocoa.py"))
    ours.report_keys_by_code()
    view = load("mac.pyglet_view", PYGLET / "window/cocoa/pyglet_view.py")
    loops = load("loops", PYGLET / "app/cocoa.py")
    return SimpleNamespace(keys=keys, ours=ours, view=view, loops=loops)


def keyboard(mac, typed=None):
    """Returns an application, and a function that sends it a key through pyglet's look-up."""
    app = Mock()
    keys = Keyboard(app, lambda: mac.ours.key_caps(mac.ours.POSITIONS | (typed or {})))

    def send(code, character, down=True):
        event = Mock(keyCode=lambda: code, charactersIgnoringModifiers=lambda: character)
        (keys.on_key_press if down else keys.on_key_release)(mac.view.getSymbol(event), 0)

    return app, send


def names(app):
    return [pressed.args[0] for pressed in app.key.call_args_list]


def test_every_key_code_is_the_one_in_pyglets_table(mac):
    words = {name.removeprefix("QZ_"): code for name, code in vars(mac.keys).items()}
    typing = {code: SIGNS.get(w, w) for w, code in words.items() if len(w) == 1 or w in SIGNS}
    assert typing == mac.ours.POSITIONS
    app, send = keyboard(mac)
    for code, character in typing.items():
        send(code, character)
    assert names(app) == [key_name(character) for character in typing.values()]


def test_a_key_keeps_its_name_when_shift_changes_its_character(mac):
    app, send = keyboard(mac)
    send(mac.keys.QZ_PERIOD, ".")
    send(mac.keys.QZ_PERIOD, ">", down=False)
    send(mac.keys.QZ_SLASH, "?")
    assert app.key.call_args_list == [
        call("Period", True, set()),
        call("Period", False, set()),
        call("Slash", True, set()),
    ]


@pytest.mark.parametrize(("letter", "name", "moved"), [("y", "Y", {"Z": "Y"}), ("я", "Z", {})])
def test_a_key_is_named_by_the_layout(mac, letter, name, moved):
    app, send = keyboard(mac, {mac.keys.QZ_z: letter})
    send(mac.keys.QZ_z, letter)
    assert names(app) == [name]
    assert app.set_keyboard_layout.call_args.args[0].positions == moved


def test_option_is_alt_and_command_is_meta(mac):
    app, send = keyboard(mac)
    for word in ("LOPTION", "ROPTION", "LCOMMAND", "RCOMMAND"):
        send(getattr(mac.keys, f"QZ_{word}"), "")
    assert names(app) == ["LAlt", "RAlt", "LMeta", "RMeta"]


def test_cmd_q_asks_the_window_to_close(mac):
    items = []
    mac.loops.add_menu_item = lambda menu, title, action, key: items.append(
        Mock(keyEquivalent=lambda: key, action=action)
    )
    mac.loops.create_menu()
    mac.ours.route_quit(Mock(numberOfItems=items.__len__, itemAtIndex_=items.__getitem__), "window")
    assert {item.action: item.mock_calls for item in items if item.mock_calls} == {
        "terminate:": [call.setTarget_("window"), call.setAction_("windowShouldClose:")]
    }


def test_on_an_m1_the_loop_sleeps_and_an_error_comes_out_of_it(mac, monkeypatch):
    class OnM1(EventLoop, mac.loops.CocoaAlternateEventLoop):
        pass

    def run_timer(interval):
        try:
            loop.idle()
        except Exception:
            pytest.fail("Cocoa's timer would swallow this")

    cocoa = Mock(nsapp_start=Mock(side_effect=run_timer))
    monkeypatch.setattr(pyglet.app, "platform_event_loop", cocoa)
    monkeypatch.setattr(pyglet.app, "event_loop", None)
    loop = OnM1(Mock(side_effect=LookupError))
    loop.clock = pyglet.clock.Clock()
    with pytest.raises(LookupError):
        loop.run_until_exit()
    assert 0.001 < cocoa.nsapp_start.call_args.args[0] < 1 / 120
    cocoa.nsapp_stop.assert_called_once()
