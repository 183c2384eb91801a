"""How a system names the components that it needs, in esper's current world."""

from collections.abc import Sequence
from typing import Any, TypeVar, overload

import esper

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
Found = Sequence[tuple[int, A]]


def single(kind: type[A]) -> A:
    """Return the only component of its kind, such as the `Score`.

    If a mod has made more, it returns the oldest, so that the game still finds its own.
    """
    found = esper.get_component(kind)
    if not found:
        raise LookupError(f"no entity has a {kind.__name__}; use query if there may be none")
    return found[0][1] if len(found) == 1 else min(found)[1]


@overload
def query(a: type[A], /) -> Found[A]: ...
@overload
def query(a: type[A], b: type[B], /) -> Found[tuple[A, B]]: ...
@overload
def query(a: type[A], b: type[B], c: type[C], /) -> Found[tuple[A, B, C]]: ...
@overload
def query(a: type[A], b: type[B], c: type[C], d: type[D], /) -> Found[tuple[A, B, C, D]]: ...
@overload
def query(
    a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /
) -> Found[tuple[A, B, C, D, E]]: ...
def query(*kinds: type) -> Found[Any]:
    """Return every entity that has all those components, with them, oldest entity first.

    The rows are those of `esper.get_components`, whose own order can change after a restore.
    It is safe to create and delete entities while looping over them.
    """
    found: Found[Any]
    found = esper.get_components(*kinds) if len(kinds) > 1 else esper.get_component(kinds[0])
    return found if len(found) < 2 else sorted(found)


@overload
def components_of(entity: int, a: type[A], b: type[B], /) -> tuple[A, B]: ...
@overload
def components_of(entity: int, a: type[A], b: type[B], c: type[C], /) -> tuple[A, B, C]: ...
@overload
def components_of(
    entity: int, a: type[A], b: type[B], c: type[C], d: type[D], /
) -> tuple[A, B, C, D]: ...
def components_of(entity: int, a: type, b: type, /, *more: type) -> tuple[Any, ...]:
    """Return several components of one entity, such as the player that an event names."""
    get = esper.component_for_entity
    found: tuple[Any, ...] = get(entity, a), get(entity, b)
    for kind in more:
        found += (get(entity, kind),)
    return found
