"""Mends pyglet's side of XDND, the protocol by which files are dropped on a window on X11."""

import os
from ctypes import POINTER, byref, cast, string_at
from typing import Any
from urllib.parse import unquote_to_bytes

from pyglet.libs.x11 import xlib
from pyglet.window.xlib import XlibEventHandler

from ecs_tetris.window.platforms.base import BaseWindow

_HAS_TYPE_LIST = 1


class DropWindow(BaseWindow):
    def _event_drag_enter(self, event: Any) -> None:
        """pyglet raises if the source offers three types or fewer, as most file managers do."""
        source, flags, *types = event.xclient.data.l
        wanted = self._xdnd_atoms["text/uri-list"]
        if flags & _HAS_TYPE_LIST:
            super()._event_drag_enter(event)
        else:
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            self._xdnd_format = wanted if wanted in types else None

    def _event_drag_drop(self, event: Any) -> None:
        """pyglet raises if what is dropped is not a file."""
        if self._xdnd_format:
            super()._event_drag_drop(event)
        else:
            self._finish_drop(accepted=False)

    @XlibEventHandler(xlib.SelectionNotify)
    def _event_selection_notification(self, event: Any) -> None:
        """pyglet tells the root window that the drop is done, and leaves the source waiting."""
        notice = event.xselection
        if notice.selection != self._xdnd_atoms["XdndSelection"]:
            return
        lines = []
        if notice.property:
            data, size, _ = self.get_single_property(self._window, notice.property, notice.target)
            lines = string_at(data, size).rstrip(b"\0").splitlines() if data else []
            xlib.XFree(data)
        paths = [_path(line) for line in lines if line.startswith(b"file:")]
        self._finish_drop(accepted=bool(paths))
        self.dispatch_event("on_file_drop", 0, 0, paths)

    def _finish_drop(self, accepted: bool) -> None:
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.format = xlib.ClientMessage, 32
        message.display = cast(self._x_display, POINTER(xlib.Display))
        message.window = self._xdnd_source
        message.message_type = self._xdnd_atoms["XdndFinished"]
        action = self._xdnd_atoms["XdndActionCopy"] if accepted else 0
        message.data.l[:3] = self._window, accepted, action
        xlib.XSendEvent(self._x_display, self._xdnd_source, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(self._x_display)


def _path(uri: bytes) -> str:
    """Take the path from `file:/path` or `file://host/path`."""
    path = uri.removeprefix(b"file:")
    if path.startswith(b"//"):
        path = b"/" + path[2:].partition(b"/")[2]
    return os.fsdecode(unquote_to_bytes(path))
