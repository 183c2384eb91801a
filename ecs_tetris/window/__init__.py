"""The window feeds the application input and time, and paints its scenes with pyglet."""

import os
from typing import TYPE_CHECKING

import pyglet

from ecs_tetris.app.ui.contract import Application
from ecs_tetris.engine import UserError

if TYPE_CHECKING:
    from ecs_tetris.window.loop import FrameListener

# With a shadow window, importing any part of pyglet.window needs a display.
pyglet.options.shadow_window = False
pyglet.options.debug_gl = False
pyglet.options.dpi_scaling = "scaled"

__all__ = ["NoDisplay", "run"]


class NoDisplay(UserError):
    """No window can be opened here."""


def run(app: Application, on_frame: "FrameListener | None" = None) -> None:
    """Shows the application until it finishes or its window is closed, then closes it.

    `on_frame` is called after each frame, for tools that watch or time the window.
    Raises NoDisplay first, with the application untouched, if no window can be opened.
    """
    try:
        from ecs_tetris.window.desktop import Desktop

        desktop = Desktop(app.preferences.window)
    except UserError:
        raise
    except Exception as error:  # What pyglet raises depends on the platform and the driver.
        raise NoDisplay(_explain(error)) from error

    from ecs_tetris.window.loop import Loop

    Loop(app, desktop, on_frame).run()


def _explain(error: Exception) -> str:
    if pyglet.compat_platform.startswith("linux"):
        display = os.environ.get("DISPLAY")
        if not display:
            return "there is no display (DISPLAY is not set); run from a desktop"
        if type(error).__name__ == "NoSuchDisplayException":
            return f'the display "{display}" does not answer; correct DISPLAY'
        remedy = "install it (on Debian or Ubuntu: apt install libgl1 libgl1-mesa-dri)"
    else:
        remedy = "update the graphics driver"
    cause = str(error).strip().split("\n")[0] or type(error).__name__
    # pyglet has errors of its own for what a driver lacks, and ImportError for a missing library.
    if not (isinstance(error, ImportError) or type(error).__module__.startswith("pyglet")):
        return f"no window could be opened ({cause}); run with --debug and report it"
    return f"no window could be opened with OpenGL 3.3 ({cause}); {remedy}"
