"""Finds keys by their places, though most terminals report only the characters that they type."""

from collections.abc import Mapping

from ecs_tetris.settings.keynames import KEY_NAMES, character_name
from ecs_tetris.settings.layouts import KeyboardLayout

_US = "qwertyuiop[]asdfghjkl;'zxcvbnm,./`"
_LATIN = {
    "qwerty": _US,
    "qwertz": "qwertzuiopü+asdfghjklöäyxcvbnm,.-^",
    "azerty": "azertyuiop^$qsdfghjklmùwxcvbn,;:!²",
    "dvorak": "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz`",
    "colemak": "qwfpgjluy;[]arstdhneio'zxcvbkm,./`",
}
_OTHER_SCRIPTS = (
    "йцукенгшщзхъфывапролджэячсмитьбю.ё",  # Russian
    "йцукенгшщзхїфівапролджєячсмитьбю.'",  # Ukrainian
    "йцукенгшўзх'фывапролджэячсмітьбю.ё",  # Belarusian
    ";ςερτυθιοπ[]ασδφγηξκλ΄'ζχψωβνμ,./`",  # Greek
    "/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.;",  # Hebrew
)
_US_NAMES = {
    f"Key{ord(letter)}": name
    for keys in reversed(_OTHER_SCRIPTS)
    for position, letter in zip(_US, keys, strict=True)
    if not letter.isascii() and (name := character_name(position))
}
"""A letter of another script stands for the US key that shares its cap."""


def guess_layout(seen: Mapping[str, str]) -> str:
    """Names the layout that best fits the characters seen so far, by their US positions."""

    def matches(name: str) -> int:
        return len(seen.items() & set(zip(_US, _LATIN[name], strict=True)))

    return max(_LATIN, key=matches)


def layout_named(name: str, reports_positions: bool) -> KeyboardLayout:
    """If a terminal reports positions, they name every key but the letters and the usual signs."""
    pairs = zip(map(character_name, _US), map(character_name, _LATIN[name]), strict=True)
    positions = {
        position: here
        for position, here in pairs
        if position and here and position != here and (here in KEY_NAMES or not reports_positions)
    }
    return KeyboardLayout(positions, _US_NAMES)
