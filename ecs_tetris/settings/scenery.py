"""Reads the scenery of a backdrop: a TOML file in which each table is a layer, far to near."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from components import PALETTE
from ecs_tetris.engine import Meta, Settings, UserError, assets, suggest
from ecs_tetris.engine.vetting import picture_fault
from ecs_tetris.settings.files import plain, read_toml
from ecs_tetris.settings.layers import Layer, from_document

_MOST_LAYERS = 32
_COLOURS = ("tint", "background", "horizon", "panel", "well", "text", "accent", "snow", *PALETTE)

_Place = Annotated[float, Meta(ge=-300, le=300)]
_Percent = Annotated[float, Meta(ge=0, le=100)]
_Blend = dict[str, Annotated[int, Meta(ge=1, le=100)]]


class SceneryLayer(Settings):
    """Lengths are percentages of the window's height, but `x` is one of its width."""

    picture: Annotated[str, Meta(max_length=4096)] = ""
    mirror: bool = False
    x: _Place = 50.0
    y: _Place = 0.0
    width: Annotated[float, Meta(ge=0, le=600)] = 0.0
    height: Annotated[float, Meta(ge=0, le=600)] = 100.0
    colour: _Blend | None = None
    bottom: _Blend | None = None
    opacity: _Percent = 100.0
    copies: Annotated[int, Meta(ge=1, le=60)] = 1
    scatter: _Percent = 0.0
    across: _Place = 0.0
    down: _Place = 0.0
    seconds: Annotated[float, Meta(ge=1, le=3600)] = 60.0
    loop: bool = False


class Scenery(NamedTuple):
    """It has layers for dark themes and for light ones. Their pictures are whole paths."""

    dark: tuple[SceneryLayer, ...] = ()
    light: tuple[SceneryLayer, ...] = ()
    problems: tuple[str, ...] = ()


def shipped_folder() -> Path:
    return assets() / "backdrops"


def read_scenery(path: Path) -> Scenery:
    """Read a file. It never fails: a bad value costs that value, and a bad picture its layer."""
    try:
        return _read(path, *(each.stat().st_mtime_ns for each in (path, path.parent)))
    except UserError as error:
        return Scenery(problems=(str(error),))
    except OSError as error:
        return Scenery(problems=(f"{path} cannot be read ({error.strerror}); check its name",))


@lru_cache(maxsize=32)
def _read(path: Path, *_changed: int) -> Scenery:
    file = from_document(read_toml(path))
    names = [plain(name) for name, table in file.data.items() if isinstance(table, Mapping)]
    if not 0 < len(names) <= _MOST_LAYERS:
        raise UserError(f"{path}: a backdrop has 1 to {_MOST_LAYERS} layers, each a [table]")
    tables: dict[str, dict[str, Any]] = {n + end: {} for n in names for end in ("", ".light")}
    for key, value in file.settings(dict.fromkeys(tables, SceneryLayer)).items():
        table, _, name = key.rpartition(".")
        tables[table][name] = _checked(file, key, value, path.parent)
    dark, light = (
        tuple(
            SceneryLayer(**values)
            for name in names
            if (values := tables[name] | tables[name + end]).get("picture", "") is not None
        )
        for end in ("", ".light")
    )
    return Scenery(dark, light, tuple(map(str, file.problems)))


def _checked(file: Layer, key: str, value: Any, folder: Path) -> Any:
    """Return a picture as a path and a blend with known names only. A bad picture is None."""
    if key.endswith(".picture") and value:
        found = next(filter(os.path.isfile, (folder / value, shipped_folder() / value)), None)
        if fault := picture_fault(found) if found else f"there is no {value} beside this file":
            file.fault(fault, key)
            return None
        return str(found)
    if isinstance(value, dict):
        for name in value.keys() - _COLOURS:
            file.fault(f'there is no colour "{name[:60]}"; {suggest(name[:60], _COLOURS)}', key)
        return {name: parts for name, parts in value.items() if name in _COLOURS}
    return value
