"""Shows what a TETR.IO settings file would change, and asks before saving it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from ecs_tetris.app.screens.settings.words import handling_text, title_of
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.scene import Page, Scene, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.formats.tetrio import Change, ExportedSettings, SettingsImport, compare_settings
from ecs_tetris.play.keys import Key, spell
from ecs_tetris.settings.keynames import PAIRS
from ecs_tetris.text import printable

_MODIFIERS = {key for pair in PAIRS.values() for key in pair}
_LOOK_SECONDS = 0.4


class ImportSettings(MenuScreen):
    def __init__(self, app: Shell, path: Path, exported: ExportedSettings) -> None:
        super().__init__(app)
        self._path = path
        self._exported = exported
        self._import = self._compare()
        self._outcome = "" if self._import.changes else "Nothing to change"
        self._shown = False
        self._answer_from = math.inf
        """Until then a key is taken to have been pressed while the page was loading."""

    def press(self, key: Key) -> bool:
        if key.down and key.name != "Escape" and self.app.now < self._answer_from:
            return True
        return super().press(key)

    def advance(self, now: float) -> float:
        if not self._shown:
            return now
        self._answer_from = min(self._answer_from, now + _LOOK_SECONDS)
        return super().advance(now)

    def scene(self) -> Scene:
        self._shown = True
        return super().scene()

    def items(self) -> Sequence[Item]:
        app = self.app
        if self._outcome:
            note = "Try the handling, or change any of it"
            return [Button("Settings", lambda: app.replace(routes.Settings(app.config)), note=note)]
        warning = "An action would have no key" if self._import.warnings else ""
        return [
            Button(
                "Save", self._save, note=f"Saves in {app.configuration.own_file}", warning=warning
            )
        ]

    def page(self) -> Page:
        found = self._import
        headings = ("", "Before", "Now") if self._outcome else ("", "Now", "From the file")
        tables = [
            Table(tuple(map(_row, changes)), headings, title=title_of(table))
            for table, changes in groupby(found.changes, lambda c: c.setting.partition(".")[0])
        ]
        return Page(
            self._outcome or "Import these settings?",
            subtitle=printable(self._path.name),
            content=(*(f"Warning: {each}" for each in found.warnings), *tables, *found.notes),
        )

    def reconfigure(self) -> None:
        super().reconfigure()
        if not self._outcome:
            self._import = self._compare()

    def _compare(self) -> SettingsImport:
        app = self.app
        keyboard, person = app.configuration.keyboard, app.configuration.person
        request = replace(app.configuration.request, keyboard=keyboard, person=person)
        found = compare_settings(self._exported, request)
        if unsaved := app.configuration.unsaved:
            # Other values than the file's are in force, and the import must replace both.
            in_force = compare_settings(self._exported, request, unsaved)
            in_force.to_save = found.to_save | in_force.to_save
            found = in_force if in_force.changes else found
        if not app.abilities.key_releases:
            found.warnings += [
                f"This terminal cannot see {spell(keys)}, so {title_of(action)} has no key here."
                for action, keys in self._exported.keys.items()
                if set(keys) <= _MODIFIERS
            ]
        return found

    def _save(self) -> None:
        self._outcome = "Settings imported"
        if not self.app.save(self._import.to_save):
            self._outcome = "Not saved: these hold until you quit"


def _row(change: Change) -> tuple[str, str, str]:
    return (
        change.label or title_of(change.setting.partition(".")[2]),
        _text(change.setting, change.old),
        _text(change.setting, change.new),
    )


def _text(setting: str, value: object) -> str:
    return spell(value) or "no key" if isinstance(value, tuple) else handling_text(setting, value)
