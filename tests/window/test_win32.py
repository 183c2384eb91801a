"""The real window on Windows, driven by the messages that Windows would send it."""

import ctypes
import os
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pyglet
import pytest

if sys.platform != "win32":
    pytest.skip("`make test-windows` runs these, on Windows Python", allow_module_level=True)

from ctypes import wintypes

from pyglet.libs.win32 import constants

from ecs_tetris.settings.preferences import LookSettings, WindowSettings
from ecs_tetris.window.desktop import Desktop
from ecs_tetris.window.event_loop import EventLoop
from ecs_tetris.window.paint import Painter
from tests.window.desk import ROOT, Shown, until
from tests.window.scenes import SCENES
from tests.window.test_game import NEARLY_FULL, QUICK, THEME, figure

pytestmark = pytest.mark.window

user32, imm32 = ctypes.WinDLL("user32"), ctypes.WinDLL("imm32")
user32.PostMessageW.argtypes = user32.SendMessageW.argtypes = (
    *(wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM),
)
RELEASE, GET_WORK_AREA = 0b11 << 30, 48


@pytest.fixture
def open_desktop():
    with ExitStack() as closing:

        def open_desktop(**settings):
            desktop = Desktop(WindowSettings(**settings))
            closing.callback(desktop.window.close)
            desktop.window.dispatch_events()
            return desktop, wintypes.HWND(desktop.window._hwnd)

        yield open_desktop


def edges(read):
    rectangle = wintypes.RECT()
    assert read(ctypes.byref(rectangle))
    return rectangle.left, rectangle.top, rectangle.right, rectangle.bottom


def frame_of(handle):
    return edges(lambda rectangle: user32.GetWindowRect(handle, rectangle))


def test_a_game_is_played_to_its_end_and_saved(tmp_path, home):
    command = ("-m", "tests.window.watched", tmp_path / "frame", "ecs_tetris", "play")
    with (tmp_path / "output").open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, *command, *QUICK, *NEARLY_FULL],
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    game = Shown(None, process, tmp_path)

    def tap(*keys):
        for key in keys:
            user32.PostMessageW(game.frame.window, constants.WM_KEYDOWN, key, 1)
            user32.PostMessageW(game.frame.window, constants.WM_KEYUP, key, RELEASE | 1)

    try:
        game.wait(lambda scene: scene.boards)
        tap(ord("Z"), ord("X"), ord("D"), *[constants.VK_RIGHT] * 2, constants.VK_SPACE)
        game.wait(lambda scene: figure(scene, "Lines") == "1")
        until(lambda: game.scene.page or tap(constants.VK_SPACE), "the results")
        user32.PostMessageW(game.frame.window, constants.WM_CLOSE, 0, 0)
        assert game.ended() == 0, game.output
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in game.output
    assert list(home.rglob("*.replay"))


def test_a_frame_reaches_the_window(open_desktop):
    (desktop, _), painter = open_desktop(), Painter(THEME, LookSettings())
    desktop.set_icon(THEME)
    layers = painter.paint(SCENES["solo"], *desktop.size)
    # After the second, both of the window's buffers hold the frame.
    for _ in range(2):
        desktop.show("", layers, painter.atlas)
    cell, pixel, gl = painter.layouts[0].cell_box(8, 14), (ctypes.c_ubyte * 4)(), pyglet.gl
    place = int(cell.centre), desktop.size[1] - int(cell.middle)
    gl.glReadPixels(*place, 1, 1, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixel)
    assert tuple(pixel[:3]) == THEME.well


@pytest.mark.parametrize("height", [400, 4000])
def test_the_window_opens_within_the_work_area_and_in_its_middle(open_desktop, height):
    desktop, handle = open_desktop(height=height)
    area = edges(lambda rectangle: user32.SystemParametersInfoW(GET_WORK_AREA, 0, rectangle, 0))
    left, top, right, bottom = (a - b for a, b in zip(frame_of(handle), area, strict=True))
    assert top >= 0 >= bottom
    assert max(abs(left + right), abs(top + bottom)) <= 1
    assert desktop.size[1] < area[3] - area[1]


def test_leaving_full_screen_comes_back_to_the_size_that_the_user_gave(open_desktop):
    desktop, handle = open_desktop()
    user32.MoveWindow(handle, 50, 60, 700, 500, True)
    desktop.window.dispatch_events()
    before = desktop.size
    for fullscreen in (True, False):
        desktop.apply(WindowSettings(fullscreen=fullscreen))
        desktop.window.dispatch_events()
        assert (desktop.size == before) != fullscreen
    assert frame_of(handle) == (50, 60, 750, 560)


def test_the_input_method_is_attached_only_while_typing(open_desktop):
    desktop, handle = open_desktop()
    attached = [bool(imm32.ImmGetContext(handle))]
    for typing in (True, False):
        desktop.window.set_typing(typing)
        attached.append(bool(imm32.ImmGetContext(handle)))
    assert attached == [False, True, False]


def test_the_layout_is_read(open_desktop):
    caps = open_desktop()[0].window.key_caps()
    assert len({cap.symbol for cap in caps}) == len(caps)
    assert all(cap.character for cap in caps)


@pytest.mark.parametrize(
    ("enter", "meanwhile", "leave"),
    [("ENTERSIZEMOVE", "SIZING", "EXITSIZEMOVE"), ("ENTERMENULOOP", "NULL", "EXITMENULOOP")],
)
def test_the_game_runs_on_while_windows_runs_a_loop_of_its_own(
    open_desktop, enter, meanwhile, leave
):
    _, handle = open_desktop()
    steps, message, rectangle = [], wintypes.MSG(), wintypes.RECT()
    loop = EventLoop(lambda: steps.append(None) or 1.0)

    def send(name):
        user32.SendMessageW(
            handle, getattr(constants, f"WM_{name}"), 0, ctypes.addressof(rectangle)
        )

    def pump():
        while user32.PeekMessageW(ctypes.byref(message), None, 0, 0, constants.PM_REMOVE):
            user32.DispatchMessageW(ctypes.byref(message))
        return len(steps) >= 5

    def block(_):
        send(enter)
        steps.clear()
        until(lambda: send(meanwhile) or pump(), "five steps")
        send(leave)
        loop.exit()

    blocker = SimpleNamespace(dispatch_event=loop.guard(block))
    pyglet.app.platform_event_loop.post_event(blocker, "block")
    loop.run_until_exit()
    assert len(steps) >= 5


def test_shift_alone_does_not_block_the_terminal():
    script = ("-m", "tests.terminal.shift_in_a_console")
    done = subprocess.run(
        [sys.executable, *script],
        cwd=ROOT,
        creationflags=subprocess.CREATE_NO_WINDOW,
        stderr=subprocess.PIPE,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0, done.stderr


def test_a_closed_pipe_ends_a_command_quietly():
    command = [sys.executable, "-m", "ecs_tetris", "modes"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
