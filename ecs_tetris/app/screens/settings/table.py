"""A page of settings, and where in the user's file each change goes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from ecs_tetris.app.screens.settings.entries import ENTRIES, EntriesPage
from ecs_tetris.app.screens.settings.rows import row_for
from ecs_tetris.app.screens.settings.sample import with_sample
from ecs_tetris.app.screens.settings.words import about, title_of, words_for
from ecs_tetris.app.ui.items import Button, Heading, Item
from ecs_tetris.app.ui.scene import Page, Scene
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import Config, Modes, load
from ecs_tetris.config.themes import theme_names
from ecs_tetris.engine import Scope, UserError
from ecs_tetris.play.cues import Music
from ecs_tetris.settings.values import BadValue, declared
from ecs_tetris.stacking import KickTable, PieceSet, Randomizer

_DECLARED_NAMES = {
    "pieces.set": PieceSet,
    "pieces.kicks": KickTable,
    "pieces.randomizer": Randomizer,
}


class SettingsPage(MenuScreen):
    """Shows some tables. Rules are saved for the config's mode, and the rest for every mode."""

    def __init__(self, app: Shell, config: Config, title: str, tables: Sequence[str]) -> None:
        super().__init__(app, config)
        self.title, self.tables = title, tables
        self._themes = theme_names()
        self._built: tuple[Config, list[Item]] | None = None

    @property
    def music(self) -> Music:
        return "on" if "sound" in self.tables else "menu"

    def items(self) -> Sequence[Item]:
        if not self._built or self._built[0] is not self.config:
            items: list[Item] = []
            for table in filter(self.config.tables.__contains__, self.tables):
                if len(self.tables) > 1:
                    items.append(Heading(title_of(table)))
                items += [self.row(f"{table}.{name}") for name in self.settings_of(table)]
            self._built = self.config, items
        return self._built[1]

    def page(self) -> Page:
        tables = [self.config.tables[name] for name in self.tables if name in self.config.tables]
        words = about(type(tables[0])) if len(tables) == 1 else ""
        if any(table.scope is Scope.RULES for table in tables):
            words += f" For {self.config.mode.title} only, from its next game."
        return Page(self.title, subtitle=words.strip().removesuffix("."))

    def scene(self) -> Scene:
        return with_sample(super().scene()) if "look" in self.tables else super().scene()

    def settings_of(self, table: str) -> Sequence[str]:
        return list(declared(type(self.config.tables[table])))

    def value(self, key: str) -> Any:
        table, _, name = key.rpartition(".")
        return getattr(self.config.tables[table], name)

    def row(self, key: str) -> Item:
        table, _, name = key.rpartition(".")
        setting = declared(type(self.config.tables[table]))[name]
        names = self._themes if key == "look.theme" else ()
        if key in _DECLARED_NAMES:
            names = list(self.config.rules.declared(_DECLARED_NAMES[key]))
        item = row_for(
            setting, words_for(table, name), self.value(key), partial(self.change, key), names
        )
        if key in ENTRIES:
            count = len(self.value(key))
            item = Button(
                item.label, partial(self._open, key), f"{count} of your own" if count else ""
            )
        if key in self.config.locked:
            return replace(item, enabled=False, note=f"{self.config.mode.title} locks this")
        return replace(item, clear=partial(self.reset, key))

    def change(self, key: str, written: object) -> None:
        """Save a setting, or raise UserError and save nothing if the value cannot be used."""
        if written is None:
            self.reset(key)
            return
        config, (table, _, name) = self.config, key.rpartition(".")
        if key == "sound.music_folder":
            # File managers copy a path with quotes around it.
            written = str(written).strip().strip('"')
        try:
            value = declared(type(config.tables[table]))[name].convert(written)
        except BadValue as error:
            raise UserError(f"{words_for(table, name).label} {error}") from None
        plain = msgspec.json.decode(msgspec.json.encode(value))
        plain = config.as_written(key, plain)
        plain = int(plain) if isinstance(plain, float) and plain.is_integer() else plain
        if config.tables[table].scope is Scope.RULES:
            if not Modes().exists(config.mode.name):
                raise UserError(f"Change the rules of this mode in its file, {config.mode.path}")
            load(replace(config.request, settings={**config.request.settings, key: plain}))
        else:
            self.app.save({key: plain})
            if self.value(key) == value:
                return
        self.app.save({self._for_mode(key): plain})

    def reset(self, *keys: str) -> None:
        """Put those settings back to what the mode or the default says."""
        changes: dict[str, object] = {self._for_mode(key): None for key in keys}
        scopes = {key: self.config.tables[key.rpartition(".")[0]].scope for key in keys}
        self.app.save(changes | {key: None for key in keys if scopes[key] is not Scope.RULES})

    def _open(self, key: str) -> None:
        self.app.push(EntriesPage(self.app, self.config, key, partial(self.change, key)))

    def _for_mode(self, key: str) -> str:
        return f"modes.{self.config.mode.name}.{key}"
