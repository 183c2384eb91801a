"""What can be told of a system from its class: its phase, name, settings and events."""

import re
import sys
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import TypeVar, get_args

import esper

from ecs_tetris.engine.settings import Settings


class Phase(IntEnum):
    """The parts of a falling-block game's tick, in running order.

    Another game can name its own, in any `IntEnum`: systems run in the order of the numbers.
    Only `Phase.RENDER` draws, and it always comes last.
    """

    INPUT = 1
    GRAVITY = 2
    COLLISION = 3
    LOCK = 4
    CLEAR = 5
    SCORE = 6
    GARBAGE = 7
    SPAWN = 8
    OUTCOME = 9
    RENDER = 10


DEFAULT_PHASE = Phase.OUTCOME
T = TypeVar("T")


def _remembered(trait: Callable[[type], T]) -> Callable[[type[esper.Processor]], T]:
    """Work a trait out once for each class, since every set of rules asks for it many times."""
    cached: Callable[[type], T] = lru_cache(maxsize=512)(trait)
    return cached


def own_classes(system: type[esper.Processor]) -> list[type]:
    """Return a system's class and its bases, but for those that every system has."""
    shared = ("builtins", "typing", "esper", "ecs_tetris.engine.system")
    return [cls for cls in system.__mro__ if cls.__module__ not in shared]


@_remembered
def name_of(system: type[esper.Processor]) -> str:
    name: str = getattr(system, "replaces", "") or getattr(system, "name", "")
    return name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", system.__name__).lower()


@_remembered
def settings_of(system: type[esper.Processor]) -> type[Settings] | None:
    """Return the `X` of `System[X]`."""
    for ancestor in system.__mro__:
        for base in vars(ancestor).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, Settings):
                    return argument
    return None


@_remembered
def emits_of(system: type[esper.Processor]) -> frozenset[type]:
    """Return the events that a system says it sends, or else all that it might.

    Those are the classes that its methods and their helpers name, apart from the ones it reads.
    """
    own = own_classes(system)
    if any("emits" in vars(cls) for cls in own):
        return frozenset(getattr(system, "emits", ()))
    named: list[object] = [getattr(v, "__func__", v) for cls in own for v in vars(cls).values()]
    seen: set[FunctionType] = set()
    for value in named:
        if isinstance(value, FunctionType) and value not in seen and not _is_library(value):
            seen.add(value)
            names = _names_in(value.__code__)
            scope = value.__globals__
            found = [scope[name] for name in names if name in scope]
            modules = [vars(each) for each in found if isinstance(each, ModuleType)]
            named += found + [
                module[name] for module in modules for name in names if name in module
            ]
    heard = (*getattr(system, "reads", ()), *getattr(system, "amends", ()))
    return frozenset(value for value in named if isinstance(value, type) and value not in heard)


def _is_library(function: FunctionType) -> bool:
    return (function.__module__ or "").partition(".")[0] in sys.stdlib_module_names


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)
