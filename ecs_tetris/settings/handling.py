"""Handling presets: whole sets of handling under one name."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec

from ecs_tetris.engine import assets, suggest
from ecs_tetris.settings.keys import SHARERS
from ecs_tetris.settings.layers import Layer
from ecs_tetris.settings.values import declared
from ecs_tetris.stacking import HandlingSettings

_TABLES = ("handling", *(f"{who}.handling" for who in SHARERS))


@dataclass(frozen=True)
class HandlingPreset:
    title: str
    description: str
    handling: HandlingSettings


@cache
def handling_presets() -> Mapping[str, HandlingPreset]:
    settings, presets = declared(HandlingSettings), {}
    for name, data in tomllib.loads((assets() / "handling.toml").read_text("utf-8")).items():
        values = {
            key: settings[key].convert(each) for key, each in data.pop("handling", {}).items()
        }
        presets[name] = HandlingPreset(**data, handling=HandlingSettings(**values, preset=name))
    return presets


def with_presets(layer: Layer, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return a layer's values, and those of any preset that it names wherever it gives none."""
    found = dict(values)
    for table in _TABLES:
        if (name := found.pop(key := f"{table}.preset", None)) is None:
            continue
        # "TETR.IO" and "tetrio" are one name.
        if preset := handling_presets().get(name.replace(".", "")):
            every = msgspec.structs.asdict(preset.handling)
            found = {f"{table}.{setting}": value for setting, value in every.items()} | found
        else:
            layer.fault(f'unknown {key} "{name[:60]}"; {suggest(name, handling_presets())}', key)
    return found
