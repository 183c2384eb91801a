"""Copies the current esper world out and back in, keeping its entity ids.

It uses private names of esper, which has no public way to read a component's `type_alias`, or to
set the next entity id. Creating entities up to that id takes a third of a second in a long game.
"""

import io
import itertools
import pickle
from dataclasses import dataclass
from typing import Any

import esper

from ecs_tetris.engine.errors import ModError


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A game at one moment. It lives in memory only, and is never written or sent."""

    owner: object
    data: bytes
    classes: tuple[type, ...]
    log: list[tuple[int, Any]]
    """Shared with the game, which only appends to it: `log_length` entries are this snapshot's."""
    log_length: int
    twin: "Snapshot | None" = None
    """The same moment without the look-only mods, in a game that keeps such a twin."""


class _Writer(pickle.Pickler):
    """Keeps classes by reference, so that those of a reloaded mod, or local to a test, work."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.classes: list[type] = []

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, type) and value.__module__ != "builtins":
            self.classes.append(value)
            return _class_number, (len(self.classes) - 1,)
        return NotImplemented


class _Reader(pickle.Unpickler):
    def __init__(self, data: bytes, classes: tuple[type, ...]) -> None:
        super().__init__(io.BytesIO(data))
        self.classes = classes

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _class_number.__name__):
            return self.classes.__getitem__
        return super().find_class(module, name)


def _class_number(number: int) -> type:
    """Only its name is used: `_Reader` puts a look-up in its place."""
    raise NotImplementedError


def save_world(extra: object) -> tuple[bytes, tuple[type, ...]]:
    next_id = next(esper._entity_count)
    _set_next_id(next_id)
    entities = esper._entities
    writer = _Writer(file := io.BytesIO())
    try:
        writer.dump((entities, next_id, extra))
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise ModError(f"components and events must hold plain data only: {error}") from error
    return file.getvalue(), tuple(writer.classes)


def load_world(data: bytes, classes: tuple[type, ...]) -> Any:
    """Replace every entity with the saved ones, and return the `extra` saved with them."""
    entities, next_id, extra = _Reader(data, classes).load()
    esper.clear_database()
    for entity, components in entities.items():
        _set_next_id(entity)
        esper.create_entity()
        for kind, component in components.items():
            esper.add_component(entity, component, type_alias=kind)
    _set_next_id(next_id)
    return extra


def _set_next_id(entity: int) -> None:
    esper._entity_count = itertools.count(entity)
