"""Finding a room: those on the LAN, or an address."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ecs_tetris.app.screens.versus.opening import join_room
from ecs_tetris.app.ui.items import Button, Entry, Heading, Item, Toggle
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import UserError
from ecs_tetris.storage import NAME_LENGTH, clean_name
from ecs_tetris.versus import Guest, Visitor

if TYPE_CHECKING:
    from ecs_tetris.versus.discovery import Advert

_PATIENCE_SECONDS = 3


def save_name(app: Shell, typed: str) -> None:
    """Save the player's name. A blank one leaves it as it is."""
    if name := clean_name(typed):
        app.save({"player.name": name})


class JoinForm(MenuScreen):
    """Lists the rooms nearby, and takes an address. `on_guest` is called with each new guest."""

    def __init__(
        self,
        app: Shell,
        config: Config,
        visitor: Visitor,
        on_guest: Callable[[Guest], object] = lambda guest: None,
    ) -> None:
        from ecs_tetris.versus.discovery import NO_ROOMS, Browser

        super().__init__(app, config)
        self._visitor, self._on_guest = visitor, on_guest
        self._address = app.choices.address
        self._rooms: list[tuple[str, Advert]] = []
        self._give_up_at = app.now + _PATIENCE_SECONDS
        self._no_rooms_text = NO_ROOMS
        self._browser: Browser | None = None
        try:
            self._browser = Browser(app.wake)
        except UserError as error:
            self._no_rooms_text, self._give_up_at = f"No rooms are listed: {error}.", 0

    def page(self) -> Page:
        if self._rooms:
            words = "Choose a room, or type the address that its host's screen shows."
        elif self.app.now < self._give_up_at:
            words = "Looking for rooms on your network…"
        else:
            words = self._no_rooms_text
        return Page("Join a room", content=(words,), headline="Rooms nearby")

    def items(self) -> list[Item]:
        visitor = self._visitor
        rooms: list[Item] = [
            Button(advert.host, partial(self._join, address), str(advert), note=address)
            for address, advert in self._rooms
        ]
        return [
            *([Heading("On your network"), *rooms, Heading("Anywhere")] if rooms else ()),
            Entry(
                "Address",
                self._address,
                self._join_typed,
                offered=True,
                note="Such as 192.168.1.5:8642",
            ),
            Entry("Name", visitor.name, self._rename, NAME_LENGTH, offered=True),
            Toggle(
                "Spectate",
                visitor.spectate,
                lambda on: setattr(self, "_visitor", replace(visitor, spectate=on)),
                enabled=not visitor.bot,
                note="Watch, and take no seat",
            ),
        ]

    def advance(self, now: float) -> float:
        # Rows must not move under a line that is being typed.
        if self._browser and not self.typing and (rooms := self._browser.rooms) != self._rooms:
            before, had_rooms = len(self.items()), bool(self._rooms)
            self._rooms = rooms
            if self.menu.selected > len(rooms) * had_rooms:
                self.menu.selected += len(self.items()) - before
        deadline = super().advance(now)
        return min(deadline, self._give_up_at) if now < self._give_up_at else deadline

    def _rename(self, typed: str) -> None:
        save_name(self.app, typed)
        self._visitor = replace(self._visitor, name=clean_name(typed) or self._visitor.name)

    def _join_typed(self, typed: str) -> None:
        self._address = typed.strip()
        if self._address:
            self._join(self._address)
            self.app.remember(address=self._address)

    def _join(self, address: str) -> None:
        self.app.push(join_room(self.app, self.config, address, self._visitor, self._on_guest))

    def close(self) -> None:
        if self._browser:
            self._browser.close()
