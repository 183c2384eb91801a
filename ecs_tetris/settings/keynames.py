"""The names of keys and pad buttons. They are checked here, so that it takes no display."""

import re
import string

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
"""Any other key is `Key` and its symbol's number, such as `Key233`."""
BUTTON_NAMES = (
    "A",
    "B",
    "X",
    "Y",
    "Up",
    "Down",
    "Left",
    "Right",
    "LB",
    "RB",
    "LT",
    "RT",
    "Start",
    "Back",
)
PAIRS = {name: (f"L{name}", f"R{name}") for name in ("Shift", "Ctrl", "Alt", "Meta")}
"""Names that stand for the key on either side."""
SIGNS = {
    ",": "Comma", ".": "Period", "/": "Slash", "\\": "Backslash", ";": "Semicolon", "-": "Minus",
    "'": "Apostrophe", "=": "Equal", "`": "Grave",
    "[": "BracketLeft", "]": "BracketRight", " ": "Space",
}  # fmt: skip
_ALIASES = {
    "esc": "Escape", "return": "Enter", "del": "Delete", "control": "Ctrl", "spacebar": "Space",
    "leftshift": "LShift", "rightshift": "RShift", "leftctrl": "LCtrl", "rightctrl": "RCtrl",
    "←": "Left", "→": "Right", "↑": "Up", "↓": "Down",
}  # fmt: skip
_KEYS = {name.lower(): name for name in (*KEY_NAMES, *PAIRS)} | _ALIASES
_BUTTONS = {name.lower(): name for name in BUTTON_NAMES}


def key_name(written: str) -> str | None:
    """A key's name as the game spells it, or None if there is no such key."""
    squeezed = re.sub(r"[\s_-]", "", written).lower().replace("arrow", "")
    if re.fullmatch(r"key[0-9]{1,20}", squeezed):
        return squeezed.capitalize()
    return SIGNS.get(written) or _KEYS.get(squeezed)


def button_name(written: str) -> str | None:
    return _BUTTONS.get(written.strip().lower())
