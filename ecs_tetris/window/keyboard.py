"""Reports the window's keys to the application, named as in the config."""

from collections.abc import Callable

from pyglet.window import key

from ecs_tetris.app.ui.contract import Application
from ecs_tetris.settings.keynames import KEY_NAMES, character_name, numbered_name
from ecs_tetris.settings.layouts import KeyboardLayout
from ecs_tetris.window.platforms.base import KeyCap

_SYMBOLS = {
    name.replace("_", ""): symbol
    for name, symbol in vars(key).items()
    if isinstance(symbol, int) and not name.startswith(("MOD_", "MOTION_"))
}
_NAMES = {_SYMBOLS[name.upper()]: name for name in KEY_NAMES}
_MODIFIERS = {"ctrl": key.MOD_CTRL | key.MOD_COMMAND, "shift": key.MOD_SHIFT, "alt": key.MOD_ALT}
_FIRST_OF_OTHER_SCRIPTS = "\u0370"
_COMMAND = (key.LCOMMAND, key.RCOMMAND)
"""While one is down, a Mac reports no release of other keys, so a chord is let go at once."""


def name_of(symbol: int) -> str:
    """Names a key by its symbol alone, without the keyboard's layout."""
    # For a key that it does not know, pyglet shifts the scan code up into a twelve-digit number.
    scan_code = symbol >> 32
    return _NAMES.get(symbol) or numbered_name(1000 + scan_code if scan_code else symbol)


def layout_of(caps: tuple[KeyCap, ...]) -> KeyboardLayout:
    """Names each key by its character, and works out where the keys of a US keyboard have gone.

    Keyboards for other scripts also bear the US letters, and so their keys are named by those.
    """

    def latin_name(cap: KeyCap) -> str | None:
        typed = character_name(cap.character) if cap.character < _FIRST_OF_OTHER_SCRIPTS else None
        return _NAMES.get(cap.symbol) or typed

    taken = set(map(latin_name, caps))
    positions, aliases = {}, {}
    for cap in caps:
        position, by_symbol = character_name(cap.position), name_of(cap.symbol)
        free = position if position not in taken else None
        name = latin_name(cap) or free or character_name(cap.character) or by_symbol
        if position and position != name:
            positions[position] = name
        if by_symbol != name:
            aliases[by_symbol] = name
    return KeyboardLayout(positions, aliases)


class Keyboard:
    """Handles the window's key events. The application gets each press once, then its release."""

    def __init__(self, app: Application, key_caps: Callable[[], tuple[KeyCap, ...]]) -> None:
        self._app, self._key_caps = app, key_caps
        self._caps: tuple[KeyCap, ...] = ()
        self._layout = KeyboardLayout()
        self._held: dict[int, str] = {}
        self._high_surrogate = ""

    def read_layout(self) -> None:
        """Tells the application if the layout has changed. Desktops have no one event for that."""
        caps = self._key_caps()
        if caps != self._caps:
            self._caps, self._layout = caps, layout_of(caps)
            self._app.set_keyboard_layout(self._layout)

    def on_activate(self) -> None:
        self.read_layout()

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        # A Mac gives None for a key that pyglet does not know.
        if symbol is not None and symbol not in self._held:
            self.read_layout()
            name = self._held[symbol] = self._layout.current_name(name_of(symbol))
            self._app.key(name, True, _modifier_names(modifiers))
            if modifiers & key.MOD_COMMAND and symbol not in _COMMAND:
                self.on_key_release(symbol, modifiers)
        # The event counts as handled, or pyglet would close the window on Escape.
        return True

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None and symbol in self._held:
            self._app.key(self._held.pop(symbol), False, _modifier_names(modifiers))

    def on_text(self, text: str) -> None:
        # Windows sends a character such as an emoji as its two UTF-16 halves, one at a time.
        halves = (self._high_surrogate + text).encode("utf-16", "surrogatepass")
        self._high_surrogate = text if "\ud800" <= text < "\udc00" else ""
        if typed := "".join(each for each in halves.decode("utf-16", "ignore") if each >= " "):
            self._app.text(typed)

    def release_all(self) -> None:
        for symbol in sorted(self._held):
            self.on_key_release(symbol, 0)


def _modifier_names(modifiers: int) -> frozenset[str]:
    if modifiers & key.MOD_ALT:
        # Windows reports AltGr as Ctrl and Alt, and AltGr-V types an @ on several layouts.
        modifiers &= ~key.MOD_CTRL
    return frozenset(name for name, mask in _MODIFIERS.items() if modifiers & mask)
