"""The desktop shows frames in this platform's window, and has the clipboard."""

import sys
from collections.abc import Sequence

from PIL import Image
from pyglet import gl

from ecs_tetris.config.themes import Theme
from ecs_tetris.settings.preferences import WindowSettings
from ecs_tetris.text import visible
from ecs_tetris.window.damage import Rect
from ecs_tetris.window.paint import logo
from ecs_tetris.window.paint.atlas import Atlas
from ecs_tetris.window.paint.canvas import Layer
from ecs_tetris.window.renderer import Renderer

if sys.platform == "win32":
    from ecs_tetris.window.platforms.win32 import Window
elif sys.platform == "darwin":
    from ecs_tetris.window.platforms.cocoa import Window
else:
    from ecs_tetris.window.platforms.x11 import Window

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "software", "swiftshader", "swr", "basic render")


class Desktop:
    def __init__(self, settings: WindowSettings) -> None:
        # No depth buffer, which pyglet would otherwise ask for.
        config = gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
        self.window = Window(settings.width, settings.height, vsync=settings.vsync, config=config)
        try:
            self._renderer = Renderer()
        except BaseException:
            self.window.close()
            raise
        self._icons: Sequence[Icon] = ()
        self._in_parts = not self.accelerated and self.window.can_flip_parts()

    @property
    def size(self) -> tuple[int, int]:
        """The size is in the screen's own pixels, whatever its scale."""
        width, height = self.window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    @property
    def accelerated(self) -> bool:
        """Says whether a graphics card draws the frames."""
        renderer = self.window.context.get_info().get_renderer().lower()
        return not any(name in renderer for name in _SOFTWARE_RENDERERS)

    @property
    def refresh_rate(self) -> float:
        """Returns the screen's frames a second, or 60 if it does not say."""
        try:
            return float(max(self.window.screen.get_mode().rate, 60))
        except Exception:  # What pyglet raises depends on the platform and the driver.
            return 60.0

    def show(self, title: str, layers: Sequence[Layer], atlas: Atlas, intact: bool = False) -> None:
        """If the last frame is `intact` on screen, a software renderer sends only what changed."""
        self.window.switch_to()
        whole = Rect(0, 0, *self.size)
        patches = self._renderer.draw(layers, atlas, whole.right, whole.bottom)
        # X11 holds a new caption back until something else is sent, so it goes before the frame.
        title = visible(title)
        if title != self.window.caption:
            self.window.set_caption(title)
            intact &= bool(patches)
        if not (intact and self._in_parts) or patches == [whole]:
            self._renderer.copy_to_window(whole)
            self.window.flip()
            return
        for patch in patches:
            self._renderer.copy_to_window(patch)
        for left, top, right, bottom in patches:
            self.window.flip_part(left, whole.bottom - bottom, right - left, bottom - top)

    def apply(self, settings: WindowSettings) -> bool:
        """Applies full screen and vsync. Says whether the window was made anew for it."""
        window = self.window
        if settings.vsync != window.vsync:
            window.set_vsync(settings.vsync)
        if settings.fullscreen == window.fullscreen:
            return False
        window.set_fullscreen(settings.fullscreen)
        if self._icons:
            window.set_icon(*self._icons)
        return True

    def set_icon(self, theme: Theme) -> None:
        large = logo.icon(128, theme)
        self._icons = Icon(large.reduce(4)), Icon(large)
        self.window.set_icon(*self._icons)

    def read_clipboard(self) -> str:
        try:
            return str(self.window.get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    def write_clipboard(self, text: str) -> None:
        self.window.set_clipboard_text(text)


class Icon:
    """Stands in for pyglet's image, which takes a tenth of a second to reorder an icon's bytes."""

    def __init__(self, picture: Image.Image) -> None:
        self._picture = picture
        self.width, self.height = picture.size

    def get_image_data(self) -> "Icon":
        return self

    def get_data(self, channels: str, pitch: int) -> bytes:
        """Returns the pixels with their channels in that order, top row first if `pitch` < 0."""
        picture = self._picture
        if pitch > 0:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        data = bytearray(self.width * self.height * len(channels))
        for index, channel in enumerate(channels):
            data[index :: len(channels)] = picture.getchannel(channel).tobytes()
        return bytes(data)
