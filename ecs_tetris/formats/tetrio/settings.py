"""Reads the settings that TETR.IO exports, a `.ttc` file, into this game's names and units."""

import json
import math
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.formats.tetrio.document import Document
from ecs_tetris.formats.tetrio.recording import INSTANT_SDF
from ecs_tetris.settings.keynames import KEY_NAMES
from ecs_tetris.settings.keys import MAX_KEYS
from ecs_tetris.settings.values import declared
from ecs_tetris.stacking import HandlingSettings
from ecs_tetris.text import visible

_ROWS_A_SECOND = 3
"""At league gravity, each unit of SDF is this fast. Our level 1 falls one row a second."""
_SAFELOCK_MS = 117
_MOST_LISTED = 12
_MOST_CODES = 100
"""No more of an action's list is looked at."""
_READ = ("handling", "controls")
_WORDS = {
    "may20g": "preferring soft drop over movement",
    "volume": "sound",
    "video": "graphics",
    "gameoptions": "game options",
}
"""A player knows these parts of the file by other words."""

_ACTIONS = {
    "moveLeft": "left", "moveRight": "right", "softDrop": "soft_drop", "hardDrop": "hard_drop",
    "rotateCW": "cw", "rotateCCW": "ccw", "rotate180": "flip", "hold": "hold", "retry": "restart",
}  # fmt: skip
_KEYS = {
    **{name.upper(): name for name in KEY_NAMES if len(name) > 1},
    **{f"KEY{letter}": letter for letter in string.ascii_uppercase},
    **{f"DIGIT{digit}": digit for digit in string.digits},
    **{f"ARROW{way.upper()}": way for way in ("Left", "Right", "Up", "Down")},
    **{f"NUMPAD{name[3:].upper()}": name for name in KEY_NAMES if name.startswith("Num")},
    "SHIFTLEFT": "LShift", "SHIFTRIGHT": "RShift", "CONTROLLEFT": "LCtrl", "CONTROLRIGHT": "RCtrl",
    "ALTLEFT": "LAlt", "ALTRIGHT": "RAlt", "METALEFT": "LMeta", "METARIGHT": "RMeta",
    "OSLEFT": "LMeta", "OSRIGHT": "RMeta", "CONTEXTMENU": "Menu",
    "QUOTE": "Apostrophe", "BACKQUOTE": "Grave",
}  # fmt: skip
"""Maps a browser's code for a place on the keyboard to the key that a US keyboard has there."""


@dataclass
class ExportedSettings:
    """What an export holds, in this game's terms."""

    handling: dict[str, object] = field(default_factory=dict)
    """Holds values for the `[handling]` table."""
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Holds each action's keys, named as on a US keyboard. No key is under two actions."""
    notes: list[str] = field(default_factory=list)
    """These sentences say what was left out, and why."""


def is_settings(document: Document) -> bool:
    """Tell a `.ttc` by its content, whatever the file is called."""
    return bool(_table(document, "handling") or _table(document, "controls"))


def parse_settings(document: Document) -> ExportedSettings:
    """Read the handling and the keys. A bad value costs only itself, and gets a note."""
    handling, controls = _table(document, "handling"), _table(document, "controls")
    found = ExportedSettings()
    unmatched = [*_read_handling(handling, found), *_read_controls(controls, found)]
    if unmatched:
        found.notes.append(f"These have no counterpart here: {_listing(unmatched)}.")
    if others := [name for name, part in document.items() if part and name not in _READ]:
        parts = _listing([_WORDS.get(name, name) for name in others])
        found.notes.append(f"Only handling and keys are imported. The rest is left out: {parts}.")
    return found


def _number(value: object) -> float:
    """Raises ValueError unless it is a number of 0 or more, bare or in a string."""
    number = msgspec.convert(
        value.strip() if isinstance(value, str) else value, float, strict=False
    )
    if not 0 <= number < math.inf:
        raise ValueError(value)
    return number


def _flag(value: object) -> bool:
    return msgspec.convert(value, bool, strict=False)


def _milliseconds(frames: object) -> float:
    milliseconds = round(_number(frames) * 1000 / TICKS_PER_SECOND, 2)
    return int(milliseconds) if milliseconds.is_integer() else milliseconds


def _soft_drop(sdf: object) -> int | str:
    factor = _number(sdf)
    return "instant" if factor >= INSTANT_SDF else round(factor * _ROWS_A_SECOND)


_HANDLING: Mapping[str, tuple[str, Callable[[object], object]]] = {
    "das": ("das_ms", _milliseconds),
    "arr": ("arr_ms", _milliseconds),
    "dcd": ("das_cut_ms", _milliseconds),
    "sdf": ("soft_drop", _soft_drop),
    "safelock": ("drop_guard_ms", lambda on: _SAFELOCK_MS if _flag(on) else 0),
    "cancel": ("das_cancel", _flag),
    "irs": ("irs", str),
    "ihs": ("ihs", str),
}


def _read_handling(handling: Mapping[str, Any], found: ExportedSettings) -> list[str]:
    """Add the handling to `found`, and return the names that have no counterpart."""
    if not handling:
        found.notes.append("The file holds no handling, so yours stays as it is.")
    for theirs, (ours, translate) in _HANDLING.items():
        if theirs not in handling:
            continue
        setting = declared(HandlingSettings)[ours]
        try:
            value = translate(handling[theirs])
            checked = setting.convert(value)
        except (ValueError, msgspec.ValidationError):
            found.notes.append(
                f"The file's {theirs}, {_quoted(handling[theirs])}, cannot be used, "
                f"so handling.{ours} stays as it is."
            )
        else:
            found.handling[ours] = checked if isinstance(value, str) else value
    return [_WORDS.get(name, name) for name in handling if name not in _HANDLING]


def _read_controls(controls: Mapping[str, Any], found: ExportedSettings) -> list[str]:
    """Add the keys to `found`, and return the bound actions that have no counterpart."""
    style, custom = controls.get("style") or "custom", _table(controls, "custom")
    if str(style).strip().lower() != "custom":
        # Lists that are left over from an earlier choice are not the keys that the player uses.
        found.notes.append(
            f"The file holds no keys, only the name of TETR.IO's {_quoted(style)} preset, so "
            "your keys stay as they are. To bring keys, choose Custom there and export again."
        )
        return []
    unbound = []
    for theirs, action in _ACTIONS.items():
        if keys := _read_keys(theirs, _codes(custom.get(theirs)), found):
            found.keys[action] = keys
        else:
            unbound.append(theirs)
    if not found.keys:
        found.notes.append("The file holds no keys, so yours stay as they are.")
    elif unbound:
        found.notes.append(f"The file has no key for {_listing(unbound)}, so yours are kept.")
    return [
        f"the key for {name}" for name in custom if name not in _ACTIONS and _codes(custom[name])
    ]


def _read_keys(action: str, codes: list[object], found: ExportedSettings) -> tuple[str, ...]:
    names = [_KEYS.get(code.strip().upper()) if isinstance(code, str) else None for code in codes]
    known = list(dict.fromkeys(filter(None, names)))
    taken = {name for keys in found.keys.values() for name in keys}
    free = [name for name in known if name not in taken]
    left_out = {
        "this game has no such key": [
            _quoted(code) for code, name in zip(codes, names, strict=True) if not name
        ],
        "a key does only one thing here": [name for name in known if name in taken],
        f"an action has {MAX_KEYS} keys at most": free[MAX_KEYS:],
    }
    for reason, keys in left_out.items():
        if keys:
            found.notes.append(f"Left out of {action}, as {reason}: {_listing(keys)}.")
    return tuple(free[:MAX_KEYS])


def _codes(bound: object) -> list[object]:
    """Return an action's key codes, without the empty slots."""
    return [code for code in (bound[:_MOST_CODES] if isinstance(bound, list) else [bound]) if code]


def _table(data: Mapping[str, Any], name: str) -> dict[str, Any]:
    return table if isinstance(table := data.get(name), dict) else {}


def _quoted(value: object) -> str:
    return json.dumps(value)[:30]


def _listing(names: Sequence[str]) -> str:
    """Join names that others wrote into one short line."""
    listed = (visible(name[:40]) for name in names[:_MOST_LISTED])
    rest = len(names) - _MOST_LISTED
    return ", ".join(listed) + (f" and {rest:,} more" if rest > 0 else "")
