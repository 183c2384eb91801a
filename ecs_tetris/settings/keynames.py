"""The names of keys and pad buttons. They are checked here, so that it takes no display."""

import re
import string
import unicodedata
from functools import lru_cache

KEY_NAMES = (
    *string.ascii_uppercase, *string.digits,
    *(f"F{number}" for number in range(1, 21)), *(f"Num{digit}" for digit in string.digits),
    "Left", "Right", "Up", "Down", "Space", "Enter", "Escape", "Tab", "Backspace",
    "Delete", "Insert", "Home", "End", "PageUp", "PageDown", "Pause", "CapsLock", "Menu",
    "LShift", "RShift", "LCtrl", "RCtrl", "LAlt", "RAlt", "LMeta", "RMeta",
    "Comma", "Period", "Slash", "Backslash", "Semicolon", "Apostrophe", "Minus", "Equal", "Grave",
    "BracketLeft", "BracketRight",
    "NumEnter", "NumAdd", "NumSubtract", "NumMultiply", "NumDivide", "NumDecimal",
)  # fmt: skip
"""Any other key is named by its character, such as `Ü`, or else by a number: `Key65300`."""
BUTTON_NAMES = (
    "A", "B", "X", "Y", "Up", "Down", "Left", "Right", "LB", "RB", "LT", "RT", "Start", "Back",
)  # fmt: skip
PAIRS = {name: (f"L{name}", f"R{name}") for name in ("Shift", "Ctrl", "Alt", "Meta")}
"""Names that stand for the key on either side."""
SIGNS = {
    ",": "Comma", ".": "Period", "/": "Slash", "\\": "Backslash", ";": "Semicolon", "-": "Minus",
    "'": "Apostrophe", "=": "Equal", "`": "Grave",
    "[": "BracketLeft", "]": "BracketRight", " ": "Space",
}  # fmt: skip
PLACE = "@"
"""Before a name, this means the key that lies where a US keyboard has that one."""
_MOVABLE = {*string.ascii_uppercase, *string.digits, *SIGNS.values()} - {"Space"}
_ALIASES = {
    "esc": "Escape", "return": "Enter", "del": "Delete", "control": "Ctrl", "spacebar": "Space",
    "leftshift": "LShift", "rightshift": "RShift", "leftctrl": "LCtrl", "rightctrl": "RCtrl",
    "←": "Left", "→": "Right", "↑": "Up", "↓": "Down",
}  # fmt: skip
_BY_NUMBER = {
    0xFFEB: "LMeta", 0xFFEC: "RMeta", 0xFFED: "LMeta", 0xFFEE: "RMeta",
    0xFFEF: "LAlt", 0xFFF0: "RAlt",
}  # fmt: skip
"""These are the symbols of the Windows keys, and of a Mac's Command and Option keys."""
_KEYS = {name.lower(): name for name in (*KEY_NAMES, *PAIRS)} | _ALIASES
_BUTTONS = {name.lower(): name for name in BUTTON_NAMES}


@lru_cache(maxsize=512)
def key_name(written: str) -> str | None:
    """Return a key's name as the game spells it, or None if there is no such key."""
    if written.startswith(PLACE) and (rest := written.lstrip(PLACE)):
        name = key_name(rest)
        return name and by_place(name)
    squeezed = re.sub(r"[\s_-]", "", written).lower().replace("arrow", "")
    if re.fullmatch(r"key[0-9]{1,20}", squeezed):
        return numbered_name(int(squeezed[3:]))
    return _KEYS.get(squeezed) or character_name(written)


def by_place(name: str) -> str:
    """Name the place of a US key. Keys such as Space are the same on every layout."""
    return PLACE + name if name in _MOVABLE else name


def place_of(name: str) -> str | None:
    """Return the US key that this name gives as a place, or None if it goes by its letter."""
    return name[1:] if name.startswith(PLACE) and name != PLACE else None


def character_name(character: str) -> str | None:
    """Name the key that types this. Return None unless it is one visible character."""
    if len(character) != 1 or not character.isprintable() or unicodedata.combining(character):
        return None
    # The capital of ß is SS, and that of the Turkish ı is the I of another key.
    capital = character.upper()
    return SIGNS.get(character) or (capital if capital.lower() == character else character)


def numbered_name(number: int) -> str:
    """Name a key by its symbol's number, which below 256 is that of its character."""
    name = character_name(chr(number)) if number < 256 else _BY_NUMBER.get(number)
    return name or f"Key{number}"


def button_name(written: str) -> str | None:
    return _BUTTONS.get(written.strip().lower())
