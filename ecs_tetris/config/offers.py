"""The values that the layers offer for each setting. The last one offered is in force."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ecs_tetris.config.layers import Layer, Tables
from ecs_tetris.engine import Settings


class _Offer(NamedTuple):
    number: int
    value: Any
    layer: Layer


class Offers:
    def __init__(self) -> None:
        self._by_key: dict[str, list[_Offer]] = {}
        self._count = 0

    def add(self, key: str, value: Any, layer: Layer) -> None:
        self._count += 1
        self._by_key.setdefault(key, []).append(_Offer(self._count, value, layer))

    def withdraw(self, keys: Iterable[str]) -> tuple[str, Layer] | None:
        """Take back the latest offer for any of these, and return its key and who made it."""
        offered = [key for key in keys if self._by_key.get(key)]
        if not offered:
            return None
        key = max(offered, key=lambda key: self._by_key[key][-1].number)
        return key, self._by_key[key].pop().layer

    def given(self, table: str) -> dict[str, Any]:
        """The values in force in one table, but for its defaults."""
        parts = ((key.rpartition("."), offers) for key, offers in self._by_key.items() if offers)
        return {name: offers[-1].value for (owner, _, name), offers in parts if owner == table}

    def build(self, tables: Tables) -> dict[str, Settings]:
        return {name: kind(**self.given(name)) for name, kind in tables.items()}

    def origins(self) -> dict[str, str]:
        return {key: offers[-1].layer.where(key) for key, offers in self._by_key.items() if offers}
