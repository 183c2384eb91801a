"""Switching mods on and off."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ecs_tetris.app.screens.modes import playable
from ecs_tetris.app.screens.settings.words import title_of
from ecs_tetris.app.ui.items import Choice, Heading, Item, Toggle, step_through
from ecs_tetris.app.ui.lists import chosen_of
from ecs_tetris.app.ui.menu import hint_keys
from ecs_tetris.app.ui.notices import capitalised
from ecs_tetris.app.ui.pictures import NO_PICTURE
from ecs_tetris.app.ui.scene import Hint, Lead, Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import LoadedMode, load
from ecs_tetris.engine import STOCK_GAME, UserError, assets
from ecs_tetris.mods import Catalogue, Inapplicable
from ecs_tetris.settings import paths
from ecs_tetris.settings.files import plain, read_toml

_MISSING = "It is not installed."
_GENERAL = "A mod that changes the rules has its own high scores. Its settings are under Settings."
_ORIGINS = {"shipped": "Comes with the game.", "installed": "Installed as a package."}


class ModList(MenuScreen):
    """Lists every mod. No mod's code runs until it is switched on."""

    back_form = "chip"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        modes = playable(app)
        self._modes: list[LoadedMode | None] = [None, *modes]
        self._mode: LoadedMode | None = None
        games = {STOCK_GAME, *(plain(mode.header.game) for mode in modes)}
        sources = [each for each in Catalogue().sources() if plain(each.name) not in games]
        self._sources = {source.name: source for source in sources}
        self._descriptions = {source.name: source.description for source in sources}
        drawn = dict(read_toml(assets() / "mod_pictures.toml").data)
        parts = drawn.pop("parts")
        of_modes = {plain(name): m.header.picture for m in modes for name in m.header.mods}
        namesakes = {plain(mode.name): mode.header.picture for mode in modes}
        self._pictures = of_modes | namesakes | drawn | parts
        self._used_by_modes = {*of_modes, *parts}
        self._read()

    def items(self) -> Sequence[Item]:
        mode = self._mode
        step = step_through(self._modes, mode, partial(setattr, self, "_mode"))
        cards = (each if isinstance(each, Heading) else self._card(each) for each in self._listed())
        return [*cards, Choice("For", mode.title if mode else "every mode", step)]

    def page(self) -> Page:
        item, name = self.menu.item, chosen_of(self.menu, self._listed()) or ""
        title = title_of(name)
        about: tuple[str, ...] = (_MISSING,)
        if isinstance(item, Choice):
            title = capitalised(item.value)
            about = (f"{_GENERAL} Your own mods go in {paths.mods_folder()}",)
        elif source := self._sources.get(name):
            origin = _ORIGINS.get(source.origin, str(source.path))
            about = self._descriptions[name], self._fixed(name) or origin
        return Page(
            "Mods",
            subtitle="They are not sandboxed: a mod can do anything that you can",
            style="cards",
            lead=Lead(title),
            content=tuple(filter(None, about)),
            hints=self._hints(item),
        )

    def _hints(self, item: Item | None) -> tuple[Hint, ...]:
        enter, escape, _, tab = hint_keys(self.app.on_pad)
        back = Hint(escape, "back")
        if isinstance(item, Toggle):
            return Hint("← ↑ ↓ →", "move"), Hint(enter, "switch"), Hint(tab, "for one mode"), back
        use = Hint("← →", "change") if isinstance(item, Choice) else Hint(enter, "choose")
        return Hint("↑ ↓", "move"), use, Hint(tab, "mods"), back

    def _listed(self) -> list[str | Heading]:
        """Return the name of each card's mod, and the headings among them."""
        parts = [name for name in self._sources if plain(name) in self._used_by_modes]
        extras = [name for name in self._sources if name not in parts]
        # One that has been removed from the disk must still be easy to switch off.
        gone = [name for name in self._chosen(self._mode) if name not in map(plain, self._sources)]
        listed: list[str | Heading] = []
        groups = {"Change the game": extras, "Parts of modes": parts, "Not installed": gone}
        for heading, names in groups.items():
            listed += [Heading(heading), *names] if names else []
        return listed

    def _card(self, name: str) -> Item:
        fixed = bool(self._fixed(name))
        return Toggle(
            title_of(name),
            fixed or plain(name) in self._chosen(self._mode),
            partial(self._switch, name),
            enabled=not fixed,
            warning="" if name in self._sources else _MISSING,
            form="card",
            picture=self._pictures.get(plain(name)) or NO_PICTURE,
        )

    def _fixed(self, name: str) -> str:
        """Say why the mod cannot be switched off here, if that is so."""
        if not self._mode or name not in self._sources:
            return ""
        if plain(name) in map(plain, self._mode.header.mods):
            return f"It is part of {self._mode.title}."
        return "It is on for every mode." if plain(name) in self._chosen(None) else ""

    def reconfigure(self) -> None:
        super().reconfigure()
        self._read()

    def _read(self) -> None:
        self._written: dict[str, Any] = {}
        with suppress(UserError):
            self._written = read_toml(self.app.configuration.file).data

    def _chosen(self, mode: LoadedMode | None) -> list[str]:
        """Return the mods that the user's file switches on for that mode, or for every mode."""
        found: Any = self._written
        for key in _setting_path(mode):
            entries = found.items() if isinstance(found, dict) else ()
            found = next((value for name, value in entries if plain(name) == plain(key)), ())
        names = found if isinstance(found, list) else [found]
        return [plain(name) for name in names if isinstance(name, str)]

    def _switch(self, name: str, on: bool) -> None:
        mode = self._mode
        names = [other for other in self._chosen(mode) if other != plain(name)]
        if on:
            request = self.config.request
            try:
                load(
                    replace(
                        request, mode=mode.name if mode else request.mode, mods=(name,), settings={}
                    )
                )
            except Inapplicable:
                if mode:
                    raise
            names.append(name)
        self.app.save({".".join(_setting_path(mode)): names or None})


def _setting_path(mode: LoadedMode | None) -> tuple[str, ...]:
    return ("modes", mode.name, "mods") if mode else ("mods",)
