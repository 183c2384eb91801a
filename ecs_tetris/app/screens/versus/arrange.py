"""What a lobby leads to: a room's set-up on a server, and what can be done about a person."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from ecs_tetris.app.screens.modes import playable
from ecs_tetris.app.screens.versus.seat import SeatForm
from ecs_tetris.app.ui.items import Button, Choice, Entry, Item, Toggle, step_through
from ecs_tetris.app.ui.menu import hint_keys
from ecs_tetris.app.ui.pictures import NO_PICTURE
from ecs_tetris.app.ui.scene import Hint, Lead, Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.bots import LEVELS
from ecs_tetris.config import Config
from ecs_tetris.engine import UserError
from ecs_tetris.versus import Guest, Room, limits
from ecs_tetris.versus import messages as m
from ecs_tetris.versus.reasons import one_line
from ecs_tetris.versus.teams import team_name

T = TypeVar("T")
_MIXED = (1, 2, 3, 4, 5, 6)


class ArrangeForm(MenuScreen):
    """The changes go together on leaving, since each mode on the way might turn someone out."""

    back_form = "chip"

    def __init__(self, app: Shell, config: Config, guest: Guest) -> None:
        super().__init__(app, config)
        assert guest.lobby and guest.lobby.setup and guest.welcome and guest.welcome.offer
        self._guest, self._offer = guest, guest.welcome.offer
        self._before = self._setup = guest.lobby.setup
        self._locked = guest.lobby.locked
        self._password: str | None = None
        self._known = {mode.name: mode.header for mode in playable(app)}
        """The server names its modes. This machine may have their pictures and descriptions."""
        self._cards = [self._card(title, usual.mode) for title, usual in self._offer.modes]
        names = [usual.mode for _, usual in self._offer.modes]
        at = names.index(self._setup.mode) if self._setup.mode in names else 0
        self.menu.selected = self.menu.chosen = at

    def _card(self, title: str, mode: str) -> Item:
        picture = self._known[mode].picture if mode in self._known else ""
        return Button(one_line(title), self.back, form="card", picture=picture or NO_PICTURE)

    def page(self) -> Page:
        header = self._known.get(self._setup.mode)
        _, escape, _, tab = hint_keys(self.app.on_pad)
        hints = Hint("← ↑ ↓ →", "change"), Hint(tab, "modes or options"), Hint(escape, "back")
        return Page(
            f"Room {one_line(self._offer.code)}",
            subtitle="Changes apply when you go back",
            style="cards",
            lead=Lead(self._cards[self.menu.chosen].label),
            content=(header.description if header else "The server's owner has installed it.",),
            hints=() if self.typing else hints,
        )

    def items(self) -> list[Item]:
        setup = self._setup
        least = max(len(self._guest.lobby.players) if self._guest.lobby else 0, 2)
        seats = range(min(least, self._offer.seats), self._offer.seats + 1)
        fills = [(), *((level,) for level in LEVELS), _MIXED]
        bots = (
            "Mixed" if len(setup.fill) > 1 else f"Level {setup.fill[0]}" if setup.fill else "None"
        )
        # The server never tells the password, so stars stand for it until a new one is typed.
        stars = "*" * 8 if self._locked else ""
        hidden = stars if self._password is None else self._password
        return [
            *self._cards,
            Choice(
                "Seats",
                str(setup.seats),
                self._stepper("seats", seats),
                accept=partial(self._type_seats, seats),
                note=f"Up to {seats[-1]}. Spectators need none",
            ),
            Choice(
                "Teams",
                str(setup.teams or "None"),
                self._stepper("teams", (0, *range(2, limits.TEAMS + 1))),
                note="Choose a person in the lobby to change their team",
            ),
            Choice(
                "Bots",
                bots,
                self._stepper("fill", fills),
                note="They take the seats that are empty when the match starts",
            ),
            Choice(
                "First to",
                str(setup.first_to),
                self._stepper("first_to", range(1, 100)),
                note="The rounds that win",
            ),
            Toggle(
                "Public",
                setup.public,
                partial(self._set, "public"),
                note="Anyone can find a public room in the server's list",
            ),
            Entry(
                "Password",
                hidden,
                partial(self._set_password, hidden),
                m.PASSWORD_LENGTH,
                secret=True,
                form="chip",
                offered=True,
                clear=partial(setattr, self, "_password", ""),
                note="With none, anyone who has the code may come in",
            ),
        ]

    def _stepper(self, field: str, options: Sequence[T]) -> Callable[[int], object]:
        return step_through(options, getattr(self._setup, field), partial(self._set, field))

    def _set(self, field: str, value: object) -> None:
        self._setup = replace(self._setup, **{field: value})

    def advance(self, now: float) -> float:
        deadline = super().advance(now)
        self._follow_cards()
        return deadline

    def _follow_cards(self) -> None:
        """A mode brings its own seats, teams, bots and rounds, but for those that were changed."""
        menu, usual = self.menu, [setup for _, setup in self._offer.modes]
        new = usual[menu.selected if menu.selected < len(usual) else menu.chosen]
        old = next((each for each in usual if each.mode == self._setup.mode), new)
        for field in ("mode", "seats", "teams", "fill", "first_to"):
            if getattr(self._setup, field) == getattr(old, field):
                self._set(field, getattr(new, field))

    def _type_seats(self, seats: range, typed: str) -> None:
        if not (typed.strip().isdecimal() and int(typed) in seats):
            raise UserError(f"this room can have from {seats[0]} to {seats[-1]} seats")
        self._set("seats", int(typed))

    def _set_password(self, shown: str, typed: str) -> None:
        m.check_password(typed)
        if typed != shown:
            self._password = typed

    def back(self) -> None:
        self._follow_cards()
        if self._setup != self._before or self._password is not None:
            self._guest.arrange(self._setup, self._password)
        super().back()


class PersonForm(MenuScreen):
    """A guest can mute someone, or change their own team. A room's maker can do more."""

    def __init__(self, app: Shell, config: Config, guest: Guest, name: str) -> None:
        super().__init__(app, config)
        self._guest, self._name = guest, name

    def page(self) -> Page:
        return Page(self._name, style="dialog")

    def items(self) -> list[Item]:
        guest, name, lobby = self._guest, self._name, self._guest.lobby
        assert lobby
        own, maker = name == guest.name, lobby.maker == guest.name
        team = next((player.team for player in lobby.players if player.name == name), None)
        place = guest.choose_team if own else lambda team: guest.order(m.Place(name, team))
        return [
            Choice(
                "Team",
                "None" if team is None else team_name(team),
                step_through(range(lobby.terms.teams or 1), team or 0, place),
                enabled=team is not None and (own or maker),
                note="In a room with teams, each player picks theirs, and so can whoever runs it",
            ),
            _mute(guest, name, enabled=not own),
            Button(
                "Remove",
                self._remove,
                enabled=maker and not own,
                note="Whoever runs the room can do this. A new password keeps them out",
            ),
        ]

    def _remove(self) -> None:
        self._guest.order(m.Remove(self._name))
        self.back()


class GuestSeatForm(SeatForm):
    """A seat of a host's room, whose guest can also be muted."""

    def items(self) -> list[Item]:
        mute = [] if self._member.player else [_mute(self._room, self._member.name)]
        return [*mute, *super().items()]


def _mute(side: Room | Guest, name: str, enabled: bool = True) -> Item:
    muted, note = name in side.chat.muted, "Hides their chat from you. They are not told"
    return Toggle("Mute", muted, partial(side.chat.mute, name), enabled=enabled, note=note)
