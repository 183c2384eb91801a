"""The lobby: who is in, who is ready, and the terms of the next match."""

from functools import partial

from ecs_tetris.app.screens.bots import usual_opponents
from ecs_tetris.app.screens.game.screen import GameScreen
from ecs_tetris.app.screens.modes import ModeSwitch
from ecs_tetris.app.screens.versus.seat import SeatForm, remember_opponents, seated_bots
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Choice, Heading, Item, Toggle, step_through
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import Screen
from ecs_tetris.config import LoadedMode
from ecs_tetris.engine import STOCK_GAME, Rules, UserError
from ecs_tetris.play.match import MatchSession
from ecs_tetris.play.people import person_of
from ecs_tetris.stacking import Targeting
from ecs_tetris.storage import printable
from ecs_tetris.versus import Controller, Guest, Member, Room, Terms, limits, plan_from
from ecs_tetris.versus.messages import Listed

_MOST_ADDRESSES = 3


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


class Lobby:
    """Gives the page and rows of a room's screen between matches."""

    def __init__(self, screen: GameScreen[MatchSession], address: str) -> None:
        self._screen, self._app, self._side = screen, screen.app, screen.session.side
        self._session, self._address = screen.session, address
        self._mode_switch = MatchModeSwitch(screen)

    def page(self) -> Page:
        session, side = self._session, self._side
        lobby, plan = side.lobby, side.plan
        if lobby is None or plan is None:
            calling = (f"Calling {self._address}…",) if self._address else ()
            return Page("Joining", content=calling)
        if not session.online:
            return Page("Set up the match", subtitle=plan.title)
        rows = tuple(map(_listed, lobby.players))
        names = [player.name for player in lobby.players]
        own = names.index(side.name) if isinstance(side, Guest) and side.name in names else None
        content: list[str | Table] = [Table(rows, ("Player", "Ping", ""), "<><", own)]
        content += [f"{one.name}: {one.handicap}" for one in lobby.players if str(one.handicap)]
        if lobby.spectators:
            content.append(f"Watching: {', '.join(lobby.spectators)}")
        if missing := max(lobby.needed - len(lobby.players), 0):
            content.append(f"Waiting for {missing} more to join.")
        else:
            content.append("The match starts when everyone is ready.")
        if side.dedicated and session.has_seat and not side.ready:
            minutes = limits.UNREADY // limits.MINUTE
            content.append(f"This server keeps your seat for {minutes} minutes without Ready.")
        subtitle = f"{plan.title}, {_terms(plan.rules, lobby.terms, len(rows))}"
        if hosting := session.hosting:
            addresses = tuple((address,) for address in hosting.addresses[:_MOST_ADDRESSES])
            content.insert(0, Table(addresses, title="The address to give out"))
            if hosting.has_password:
                content.insert(1, "Give out the password too.")
            if hosting.unlisted:
                content.append(f"It is not announced: {hosting.unlisted}.")
        return Page("Your room" if hosting else "Lobby", content=tuple(content), subtitle=subtitle)

    def items(self) -> list[Item]:
        session, side = self._session, self._side
        if side.lobby is None:
            return []
        items: list[Item] = []
        if not session.online:
            enough = len(side.lobby.players) > 1
            items.append(Button("Start", lambda: side.set_ready(True), enabled=enough))
        elif session.has_seat:
            note = "Switch on when you want the match to start"
            items.append(Toggle("Ready", side.ready, side.set_ready, note=note))
        if isinstance(side, Room):
            items += [*self._seats(side), *self._rules(side)]
        settings = Button(
            "Settings",
            lambda: self.visit(routes.Settings(session.config)),
            note="Keys, handling, look and sound",
        )
        return [*items, settings]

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
        return Button(
            member.name,
            lambda: self.visit(SeatForm(app, config, room, member)),
            " · ".join(filter(None, (brief, devices))),
            note=handicap or "Change who plays this seat, or give it a handicap",
            warning="Plug in a pad for this player" if person and not person.devices else "",
        )

    def _rules(self, room: Room) -> list[Item]:
        terms, session = room.plan.terms, self._session
        items: list[Item] = [Heading("Match")]
        if not session.online:
            items.append(self._mode_switch.item())
        rounds = step_through(range(1, 100), terms.first_to, partial(self._save, "first_to"))
        items.append(Choice("First to", str(terms.first_to), rounds, note="The rounds that win"))
        if len(room.players) > 2:
            names = list(room.plan.rules.declared(Targeting))
            step = step_through(names, terms.targets, partial(self._save, "targets"))
            note = "Whom each attack hits"
            items.append(Choice("Targets", _targets(room.plan.rules, terms), step, note=note))
        note = "After each round, hinder its winner a little and help its loser"
        return [*items, Toggle("Balance", terms.balance, partial(self._save, "balance"), note=note)]

    def _save(self, name: str, value: object) -> None:
        self._app.save({f"match.{name}": value})

    def visit(self, screen: Screen | routes.Route) -> None:
        """Open another screen, behind which the match must not start."""
        self._side.set_ready(False)
        self._app.push(screen)


def _listed(player: Listed) -> tuple[str, ...]:
    state = "away" if player.away else "ready" if player.ready else "not ready"
    return player.name, "host" if player.ping is None else f"{player.ping} ms", state


def _targets(rules: Rules, terms: Terms) -> str:
    rule = rules.declared(Targeting).get(terms.targets)
    return rule.label if rule else printable(terms.targets)


def _terms(rules: Rules, terms: Terms, players: int) -> str:
    parts = (
        f"first to {terms.first_to}",
        "balanced" if terms.balance else "",
        f"targets: {_targets(rules, terms).lower()}" if players > 2 else "",
    )
    return ", ".join(filter(None, parts))
