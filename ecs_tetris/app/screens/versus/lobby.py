"""The lobby of a room on the network: how to get in, who is in, and what they say."""

from collections.abc import Callable
from functools import partial

from ecs_tetris.app.screens.game.screen import GameScreen
from ecs_tetris.app.screens.versus.arrange import ArrangeForm, GuestSeatForm, PersonForm
from ecs_tetris.app.screens.versus.set_up import SetUpForm, terms_in_words
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Entry, Item
from ecs_tetris.app.ui.pictures import LETTERS
from ecs_tetris.app.ui.scene import Lead, Page, Table
from ecs_tetris.app.ui.screen import Screen
from ecs_tetris.play.match import MatchSession
from ecs_tetris.versus import Guest, Room, limits
from ecs_tetris.versus import messages as m
from ecs_tetris.versus.addresses import url_of
from ecs_tetris.versus.teams import COLOURS, team_name

_PIECES = (".T./TTT", "..L/LLL", ".SS/SS.", "J../JJJ", "ZZ./.ZZ", "OO/OO", "IIII")


class Lobby:
    """Gives the page and rows of a room's screen between matches. A guest dialled `address`."""

    def __init__(
        self,
        screen: GameScreen[MatchSession],
        address: str,
        visit: Callable[[Screen | routes.Route], None],
    ) -> None:
        self._screen, self._app, self._session = screen, screen.app, screen.session
        self._side, self._visit = screen.session.side, visit
        hosting = screen.session.hosting
        self._address = hosting.addresses[0] if hosting else address

    @property
    def _welcome(self) -> m.Welcome | None:
        return self._side.welcome if isinstance(self._side, Guest) else None

    @property
    def _is_in_charge(self) -> bool:
        side = self._side
        return isinstance(side, Room) or bool(side.lobby and side.lobby.maker == side.name)

    def page(self) -> Page:
        lobby, plan, hosting = self._side.lobby, self._side.plan, self._session.hosting
        if lobby is None or plan is None:
            return Page("Joining", content=(f"Calling {self._address}…",))
        offer = self._welcome and self._welcome.offer
        lead = Lead(offer.code, "Room code") if offer else Lead(self._address, "Address")
        ways = [self._address] if offer else hosting.addresses[1:3] if hosting else []
        if lobby.setup:
            ways.append("public" if lobby.setup.public else "private")
        if lobby.locked or (hosting and hosting.has_password):
            ways.append("give out the password too")
        seats, count = self._seats(lobby), len(lobby.players)
        bots = max(lobby.terms.seats - count, 0)
        return Page(
            "Your room" if self._is_in_charge else "Lobby",
            subtitle=f"{plan.title}, {terms_in_words(plan.rules, lobby.terms, count + bots)}",
            style="lobby",
            lead=lead._replace(gap=" · ".join(ways)),
            figures=(("Players", f"{count}/{seats}" if seats else str(count)),),
            content=(_status(lobby, bots), self._chat()),
            vacant=("Bot",) * bots or ("Open",) * (max(seats, lobby.needed) - count),
        )

    def _seats(self, lobby: m.Lobby) -> int:
        """Return 0 for a guest of a host, who is not told."""
        if isinstance(self._side, Room):
            return self._side.capacity
        return lobby.setup.seats if lobby.setup else lobby.terms.seats

    def _chat(self) -> Table:
        lines = [(said.name, said.text) for said in self._side.chat.lines]
        if (hosting := self._session.hosting) and hosting.unlisted:
            lines.insert(0, ("", f"The room is not announced: {hosting.unlisted}."))
        return Table(tuple(lines), title="Chat")

    def items(self, leave: Button) -> list[Item]:
        """The chips come first, and are always as many, so that a newcomer moves no selection."""
        side, welcome, lobby = self._side, self._welcome, self._side.lobby
        if lobby is None:
            return [leave]
        chip = partial(Button, form="chip")
        settings = routes.Settings(self._session.config)
        idle = f"Whoever keeps others waiting for {limits.UNREADY // limits.MINUTE} minutes is out"
        can_chat = welcome is None or welcome.chat
        return [
            chip(
                "Not ready" if side.ready else "Ready",
                lambda: side.set_ready(not side.ready),
                enabled=self._session.has_seat,
                colour="" if side.ready else "green",
                note=idle if side.dedicated else "The match starts when everyone is ready",
            ),
            chip(
                "Copy link",
                lambda: self._app.copy(url_of(self._address)),
                note="Pass it on: friends paste it under Versus, Online",
            ),
            chip(
                "Change room",
                self._change,
                enabled=self._is_in_charge,
                note="Whoever runs the room sets its rules, seats, teams and bots",
            ),
            chip("Settings", lambda: self._visit(settings), note="Keys, handling, look and sound"),
            chip(leave.label, leave.act, note="Closes the room" if self._session.hosting else ""),
            Entry(
                "Talk",
                "",
                self._say,
                limits.CHAT_LENGTH,
                form="chip",
                enabled=can_chat,
                note="Choose a person to mute them"
                if can_chat
                else "The host's release has no chat",
            ),
            *(self._card(lobby, player.name, player) for player in lobby.players),
            *(self._card(lobby, name, None) for name in lobby.spectators),
        ]

    def _card(self, lobby: m.Lobby, name: str, player: m.Listed | None) -> Item:
        side, team = self._side, player.team if player else None
        facts = (
            "you" if isinstance(side, Guest) and name == side.name else "",
            "" if team is None else team_name(team),
            "runs the room" if name == lobby.maker else "",
            "muted" if name in side.chat.muted else "",
            str(player.handicap) if player else "",
            "" if not player else "host" if player.ping is None else f"{player.ping} ms",
        )
        state = "ready" if player and player.ready else "not ready" if player else "watching"
        colour, picture = "", _PIECES[sum(map(ord, name)) % len(_PIECES)]
        if team is not None:
            colour = COLOURS[team]
            picture = "".join(LETTERS[colour] if c.isalpha() else c for c in picture)
        detail = " · ".join(filter(None, facts))
        return Button(
            name,
            partial(self._open, name),
            "away" if player and player.away else state,
            form="seat",
            ticked=bool(player and player.ready and not player.away),
            colour=colour,
            picture=picture if player else picture.lower(),
            detail=detail,
            note=f"{name}: {' · '.join(filter(None, (state, detail)))}",
        )

    def _open(self, name: str) -> None:
        app, config, side = self._app, self._screen.config, self._side
        if isinstance(side, Guest):
            self._visit(PersonForm(app, config, side, name))
        elif named := [member for member in side.members if member.name == name]:
            self._visit(GuestSeatForm(app, config, side, named[0]))

    def _change(self) -> None:
        if isinstance(self._side, Guest):
            self._visit(ArrangeForm(self._app, self._screen.config, self._side))
        else:
            self._visit(SetUpForm(self._screen))

    def _say(self, text: str) -> None:
        """The line stays open, or the next words would be taken for the chips' letters."""
        if text.strip():
            self._side.say(text)
            if self._screen.menu:
                self._screen.menu.edit()


def _status(lobby: m.Lobby, bots: int) -> str:
    if (missing := lobby.needed - len(lobby.players) - bots) > 0:
        return f"Waiting for {missing} more to join"
    ready = f"{sum(player.ready for player in lobby.players)} of {len(lobby.players)} ready"
    return f"{ready} · bots take the empty seats" if bots else ready
