"""Every table of settings, for the commented file, the JSON Schema and the reference page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ecs_tetris.engine import STOCK_GAME, Action, Mod, Scope, Settings, tables_of
from ecs_tetris.mods import Catalogue
from ecs_tetris.settings.keys import binding_tables
from ecs_tetris.settings.preferences import APP_TABLES
from ecs_tetris.settings.values import Declared, declared

FIRST = ("player", "handling", "keys", "pad", "look", "sound", "window")
"""What most players come for."""


@dataclass(frozen=True)
class Section:
    name: str
    kind: type[Settings]
    mod: Mod | None
    """The mod that brings it; None for the tables of the application and the stock game."""

    @property
    def settings(self) -> Mapping[str, Declared]:
        return declared(self.kind)

    @property
    def about(self) -> str:
        # Not `__doc__`, which a table with no docstring might inherit.
        about = (vars(self.kind).get("__doc__") or "").strip().partition("\n")[0]
        return f"{about} From the {self.mod.name} mod.".strip() if self.mod else about

    @property
    def is_rules(self) -> bool:
        return self.kind.scope is Scope.RULES


def shipped_mods() -> list[Mod]:
    """Load the shipped mods, the only ones that may be run without being enabled."""
    return [each.load() for each in Catalogue(user=False).sources() if each.origin == "shipped"]


def sections(of: Sequence[Mod]) -> list[Section]:
    """Return the tables of the application and of the mods, the stock game among them."""
    mods = {mod.name: mod for mod in of}
    actions: dict[str, Action] = {}
    of_mods: dict[str, Section] = {}
    for mod in (mods.pop(STOCK_GAME), *mods.values()):
        for name, kind in tables_of(mod).items():
            of_mods.setdefault(name, Section(name, kind, None if mod.name == STOCK_GAME else mod))
        for item in mod.declares:
            if isinstance(item, Action):
                actions.setdefault(item.name, item)
    own = {**APP_TABLES, **binding_tables(list(actions.values()), "default", handling=True)}
    found = {name: Section(name, kind, None) for name, kind in own.items()} | of_mods
    return [*(found.pop(name) for name in FIRST), *found.values()]
