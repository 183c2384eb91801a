"""Shows a setting that is a table of text, such as the colours, with a row for each entry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import partial

from msgspec.structs import replace

from components import PALETTE
from ecs_tetris.app.screens.settings.sample import with_sample
from ecs_tetris.app.screens.settings.words import title_of
from ecs_tetris.app.ui.items import Entry, Item
from ecs_tetris.app.ui.scene import Page, Scene
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.app.ui.sound import OWN_SOUNDS
from ecs_tetris.config import Config
from ecs_tetris.config.themes import Rgb, Theme, load_theme
from ecs_tetris.engine import Sound

_SCREEN_COLOURS = [each.name for each in fields(Theme) if each.type == Rgb]
ENTRIES: Mapping[str, tuple[str, Callable[[Config], Sequence[str]]]] = {
    "look.colours": (
        "Write a colour as #rrggbb. An empty one is the theme's.",
        lambda _: [*PALETTE, *_SCREEN_COLOURS],
    ),
    "sound.files": (
        "Give the path of a sound file. An empty one is the game's own.",
        lambda config: [*OWN_SOUNDS, *config.rules.declared(Sound)],
    ),
}
"""This gives each such setting its instructions and the names of its entries."""
_LONGEST = 1000


class EntriesPage(MenuScreen):
    def __init__(
        self, app: Shell, config: Config, key: str, change: Callable[[Mapping[str, str]], object]
    ) -> None:
        super().__init__(app, config)
        self._key, self._change = key, change
        self._usual = _themes_own(config) if key == "look.colours" else {}

    def items(self) -> Sequence[Item]:
        given = self._given()
        names = dict.fromkeys((*ENTRIES[self._key][1](self.config), *given))
        return [
            Entry(
                title_of(name),
                given.get(name, ""),
                partial(self._set, name),
                _LONGEST,
                clear=partial(self._set, name, ""),
                note=self._usual.get(name, ""),
            )
            for name in names
        ]

    def page(self) -> Page:
        return Page(title_of(self._key.partition(".")[2]), subtitle=ENTRIES[self._key][0])

    def scene(self) -> Scene:
        return with_sample(super().scene()) if self._key == "look.colours" else super().scene()

    def _given(self) -> dict[str, str]:
        table, _, name = self._key.partition(".")
        return dict(getattr(self.config.tables[table], name))

    def _set(self, name: str, typed: str) -> None:
        # File managers copy a path with quotes around it.
        entries = self._given() | {name: typed.strip().strip('"')}
        self._change({name: text for name, text in entries.items() if text})


def _themes_own(config: Config) -> dict[str, str]:
    theme = load_theme(replace(config.preferences.look, colours={}))
    colours = {**theme.palette, **{name: getattr(theme, name) for name in _SCREEN_COLOURS}}
    return {name: f"The theme's is #{bytes(rgb).hex()}" for name, rgb in colours.items()}
