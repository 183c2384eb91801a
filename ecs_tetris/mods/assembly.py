"""Puts mods together: what each needs, whether it applies, and the tables that they declare."""

from collections.abc import Sequence

from ecs_tetris.engine import Mod, ModError, Rules, Settings, tables_of
from ecs_tetris.mods.catalogue import Catalogue, ModChoice
from ecs_tetris.mods.vetting import table_fault, vet_mod
from ecs_tetris.settings.keys import SHARERS
from ecs_tetris.settings.preferences import APP_TABLES

RESERVED_TABLES = (*APP_TABLES, *SHARERS, "keys", "pad", "modes", "mods")


class Inapplicable(ModError):
    """The mod is sound, but for another game than this mode's."""


def load_game(catalogue: Catalogue, name: str) -> Mod:
    mod = catalogue.load(name)
    if mod.game != mod.name:
        raise ModError(f'mod "{mod.name}" is not a whole game; list it under mods instead')
    vet_mod(mod)
    return mod


def with_mod(
    catalogue: Catalogue, mods: Sequence[Mod], choice: ModChoice, waiting: tuple[str, ...] = ()
) -> list[Mod]:
    """Add the chosen mod to `mods`, after those that it needs. A clash raises ModError."""
    mod, result = catalogue.load(choice), list(mods)
    if any(other.name == mod.name for other in mods):
        return result
    vet_mod(mod)
    if mod.game not in (None, mods[0].name):
        raise Inapplicable(
            f'mod "{mod.name}" is for the {mod.game} game, and this mode is {mods[0].name}'
        )
    if mod.name in waiting:
        raise ModError(f"mods need each other in a loop: {' needs '.join((*waiting, mod.name))}")
    for needed in mod.needs:
        try:
            result = with_mod(catalogue, result, needed, (*waiting, mod.name))
        except ModError as error:
            raise type(error)(f'mod "{mod.name}" needs "{needed}": {error}') from error
    result.append(mod)
    tables_for(result)
    Rules("", result, {})
    return result


def tables_for(mods: Sequence[Mod]) -> dict[str, type[Settings]]:
    tables: dict[str, type[Settings]] = {}
    for mod in mods:
        for name, kind in tables_of(mod).items():
            if fault := table_fault(kind):
                raise ModError(f'mod "{mod.name}": {kind.__name__}: {fault}')
            if name in RESERVED_TABLES or tables.setdefault(name, kind) is not kind:
                raise ModError(
                    f'mod "{mod.name}" declares the table "{name}", which is taken; '
                    f'give {kind.__name__} another table = "..."'
                )
    return tables
