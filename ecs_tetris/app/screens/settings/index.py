"""The first page of the settings, which leads to the others."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ecs_tetris.app.screens.modes import ModeSwitch
from ecs_tetris.app.screens.settings.bindings import BindingsPage
from ecs_tetris.app.screens.settings.handling import HandlingPage
from ecs_tetris.app.screens.settings.table import SettingsPage
from ecs_tetris.app.screens.settings.words import about, title_of
from ecs_tetris.app.ui.items import Button, Heading, Item, tile
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.app.ui.screen import MenuScreen, Screen, Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import tables_of
from ecs_tetris.settings.keys import SHARERS
from ecs_tetris.settings.preferences import APP_TABLES
from ecs_tetris.stacking import HandlingSettings

_ICONS = {
    "Keys": ("cyan", "...II.../...II.../......../JJ.II.JJ/JJ.II.JJ"),
    "Pad": ("green", ".S.....O./SSS...J.Z/.S.....L./....G...."),
    "Handling": ("purple", "........./..t....T./.ttt..TTT/........."),
    "Rules": ("orange", "L.GGGGGG/......../S.GGGG../......../T.GGGGG."),
    "Look": ("red", "ZZ.LL.OO/ZZ.LL.OO/......../SS.II.TT/SS.II.TT"),
    "Sound": ("yellow", "....O..../..L.O..../..L.O.S../Z.L.O.S.I/Z.L.O.S.I"),
    "Window": ("blue", "JJJJJJJJ/J......J/J...T..J/J..TTT.J/JJJJJJJJ"),
    "Two players": ("cyan", ".I.....Z./III...ZZZ/.I.....Z./I.I...Z.Z"),
}
_RULE_ICONS = {
    "playfield": ("blue", "J......J/J......J/J......J/J.OO...J/JJJJJJJJ"),
    "pieces": ("purple", ".T...OO./TTT..OO./......../.SS...L./SS..LLL."),
    "level": ("green", "......SS/....SSSS/..SSSSSS/SSSSSSSS"),
    "goal": ("yellow", "GOWOWO/GWOWOW/GOWOWO/G...../G....."),
    "gravity": ("cyan", "...I.../...I.../.IIIII./..III../...I..."),
    "lock": ("orange", "..GGG../..G.G../.LLLLL./.LL.LL./.LLLLL."),
    "scoring": ("yellow", "...O.../OOOOOOO/.OOOOO./..OOO../.OO.OO."),
    "garbage": ("red", "Z......./Z.GGG.GG/Z.GGG.GG/Z.G.GGGG"),
    "look.hud": ("cyan", "WW.I...I/...I...I/WW.I...I/...I...I/WW.IIIII"),
}
"""Each tile has a colour and a picture."""


class SettingsMenu(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell, config: Config) -> None:
        super().__init__(app, config)
        self._switch = ModeSwitch(self)

    def items(self) -> Sequence[Item]:
        app, config = self.app, self.config
        game, *mods = config.rules.mods
        stock = tables_of(game)
        rules = [table for table in stock if table != HandlingSettings.table]
        own = {
            name: _link(self, title_of(name), SettingsPage, [name], note=about(kind))
            for name, kind in APP_TABLES.items()
        }
        look, sound, window = (own.pop(name) for name in ("look", "sound", "window"))
        tiles = [
            _link(self, "Keys", BindingsPage, "keys", note="Press a key to bind it"),
            _link(self, "Pad", BindingsPage, "pad", note="Bind a pad's buttons"),
            _link(self, "Rules", ChooseTable, rules, note=f"The rules of {config.mode.title}"),
            replace(look, note=f"Theme: {config.preferences.look.theme}"),
            replace(sound, note="Music and effects"),
            replace(window, note="Size and full screen"),
            Button("Two players", lambda: app.push(TwoPlayers(app, config)), note="One keyboard"),
        ]
        if handling := config.rules.get(HandlingSettings):
            note = f"DAS {handling.das_ms:.0f} ms, ARR {handling.arr_ms:.0f} ms"
            tiles.insert(2, _link(self, "Handling", HandlingPage, "", note=note))
        of_mods = (
            _link(self, title_of(mod.name), SettingsPage, tables, note="A mod's settings")
            for mod in mods
            if (tables := [table for table in tables_of(mod) if table not in stock])
        )
        return [
            *(tile(each.label, each.act, each.note, *_ICONS[each.label]) for each in tiles),
            self._switch.item("Whose rules, mods and keys these pages show"),
            *(replace(link, form="chip") for link in (*of_mods, *own.values())),
        ]

    def page(self) -> Page:
        subtitle = "Each change is saved at once"
        if not self.app.configuration.can_save:
            subtitle = "The config cannot be saved: changes hold until you quit"
        return Page("Settings", subtitle=subtitle, style="tiles")


class ChooseTable(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell, config: Config, title: str, tables: Sequence[str]) -> None:
        super().__init__(app, config)
        self._title, self._tables = title, tables

    def items(self) -> Sequence[Item]:
        return [self._tile(name) for name in self.config.tables if name in self._tables]

    def page(self) -> Page:
        return Page(self._title, subtitle=self.config.mode.title, style="tiles")

    def _tile(self, name: str) -> Item:
        link = _link(self, title_of(name.rpartition(".")[2]), SettingsPage, [name])
        gist = about(type(self.config.tables[name])).partition(". ")[0].rstrip(".")
        return tile(link.label, link.act, gist, *_RULE_ICONS.get(name, _ICONS["Rules"]))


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
        return Page("Two players", subtitle="For versus and co-op at one keyboard")


def _link(
    screen: Screen, title: str, page: Callable[..., Screen], subject: object, note: str = ""
) -> Button:
    app = screen.app
    return Button(title, lambda: app.push(page(app, screen.config, title, subject)), note=note)
