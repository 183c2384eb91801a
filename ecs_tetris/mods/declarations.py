"""Checks the things that a mod declares: their types, their files and their functions."""

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from components import PALETTE, Backdrop, Sprite, SquareKind
from ecs_tetris.engine import Sound, assets, suggest
from ecs_tetris.engine.vetting import picture_fault
from ecs_tetris.settings.scenery import read_scenery

_OURS = ("ecs_tetris.", "components.")
_ARGUMENTS = {"measure": "tick", "when": "event", "rows": "rules"}
_WORDS = {str: "text", int: "a whole number", bool: "True or False", type: "a class"}
_hints_of: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def declaration_faults(item: object) -> Iterator[str]:
    """Yield what is wrong with a declaration, each with its remedy."""
    file = getattr(item, "file", None)
    if file is not None and not isinstance(file, Path):
        yield f"its file must be a Path; write Path(__file__).with_name({file!r})"
    elif file is not None and not file.is_file():
        yield f"there is no file {file}; check its name"
    elif mistyped := list(_type_faults(item)):
        yield from mistyped
    elif isinstance(item, Sound) and file is None:
        folder = assets() / "sounds"
        if not (folder / f"{item.name}.wav").is_file():
            stock = [path.stem for path in folder.glob("*.wav")]
            yield (
                "no stock sound has that name, and a sound of your own needs "
                f'file=Path(__file__).with_name("{item.name}.wav"); {suggest(item.name, stock)}'
            )
    elif isinstance(item, Sprite):
        if fault := picture_fault(item.file):
            yield fault
    elif isinstance(item, Backdrop):
        yield from read_scenery(item.file).problems
    elif isinstance(item, SquareKind):
        if len(item.name) != 1:
            yield "its name must be the one character that stands for it in a board"
        if item.colour not in PALETTE and not re.fullmatch("#[0-9a-fA-F]{6}", item.colour):
            yield f'its colour must be "#rrggbb" or one of {", ".join(PALETTE)}'
        if item.sprite:
            yield from (f"its sprite: {fault}" for fault in declaration_faults(item.sprite))


def _type_faults(item: object) -> Iterator[str]:
    if not (dataclasses.is_dataclass(item) and type(item).__module__.startswith(_OURS)):
        return
    hints = _hints_of(type(item))
    for field in dataclasses.fields(item):
        value, hint = getattr(item, field.name), hints[field.name]
        if field.name in _ARGUMENTS and value is not None and not _fits(value, hint):
            argument = _ARGUMENTS[field.name]
            yield f"its {field.name} must be a function that takes one argument, the {argument}"
        elif field.name == "picture" and isinstance(value, Path | str) and value:
            yield "its picture must be rows of text; for a PNG, write sprite=Sprite(name, file)"
        elif not _fits(value, hint):
            yield f"its {field.name} must be {_describe(hint)}, not {value!r:.60}"


def _fits(value: Any, hint: Any) -> bool:
    """A list will do for a tuple, and a number for a truth value, as they do at run time."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(_fits(value, option) for option in arguments)
    if origin is Literal:
        return value in arguments
    if origin is Callable:
        return callable(value) and _takes(value, arguments[0])
    if origin in (tuple, Sequence):
        kinds = arguments if origin is tuple and ... not in arguments else None
        if not isinstance(value, Sequence) or (kinds and len(value) != len(kinds)):
            return False
        return all(map(_fits, value, kinds or arguments[:1] * len(value)))
    if origin is Mapping:
        return isinstance(value, Mapping)
    if hint is Any or not isinstance(kind := origin or hint, type):
        return True
    return isinstance(value, int if kind is bool else (int, float) if kind is float else kind)


def _takes(function: Callable[..., object], parameters: object) -> bool:
    try:
        if isinstance(parameters, list):
            inspect.signature(function).bind(*parameters)
    except TypeError:
        return False
    except ValueError:
        pass  # Some built-in functions have no signature.
    return True


def _describe(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return " or ".join(_describe(each) for each in arguments if each is not type(None))
    if origin is Literal:
        return " or ".join(f'"{each}"' for each in arguments)
    if origin is Callable:
        count = len(arguments[0]) if isinstance(arguments[0], list) else 0
        takes = "one argument" if count == 1 else f"{count} arguments"
        return f"a function that takes {takes}" if count else "a function"
    if origin in (tuple, Sequence):
        return f"a list, each item {_describe(arguments[0])}"
    return _WORDS.get(hint) or f"a {getattr(origin or hint, '__name__', hint)}"
