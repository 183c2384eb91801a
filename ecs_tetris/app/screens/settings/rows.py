"""Turns a setting's declaration into its row in a menu."""

import math
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from msgspec import inspect as types

from ecs_tetris.app.screens.settings.words import Words, time_text
from ecs_tetris.app.ui.items import Choice, Entry, Item, Toggle, step_through
from ecs_tetris.engine import MILLITICKS, TICKS_PER_SECOND, milliticks
from ecs_tetris.settings.values import Declared, show, unwrap

Change = Callable[[Any], object]
Number = types.IntType | types.FloatType
_ROUND_NUMBERS = (0, 1, 2, 3, 5, 10, 15, 20, 30, 40, 60, 100)
_LONGEST_TEXT = 2000


def row_for(
    setting: Declared, words: Words, value: Any, change: Change, names: Sequence[str] = ()
) -> Item:
    """Return the setting's row. `change` gets a TOML value, and `names` limit a text's options."""
    label, kind = words.label, unwrap(setting.info)
    members = [unwrap(each) for each in kind.types] if isinstance(kind, types.UnionType) else [kind]
    named = [
        word for each in members if isinstance(each, types.LiteralType) for word in each.values
    ]
    number = next((each for each in members if isinstance(each, Number)), None)
    item: Item
    if isinstance(kind, types.BoolType):
        item = Toggle(label, value, change)
    elif names or isinstance(kind, types.LiteralType):
        step = step_through([*names, *named], value, change)
        item = Choice(label, words.text(value), step)
    elif number and (named or len(members) == 1):
        item = _number_row(setting, words, number, named, value, change)
    elif isinstance(kind, types.StrType):
        # Other text, such as a name or a path, is shown exactly as it is.
        shown = words.text(value) if words.none else ""
        item = Entry(
            label,
            value,
            change,
            kind.max_length or _LONGEST_TEXT,
            shown=shown,
        )
    else:
        text = "" if value is None else show(value)
        limit = max(2 * len(text), _LONGEST_TEXT)
        item = Entry(
            label, text, lambda typed: change(_parsed(typed)), limit, shown=words.text(value)
        )
    if setting.is_time:
        return replace(item, note=f"Type 7f for frames, or 117 for ms. {setting.description}")
    return replace(item, note=setting.description)


def _number_row(
    setting: Declared,
    words: Words,
    kind: Number,
    named: Sequence[object],
    value: Any,
    change: Change,
) -> Choice:
    low = kind.ge if kind.ge is not None else -math.inf if kind.gt is None else kind.gt + 1
    high = kind.le if kind.le is not None else math.inf if kind.lt is None else kind.lt - 1
    share = (low, high) == (0, 100) and "percent" in f"{setting.name} {setting.description}"

    def step(way: int) -> None:
        if named:
            numbers = {setting.default, value, *(n for n in _ROUND_NUMBERS if low <= n <= high)}
            options = [*sorted(numbers - {*named}), *named]
            new = options[min(max(options.index(value) + way, 0), len(options) - 1)]
        elif setting.is_time and value + way <= 1000:
            frames = milliticks(value) / MILLITICKS
            frames = math.floor(frames) + 1 if way > 0 else math.ceil(frames) - 1
            new = min(max(round(frames * 1000 / TICKS_PER_SECOND), low), high)
        else:
            size = 5 if share else _step_size(value + way, kind)
            new = min(max(round(value + way * size, 6), low), high)
        if new != value:
            change(new)

    if share and not named:
        return Choice(words.label, f"{show(value)}%", step, value / 100, change)
    in_frames = setting.is_time and (value or not words.none)
    text = time_text(value) if in_frames else words.text(value)
    return Choice(words.label, text, step, accept=change)


def _step_size(value: float, kind: Number) -> float:
    if isinstance(kind, types.FloatType) and (kind.le or math.inf) <= 10:
        return 0.1
    return int(10 ** max(len(str(int(abs(value)))) - 2, 0))


def _parsed(typed: str) -> object:
    """Parse a TOML value. Other text is left for the setting to refuse, in its own words."""
    try:
        return tomllib.loads(f"value = {typed}")["value"] if typed.strip() else None
    except (ValueError, RecursionError):
        return typed
