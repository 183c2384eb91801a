"""The variants of a mode: other ways to play it, each a few settings under a label."""

from collections.abc import Mapping

from ecs_tetris.config.modes import LoadedMode
from ecs_tetris.config.request import Config
from ecs_tetris.config.resolve import NOT_FOR_MODES, PERSONAL
from ecs_tetris.engine import UserError
from ecs_tetris.settings.layers import from_dotted


def variants_of(mode: LoadedMode) -> dict[str, dict[str, object]]:
    """Return each variant's settings by dotted name. One of them changes nothing."""
    variants = {label: _dotted(tables) for label, tables in mode.header.variants.items()}
    if all(variants.values()):
        return {"Usual" if "Standard" in variants else "Standard": {}} | variants
    return variants


def refuse_personal(variant: Mapping[str, object], config: Config) -> None:
    """Raise UserError if the variant sets what the rest of its mode's file may not.

    A variant is applied as flags are, and those may set anything, even a bot's command.
    """
    tables = {name: type(table) for name, table in config.tables.items()}
    for key in from_dotted(variant, "").settings(tables):
        if key.startswith(PERSONAL):
            raise UserError(NOT_FOR_MODES.format(key))


def _dotted(tables: Mapping[str, object]) -> dict[str, object]:
    flat: dict[str, object] = {}
    for table, values in tables.items():
        inner = values if isinstance(values, dict) else {"": values}
        flat |= {f"{table}.{key}".rstrip("."): value for key, value in inner.items()}
    return flat
