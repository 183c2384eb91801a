"""Works out what exported settings would change in the user's config."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ecs_tetris.config import DEFAULT_MODE, Config, Modes, Request, load
from ecs_tetris.config.people import person_file
from ecs_tetris.engine import Action, UserError, assets, milliticks
from ecs_tetris.formats.tetrio.settings import ExportedSettings
from ecs_tetris.settings.files import Document, plain, read_toml
from ecs_tetris.settings.keynames import by_place
from ecs_tetris.settings.keys import APP_ACTIONS
from ecs_tetris.settings.layers import from_document
from ecs_tetris.settings.paths import config_file


class Change(NamedTuple):
    setting: str
    """This is its dotted name."""
    old: object
    new: object
    label: str = ""
    """This is what menus call the action, if the setting is its keys."""


@dataclass
class SettingsImport:
    """What an import would do. Nothing is saved until `to_save` is."""

    changes: list[Change] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """These sentences name the actions that could no longer be used."""
    notes: list[str] = field(default_factory=list)
    to_save: dict[str, object] = field(default_factory=dict)
    """The file takes these: keys go by place, and defaults stay unwritten."""

    @property
    def values(self) -> dict[str, object]:
        return {change.setting: change.new for change in self.changes}


def compare_settings(
    exported: ExportedSettings, request: Request, unsaved: Mapping[str, object] | None = None
) -> SettingsImport:
    """Compare with the request's config file, and name the keys by the request's keyboard.

    `unsaved` values count as if the file held them.
    Raises UserError if that file is damaged, since its old values cannot be known.
    """
    for_all, by_mode = _read_config(request)
    # The shipped default mode sets no handling and no keys, so these are the user's own values.
    mode = assets() / "modes" / f"{DEFAULT_MODE}.toml"
    shared, own = (request.document, for_all) if request.person else (for_all, None)
    config = load(replace(request, mode=mode, settings={}, document=shared, own_document=own))
    if held := config.known(unsaved or {}):
        config = load(replace(config.request, settings=held))
    result = SettingsImport()
    for name, new in exported.handling.items():
        old = getattr(config.tables["handling"], name)
        if not _same_handling(name, old, new):
            result.changes.append(Change(f"handling.{name}", old, new))
            result.to_save[f"handling.{name}"] = new
    keys = {
        action: tuple(request.keyboard.positions.get(name, name) for name in names)
        for action, names in exported.keys.items()
    }
    for action in _actions(config).values():
        old = config.preferences.keys[action.name]
        if set(new := keys.get(action.name, old)) != set(old):
            result.changes.append(Change(f"keys.{action.name}", old, new, action.label))
            result.to_save[f"keys.{action.name}"] = tuple(map(by_place, exported.keys[action.name]))
    if keys:
        _free_keys(keys, config, result)
    imported = {*(f"handling.{n}" for n in exported.handling), *(f"keys.{a}" for a in keys)}
    if exported.handling:
        imported.add("handling.preset")
    result.notes += [*_overrides(by_mode, imported), *exported.notes]
    return result


def _read_config(request: Request) -> tuple[Document, object]:
    """Return the person's file without its `[modes]` table, and that table."""
    path = person_file(request.person) if request.person else request.file or config_file()
    document = read_toml(path) if path.exists() else Document(path)
    if problems := from_document(document).problems:
        raise UserError(f"nothing is imported, as the config has a fault to mend: {problems[0]}")
    name = next((key for key in document.data if plain(key) == "modes"), "modes")
    for_all = {key: value for key, value in document.data.items() if key != name}
    return replace(document, data=for_all), document.data.get(name, {})


def _same_handling(name: str, old: object, new: object) -> bool:
    if name.endswith("_ms") and isinstance(old, int | float) and isinstance(new, int | float):
        return milliticks(old) == milliticks(new)
    return old == new


def _free_keys(keys: Mapping[str, tuple[str, ...]], config: Config, result: SettingsImport) -> None:
    """Take the imported keys from every other action that is in some mode together with them."""
    freed = set()
    for each in (config, *_other_modes(config)):
        actions = _actions(each)
        owners = {key: actions[name] for name in keys if name in actions for key in keys[name]}
        for action in actions.values():
            old = each.preferences.keys[action.name]
            lost = [key for key in old if key in owners]
            if not lost or action.name in keys or action.name in freed:
                continue
            freed.add(action.name)
            kept = tuple(key for key in old if key not in owners)
            setting = f"keys.{action.name}"
            result.changes.append(Change(setting, old, kept, action.label))
            # A default gives way by itself, and the rest of its keys then keep their places.
            if setting in each.origins:
                result.to_save[setting] = each.as_written(setting, kept)
            name = action.label if each is config else f"{action.label} (in {each.mode.title})"
            loss = f"{name} loses " + " and ".join(f"{k} to {owners[k].label}" for k in lost)
            if kept:
                result.notes.append(f"{loss}.")
            else:
                result.warnings.append(f"{loss}, and has no key left; give it one in Settings.")


def _actions(config: Config) -> dict[str, Action]:
    return {each.name: each for each in (*config.rules.declared(Action).values(), *APP_ACTIONS)}


def _other_modes(config: Config) -> Iterator[Config]:
    """Yield a config for each other set of mods that a mode has, as those bring more actions."""
    seen = {(config.mode.header.game, config.mode.header.mods)}
    for mode in Modes().all()[0]:
        if (mods := (mode.header.game, mode.header.mods)) not in seen:
            seen.add(mods)
            with suppress(UserError):
                yield load(replace(config.request, mode=mode.name))


def _overrides(by_mode: object, imported: set[str]) -> Iterator[str]:
    for mode, tables in _entries(by_mode):
        own = (f"{plain(t)}.{plain(n)}" for t, each in _entries(tables) for n, _ in _entries(each))
        if kept := [setting for setting in own if setting in imported]:
            yield f"Your [modes.{mode}] table still sets {', '.join(kept)} for that mode."


def _entries(table: object) -> list[tuple[str, object]]:
    return list(table.items()) if isinstance(table, dict) else []
