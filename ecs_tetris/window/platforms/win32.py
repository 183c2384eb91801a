"""The window on Windows."""

import ctypes
import sys
from ctypes import wintypes
from typing import Any

import pyglet.window  # It comes first, or pyglet's table of keys imports itself in a circle.
from pyglet.libs.win32 import constants, winkey
from pyglet.window import key
from pyglet.window.win32 import Win32EventHandler

from ecs_tetris.window.platforms.base import PC_POSITIONS, PC_SCAN_CODES, BaseWindow, KeyCap

assert sys.platform == "win32"

_user32, _imm32 = ctypes.WinDLL("user32"), ctypes.WinDLL("imm32")
_user32.MonitorFromWindow.restype = wintypes.HMONITOR

_SCAN_CODE_TO_VIRTUAL_KEY, _VIRTUAL_KEY_TO_CHARACTER = 1, 2
_NEAREST_MONITOR = 2
_DEFAULT_INPUT_CONTEXT = 0x10


class _MonitorInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("whole", wintypes.RECT),
        ("work_area", wintypes.RECT),
        ("flags", wintypes.DWORD),
    )


class _Placement(ctypes.Structure):
    _fields_ = (("size", wintypes.UINT), ("state", wintypes.UINT * 10))


class Window(BaseWindow):
    def __init__(self, width: int, height: int, **options: Any) -> None:
        super().__init__(width, height, visible=False, **options)
        self._handle = wintypes.HWND(self._hwnd)
        self._placement = _Placement(ctypes.sizeof(_Placement))
        self._fit_work_area()
        self.set_typing(False)
        self.set_visible()

    def key_caps(self) -> tuple[KeyCap, ...]:
        return tuple(map(_key_cap, PC_POSITIONS, PC_SCAN_CODES))

    def set_typing(self, typing: bool) -> None:
        """While an input method is attached, it takes every letter for itself."""
        _imm32.ImmAssociateContextEx(self._handle, None, _DEFAULT_INPUT_CONTEXT if typing else 0)

    def set_fullscreen(self, fullscreen: bool) -> None:
        """pyglet would come back at the size that the window opened with."""
        if fullscreen:
            _user32.GetWindowPlacement(self._handle, ctypes.byref(self._placement))
        super().set_fullscreen(fullscreen)
        if not fullscreen:
            _user32.SetWindowPlacement(self._handle, ctypes.byref(self._placement))

    @Win32EventHandler(constants.WM_ENTERMENULOOP)
    def _event_enter_menu(self, *_: int) -> None:
        """Windows runs a loop of its own while the title bar's menu is open."""
        pyglet.app.event_loop.enter_blocking()

    @Win32EventHandler(constants.WM_EXITMENULOOP)
    def _event_exit_menu(self, *_: int) -> None:
        pyglet.app.event_loop.exit_blocking()

    def _fit_work_area(self) -> None:
        """Centres the window, frame and all, in the part of the screen that the taskbar leaves."""
        frame, info = wintypes.RECT(), _MonitorInfo(ctypes.sizeof(_MonitorInfo))
        monitor = wintypes.HMONITOR(_user32.MonitorFromWindow(self._handle, _NEAREST_MONITOR))
        if not _user32.GetMonitorInfoW(monitor, ctypes.byref(info)):
            return
        _user32.GetWindowRect(self._handle, ctypes.byref(frame))
        area = info.work_area
        width = min(frame.right - frame.left, area.right - area.left)
        height = min(frame.bottom - frame.top, area.bottom - area.top)
        x, y = (area.left + area.right - width) // 2, (area.top + area.bottom - height) // 2
        _user32.MoveWindow(self._handle, x, y, width, height, False)


def _key_cap(position: str, scan_code: int) -> KeyCap:
    virtual_key = _user32.MapVirtualKeyW(scan_code, _SCAN_CODE_TO_VIRTUAL_KEY)
    if not virtual_key:
        return KeyCap(position, 0, "")
    typed = _user32.MapVirtualKeyW(virtual_key, _VIRTUAL_KEY_TO_CHARACTER)
    symbol = winkey.keymap.get(virtual_key) or winkey.chmap.get(typed) or key.user_key(virtual_key)
    # The top bit marks a dead key.
    return KeyCap(position, symbol, chr(typed & 0xFFFF).lower() if typed else "")
