"""The seats and terms of the next match, for whoever has the room on their machine."""

from collections.abc import Callable
from functools import partial

from ecs_tetris.app.screens.bots import usual_opponents
from ecs_tetris.app.screens.game.screen import GameScreen
from ecs_tetris.app.screens.modes import ModeSwitch
from ecs_tetris.app.screens.versus.seat import SeatForm, remember_opponents, seated_bots, team_of
from ecs_tetris.app.ui import pictures, routes
from ecs_tetris.app.ui.items import Button, Choice, Heading, Item, Toggle, step_through
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.app.ui.screen import MenuScreen, Screen
from ecs_tetris.config import LoadedMode
from ecs_tetris.engine import STOCK_GAME, Rules, UserError, counted
from ecs_tetris.play.match import MatchSession
from ecs_tetris.play.people import person_of
from ecs_tetris.stacking import Targeting
from ecs_tetris.text import printable
from ecs_tetris.versus import Controller, Member, Room, Terms, limits, plan_from
from ecs_tetris.versus.teams import team_name


class MatchModeSwitch(ModeSwitch):
    """Offers the modes that have a board for each player, and remembers the choice."""

    def offers(self, mode: LoadedMode) -> bool:
        return mode.header.game == STOCK_GAME

    def choose(self, name: str) -> bool:
        app = self._screen.app
        try:
            config = app.configuration.for_mode(name)
            plan_from(config)
        except UserError:
            return False
        self._screen.use(config)
        app.remember(match_mode=name)
        return True


class SetUp:
    """Gives the rows that set up a room on this machine. `visit` opens another screen."""

    def __init__(
        self, screen: GameScreen[MatchSession], visit: Callable[[Screen | routes.Route], None]
    ) -> None:
        self._screen, self._app, self._session = screen, screen.app, screen.session
        self._visit = visit
        self._mode_switch = MatchModeSwitch(screen)

    def page(self) -> Page:
        lobby = self._session.side.lobby
        bots = lobby.terms.seats - len(lobby.players) if lobby else 0
        filled = f", with bots in {counted(bots, 'more seat')}" if bots > 0 else ""
        return Page("Set up the match", subtitle=self._session.title + filled)

    def items(self) -> list[Item]:
        room, settings = self._session.side, routes.Settings(self._session.config)
        assert isinstance(room, Room)
        if self._session.online:
            return [*self._seats(room), *self._rules(room)]
        terms = terms_in_words(room.plan.rules, room.plan.terms, len(room.players)).capitalize()
        return [
            Button("Start", lambda: room.set_ready(True), enabled=room.has_enough, note=terms),
            *self._seats(room),
            *self._rules(room),
            Button(
                "Settings", lambda: self._visit(settings), note="Keys, handling, look and sound"
            ),
        ]

    def _seats(self, room: Room) -> list[Item]:
        items: list[Item] = [Heading("Seats"), *(self._seat(room, one) for one in room.players)]
        free = len(room.players) < room.capacity
        return [
            *items,
            Button("Add a bot", partial(self._add_bot, room), enabled=free),
            Button(
                "Add a person",
                lambda: room.add("", Controller()),
                enabled=free,
                note="At this machine: two can share the keyboard, and any more need pads",
            ),
        ]

    def _add_bot(self, room: Room) -> None:
        bot = (seated_bots(room) or usual_opponents(self._app))[-1]
        room.add(bot.name, Controller(bot))
        remember_opponents(self._app, room)

    def _seat(self, room: Room, member: Member) -> Item:
        app, config = self._app, self._screen.config
        person = person_of(app, config, room, member)
        handicap = str(member.odds.in_force(room.plan.terms.balance))
        devices = person.devices if person and person.pads is not None else ""
        brief = (handicap or "no handicap") if len(handicap) < 12 else "handicap"
        if (team := team_of(room, member)) is not None:
            brief = f"{team_name(team)} · {brief}" if handicap else team_name(team)
        return Button(
            member.name,
            lambda: self._visit(SeatForm(app, config, room, member)),
            " · ".join(filter(None, (brief, devices))),
            note=handicap or "Change who plays this seat, its team or its handicap",
            picture=_picture(room, member),
            warning="Plug in a pad for this player" if person and not person.devices else "",
        )

    def _rules(self, room: Room) -> list[Item]:
        terms, session = room.plan.terms, self._session
        items: list[Item] = [Heading("Match")]
        if not session.online:
            items.append(self._mode_switch.item())
        rounds = step_through(range(1, 100), terms.first_to, partial(self._save, "first_to"))
        free = {
            name: f"match.{name}" not in session.config.locked for name in ("first_to", "balance")
        }
        note = "The rounds that win"
        items.append(
            Choice("First to", str(terms.first_to), rounds, note=note, enabled=free["first_to"])
        )
        counts = (0, *range(2, limits.TEAMS + 1))
        teams = step_through(counts, terms.teams, partial(self._set_teams, room))
        note = "Team mates win together, and never attack each other. Choose a seat to move it"
        items.append(Choice("Teams", str(terms.teams or "None"), teams, note=note))
        if max(len(room.players), terms.seats) > 2:
            names = list(room.plan.rules.declared(Targeting))
            step = step_through(names, terms.targets, partial(self._save, "targets"))
            note = "Whom each attack hits"
            items.append(Choice("Targets", _targets(room.plan.rules, terms), step, note=note))
        note = "After each round, hinder its winner a little and help its loser"
        balance = partial(self._save, "balance")
        return [
            *items,
            Toggle("Balance", terms.balance, balance, note=note, enabled=free["balance"]),
        ]

    def _set_teams(self, room: Room, count: int) -> None:
        """Teams suit the people who are here, so they are not saved for other matches."""
        for member in room.members:
            member.team = None
        screen = self._screen
        screen.use(self._app.configuration.varied(screen.config, {"match.teams": count}))

    def _save(self, name: str, value: object) -> None:
        self._app.save({f"match.{name}": value})


class SetUpForm(MenuScreen):
    """A host comes here from the lobby."""

    def __init__(self, screen: GameScreen[MatchSession]) -> None:
        super().__init__(screen.app, screen.config)
        self._set_up = SetUp(screen, screen.app.push)

    def page(self) -> Page:
        return self._set_up.page()

    def items(self) -> list[Item]:
        return self._set_up.items()


def _picture(room: Room, member: Member) -> str:
    """Each person has a colour of their own, and none has the bots' red."""
    if member.player and member.player.bot:
        return pictures.BOT
    return pictures.PERSON.replace("I", "ILSTOJ"[room.players.index(member) % 6])


def _targets(rules: Rules, terms: Terms) -> str:
    rule = rules.declared(Targeting).get(terms.targets)
    return rule.label if rule else printable(terms.targets)


def terms_in_words(rules: Rules, terms: Terms, players: int) -> str:
    parts = (
        f"first to {terms.first_to}",
        f"{terms.teams} teams" if terms.teams else "",
        "balanced" if terms.balance else "",
        f"targets: {_targets(rules, terms).lower()}" if players > 2 else "",
    )
    return ", ".join(filter(None, parts))
