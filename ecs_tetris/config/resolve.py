"""From a mode's name to the settings in force: defaults, mode, the user's file, then flags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ecs_tetris.config.assembly import Inapplicable, load_game, tables_for, with_mod
from ecs_tetris.config.files import Document, Problem, plain, read_toml
from ecs_tetris.config.keys import SHARERS, binding_tables, bindings
from ecs_tetris.config.layers import Layer, Tables, from_document, from_dotted
from ecs_tetris.config.modes import DEFAULT_MODE, Mode, Modes, ModName
from ecs_tetris.config.mods import Catalogue, ModChoice
from ecs_tetris.config.paths import config_file
from ecs_tetris.config.preferences import APP_TABLES, Preferences, Sharer
from ecs_tetris.config.values import declared
from ecs_tetris.engine import (
    STOCK_GAME,
    Action,
    Meta,
    Mod,
    ModError,
    Rules,
    SettingError,
    Settings,
    UserError,
    suggest,
)

PERSONAL = ("bots.", "sound.files", "player.")
"""A mode may come from anyone, so it names no program to run and no file to open."""


class UserHeader(msgspec.Struct, frozen=True):
    """The keys at the top of the user's file, and of each of its `[modes.NAME]` tables."""

    mods: Annotated[tuple[ModName, ...], Meta(description="Mods to add")] = ()


@dataclass(frozen=True)
class Request:
    """What was asked for, on the command line or in a menu. Vary it with `dataclasses.replace`."""

    mode: str | Path = DEFAULT_MODE
    mods: tuple[ModChoice, ...] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    """By dotted name."""
    file: Path | None = None
    """In place of the user's `config.toml`."""
    user: bool = True
    """Read the user's config, modes and mods at all."""
    document: Document | None = field(default=None, repr=False, compare=False)
    """The user's file as it was read earlier, in place of what it holds now."""


@dataclass(frozen=True)
class Config:
    request: Request
    mode: Mode
    rules: Rules
    preferences: Preferences
    tables: Mapping[str, Settings]
    """Every table in force, the application's included, by dotted name."""
    origins: Mapping[str, str]
    """Where each value that is not a default was set."""
    locked: frozenset[str]
    overridden: Mapping[str, str]
    """Where each value was set that a lock of the mode has overridden."""
    problems: tuple[Problem, ...]
    """Faults in files. Each has cost only its own value or mod."""
    notices: tuple[str, ...]
    """No faults, but the player should know."""


def load(request: Request) -> Config:
    """Raises UserError for a fault in the request itself, or in the mode's mods."""
    return _Resolution(request).finish()


class _Resolution:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.catalogue = Catalogue(request.mods, user=request.user)
        self.modes = Modes(self.catalogue, user=request.user)
        self.mode = self.modes.load(request.mode)
        self.problems: list[Problem] = []
        self.notices: list[str] = []
        self.mods = [load_game(self.catalogue, self.mode.header.game)]
        for name in self.mode.header.mods:
            self.mods = with_mod(self.catalogue, self.mods, name)
        self.of_mode = [*map(_sets, self.mods), *self.mode.layers]

        count = len(self.mods)
        files = self._read_user_file()
        for layer in files:
            self._add_user_mods(layer)
        for choice in request.mods:
            self.mods = with_mod(self.catalogue, self.mods, choice)
        flags = from_dotted(request.settings, "setting")
        self.of_user = [*map(_sets, self.mods[count:]), *files, flags]

    def _read_user_file(self) -> list[Layer]:
        path = self.request.file or config_file()
        if not (
            self.request.document or self.request.file or (self.request.user and path.exists())
        ):
            return []
        try:
            whole = from_document(self.request.document or read_toml(path))
        except UserError as error:
            if not path.is_file():
                raise
            where, _, message = str(error).partition(": ")
            self.problems.append(Problem(where, message))
            return []
        layers = [whole]
        for key in [key for key in whole.data if plain(key) == "modes"]:
            by_mode = whole.data[key]
            whole.data = {other: value for other, value in whole.data.items() if other != key}
            for name, data in by_mode.items() if isinstance(by_mode, dict) else [("", None)]:
                if not isinstance(data, dict):
                    whole.fault("write a mode's settings under [modes.NAME.TABLE]", key, name)
                elif plain(name) == plain(self.mode.name):
                    layers.append(
                        Layer(data, lambda *keys, at=(key, name): whole.where(*at, *keys))
                    )
                elif not self.modes.exists(name):
                    whole.fault(
                        f'unknown mode "{name}"; {suggest(name, self.modes.names())}', key, name
                    )
        return layers

    def _add_user_mods(self, layer: Layer) -> None:
        for name in layer.take(UserHeader).get("mods", ()):
            try:
                self.mods = with_mod(self.catalogue, self.mods, name)
            except Inapplicable as error:
                self.notices.append(f"{error}, so it is skipped")
            except ModError as error:
                layer.fault(str(error), "mods")

    def _applies_elsewhere(self, key: str) -> bool:
        """Whether a name that is unknown here belongs to a mod that is not in this game."""
        table, _, name = key.rpartition(".")
        loaded = {mod.name for mod in self.mods}
        others = (source for source in self.catalogue.search() if source.name not in loaded)
        stock = self.catalogue.load(STOCK_GAME)
        if table.endswith(("keys", "pad")):
            in_stock = any(
                isinstance(item, Action) and item.name == name for item in stock.declares
            )
            return in_stock or any(source.mentions("Action", name) for source in others)
        top = key.split(".")[0]
        if stock not in self.mods and (top in tables_for([stock]) or name == "handling"):
            return True
        if top in tables_for(self.mods):
            return False
        return any(
            top == plain(s.name) or s.mentions("table", top) for s in others if s.name != STOCK_GAME
        )

    def finish(self) -> Config:
        of_mods = tables_for(self.mods)
        actions = list(Rules("", self.mods, {}).declared(Action).values())
        tables = {
            **APP_TABLES,
            **of_mods,
            **binding_tables(actions, "default", "handling" in of_mods),
        }
        locked = self._locked(tables)
        # For each setting, the values offered for it. The last is in force.
        offers: dict[str, list[tuple[Any, Layer]]] = {}
        overridden = {}
        for layer in (*self.of_mode, *self.of_user):
            lenient = self._applies_elsewhere if not layer.strict else lambda _: False
            is_users = any(layer is other for other in self.of_user)
            for key, value in layer.settings(tables, lenient).items():
                if not is_users and key.startswith(PERSONAL):
                    layer.fault(f'"{key}" is for the player\'s own config; remove it here', key)
                elif is_users and key in locked:
                    overridden[key] = layer.where(key)
                    if layer.strict:
                        self.notices.append(f'mode "{self.mode.name}" locks {key}')
                else:
                    offers.setdefault(key, []).append((value, layer))
        if faults := [
            p for layer in (*self.of_mode, *self.of_user) if layer.strict for p in layer.problems
        ]:
            raise UserError("\n".join(_worded(fault) for fault in faults))
        if preset := offers.get("keys.preset"):
            tables |= binding_tables(actions, preset[-1][0], "handling" in of_mods)

        rules = self._settle(of_mods, offers)
        built = {**_build(tables, offers), **rules.tables}
        preferences = _preferences(built, offers)
        self._warn_of_unbound(actions, preferences)
        problems = [p for layer in (*self.of_mode, *self.of_user) for p in layer.problems]
        origins = {key: offered[-1][1].where(key) for key, offered in offers.items() if offered}
        return Config(
            self.request,
            self.mode,
            rules,
            preferences,
            built,
            origins,
            locked,
            overridden,
            tuple(sorted((*self.problems, *problems), key=_by_line)),
            tuple(self.notices),
        )

    def _locked(self, tables: Tables) -> frozenset[str]:
        known = [f"{table}.{name}" for table, kind in tables.items() for name in declared(kind)]
        locked = set()
        for written in map(plain, self.mode.header.locked):
            keys = [key for key in known if written in (key, key.rpartition(".")[0])]
            if not keys:
                message = f'cannot lock unknown "{written}"; {suggest(written, tables)}'
                self.mode.layers[-1].fault(message, "locked")
            locked.update(keys)
        locked.update(
            f"{who}.{key}" for who in SHARERS for key in list(locked) if key.startswith("handling.")
        )
        return frozenset(locked)

    def _settle(self, tables: Tables, offers: dict[str, list[tuple[Any, Layer]]]) -> Rules:
        """Rules that pass every system's check, at the cost of as few values from files as may be."""
        order = [id(layer) for layer in (*self.of_mode, *self.of_user)]
        while True:
            rules = Rules(self.mode.name, self.mods, _build(tables, offers), self.mode.header.off)
            try:
                rules.check()
            except SettingError as error:
                suspects = [key for key in error.keys if offers.get(key)]
                if not suspects:
                    raise
                key = max(suspects, key=lambda key: order.index(id(offers[key][-1][1])))
                _, layer = offers[key].pop()
                if layer.strict:
                    raise
                layer.fault(str(error), key)
            else:
                return rules

    def _warn_of_unbound(self, actions: Sequence[Action], preferences: Preferences) -> None:
        for name in (*(action.name for action in actions if action.keys), "pause"):
            if not preferences.keys[name]:
                self.notices.append(f'no key is bound to "{name}"; bind one in keys.{name}')


def _sets(mod: Mod) -> Layer:
    return from_dotted(mod.sets, f'mod "{mod.name}"')


def _worded(fault: Problem) -> str:
    return fault.message if fault.where == "setting" else str(fault)


def _by_line(problem: Problem) -> tuple[str, int]:
    file, _, line = problem.where.rpartition(":")
    return (file, int(line)) if line.isdecimal() else (problem.where, 0)


def _given(table: str, offers: Mapping[str, list[tuple[Any, Layer]]]) -> dict[str, Any]:
    split = ((key.rpartition("."), offered) for key, offered in offers.items())
    return {
        name: offered[-1][0] for (owner, _, name), offered in split if owner == table and offered
    }


def _build(tables: Tables, offers: Mapping[str, list[tuple[Any, Layer]]]) -> dict[str, Settings]:
    return {name: kind(**_given(name, offers)) for name, kind in tables.items()}


def _preferences(
    built: Mapping[str, Any], offers: Mapping[str, list[tuple[Any, Layer]]]
) -> Preferences:
    left, right = (
        Sharer(built[who].name, bindings(built[f"{who}.keys"]), _given(f"{who}.handling", offers))
        for who in SHARERS
    )
    return Preferences(
        built["player"],
        built["look"],
        built["sound"],
        built["window"],
        bindings(built["keys"]),
        bindings(built["pad"]),
        (left, right),
        built["bots"],
        built["match"],
    )
