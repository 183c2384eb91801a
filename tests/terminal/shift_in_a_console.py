"""Presses Shift, and later a letter, in the Windows console that it is run in."""

import ctypes
import msvcrt
import os
import sys

from jinxed import win32

from ecs_tetris.terminal.console import Console


def press(virtual_key, character):
    record, written = win32.INPUT_RECORD(EventType=win32.KEY_EVENT), ctypes.c_ulong()
    event = record.Event.KeyEvent
    event.bKeyDown, event.wRepeatCount = True, 1
    event.wVirtualKeyCode, event.uChar = virtual_key, character
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
    write = ctypes.WinDLL("kernel32").WriteConsoleInputW
    assert write(handle, ctypes.byref(record), 1, ctypes.byref(written))


if __name__ == "__main__":
    for descriptor, name in enumerate(("CONIN$", "CONOUT$")):
        os.dup2(os.open(name, os.O_RDWR | os.O_BINARY), descriptor)
    console = Console()
    with console.term.cbreak():
        press(0x10, "\0")
        assert list(console.keystrokes()) == []
        press(0x10, "\0")
        press(ord("A"), "A")
        assert list(console.keystrokes()) == ["A"]
