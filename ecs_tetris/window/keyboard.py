"""Keys, named as in the config."""

from pyglet.window import key

from ecs_tetris.app.ui.contract import Application
from ecs_tetris.settings.keynames import KEY_NAMES

_SYMBOLS = {
    name.replace("_", ""): symbol
    for name, symbol in vars(key).items()
    if isinstance(symbol, int) and not name.startswith(("MOD_", "MOTION_"))
}
_NAMES = {_SYMBOLS[name.upper()]: name for name in KEY_NAMES}
_MODIFIERS = {"ctrl": key.MOD_CTRL | key.MOD_COMMAND, "shift": key.MOD_SHIFT, "alt": key.MOD_ALT}
_COMMAND = (key.LCOMMAND, key.RCOMMAND)
"""While one is down, a Mac reports no release of other keys, so a chord is let go at once."""


def name_of(symbol: int) -> str:
    # For a key that it does not know, pyglet shifts the scan code up into a twelve-digit number.
    scan_code = symbol >> 32
    return _NAMES.get(symbol) or f"Key{1000 + scan_code if scan_code else symbol}"


class Keyboard:
    """Handlers of the window's events. The application gets each press once, then its release."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._held: set[int] = set()

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        # A Mac gives None for a key that pyglet does not know.
        if symbol is not None and symbol not in self._held:
            self._held.add(symbol)
            self._app.key(name_of(symbol), True, _named(modifiers))
            if modifiers & key.MOD_COMMAND and symbol not in _COMMAND:
                self.on_key_release(symbol, modifiers)
        # Handled, or pyglet would close the window on Escape.
        return True

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None and symbol in self._held:
            self._held.remove(symbol)
            self._app.key(name_of(symbol), False, _named(modifiers))

    def on_text(self, text: str) -> None:
        if typed := "".join(character for character in text if character >= " "):
            self._app.text(typed)

    def release_all(self) -> None:
        for symbol in sorted(self._held):
            self.on_key_release(symbol, 0)


def _named(modifiers: int) -> frozenset[str]:
    if modifiers & key.MOD_ALT:
        # Windows reports AltGr as Ctrl and Alt, and AltGr-V types an @ on several layouts.
        modifiers &= ~key.MOD_CTRL
    return frozenset(name for name, mask in _MODIFIERS.items() if modifiers & mask)
