"""How a system names the components that it needs, in esper's current world.

They answer as esper's own functions would, but read its tables directly, which makes placing a
piece a third cheaper. A query's rows go in esper's cache, under a key that it never uses, so each
world has its own and any change to its entities drops them.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeVar, overload

import esper

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
Found = Sequence[tuple[int, A]]

_picker = lru_cache(maxsize=256)(itemgetter)


def single(kind: type[A]) -> A:
    """Return the only component of its kind, such as the `Score`.

    If a mod has made more, it returns the oldest, so that the game still finds its own.
    """
    try:
        (entity,) = esper._components[kind]
    except ValueError:
        entity = min(esper._components[kind])
    except KeyError:
        remedy = "use query if there may be none"
        raise LookupError(f"no entity has a {kind.__name__}; {remedy}") from None
    return esper._entities[entity][kind]  # type: ignore[no-any-return]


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
    Name the rarest kind first. A loop over the rows may create and delete entities.
    """
    cache: dict[Any, list[Any]] = esper._get_component_cache
    if esper._cache_dirty:
        esper._clear_cache_now()
    elif (rows := cache.get(kinds)) is not None:
        return rows
    pick, having = _picker(*kinds), esper._components.get(kinds[0], ())
    rows = cache[kinds] = []
    for entity in sorted(having) if len(having) > 1 else having:
        try:
            rows.append((entity, pick(esper._entities[entity])))
        except KeyError:
            continue
    return rows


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
    found = esper._entities[entity]
    return (found[a], found[b], *[found[kind] for kind in more]) if more else (found[a], found[b])
