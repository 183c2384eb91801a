"""The ways into a match, and the form that opens a room."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial

from ecs_tetris.app.screens.bots import usual_opponents
from ecs_tetris.app.screens.versus.join import JoinForm, save_name
from ecs_tetris.app.screens.versus.online import OnlineMenu, rejoin_items
from ecs_tetris.app.screens.versus.opening import host_room, local_match
from ecs_tetris.app.screens.versus.room import RoomScreen
from ecs_tetris.app.screens.versus.set_up import MatchModeSwitch
from ecs_tetris.app.ui import pictures, routes
from ecs_tetris.app.ui.items import Button, Entry, Item, tile
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.bots import BotChoice
from ecs_tetris.config import Config, LoadedMode, Modes
from ecs_tetris.engine import UserError
from ecs_tetris.play.match import MatchSession
from ecs_tetris.storage import NAME_LENGTH
from ecs_tetris.versus import Controller, Room, Visitor, limits, plan_from
from ecs_tetris.versus.addresses import DEFAULT_PORT
from ecs_tetris.versus.messages import PASSWORD_LENGTH


def usual_config(app: Shell) -> Config:
    """Return the config of the mode that was last chosen for a match, or else of the stock one."""
    if app.choices.match_mode:
        with suppress(UserError):
            config = app.configuration.for_mode(app.choices.match_mode)
            plan_from(config)
            return config
    return app.configuration.for_mode(_shipped_matches()[0])


@cache
def _shipped_matches() -> list[str]:
    return [mode.name for mode in Modes(user=False).all()[0] if mode.match]


def _crowds(app: Shell, loaded: Config | None) -> Iterator[LoadedMode]:
    """Yield the shipped modes that bring their own opponents. One may be `loaded` already."""
    for name in _shipped_matches():
        with suppress(UserError):
            known = loaded if loaded and loaded.mode.name == name else None
            config = known or app.configuration.for_mode(name)
            if config.preferences.match.seats > limits.FEW_SEATS:
                yield config.mode


class VersusMenu(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell, config: Config | None) -> None:
        super().__init__(app, config or usual_config(app))
        self._follows_choice = config is None
        self._crowds = [*_crowds(app, None if config else self.config)]
        self._rejoin = rejoin_items(app, self.config)

    def uncover(self) -> None:
        self._rejoin = rejoin_items(self.app, self.config)
        if self._follows_choice:
            self.config = usual_config(self.app)

    def page(self) -> Page:
        mode = self.config.mode
        title = mode.title if mode.match else f"Versus: {mode.title}"
        return Page(title, subtitle=mode.header.description, style="tiles")

    def items(self) -> list[Item]:
        app, config = self.app, self.config
        return [
            *self._rejoin,
            tile(
                "Against a bot",
                lambda: self._set_up(usual_opponents(app)),
                "Up to seven, at any level, alone or in teams",
                "red",
                pictures.BOT,
            ),
            *(self._crowd_tile(mode) for mode in self._crowds),
            tile(
                "Rivals",
                lambda: app.push(routes.Rivals(config)),
                "Climb a ladder of bots, each with a style of its own",
                "blue",
                "O..O..O/OO.O.OO/OOOOOOO/OZOIOZO/OOOOOOO/......./LLLLLLL",
            ),
            tile(
                "Two players here",
                lambda: self._set_up([None]),
                "Share the keyboard, or use pads",
                "orange",
                ".I...L./III.LLL/......./......./I.....L/II...LL/III.LLL",
            ),
            tile(
                "Online",
                lambda: app.push(OnlineMenu(app, config)),
                "Meet friends anywhere, by a room's code on a server",
                "cyan",
                "..III../.ISSII./IISIISI/IIIISSI/ISIIISI/.ISIII./..III..",
            ),
            tile(
                "Host a room",
                lambda: app.push(HostForm(app, config)),
                "Others join you from their own machines",
                "green",
                "...S.../..SSS../.SSSSS./SSSSSSS/.OOOOO./.OOoOO./.OOoOO.",
            ),
            tile(
                "Join a room",
                lambda: app.push(JoinForm(app, config, Visitor(app.player_name()))),
                "Play or watch, on your network or at an address",
                "purple",
                "....TTT/..W...T/...W..T/WWWWW.T/...W..T/..W...T/....TTT",
            ),
        ]

    def _crowd_tile(self, mode: LoadedMode) -> Item:
        def start() -> None:
            request = self.app.configuration.for_mode(mode.name).request
            self.app.push(local_match(self.app, request, ()))

        return tile(mode.title, start, mode.header.description, "yellow", mode.header.picture)

    def _set_up(self, opponents: Sequence[BotChoice | None]) -> None:
        room = Room(plan_from(self.config), self.app.store)
        for bot in (None, *opponents):
            room.add(bot.name if bot else "", Controller(bot))
        self.app.push(RoomScreen(self.app, MatchSession(self.app, self.config, room)))


class HostForm(MenuScreen):
    def __init__(self, app: Shell, config: Config) -> None:
        super().__init__(app, config)
        self._mode_switch = MatchModeSwitch(self)
        self._port = DEFAULT_PORT if app.choices.port is None else app.choices.port
        self._password = ""

    def page(self) -> Page:
        about = (
            "Players on your network will find the room in their list. "
            "If your firewall asks, let the game accept connections."
        )
        return Page("Host a room", content=(about,), headline="On your network")

    def items(self) -> list[Item]:
        rename = partial(save_name, self.app)
        return [
            Button("Open the room", self._open),
            self._mode_switch.item(),
            Entry("Name", self.app.player_name(), rename, NAME_LENGTH, offered=True),
            Entry(
                "Password",
                self._password,
                lambda typed: setattr(self, "_password", typed),
                PASSWORD_LENGTH,
                secret=True,
                note="With none, anyone who can reach the room may come in",
            ),
            Entry("Port", str(self._port), self._set_port, 5, offered=True),
        ]

    def _set_port(self, typed: str) -> None:
        if not (typed.strip().isdecimal() and int(typed) <= 65_535):
            raise UserError(f"a port is a number up to 65535, such as {DEFAULT_PORT}")
        self._port = int(typed)
        self.app.remember(port=self._port)

    def _open(self) -> None:
        app, config = self.app, self.config
        room = Room(plan_from(config), app.store)
        app.replace(host_room(app, config, room, None, None, self._port, self._password))
