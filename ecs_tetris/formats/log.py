"""A board's input log as bytes, for replays and for peers.

It is one MessagePack array: for each entry, the ticks since the one before, then the command.
A stock key is one small number, and anything else is its class's name and its fields.
"""

from collections.abc import Iterable
from dataclasses import asdict, fields
from typing import Any

import msgspec

from components import HandlingChanged, KeyChanged
from ecs_tetris.engine import TICKS_PER_SECOND, Action, Entry, Message, Rules, UserError
from ecs_tetris.stacking import PlayfieldSettings

MAX_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND
MAX_PER_TICK = 1000

# Stored files depend on this order.
_STOCK = ("left", "right", "soft_drop", "hard_drop", "cw", "ccw", "flip", "hold")
_KEYS = [
    KeyChanged(action, down, seat)
    for seat in range(8)
    for action in _STOCK
    for down in (False, True)
]
_LATER_HANDLING = [(field.name, field.default) for field in fields(HandlingChanged)[5:]]
_ONE_SEAT = PlayfieldSettings()
_CODES = {key: code for code, key in enumerate(_KEYS)}
# No bound on the int: msgspec 0.23 crashes on a constrained type in a union with a fixed tuple.
_decoder = msgspec.msgpack.Decoder(list[int | tuple[str, msgspec.Raw]])


def pack_log(entries: Iterable[Entry], since: int = 0) -> bytes:
    """Pack the entries. `since` is a tick that the reader knows too, and no entry is earlier."""
    items: list[object] = []
    for tick, command in entries:
        code = _CODES.get(command) if type(command) is KeyChanged else None
        items += tick - since, _spelled_out(command) if code is None else code
        since = tick
    try:
        return msgspec.msgpack.encode(items)
    except (TypeError, OverflowError, UnicodeError) as error:
        raise UserError(f"commands must hold plain data only: {error}") from error


def _spelled_out(command: object) -> tuple[str, object]:
    """Fields that the first release did not have are written only where they are in use."""
    name = type(command).__name__
    if type(command) is not HandlingChanged:
        return name, command
    unused = [field for field, default in _LATER_HANDLING if getattr(command, field) == default]
    return name, {field: value for field, value in asdict(command).items() if field not in unused}


def unpack_log(data: bytes, rules: Rules, since: int = 0, *, until: int = MAX_TICKS) -> list[Entry]:
    """Read the entries. Raises UserError if one does not fit `rules` or is later than `until`."""
    try:
        return _unpack(data, rules, since, until)
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
        raise UserError(f"the input log is not valid: {str(error)[:200]}") from None


def _unpack(data: bytes, rules: Rules, tick: int, until: int) -> list[Entry]:
    items = _decoder.decode(data)
    if len(items) % 2:
        raise ValueError("its last entry has no command")
    actions, seats = rules.declared(Action), (rules.get(PlayfieldSettings) or _ONE_SEAT).seats
    entries: list[Entry] = []
    on_this_tick = 0
    for gap, code in zip(items[::2], items[1::2], strict=True):
        if not isinstance(gap, int) or gap < 0 or (tick := tick + gap) > until:
            raise ValueError(f"an entry is out of order, or later than tick {until}")
        if (on_this_tick := 1 if gap else on_this_tick + 1) > MAX_PER_TICK:
            raise ValueError(f"more than {MAX_PER_TICK} entries are on tick {tick}")
        command = _command(code, rules)
        if type(command) is KeyChanged and command.action not in actions:
            raise ValueError(f"these rules have no action {command.action!r}")
        if not isinstance(command, Message) and getattr(command, "seat", 0) not in range(seats):
            raise ValueError(f"there is no seat {command.seat!r}")
        entries.append((tick, command))
    return entries


def _command(code: int | tuple[str, msgspec.Raw], rules: Rules) -> Any:
    if isinstance(code, int):
        if not 0 <= code < len(_KEYS):
            raise ValueError(f"there is no key {code}")
        return _KEYS[code]
    name, values = code
    if name not in rules.commands:
        raise ValueError(f"these rules have no command {name!r}")
    return msgspec.msgpack.decode(values, type=rules.commands[name])
