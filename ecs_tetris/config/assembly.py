"""Puts mods together: what each needs, whether it applies, and the tables that they declare."""

from collections.abc import Sequence

from ecs_tetris.config.mods import Catalogue, ModChoice
from ecs_tetris.config.values import declared
from ecs_tetris.engine import Mod, ModError, Rules, Settings, tables_of

RESERVED_TABLES = (
    "player",
    "player1",
    "player2",
    "look",
    "sound",
    "window",
    "keys",
    "pad",
    "modes",
    "mods",
    "bots",
    "match",
)


class Inapplicable(ModError):
    """The mod is sound, but for another game than this mode's."""


def load_game(catalogue: Catalogue, name: str) -> Mod:
    mod = catalogue.load(name)
    if mod.game != mod.name:
        raise ModError(f'mod "{mod.name}" is not a whole game; list it under mods instead')
    return mod


def with_mod(
    catalogue: Catalogue, mods: Sequence[Mod], choice: ModChoice, waiting: tuple[str, ...] = ()
) -> list[Mod]:
    """`mods`, then those that the chosen one needs, then itself. Raises ModError on a clash."""
    mod, result = catalogue.load(choice), list(mods)
    if any(other.name == mod.name for other in mods):
        return result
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
    try:
        tables_for(result)
        Rules("", result, {})
    except (AttributeError, TypeError) as error:
        raise ModError(
            f'mod "{mod.name}" is malformed ({error}); its systems must be a list of classes'
        ) from error
    return result


def tables_for(mods: Sequence[Mod]) -> dict[str, type[Settings]]:
    tables: dict[str, type[Settings]] = {}
    for mod in mods:
        for name, kind in tables_of(mod).items():
            declared(kind)
            if name in RESERVED_TABLES or tables.setdefault(name, kind) is not kind:
                raise ModError(
                    f'mod "{mod.name}" declares the table "{name}", which is taken; '
                    f'give {kind.__name__} another table = "..."'
                )
    return tables
