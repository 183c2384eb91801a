"""`ecs-tetris host`: open a room for a match."""

import argparse
from contextlib import closing
from dataclasses import replace

from ecs_tetris.app.application import App
from ecs_tetris.app.ui.screen import Screen
from ecs_tetris.bots import LEVELS, choose_bot
from ecs_tetris.cli.common import options, room
from ecs_tetris.cli.common.screen import show
from ecs_tetris.config import Config, Request, load
from ecs_tetris.engine import TICKS_PER_SECOND, UserError
from ecs_tetris.storage import Store, clean_name
from ecs_tetris.versus import VERSUS_MODE, Controller, Room, limits, plan_from
from ecs_tetris.versus.hosting import Hosting

_LINGER = 2 * TICKS_PER_SECOND
"""After its only match a room waits this long, so that a guest who was cut off gets the result."""


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, VERSUS_MODE)
    room.add_port(parser)
    parser.add_argument(
        "--players",
        type=options.between(2, limits.SEATS),
        metavar="N",
        help="play with exactly this many (default: 2 if headless, else whoever is in)",
    )
    parser.add_argument(
        "--fill",
        type=options.between(LEVELS[0], LEVELS[-1]),
        metavar="LEVEL",
        help="bots of this level take the seats that are empty when the match starts",
    )
    parser.add_argument(
        "--teams",
        type=options.between(2, limits.TEAMS),
        metavar="N",
        help="play in this many teams",
    )
    parser.add_argument(
        "--first-to", type=options.between(1, 99), metavar="N", help="the rounds that win a match"
    )
    room.add_room(parser)
    options.add_config(parser)
    options.add_start(parser)


def run(args: argparse.Namespace) -> int:
    room.check_room(args)
    request = options.request_from(args)
    request = replace(request, settings={**request.settings, **_terms(args, request)})
    if args.headless:
        return _serve(args, options.load_and_warn(request))
    rooms: list[Room] = []

    def first(app: App) -> Screen:
        from ecs_tetris.app.screens.versus.opening import host_room

        rooms.append(_room(args, app.config, app.store))
        return host_room(app, app.config, rooms[0], args.name, args.bind, args.port, args.password)

    try:
        return show(request, first, terminal=args.terminal)
    finally:
        if args.json and rooms:
            room.print_result(rooms[0].match)


def _terms(args: argparse.Namespace, request: Request) -> dict[str, object]:
    """Return the settings that the flags stand for."""
    has_seats = bool((args.fill or args.players) and load(request).preferences.match.seats)
    players = args.players or (2 if args.headless and not has_seats else None)
    if args.fill and not (players or has_seats):
        raise UserError("--fill needs to know how many seats there are; add --players N")
    terms = {
        "match.first_to": args.first_to,
        "match.teams": args.teams,
        "match.seats": players if args.fill or has_seats else None,
        "match.fill": args.fill and [args.fill],
    }
    return {name: value for name, value in terms.items() if value}


def _room(args: argparse.Namespace, config: Config, store: Store) -> Room:
    plan = plan_from(config, args.seed, options.position_from(args))
    made = Room(
        plan, store, args.players or (2 if args.headless and not plan.terms.seats else None)
    )
    made.dedicated, made.once = args.headless, args.once
    if bot := choose_bot(args.bot, args.bot_command, config.preferences.bots.commands):
        made.add(args.name or bot.name, Controller(bot))
    return made


def _serve(args: argparse.Namespace, config: Config) -> int:
    store = Store()
    served = _room(args, config, store)
    name = clean_name(args.name or config.preferences.player.name) or "Server"
    hosting = Hosting(served, name, args.bind, args.port, args.password)
    with closing(hosting), room.running(served, store, args.json) as commentary:
        print(f"The room is open at {' and '.join(hosting.addresses)}", flush=True)
        if hosting.unlisted:
            commentary.say(f"It is not announced: {hosting.unlisted}")
        lingered = 0
        for ticks in room.ticks():
            served.set_ready(not served.playing)
            served.advance(ticks)
            hosting.advertise()
            while hosting.turned_away:
                commentary.say(hosting.turned_away.popleft())
            commentary.update()
            if served.done:
                lingered += ticks
                if lingered >= _LINGER:
                    break
    return 0
