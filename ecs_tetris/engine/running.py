"""The system objects of one game: how they are made, and which of them is to blame for a fault."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import esper

from ecs_tetris.engine.errors import ModError, locate
from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.schedule import Scheduled
from ecs_tetris.engine.system import System

_HINTS = {
    "settings": "; subclass System[YourSettings] to get them",
    "view": "; only a system with phase = Phase.RENDER can draw",
}


class Running(NamedTuple):
    place: Scheduled
    system: esper.Processor


def build(place: Scheduled, rules: Rules, listen: Callable[..., list[Any]]) -> Running:
    """Make a system, with its rules, settings and inbox in place before its `__init__` runs."""
    if not issubclass(place.system, System):
        return Running(place, place.system())
    system = place.system.__new__(place.system)
    system.rules = rules
    if place.settings:
        system.settings = rules[place.settings]
    system.inbox = listen(*system.reads)
    system.__init__()  # type: ignore[misc]
    return Running(place, system)


def inboxes(systems: Iterable[Running]) -> Iterator[list[Any]]:
    return (system.inbox for _, system in systems if isinstance(system, System))


def blame(error: Exception, rules: Rules, tick: int) -> ModError:
    """The error, with the mod, system, tick, file and line that it came from."""
    if isinstance(error, ModError) and error.__cause__ is None:
        return error
    places: dict[type, Scheduled] = {place.system: place for place in rules.schedule}
    selves = (frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__))
    place = next((places[type(each)] for each in selves if type(each) in places), None)
    who = f'system "{place.name}" of mod "{place.mod.name}"' if place else "a system"
    hint = _HINTS.get(error.name or "", "") if isinstance(error, AttributeError) else ""
    return ModError(f"{who} failed on tick {tick}: {locate(error)}{hint}")
