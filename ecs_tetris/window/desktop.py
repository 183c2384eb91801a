"""The window on the desktop, with pyglet's rough edges taken off."""

import sys
from collections.abc import Sequence
from typing import Any

import pyglet
from pyglet import gl
from pyglet.window import key

from ecs_tetris.config.themes import Theme
from ecs_tetris.settings.preferences import WindowSettings
from ecs_tetris.window.paint import logo
from ecs_tetris.window.paint.atlas import Atlas
from ecs_tetris.window.renderer import Renderer

_NAME = "ECS Tetris"
_SMALLEST = 320
_X11 = sys.platform not in ("win32", "darwin")


class _Window(pyglet.window.Window):  # type: ignore[misc]
    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        """On X11, names a key by what it is with no modifier.

        pyglet would report the comma going down and, if Shift is pressed meanwhile, "<" coming up.
        """
        from pyglet.libs.x11 import xlib

        text, symbol = super()._event_text_symbol(event)
        if code := event.xkey.keycode:
            plain, shifted = (xlib.XKeycodeToKeysym(self._x_display, code, n) for n in (0, 1))
            symbol = shifted if key.NUM_0 <= shifted <= key.NUM_9 else plain
            if key.symbol_string(symbol) == str(symbol):
                symbol = key.user_key(code)
        return text, symbol

    def set_wm_class(self, name: str) -> None:
        """pyglet would use the title, which has the score in it."""
        super().set_wm_class(_NAME)


class Desktop:
    def __init__(self, settings: WindowSettings) -> None:
        screen = pyglet.display.get_display().get_default_screen()
        scale = screen.get_scale() if sys.platform != "darwin" else 1
        # No depth buffer, which pyglet would otherwise ask for.
        config = gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
        self.window = _Window(
            min(settings.width, int(screen.width / scale)),
            min(settings.height, int(screen.height / scale)),
            caption=_NAME,
            resizable=True,
            vsync=settings.vsync,
            config=config,
        )
        try:
            self._renderer = Renderer()
        except BaseException:
            self.window.close()
            raise
        self.window.set_minimum_size(_SMALLEST, _SMALLEST)
        self._theme: Theme | None = None
        self._windowed = self.size

    @property
    def size(self) -> tuple[int, int]:
        """In real pixels."""
        width, height = self.window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    def show(self, title: str, layers: Sequence[bytes], atlas: Atlas) -> None:
        self.window.switch_to()
        self._renderer.draw(layers, atlas, *self.size)
        self.window.flip()
        title = "".join(filter(str.isprintable, title))
        if title != self.window.caption:
            self.window.set_caption(title)

    def follow(self, settings: WindowSettings) -> bool:
        """Applies full screen and vsync. Says whether the window was made anew for it."""
        window = self.window
        if settings.vsync != window.vsync:
            window.set_vsync(settings.vsync)
        if settings.fullscreen == window.fullscreen:
            return False
        if settings.fullscreen:
            self._windowed = self.size
        window.set_fullscreen(settings.fullscreen)
        if _X11:
            # pyglet comes back at the size that it opened with, and forgets its limit and icon.
            if not settings.fullscreen:
                window.set_size(*self._windowed)
                window.set_minimum_size(_SMALLEST, _SMALLEST)
            window._clipboard_str = None
            window.activate()
            if self._theme:
                self.wear_icon(self._theme)
        return True

    def wear_icon(self, theme: Theme) -> None:
        self._theme = theme
        pictures = (logo.icon(side, theme) for side in (32, 128))
        self.window.set_icon(
            *(pyglet.image.ImageData(*p.size, "RGBA", p.tobytes(), -4 * p.width) for p in pictures)
        )

    def forget_keys(self) -> None:
        """On X11, a key whose release was missed would have its next press taken for a repeat."""
        getattr(self.window, "pressed_keys", set()).clear()

    def read_clipboard(self) -> str:
        try:
            return str(self.window.get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    def write_clipboard(self, text: str) -> None:
        self.window.set_clipboard_text(text)
