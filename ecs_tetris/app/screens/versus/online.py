"""The ways into a room on a server: making one, a code or a link, and the public list."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ecs_tetris.app.screens.versus.join import save_name
from ecs_tetris.app.screens.versus.opening import join_room
from ecs_tetris.app.ui.items import Button, Entry, Item, Toggle, tile
from ecs_tetris.app.ui.menu import hint_keys
from ecs_tetris.app.ui.notices import capitalised
from ecs_tetris.app.ui.scene import Hint, Lead, Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import Config
from ecs_tetris.play.keys import Key
from ecs_tetris.storage import NAME_LENGTH
from ecs_tetris.versus import Visitor
from ecs_tetris.versus.codes import Notice, link_for, new_code, server_of
from ecs_tetris.versus.guest.tickets import abandoned_seat, seats_folder
from ecs_tetris.versus.reasons import one_line

_COLUMNS = Table((), ("Room", "Players", "Mode", "Now"), "<><<")
_BACK = "..O..../.OO..../OOOOOOO/.OO...O/..O...O"
_CODE, _SERVER = "Code", "Server"


def rejoin_items(app: Shell, config: Config) -> list[Item]:
    """Return the way back to a room that a killed program was in, if there is one."""
    if not (seat := abandoned_seat(seats_folder(app.store))):
        return []
    link, name = seat
    detail = f"{name} was in {link}. A seat in a match is kept for 15 s"
    act = partial(_enter, app, config, link, Visitor(name, existing=True))
    return [replace(tile("Rejoin", act, one_line(detail), "yellow", _BACK), form="banner")]


def _enter(app: Shell, config: Config, link: str, visitor: Visitor) -> None:
    app.push(join_room(app, config, link, visitor))


class OnlineMenu(MenuScreen):
    back_form = "chip"
    _wanted: Callable[[], object] | None = None
    """This was chosen while there was no server, and is done as soon as one is typed."""

    def page(self) -> Page:
        ask = "Paste a friend's link, or name a server. Anyone can run one, with ecs-tetris serve"
        server = self.app.choices.server
        subtitle = f"On {server}" if server else ask
        if self._naming_server:
            subtitle = "Type the server's address, such as example.org or wss://example.org"
        return Page("Online", subtitle=subtitle, style="tiles")

    def items(self) -> list[Item]:
        app, server = self.app, self.app.choices.server
        rename = partial(save_name, app)
        return [
            tile(
                "Make a room",
                partial(self._on_server, lambda: self._join(new_code(), existing=False)),
                "Get a code and a link to share",
                "green",
                "...S.../...S.../...S.../SSSSSSS/...S.../...S.../...S...",
            ),
            tile(
                "Enter a code",
                partial(self._edit, _CODE),
                "Type it, or paste a link with Ctrl+V",
                "orange",
                "..L.L../..L.L../LLLLLLL/..L.L../LLLLLLL/..L.L../..L.L..",
            ),
            tile(
                "Public rooms",
                partial(self._on_server, lambda: app.push(PublicRooms(app, self.config))),
                "Play or watch whoever is there",
                "cyan",
                "W.IIIII/......./W.IIII./......./W.IIIII/......./W.III..",
            ),
            Entry(_CODE, "", self._join, form="chip"),
            Entry(_SERVER, server, self._name_server, offered=True, form="chip"),
            Entry("Name", app.player_name(), rename, NAME_LENGTH, offered=True, form="chip"),
        ]

    def press(self, key: Key) -> bool:
        if key.pastes and not self.typing:
            self._edit(_CODE)
        taken = super().press(key)
        if (wanted := self._wanted) and self.app.choices.server and not self.typing:
            self._wanted = None
            wanted()
        return taken

    def advance(self, now: float) -> float:
        if not self._naming_server:
            self._wanted = None
        return super().advance(now)

    @property
    def _naming_server(self) -> bool:
        return bool(self.typing and (item := self.menu.item) and item.label == _SERVER)

    def _on_server(self, act: Callable[[], object]) -> None:
        if self.app.choices.server:
            act()
        else:
            self._wanted = act
            self._edit(_SERVER)

    def _edit(self, label: str) -> None:
        self.menu.selected = [item.label for item in self.items()].index(label)
        self.menu.edit()

    def _name_server(self, typed: str) -> None:
        self.app.remember(server=server_of(typed) if typed.strip() else "")
        self.menu.selected = 0

    def _join(self, typed: str, *, existing: bool = True) -> None:
        if typed.strip():
            app, link = self.app, link_for(typed, self.app.choices.server)
            if not app.choices.server and link.rstrip("/") != server_of(link):
                app.remember(server=server_of(link))
            _enter(app, self.config, link, Visitor(app.player_name(), existing=existing))


class PublicRooms(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell, config: Config) -> None:
        from ecs_tetris.versus.transport.directory import Directory

        super().__init__(app, config)
        self._server = server_of(app.choices.server)
        self._directory = Directory(self._server, app.wake)
        self._rooms: list[Notice] = []
        self._spectate = False

    def page(self) -> Page:
        page = Page("Public rooms", subtitle=f"On {self._server}", style="list", columns=_COLUMNS)
        if not self._rooms:
            none = "No public room is open. Make one, and switch on Public under Change room."
            words = "Asking the server…" if self._directory.rooms is None else none
            return replace(page, content=(capitalised(self._directory.problem or words),))
        room = self._rooms[min(self.menu.chosen, len(self._rooms) - 1)]
        facts = [*zip(_COLUMNS.headings, _cells(room), strict=True)][1:]
        facts.append(("Password", "needed" if room.locked else "none"))
        enter, escape, _, tab = hint_keys(self.app.on_pad)
        hints = Hint(enter, "choose"), Hint(tab, "options"), Hint(escape, "back")
        lead, content = Lead(room.code, "Room code"), (Table(tuple(facts)),)
        return replace(page, lead=lead, content=content, hints=(Hint("↑ ↓", "move"), *hints))

    def items(self) -> list[Item]:
        rooms = [
            Button(room.code, partial(self._join, room.code), form="entry", cells=_cells(room))
            for room in self._rooms
        ]
        return [*rooms, Toggle("Spectate", self._spectate, partial(setattr, self, "_spectate"))]

    def advance(self, now: float) -> float:
        rooms, menu, before = self._directory.rooms or [], self.menu, self._rooms
        if rooms != before:
            self._rooms, codes = rooms, [room.code for room in rooms]
            if menu.selected >= len(before) > 0:
                menu.selected += len(rooms) - len(before)
            else:
                code = before[menu.selected].code if before else ""
                menu.selected = codes.index(code) if code in codes else 0
        return super().advance(now)

    def _join(self, code: str) -> None:
        visitor = Visitor(self.app.player_name(), spectate=self._spectate, existing=True)
        _enter(self.app, self.config, link_for(code, self._server), visitor)

    def close(self) -> None:
        self._directory.close()


def _cells(room: Notice) -> tuple[str, ...]:
    state = ("playing" if room.playing else "waiting") + (", locked" if room.locked else "")
    name = f"{one_line(room.maker)}'s" if room.maker else room.code
    return name, f"{room.players}/{room.seats}", one_line(room.mode), state
