"""The first page of the settings, which leads to the others."""

from collections.abc import Callable, Sequence

from ecs_tetris.app.screens.modes import ModeSwitch
from ecs_tetris.app.screens.settings.bindings import BindingsPage
from ecs_tetris.app.screens.settings.handling import HandlingPage
from ecs_tetris.app.screens.settings.rows import about, title_of
from ecs_tetris.app.screens.settings.table import SettingsPage
from ecs_tetris.app.ui.items import Button, Heading, Item
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.app.ui.screen import MenuScreen, Screen, Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import tables_of
from ecs_tetris.settings.keys import SHARERS
from ecs_tetris.settings.preferences import APP_TABLES
from ecs_tetris.stacking import HandlingSettings


class SettingsMenu(MenuScreen):
    def __init__(self, app: Shell, config: Config) -> None:
        super().__init__(app, config)
        self._switch = ModeSwitch(self)

    def items(self) -> Sequence[Item]:
        app, config = self.app, self.config
        game, *mods = config.rules.mods
        stock = tables_of(game)
        rules = [table for table in stock if table != HandlingSettings.table]
        handling = _link(self, "Handling", HandlingPage, "", note="How held keys act")
        own = {
            name: _link(self, title_of(name), SettingsPage, [name], note=about(kind))
            for name, kind in APP_TABLES.items()
        }
        note = "Names, keys and handling of two players at one keyboard"
        return [
            _link(self, "Keys", BindingsPage, "keys", note="Bind keys by pressing them"),
            _link(self, "Pad", BindingsPage, "pad", note="Bind a pad's buttons"),
            *([handling] if config.rules.get(HandlingSettings) else []),
            *(own.pop(name) for name in ("look", "sound", "window")),
            Heading("Each mode"),
            self._switch.item("Whose rules, mods and keys these pages show"),
            _link(self, "Rules", ChooseTable, rules, note=f"The rules of {config.mode.title}"),
            *(
                _link(self, title_of(mod.name), SettingsPage, tables, note="A mod's settings")
                for mod in mods
                if (tables := [table for table in tables_of(mod) if table not in stock])
            ),
            Heading("Players"),
            *own.values(),
            Button("Two players", lambda: app.push(TwoPlayers(app, config)), note=note),
        ]

    def page(self) -> Page:
        if self.app.configuration.can_save:
            return Page("Settings", subtitle="Each change is saved at once.")
        return Page("Settings", subtitle="The config cannot be saved: changes hold until you quit.")


class ChooseTable(MenuScreen):
    def __init__(self, app: Shell, config: Config, title: str, tables: Sequence[str]) -> None:
        super().__init__(app, config)
        self._title, self._tables = title, tables

    def items(self) -> Sequence[Item]:
        return [
            _link(self, title_of(name), SettingsPage, [name], note=about(type(table)))
            for name, table in self.config.tables.items()
            if name in self._tables
        ]

    def page(self) -> Page:
        return Page(self._title, subtitle=self.config.mode.title)


class TwoPlayers(MenuScreen):
    def items(self) -> Sequence[Item]:
        items: list[Item] = []
        for who, side in zip(SHARERS, ("Left", "Right"), strict=True):
            items.append(Heading(f"{side} player"))
            items.append(_link(self, f"{side} name and handicap", SettingsPage, [who]))
            items.append(_link(self, f"{side} keys", BindingsPage, f"{who}.keys"))
            if f"{who}.handling" in self.config.tables:
                items.append(_link(self, f"{side} handling", HandlingPage, f"{who}."))
        return items

    def page(self) -> Page:
        return Page("Two players", subtitle="For versus and co-op at one keyboard.")


def _link(
    screen: Screen, title: str, page: Callable[..., Screen], subject: object, note: str = ""
) -> Button:
    app = screen.app
    return Button(title, lambda: app.push(page(app, screen.config, title, subject)), note=note)
