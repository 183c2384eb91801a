"""Rules as data that can be stored in a replay or sent to a peer, and the way back."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec

from ecs_tetris.config.mode_header import ModName
from ecs_tetris.engine import REVISION, Meta, Mod, ModError, Rules, Scope, Settings, UserError
from ecs_tetris.mods import (
    Catalogue,
    MissingMod,
    ModChoice,
    is_path,
    load_game,
    tables_for,
    with_mod,
)
from ecs_tetris.mods.vetting import HOME_LENGTH
from ecs_tetris.settings.layers import from_dotted
from ecs_tetris.text import visible


class RulesRecord(msgspec.Struct, frozen=True):
    """All that bears on a result. It only names mods: it never carries code or a path."""

    mode: Annotated[str, Meta(max_length=255)]
    mods: Annotated[tuple[tuple[ModName, str], ...], Meta(min_length=1, max_length=64)]
    """These are the name and version of the game, then of each mod that changes rules."""
    settings: dict[str, dict[str, Any]]
    """These are the rules and the handling, by table."""
    off: tuple[str, ...] = ()
    revision: Annotated[int, Meta(ge=1)] = 1
    """It says which corrections of the rules are in force. The first release wrote none."""
    homes: Annotated[dict[str, str], Meta(max_length=64)] = {}
    """This has the home page of each mod that has one."""

    def source_of(self, name: str) -> str:
        """Say which version of a mod is wanted and where it is, in words that are safe to show."""
        version, home = dict(self.mods).get(name, ""), self.homes.get(name, "")
        words = f"version {version[:40]}" + (f", from {home[:HOME_LENGTH]}" if home else "")
        return visible(words)


def record_rules(rules: Rules) -> RulesRecord:
    rules = rules.without_looks()
    mods = tuple((mod.name, mod.version) for mod in rules.mods)
    values = rules.values(Scope.RULES, Scope.HANDLING)
    homes = {mod.name: mod.home for mod in rules.mods if mod.home}
    return RulesRecord(rules.mode, mods, values, rules.off, rules.revision, homes)


def restore_rules(
    record: RulesRecord,
    mods: Sequence[ModChoice] = (),
    *,
    looks: Rules | None = None,
    any_version: bool = False,
) -> Rules:
    """Check a record like any other input, and build its rules. Raises UserError.

    `mods` are those given by path, which the record may name. The look-only mods of `looks`, and
    their settings, are added where they apply.
    """
    if any(is_path(name) for name, _ in record.mods):
        raise UserError("stored rules name only installed mods, never a path; they cannot be used")
    if record.revision > REVISION:
        raise UserError("its rules are from a newer release; update the game")
    catalogue = Catalogue(mods)
    _check_installed(record, catalogue)
    loaded = [load_game(catalogue, record.mods[0][0])]
    for name, _ in record.mods[1:]:
        loaded = with_mod(catalogue, loaded, name)
    versions = {mod.name: mod.version for mod in loaded}
    for name, version in record.mods:
        if versions.get(name) != version and not any_version:
            raise ModError(
                f'it needs version {version[:40]!r} of mod "{name}", but version '
                f"{versions.get(name)!r} is installed; install {record.source_of(name)}"
            )
    if looks:
        for mod in looks.mods:
            if mod.look_only and mod.game in (None, loaded[0].name):
                loaded = with_mod(catalogue, loaded, mod)
    defaults = {name: kind() for name, kind in tables_for(loaded).items()}
    rules = _checked(record.mode, loaded, defaults, record.settings, record.off, record.revision)
    return rules.with_looks_of(looks) if looks else rules


def _check_installed(record: RulesRecord, catalogue: Catalogue) -> None:
    """Name every mod that is missing at once, so that one errand fetches them all."""
    missing = []
    for name, _ in record.mods:
        try:
            catalogue.load(name)
        except MissingMod:
            missing.append(f'no mod "{name}" is installed ({record.source_of(name)})')
    if missing:
        remedy = "put a copy in your mods folder, or give it with --mod"
        raise ModError("; ".join((*missing, remedy)))


def vary_rules(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """Return the same rules with some values changed by dotted name, such as a seat's handicap."""
    return _checked(rules.mode, rules.mods, rules.tables, settings, rules.off, rules.revision)


def _checked(
    mode: str,
    mods: Sequence[Mod],
    tables: Mapping[str, Settings],
    changes: Mapping[str, object],
    off: Sequence[str],
    revision: int,
) -> Rules:
    layer = from_dotted(changes, "rules")
    changed = dict(tables)
    kinds = {name: type(table) for name, table in tables.items()}
    for key, value in layer.settings(kinds).items():
        table, _, name = key.rpartition(".")
        changed[table] = msgspec.structs.replace(changed[table], **{name: value})
    if layer.problems:
        raise UserError("\n".join(problem.message for problem in layer.problems[:10]))
    rules = Rules(mode, mods, changed, off, revision)
    rules.check()
    return rules
