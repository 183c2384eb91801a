"""Choosing who plays, and adding, renaming and removing the people of a household."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ecs_tetris.app.ui.items import Button, Entry, Item, tile
from ecs_tetris.app.ui.scene import PICTURE_COLOURS, Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import load, save_settings
from ecs_tetris.config.people import own_settings, person_file
from ecs_tetris.engine import UserError
from ecs_tetris.settings.files import plain, read_toml
from ecs_tetris.storage import NAME_LENGTH

_FACES = (
    ".XXXXXX./XXWXXWXX/XXXXXXXX/X.XXXX.X/XX....XX/.XXXXXX.",
    "X......X/XX....XX/XXXXXXXX/XXWXXWXX/XXXXXXXX/XX.XX.XX/.XX..XX./..XXXX..",
    "..X..X../.XXXXXX./XXWXXWXX/XXXXXXXX/X......X/XX....XX/.XXXXXX.",
    "...XX.../.XXXXXX./XXWXXWXX/XXXXXXXX/XX.XX.XX/XXX..XXX/XXXXXXXX/X.X..X.X",
)
_PLUS = "......../...WW.../...WW.../.WWWWWW./.WWWWWW./...WW.../...WW.../........"
_COLOURS = "ITLSZOJ"
_AT_ONCE = 4
"""With a second line of tiles, the way down to the chips would select another person."""


class Household(MenuScreen):
    """Each person has a tile. The chips are about the person whose tile was selected last."""

    back_form = "chip"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._people = app.store.people
        self._look_up(app.store.person)

    def items(self) -> Sequence[Item]:
        if self.menu.selected < len(self._shown):
            self._chosen = self._shown[self.menu.selected]
        id, person = self._chosen, self._all[self._chosen]
        chips: list[Item] = [
            Entry("Add", "", self._add, NAME_LENGTH),
            Entry("Rename", person.name, partial(self._rename, id), NAME_LENGTH, offered=True),
        ]
        if person.removed:
            chips.append(Button("Bring back", partial(self._set_removed, id, False)))
        elif len(self._present) > 1:
            chips.append(Button(f"Remove {person.name}", partial(self._set_removed, id, True)))
        if person.found and not person_file(id).exists():
            chips.append(Button(f"{person.name} is me", partial(self._merge, id)))
        if len(self._order) > len(self._shown):
            after = (self._order.index(self._shown[-1]) + 1) % len(self._order)
            chips.append(Button("More people", partial(self._look_up, self._order[after])))
        tiles = [
            *map(self._tile, self._shown),
            tile("New", self._ask, "Add a person", "grey", _PLUS),
        ]
        return [*tiles[:_AT_ONCE], *(replace(chip, form="chip") for chip in chips)]

    def page(self) -> Page:
        words = "Each has their own progress, keys and handling"
        return Page("Who is playing?", subtitle=words, style="tiles")

    def _look_up(self, chosen: str) -> None:
        self._all, self._present = self._people.all(), self._people.present()
        self._order = sorted(self._all, key=lambda id: id not in self._present)
        at = self._order.index(chosen) if chosen in self._all else 0
        self._shown = self._order[at - at % _AT_ONCE :][:_AT_ONCE]
        self._chosen, self.menu.selected = self._order[at], at % _AT_ONCE

    def _tile(self, id: str) -> Item:
        person, number = self._all[id], sum(id.encode())
        letter = "G" if person.removed else _COLOURS[number % len(_COLOURS)]
        picture = _FACES[number % len(_FACES)].replace("X", letter)
        state = "Playing now" if id == self.app.store.person else "Choose to play"
        state = "Removed. Nothing is lost" if person.removed else state
        return tile(
            person.name, partial(self._play_as, id), state, PICTURE_COLOURS[letter], picture
        )

    def _ask(self) -> None:
        self.menu.selected = len(self._shown) + 1
        self.menu.edit()

    def _play_as(self, id: str) -> None:
        if self._all[id].removed:
            self._people.set_removed(id, False)
        self._switch(id)
        self.app.pop()

    def _switch(self, id: str) -> None:
        shared, own = self.app.configuration.file, person_file(id)
        if self._all[id].found and not own.exists():
            try:
                used = own_settings(read_toml(shared).data) if shared.exists() else ()
                save_settings({k: v for k, v in used if not plain(k).endswith("player.name")}, own)
            except UserError as error:
                self.app.notify(str(error))
        self.app.choose_person(id)

    def _add(self, typed: str) -> None:
        if typed.strip():
            self._look_up(self._people.add(typed))

    def _rename(self, id: str, typed: str) -> None:
        name, configuration = self._people.rename(id, typed), self.app.configuration
        # A name in their settings would go on standing in for this one.
        if id == self.app.store.person and self.app.preferences.player.name:
            self.app.save({"player.name": name})
        elif "player.name" in load(replace(self.config.request, settings={}, person=id)).origins:
            save_settings({"player.name": name}, person_file(id) if id else configuration.file)
        self._look_up(id)

    def _set_removed(self, id: str, removed: bool) -> None:
        if removed and id == self.app.store.person:
            self._switch(next(other for other in self._present if other != id))
        self._people.set_removed(id, removed)
        self._look_up(id)

    def _merge(self, id: str) -> None:
        self._people.merge(id, self.app.store.person)
        self.app.notify(f"{self._all[id].name}'s results are yours. Add that name to undo this")
        self._look_up(self.app.store.person)
