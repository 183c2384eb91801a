"""The window on a Mac."""

import ctypes
from ctypes import POINTER, byref, c_uint8, c_uint16, c_uint32, c_ulong, c_void_p
from functools import cache
from typing import Any

import pyglet.window  # It comes first, or pyglet's table of keys imports itself in a circle.
from pyglet.libs.darwin import cocoapy, quartzkey
from pyglet.window import key

from ecs_tetris.window.platforms.base import BaseWindow, KeyCap

POSITIONS = {
    code: position
    for code, position in enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `")
    if position != " "
}
"""A US keyboard types these characters with the keys that have those key codes."""
_ISO_KEY = 0x0A
_DISPLAY_ACTION, _NO_DEAD_KEYS = 3, 1


class Window(BaseWindow):
    def __init__(self, width: int, height: int, **options: Any) -> None:
        report_keys_by_code()
        screen = pyglet.display.get_display().get_default_screen()
        super().__init__(min(width, screen.width), min(height, screen.height), **options)
        self._route_quit()

    def key_caps(self) -> tuple[KeyCap, ...]:
        return key_caps(_read_layout())

    def set_fullscreen(self, fullscreen: bool) -> None:
        super().set_fullscreen(fullscreen)
        self._route_quit()

    def _route_quit(self) -> None:
        # Asking for the platform's loop makes pyglet build its menu.
        application = pyglet.app.platform_event_loop.NSApp  # type: ignore[attr-defined]
        if menu_bar := application.mainMenu():
            route_quit(menu_bar.itemAtIndex_(0).submenu(), self._delegate)


def report_keys_by_code() -> None:
    """Makes pyglet report a key as the same symbol whatever the layout and the modifiers.

    It would go by the character typed, so "." would go down and, with Shift held, ">" come up.
    """
    for code in (*POSITIONS, _ISO_KEY):
        # The A key's code is 0, which pyglet does not allow here.
        quartzkey.keymap.setdefault(code, key.user_key(code + 1))


def key_caps(characters: dict[int, str]) -> tuple[KeyCap, ...]:
    """Describes a layout, given what each key code types. If that is not known, it is US."""
    characters = characters or POSITIONS
    return tuple(
        KeyCap(POSITIONS.get(code, ""), quartzkey.keymap[code], character)
        for code, character in characters.items()
    )


def route_quit(menu: Any, window_delegate: Any) -> None:
    """Makes Cmd-Q close the window, where it would end the process with nothing saved.

    `performClose:` would do nothing in full screen, which has no close button.
    """
    cocoa: Any = cocoapy
    for item in map(menu.itemAtIndex_, range(menu.numberOfItems())):
        if cocoa.cfstring_to_string(item.keyEquivalent()) == "q":
            item.setTarget_(window_delegate)
            item.setAction_(cocoa.get_selector("windowShouldClose:"))


def _read_layout() -> dict[int, str]:
    """Asks the system what each key types. Returns nothing if it cannot say."""
    try:
        carbon = _carbon()
        wanted = c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")
    except (OSError, AttributeError, ValueError):
        return {}
    source = carbon.TISCopyCurrentKeyboardLayoutInputSource()
    if not source:
        return {}
    characters = {}
    if data := carbon.TISGetInputSourceProperty(source, wanted):
        layout, keyboard = carbon.CFDataGetBytePtr(data), carbon.LMGetKbdType()
        for code in (*POSITIONS, _ISO_KEY):
            state, length, typed = c_uint32(), c_ulong(), (c_uint16 * 4)()
            press = (layout, code, _DISPLAY_ACTION, 0, keyboard, _NO_DEAD_KEYS)
            failed = carbon.UCKeyTranslate(*press, byref(state), len(typed), byref(length), typed)
            characters[code] = chr(typed[0]) if not failed and length.value == 1 else ""
    carbon.CFRelease(source)
    return characters


@cache
def _carbon() -> ctypes.CDLL:
    carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
    carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = c_void_p
    carbon.TISGetInputSourceProperty.argtypes = (c_void_p, c_void_p)
    carbon.TISGetInputSourceProperty.restype = c_void_p
    carbon.CFDataGetBytePtr.argtypes = (c_void_p,)
    carbon.CFDataGetBytePtr.restype = c_void_p
    carbon.CFRelease.argtypes = (c_void_p,)
    carbon.LMGetKbdType.restype = c_uint8
    carbon.UCKeyTranslate.argtypes = (
        *(c_void_p, c_uint16, c_uint16, c_uint32, c_uint32, c_uint32),
        *(POINTER(c_uint32), c_ulong, POINTER(c_ulong), POINTER(c_uint16)),
    )
    return carbon
