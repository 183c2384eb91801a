"""What a load is asked for, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs_tetris.config.modes import DEFAULT_MODE, LoadedMode
from ecs_tetris.engine import (
    Rules,
    Settings,
)
from ecs_tetris.mods import ModChoice
from ecs_tetris.settings.files import Document, Problem
from ecs_tetris.settings.layouts import KeyboardLayout
from ecs_tetris.settings.preferences import Preferences


@dataclass(frozen=True)
class Request:
    """What was asked for, on the command line or in a menu. Vary it with `dataclasses.replace`."""

    mode: str | Path = DEFAULT_MODE
    mods: tuple[ModChoice, ...] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    """These are by dotted name, and override every file."""
    file: Path | None = None
    """This is read in place of the user's `config.toml`."""
    user: bool = True
    """If this is false, the user's config, modes and mods are not read."""
    document: Document | None = field(default=None, repr=False, compare=False)
    """The user's file as it was read earlier, in place of what it holds now."""
    keyboard: KeyboardLayout = field(default_factory=KeyboardLayout, repr=False, compare=False)
    """The keys are fitted to this layout."""
    person: str = field(default="", compare=False)
    """The keys and handling are those of the person with this id, who by default is the first."""
    own_document: Document | None = field(default=None, repr=False, compare=False)
    """This stands in for that person's file."""


@dataclass(frozen=True)
class Config:
    """A config is the mode, the rules and the preferences that a request comes to."""

    request: Request
    mode: LoadedMode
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
    """These are no faults, but the player should know of them."""
    places: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Each setting's keys that are bound by place are here, with the way that they are written."""

    def known(self, settings: Mapping[str, object]) -> dict[str, object]:
        """Return those of the settings that this config's mode has."""
        known = {}
        for written, value in settings.items():
            key = written.removeprefix(f"modes.{self.mode.name}.")
            table, _, name = key.rpartition(".")
            if value is not None and hasattr(self.tables.get(table), name):
                known[key] = value
        return known

    def as_written(self, setting: str, value: Any) -> Any:
        """Return a setting's new value, in which keys that were bound by place still are."""
        places = self.places.get(setting)
        return tuple(places.get(name, name) for name in value) if places else value
