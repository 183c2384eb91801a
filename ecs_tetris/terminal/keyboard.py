"""Reports the terminal's keys to the application, named as in the config."""

import re
import sys
from typing import NamedTuple

from blessed.keyboard import Keystroke

from ecs_tetris.app.ui.contract import Application
from ecs_tetris.settings.keynames import KEY_NAMES, character_name, key_name, numbered_name

_NAMES = {
    "PGUP": "PageUp", "PGDOWN": "PageDown", "LEFT_CONTROL": "LCtrl", "RIGHT_CONTROL": "RCtrl",
    "LEFT_ALT": "LAlt", "RIGHT_ALT": "RAlt", "LEFT_SUPER": "LMeta", "RIGHT_SUPER": "RMeta",
    "SLEFT": "Left", "SRIGHT": "Right", "SUP": "Up", "SDOWN": "Down", "BTAB": "Tab",
    "KP_LEFT": "Left", "KP_RIGHT": "Right", "KP_UP": "Up", "KP_DOWN": "Down",
}  # fmt: skip
_SHIFTED = ("SLEFT", "SRIGHT", "SUP", "SDOWN", "BTAB")
_MODIFIERS = {"shift": 1, "alt": 2, "ctrl": 4 | 8}
_BLESSED_NAME = re.compile(r"KEY_(?:(?:SHIFT|ALT|CTRL|SUPER|HYPER|META)_)*(.+)", re.DOTALL)
_CODE_POINT = re.compile(r"\x1b\[(\d+)[\d:;]*u")
_XTERM_CODE_POINT = re.compile(r"\x1b\[27;\d+;(\d+)~")
_BASE_KEY = re.compile(r"\x1b\[(\d{1,3}):\d*:(\d{1,3})[;u]")
_CURSOR_REPORT = re.compile(r"\x1b\[\d+;\d+R")


class Key(NamedTuple):
    name: str
    modifiers: frozenset[str]
    text: str


def decode(stroke: Keystroke) -> Key | None:
    """Returns None for what is not a key."""
    known = _BLESSED_NAME.fullmatch(stroke.key_name or "")
    reported = _CODE_POINT.fullmatch(stroke) or _XTERM_CODE_POINT.fullmatch(stroke)
    if _CURSOR_REPORT.fullmatch(stroke) or (stroke.is_sequence and not (known or reported)):
        return None
    if reported and max(map(int, re.findall(r"\d+", stroke))) > sys.maxunicode:
        return None
    word = known[1] if known else ""
    modifiers = {name for name, bits in _MODIFIERS.items() if stroke.modifiers_bits & bits}
    if stroke.code is not None:
        name = _NAMES.get(word) or key_name(word.replace("KP_", "Num")) or f"Key{stroke.code}"
        if not stroke.uses_keyboard_protocol:
            # Enter, Tab and Escape arrive as control characters, though Ctrl is not held.
            modifiers = {"shift"} if word in _SHIFTED else set()
    elif reported:
        # By the key, not its text, or Shift would give a release another name than its press.
        number = int(reported[1])
        own = character_name(chr(number))
        # Where it is reported, `word` is the US key in the same place.
        name = own if own and own in KEY_NAMES else _named(word) or numbered_name(number)
    else:
        character = stroke.value.lower()[:1] or stroke[-1]
        name = _named(word) or _named(character) or numbered_name(ord(character))
        modifiers |= {"shift"} if stroke.isupper() else set()
    text = "" if modifiers & {"ctrl", "alt"} else _text(stroke)
    return Key(name, frozenset(modifiers), text)


def key_cap(stroke: Keystroke) -> tuple[str, str] | None:
    """Returns the US character of a key's place and its own, if the terminal reports both."""
    found = _BASE_KEY.match(stroke)
    return (chr(int(found[2])), chr(int(found[1]))) if found else None


def _named(word: str) -> str | None:
    name = key_name(word)
    return name if name in KEY_NAMES else None


def _text(stroke: Keystroke) -> str:
    if stroke.code is not None and not stroke.uses_keyboard_protocol:
        return ""
    return stroke.value if stroke.value.isprintable() else ""


class Keyboard:
    """The application gets each press once, then its release: at once, if none will be reported."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._held: set[str] = set()

    def tap(self, key: Key) -> None:
        self.press(key)
        self.release(key)

    def press(self, key: Key, *, repeat: bool = False) -> None:
        if not repeat:
            self.release(key)
            self._held.add(key.name)
            self._app.key(key.name, True, key.modifiers)
        if key.text:
            self._app.text(key.text)

    def release(self, key: Key) -> None:
        if key.name in self._held:
            self._held.remove(key.name)
            self._app.key(key.name, False, key.modifiers)

    def release_all(self) -> None:
        for name in sorted(self._held):
            self.release(Key(name, frozenset(), ""))
