"""The loop: sleeps until the application's next deadline or any input, and draws what changed."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

import pyglet

from ecs_tetris.app.ui.contract import Abilities, Application
from ecs_tetris.app.ui.scene import Scene, Target
from ecs_tetris.config.themes import ThemeWatch
from ecs_tetris.window.desktop import Desktop
from ecs_tetris.window.keyboard import Keyboard
from ecs_tetris.window.mouse import Mouse
from ecs_tetris.window.pads import Pads
from ecs_tetris.window.paint import Painter

if TYPE_CHECKING:
    from ecs_tetris.window.sound import Speaker

_STOPPING = ("SIGTERM", "SIGBREAK", *["SIGINT"] * (sys.platform == "darwin"))
"""On a Mac, pyglet would answer Ctrl-C by ending the process with nothing saved."""
_INPUT = (
    *("on_key_press", "on_key_release", "on_text", "on_mouse_motion", "on_mouse_press"),
    *("on_mouse_drag", "on_mouse_release", "on_mouse_scroll"),
)


class Loop(pyglet.app.EventLoop):  # type: ignore[misc,name-defined]
    def __init__(self, app: Application, desktop: Desktop) -> None:
        super().__init__()
        self._app, self._desktop = app, desktop
        self._settings = app.preferences.window
        self._style = ThemeWatch(app.preferences.look, self._notify)
        self._painter = Painter(self._style.theme, self._style.look)
        self._keyboard = Keyboard(app)
        self._mouse = Mouse(app, self._target)
        self._pads = Pads(app, self._stir)
        self._speaker: Speaker | None = None
        self._shown: Scene | None = None
        self._due = 0.0
        self._stirred = self._busy = self._quitting = False
        self._ending = ExitStack()

    def play(self) -> None:
        app, desktop, window = self._app, self._desktop, self._desktop.window
        with ExitStack() as outer, self._ending:
            outer.callback(window.close)
            self._ending.callback(app.close)
            for name in _STOPPING if threading.current_thread() is threading.main_thread() else ():
                if number := getattr(signal, name, None):
                    before = signal.signal(number, lambda *_: self._quit())
                    outer.callback(signal.signal, number, before)
            clipboard = desktop.read_clipboard, desktop.write_clipboard
            app.attach(Abilities(*clipboard, self._wake, scroll_limit=self._painter.scroll_limit))
            window.push_handlers(self._keyboard, self._mouse)
            window.push_handlers(
                **dict.fromkeys(_INPUT, self._stir),
                **dict.fromkeys(("on_expose", "on_resize", "on_scale", "on_show"), self._spoil),
                **dict.fromkeys(("on_deactivate", "on_hide"), self._interrupt),
                on_close=self._quit,
            )
            desktop.follow(self._settings)
            pyglet.app.event_loop = self
            self.run(None)

    def idle(self) -> float:
        """One turn of the loop. Returns how long to sleep if nothing happens."""
        # Some platforms call this from within a change of the window that it makes itself.
        if self._busy or self.has_exit:
            return 0.0
        self._busy = True
        try:
            self.clock.call_scheduled_functions(self.clock.update_time())
            now = perf_counter()
            if self._stirred or now >= min(self._due, self._style.due):
                self._stirred = False
                self._turn(now)
        finally:
            self._busy = False
        if self._app.finished or self._quitting:
            # On some Macs the process ends with the loop, so everything is saved first.
            self._ending.close()
            self.exit()
        sleep = 0.0 if self._stirred else min(self._due, self._style.due) - perf_counter()
        scheduled = self.clock.get_sleep_time(True)
        return max(sleep if scheduled is None else min(sleep, scheduled), 0.0)

    def enter_blocking(self, *_: object) -> None:
        """Keeps the game running on Windows while the window is dragged."""
        pyglet.app.platform_event_loop.set_timer(self.idle, 1 / 60)

    def _turn(self, now: float) -> None:
        self._pads.settle()
        self._due = self._app.advance(now)
        if self._app.finished:
            return
        self._follow_preferences(now)
        scene = self._app.scene()
        if scene != self._shown:
            self._shown = scene
            layers = self._painter.paint(scene, *self._desktop.size)
            self._desktop.show(scene.title, layers, self._painter.atlas)
        # Sound comes after the frame, which must not wait for it.
        (self._speaker or self._find_devices()).play(self._app.audio())

    def _find_devices(self) -> "Speaker":
        # This opens the sound device. Where there is none, its libraries would say so at length.
        with _libraries_hushed():
            from ecs_tetris.window.sound import Speaker

        self._desktop.wear_icon(self._style.theme)
        self._pads.find()
        self._speaker = Speaker(self._notify)
        self._ending.callback(self._speaker.close)
        # Or a full collection would go through every imported module, and miss a frame or two.
        gc.freeze()
        return self._speaker

    def _follow_preferences(self, now: float) -> None:
        preferences = self._app.preferences
        if preferences.window != self._settings:
            self._settings, self._shown = preferences.window, None
            if self._desktop.follow(self._settings):
                self._release_keys()
        if self._style.changed(preferences.look, now):
            self._painter.restyle(self._style.theme, self._style.look)
            self._shown = None

    def _target(self, x: float, y: float, scrubbing: bool) -> Target:
        return self._painter.target(x, self._desktop.size[1] - 1 - y, scrubbing)

    def _notify(self, notice: str) -> None:
        self._app.notify(notice)
        self._stir()

    def _stir(self, *_: object) -> None:
        self._stirred = True

    def _wake(self) -> None:
        if not self._stirred:
            self._stir()
            pyglet.app.platform_event_loop.notify()

    def _spoil(self, *_: object) -> None:
        """What is on screen can no longer be trusted."""
        self._shown = None
        self._stir()

    def _release_keys(self) -> None:
        self._keyboard.release_all()
        self._desktop.forget_keys()

    def _interrupt(self) -> None:
        self._release_keys()
        self._app.interrupt()
        self._stir()

    def _quit(self) -> bool:
        self._quitting = True
        self._wake()
        return True


@contextmanager
def _libraries_hushed() -> Iterator[None]:
    """C libraries write to the error stream's descriptor, past `sys.stderr`."""
    with ExitStack() as restoring:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            kept = os.dup(2)
            restoring.callback(os.close, kept)
            restoring.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield
