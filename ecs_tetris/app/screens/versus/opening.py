"""The three ways to a room's screen: on this machine alone, as its host, or as a guest."""

from collections.abc import Callable, Sequence

from components import Position
from ecs_tetris.app.screens.bots import usual_opponents
from ecs_tetris.app.screens.versus.room import Dialled, RoomScreen
from ecs_tetris.app.ui.screen import Screen, Shell
from ecs_tetris.bots import BotChoice, choose_bot
from ecs_tetris.config import Config, Request
from ecs_tetris.engine import UserError
from ecs_tetris.play.match import MatchSession
from ecs_tetris.play.people import humans
from ecs_tetris.versus import Controller, Guest, Room, Visitor, limits, plan_from


def local_match(
    app: Shell,
    request: Request,
    opponents: Sequence[str],
    bot: BotChoice | None = None,
    seed: int | None = None,
    position: Position | None = None,
) -> Screen:
    """Go straight into a match, against the usual bot if no opponent is given.

    Each opponent is "human", a level, or the name of a rival or an outside bot.
    """
    if len(opponents) >= limits.SEATS:
        raise UserError(f"a match seats {limits.SEATS}; give at most {limits.SEATS - 1} opponents")
    config = app.load(request)
    room = Room(plan_from(config, seed, position), app.store)
    room.capacity = max(room.capacity, len(opponents) + 1)
    usual = [] if room.plan.terms.seats else usual_opponents(app)[:1]
    commands = config.preferences.bots.commands
    others = [None if w.lower() == "human" else choose_bot(w, None, commands) for w in opponents]
    for choice in (bot, *(others or usual)):
        room.add(choice.name if choice else "", Controller(choice))
    # Pads are found only once the window is open, so a third person starts in the set-up.
    room.set_ready(len(humans(room)) <= 2)
    return RoomScreen(app, MatchSession(app, config, room))


def host_room(
    app: Shell,
    config: Config,
    room: Room,
    name: str | None,
    bind: str | None,
    port: int,
    password: str,
) -> Screen:
    """Open a room, in which the player takes a seat unless a bot has."""
    from ecs_tetris.versus.hosting import Hosting

    if not room.members:
        room.add(name or app.player_name(), Controller()).named = bool(name)
    hosting = Hosting(room, room.members[0].name, bind, port, password)
    return RoomScreen(app, MatchSession(app, config, room, hosting))


def join_room(
    app: Shell,
    config: Config,
    address: str,
    visitor: Visitor,
    on_guest: Callable[[Guest], object] = lambda guest: None,
) -> Screen:
    """Dial a room. `on_guest` is called with the guest, and with that of each further try."""
    from ecs_tetris.versus.transport import Dialler

    guest = Guest(Dialler(address), config, visitor, app.store)
    on_guest(guest)

    def again(config: Config, visitor: Visitor) -> Screen:
        return join_room(app, config, address, visitor, on_guest)

    return RoomScreen(app, MatchSession(app, config, guest), Dialled(address, again))
