"""Puts the systems of several mods in one total order: phase, `before` and `after`, mod order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Any

import esper

from ecs_tetris.engine.errors import ModError, suggest
from ecs_tetris.engine.mod import Mod
from ecs_tetris.engine.settings import Settings
from ecs_tetris.engine.traits import (
    DEFAULT_PHASE,
    Phase,
    emits_of,
    name_of,
    own_classes,
    settings_of,
)

_Contents = tuple[tuple[Mod, tuple[Any, ...]], ...]
"""Each mod comes with its systems as they are now, since a program may add to its list."""


@dataclass(frozen=True)
class Scheduled:
    """A system, in its place."""

    name: str
    phase: IntEnum
    mod: Mod
    system: type[esper.Processor]
    settings: type[Settings] | None
    before: tuple[str, ...]
    after: tuple[str, ...]

    @property
    def rank(self) -> tuple[bool, int]:
        """Systems of a lower rank run earlier. Drawing is last, however phases are numbered."""
        return self.phase is Phase.RENDER, self.phase


def schedule(mods: Sequence[Mod], off: Iterable[str], revision: int) -> tuple[Scheduled, ...]:
    """Return the systems that run, in order. Raises ModError if the mods cannot be combined."""
    contents: _Contents = tuple((mod, tuple(mod.systems)) for mod in mods)
    return _schedule(contents, tuple(off), revision)


@lru_cache(maxsize=64)
def _schedule(mods: _Contents, off: tuple[str, ...], revision: int) -> tuple[Scheduled, ...]:
    places: dict[str, Scheduled] = {}
    for mod, systems in mods:
        for system in systems:
            _add(places, mod, system)
    unwanted = [(f'mod "{mod.name}"', name) for mod, _ in mods for name in mod.off]
    unwanted += [("the mode", name) for name in off]
    for who, name in unwanted:
        if name not in places:
            raise ModError(
                f'{who} switches off an unknown system "{name}"; {suggest(name, places)}'
            )
    for _, name in unwanted:
        places.pop(name, None)
    parts = {name: place for name, place in places.items() if getattr(place.system, "part_of", "")}
    order: list[Scheduled] = []
    for whole in _ordered({name: place for name, place in places.items() if name not in parts}):
        ahead = [part for part in parts.values() if _serves(part, whole, revision)]
        order += [*(replace(part, phase=whole.phase) for part in ahead), whole]
    return tuple(order)


def _serves(part: Scheduled, whole: Scheduled, revision: int) -> bool:
    """Say whether a system that is `part_of` another is to run ahead of `whole`."""
    if getattr(part.system, "part_of", "") != whole.name:
        return False
    if not getattr(whole.system, "replaces", ""):
        return True
    return revision > 1 and emits_of(part.system).isdisjoint(emits_of(whole.system))


def _add(places: dict[str, Scheduled], mod: Mod, system: type[esper.Processor]) -> None:
    name = name_of(system)
    phase = getattr(system, "phase", DEFAULT_PHASE)
    before, after = _names(system, "before"), _names(system, "after")
    old = places.get(name)
    if not getattr(system, "replaces", ""):
        if old:
            raise ModError(
                f'mods "{old.mod.name}" and "{mod.name}" both have a system "{name}"; '
                f'rename one, or give it replaces = "{name}"'
            )
    elif old is None:
        raise ModError(
            f'mod "{mod.name}" replaces an unknown system "{name}"; {suggest(name, places)}'
        )
    elif getattr(old.system, "replaces", "") and old.mod.name not in mod.needs:
        raise ModError(
            f'mods "{old.mod.name}" and "{mod.name}" both replace "{name}"; use only one'
        )
    else:
        if not any("phase" in vars(cls) for cls in own_classes(system)):
            phase = old.phase
        before, after = before + old.before, after + old.after
    places[name] = Scheduled(name, phase, mod, system, settings_of(system), before, after)


def _names(system: type[esper.Processor], attribute: str) -> tuple[str, ...]:
    names = getattr(system, attribute, ())
    return (names,) if isinstance(names, str) else tuple(names)


def _ordered(places: dict[str, Scheduled]) -> tuple[Scheduled, ...]:
    earlier = {name: set(place.after) for name, place in places.items()}
    for name, place in places.items():
        for later in place.before:
            earlier.get(later, set()).add(name)
    order: dict[str, Scheduled] = {}

    def put(place: Scheduled, path: tuple[str, ...]) -> None:
        if place.name in path:
            cycle = " after ".join((*path[path.index(place.name) :], place.name))
            raise ModError(f"systems are ordered in a circle: {cycle}; drop one before or after")
        for other in places.values() if earlier[place.name] else ():
            if other.name in earlier[place.name] and other.name not in order:
                if other.rank > place.rank:
                    raise ModError(
                        f'"{other.name}" (mod "{other.mod.name}") cannot run before "{place.name}" '
                        f'(mod "{place.mod.name}"): phase {other.phase.name} comes after '
                        f"{place.phase.name}; give them the same phase"
                    )
                put(other, (*path, place.name))
        order[place.name] = place

    for place in sorted(places.values(), key=lambda place: place.rank):
        put(place, ())
    return tuple(order.values())
