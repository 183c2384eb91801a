"""Works out the settings in force from the defaults, the mode, the user's file and the flags."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec

from ecs_tetris.config import advice
from ecs_tetris.config.candidates import Candidates
from ecs_tetris.config.mod_names import is_saved_choice, is_saved_key
from ecs_tetris.config.mode_header import STOCK_RANKINGS
from ecs_tetris.config.modes import Modes
from ecs_tetris.config.people import is_own, person_file
from ecs_tetris.config.request import Config, Request
from ecs_tetris.config.user_file import UserHeader, belongs_to_absent_mod, user_layers
from ecs_tetris.engine import (
    Action,
    Mod,
    ModError,
    Rules,
    SettingError,
    Stat,
    UserError,
    suggest,
)
from ecs_tetris.mods import Catalogue, Inapplicable, load_game, tables_for, with_mod
from ecs_tetris.settings.files import Document, Problem, plain, read_toml
from ecs_tetris.settings.handling import with_presets
from ecs_tetris.settings.keys import SHARERS, binding_tables, bindings
from ecs_tetris.settings.layers import Layer, Tables, from_dotted
from ecs_tetris.settings.layouts import KeyboardLayout, fit_to_layout, keys_by_place
from ecs_tetris.settings.paths import config_file
from ecs_tetris.settings.preferences import APP_TABLES, Preferences, Sharer
from ecs_tetris.settings.values import declared
from ecs_tetris.stacking import HandlingSettings, Targeting

FLAGS = "command line (flag)"
"""This is shown as the origin of a request's own settings."""
PERSONAL = ("bots.", "sound.files", "sound.music_folder", "player.")
"""A mode may come from anyone, so it names no program to run and no file to open."""
NOT_FOR_MODES = '"{}" is for the player\'s own config; remove it here'


def load(request: Request) -> Config:
    """Work out the config. A fault in the request itself, or in the mode's mods, is a UserError."""
    return _Resolution(request).finish()


class _Resolution:
    """Gathers the mods and the layers, and then settles the values."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.catalogue = Catalogue(request.mods, user=request.user)
        self.modes = Modes(self.catalogue, user=request.user)
        mode = self.modes.load(request.mode)
        layers = (replace(layer, problems=[*layer.problems]) for layer in mode.layers)
        self.mode = replace(mode, layers=tuple(layers))
        self.unreadable: list[Problem] = []
        self.notices: list[str] = []
        self.candidates = Candidates()
        self.overridden: dict[str, str] = {}

        self.mods = [load_game(self.catalogue, self.mode.header.game)]
        for name in self.mode.header.mods:
            self.mods = with_mod(self.catalogue, self.mods, name)
        self.mode_layers = [*map(_layer_of, self.mods), *self.mode.layers]

        count = len(self.mods)
        self.shared = self._read_user_file()
        own = request.person and person_file(request.person)
        self.own = self._read(own, request.own_document) if own and own.exists() else []
        for layer in self.shared:
            self._add_user_mods(layer)
        for choice in request.mods:
            self.mods = with_mod(self.catalogue, self.mods, choice)
        flags = from_dotted(request.settings, FLAGS)
        self.user_layers = [*map(_layer_of, self.mods[count:]), *self.shared, *self.own, flags]

    def _read_user_file(self) -> list[Layer]:
        request = self.request
        path = request.file or config_file()
        if not (request.document or request.file or (request.user and path.exists())):
            return []
        return self._read(path, request.document)

    def _read(self, path: Path, document: Document | None = None) -> list[Layer]:
        try:
            return user_layers(document or read_toml(path), self.mode.name, self.modes)
        except UserError as error:
            if path == self.request.file and not path.is_file():
                raise
            where, _, message = str(error).partition(": ")
            self.unreadable.append(Problem(where, message))
            return []

    def _add_user_mods(self, layer: Layer) -> None:
        for name in layer.take(UserHeader).get("mods", ()):
            try:
                self.mods = with_mod(self.catalogue, self.mods, name)
            except Inapplicable as error:
                self.notices.append(f"{error}, so it is skipped")
            except ModError as error:
                layer.fault(str(error), "mods")

    def finish(self) -> Config:
        of_mods = tables_for(self.mods)
        bound = partial(_binding_tables, tuple(self.mods))
        tables = {**APP_TABLES, **of_mods, **bound("default")}
        locked = self._locked(tables)
        self._check_ranking()
        self._gather(tables, locked)
        rules = self._settle(of_mods)
        self._settle_targets(rules)
        tables |= bound(self.candidates.given("keys").get("preset", "default"))
        built = {**self.candidates.build(tables), **rules.tables}
        origins = self.candidates.origins()
        places = keys_by_place([built[name] for name in bound("default")], self.request.keyboard)
        for together in (["keys"], [f"{who}.keys" for who in SHARERS]):
            keys = {name: built[name] for name in together}
            built |= fit_to_layout(keys, origins, self.request.keyboard)
        built |= fit_to_layout({"pad": built["pad"]}, origins, KeyboardLayout())
        preferences = _preferences(built, self.candidates)
        self.notices += advice.clash_notices(self.mods)
        self.notices += advice.key_notices(rules, preferences.keys)
        self.notices += advice.idle_setting_notices(rules, origins)
        self.notices += advice.hud_notices(rules, origins, self.catalogue, self.mode.match)
        problems = [
            fault for layer in (*self.mode_layers, *self.user_layers) for fault in layer.problems
        ]
        return Config(
            self.request,
            self.mode,
            rules,
            preferences,
            built,
            origins,
            locked,
            self.overridden,
            tuple(sorted((*self.unreadable, *problems), key=_by_line)),
            tuple(self.notices),
            places,
        )

    def _settle_targets(self, rules: Rules) -> None:
        """Drop each choice of a targeting rule that these mods lack, the latest first."""
        known = [*map(plain, rules.declared(Targeting))]
        while known and (name := self.candidates.given("match").get("targets")) is not None:
            if plain(name) in known:
                break
            key, layer = self.candidates.withdraw(["match.targets"]) or ("", self.user_layers[-1])
            message = f'unknown {key} "{name}"; {suggest(name, known)}'
            if layer.strict:
                raise SettingError(message, key)
            if not any(("Targeting", name) in source.names for source in self.catalogue.search()):
                layer.fault(message, key)

    def _check_ranking(self) -> None:
        stats = Rules("", self.mods, {}).without_looks().declared(Stat)
        known = [*STOCK_RANKINGS, *map(plain, stats)]
        for name in self.mode.ranking.split(","):
            if name not in known:
                message = f'cannot rank by "{name}"; {suggest(name, known)}'
                self.mode.layers[-1].fault(message, "ranking")
                header = msgspec.structs.replace(self.mode.header, ranking=STOCK_RANKINGS[:1])
                self.mode = replace(self.mode, header=header)

    def _locked(self, tables: Tables) -> frozenset[str]:
        known = [f"{table}.{name}" for table, kind in tables.items() for name in declared(kind)]
        locked = set()
        for written in map(plain, self.mode.header.locked):
            keys = [key for key in known if written in (key, key.rpartition(".")[0])]
            if not keys:
                message = f'cannot lock unknown "{written}"; {suggest(written, tables)}'
                self.mode.layers[-1].fault(message, "locked")
            locked.update(keys)
        handling = [key for key in locked if key.startswith("handling.")]
        return frozenset((*locked, *(f"{who}.{key}" for who in SHARERS for key in handling)))

    def _gather(self, tables: Tables, locked: frozenset[str]) -> None:
        def elsewhere(key: str) -> bool:
            return is_saved_key(key) or belongs_to_absent_mod(self.catalogue, self.mods, key)

        for layer in self.mode_layers:
            values = layer.settings(tables, partial(self._note_absent, layer))
            for key, value in with_presets(layer, values).items():
                if key.startswith(PERSONAL):
                    layer.fault(NOT_FOR_MODES.format(key), key)
                else:
                    self.candidates.add(key, value, layer)
        for layer in self.user_layers:
            values = layer.settings(tables, elsewhere)
            for key, value in with_presets(layer, values).items():
                skipped = not layer.strict and is_saved_choice(self.mods, key, value)
                if skipped or not self._applies(layer, key):
                    continue
                if key not in locked:
                    self.candidates.add(key, value, layer)
                    continue
                self.overridden[key] = layer.where(key)
                if layer.strict and key in values:
                    self.notices.append(f'mode "{self.mode.name}" locks {key}')
        strict = (layer for layer in (*self.mode_layers, *self.user_layers) if layer.strict)
        if faults := [fault for layer in strict for fault in layer.problems]:
            raise UserError("\n".join(f.message if f.where == FLAGS else str(f) for f in faults))

    def _applies(self, layer: Layer, key: str) -> bool:
        """Keep a person's own settings and the household's each to their file."""
        if self.request.person and is_own(key):
            return layer not in self.shared
        if misplaced := layer in self.own:
            layer.fault(f'"{key}" is shared by everybody; move it to {config_file().name}', key)
        return not misplaced

    def _note_absent(self, layer: Layer, key: str) -> bool:
        """Tell whether a mode's key is an absent mod's, and give a notice if so.

        The player may add that mod, but the mode has more likely forgotten to list it.
        """
        if known := belongs_to_absent_mod(self.catalogue, self.mods, key):
            self.notices.append(
                f"{layer.where(key)}: [{key}] does nothing until its mod is in mods"
            )
        return known

    def _switched_off(self) -> list[str]:
        names = {plain(place.name): place.name for place in Rules("", self.mods, {}).schedule}
        by_mods = {plain(name) for mod in self.mods for name in mod.off}
        for name in map(plain, self.mode.header.off):
            if name not in names and name not in by_mods:
                self.mode.layers[-1].fault(
                    f'unknown system "{name}"; {suggest(name, names)}', "off"
                )
        return [names[name] for name in map(plain, self.mode.header.off) if name in names]

    def _settle(self, tables: Tables) -> Rules:
        """Drop values from files, the latest first, until the rules pass every system's check."""
        off = self._switched_off()
        while True:
            try:
                rules = Rules(self.mode.name, self.mods, self.candidates.build(tables), off)
                rules.check()
            except SettingError as error:
                culprit = self.candidates.withdraw(error.keys)
                if culprit is None or culprit[1].strict:
                    raise
                key, layer = culprit
                layer.fault(str(error), key)
            else:
                return rules


@lru_cache(maxsize=64)
def _binding_tables(mods: tuple[Mod, ...], preset: str) -> Tables:
    actions = list(Rules("", mods, {}).declared(Action).values())
    return binding_tables(actions, preset, handling=HandlingSettings.table in tables_for(mods))


def _layer_of(mod: Mod) -> Layer:
    return from_dotted(mod.sets, f'mod "{mod.name}"')


def _by_line(problem: Problem) -> tuple[str, int]:
    file, _, line = problem.where.rpartition(":")
    return (file, int(line)) if line.isdecimal() else (problem.where, 0)


def _preferences(built: Mapping[str, Any], candidates: Candidates) -> Preferences:
    left, right = (
        Sharer(
            built[who].name,
            bindings(built[f"{who}.keys"]),
            candidates.given(f"{who}.handling"),
            built[who].easy,
        )
        for who in SHARERS
    )
    return Preferences(
        **{name: built[name] for name in APP_TABLES},
        keys=bindings(built["keys"]),
        pad=bindings(built["pad"]),
        sharers=(left, right),
    )
