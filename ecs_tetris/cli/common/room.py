"""What `host`, `join` and `serve` share: their options, and running a room with no display."""

import argparse
import json
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.screen import add_terminal
from ecs_tetris.engine import TICKS_PER_SECOND, ModError, UserError
from ecs_tetris.storage import Store
from ecs_tetris.versus import Guest, Match, Room
from ecs_tetris.versus.addresses import DEFAULT_PORT
from ecs_tetris.versus.round import Round

_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
"""Each ends a room as Ctrl+C does. Windows has no hang-up, and only Windows has Ctrl+Break."""


def add_room(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="yours, as the others see it")
    parser.add_argument("--password", default="", metavar="P", help="the room's password")
    options.add_bot(parser)
    add_terminal(parser)
    parser.add_argument("--headless", action="store_true", help="run with no display")
    parser.add_argument("--once", action="store_true", help="leave after one match")
    parser.add_argument("--json", action="store_true", help="print the result as the last line")


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", metavar="ADDR", help="listen on this address only")
    parser.add_argument(
        "--port",
        type=options.between(0, 65_535),
        default=DEFAULT_PORT,
        metavar="N",
        help=f"default: {DEFAULT_PORT}; 0 picks a free one",
    )


def check_room(args: argparse.Namespace) -> None:
    if args.headless and args.terminal:
        raise UserError("--headless shows nothing, and --terminal shows the game; give only one")


def print_result(match: Match | None) -> None:
    result = match.result() if match else {"winner": None, "wins": {}, "sent": {}}
    print(json.dumps(result), flush=True)


def ticks() -> Iterator[int]:
    """Sleeps until the next tick, and yields how many have passed."""
    origin, counted = time.perf_counter(), 0
    while True:
        time.sleep(max(origin + (counted + 1) / TICKS_PER_SECOND - time.perf_counter(), 0))
        passed = int((time.perf_counter() - origin) * TICKS_PER_SECOND) - counted
        counted += passed
        yield passed


class Commentary:
    """Prints what happens in a room. With `as_json`, only results go to standard output."""

    def __init__(self, side: Room | Guest, store: Store, as_json: bool) -> None:
        self._side, self._store, self._as_json = side, store, as_json
        self._begun: Match | None = None
        self._ended: Match | None = None
        self._round: Round | None = None

    def say(self, words: str) -> None:
        print(words, file=sys.stderr if self._as_json else sys.stdout, flush=True)

    def update(self) -> None:
        side, match = self._side, self._side.match
        while side.notices:
            self.say(side.notices.popleft())
        for notice in self._store.take_notices():
            self.say(notice)
        if match is None:
            return
        if match is not self._begun:
            self._begun = match
            self.say(f"The match begins: {_line_up(match)}")
        if (round := match.round) and round.ended and round is not self._round:
            self._round = round
            self.say(f"Round {round.number}: {_verdict(match, round.ended.winner)}")
        if match.ended and match is not self._ended:
            self._ended = match
            tally = zip(match.names, match.tally.wins, match.tally.sent, strict=True)
            figures = "; ".join(f"{name} won {wins}, sent {sent}" for name, wins, sent in tally)
            self.say(f"Match: {_verdict(match, match.ended.winner)} ({figures})")
            for by_seat in match.stats.values():
                each = ", ".join(f"{match.names[seat]} {s.text}" for seat, s in by_seat.items())
                self.say(f"{next(iter(by_seat.values())).label}, best round: {each}")
            if match.replay:
                self.say(f"Replay: {match.replay}")
            if self._as_json:
                print_result(match)

    def finish(self) -> None:
        self.update()
        if self._as_json and (self._ended is None or self._ended is not self._side.match):
            print_result(self._side.match)


@contextmanager
def on_stop(handler: Callable[[int, FrameType | None], object], *also: int) -> Iterator[None]:
    # One that is ignored, as under `nohup`, stays so.
    heeded = [stop for stop in (*_STOPS, *also) if signal.getsignal(stop) != signal.SIG_IGN]
    before = {stop: signal.signal(stop, handler) for stop in heeded}
    try:
        yield
    finally:
        for stop, usual in before.items():
            signal.signal(stop, usual)


@contextmanager
def running(side: Room | Guest, store: Store, as_json: bool) -> Iterator[Commentary]:
    """However it ends, the others are told, the replay is saved and the result is printed."""
    commentary = Commentary(side, store, as_json)
    try:
        with on_stop(signal.default_int_handler):
            yield commentary
    except ModError as error:
        if side.match:
            side.match.save(fault=str(error))
            if side.match.replay and not side.match.ended:
                commentary.say(f"This replay shows the mod's fault: {side.match.replay}")
        raise
    finally:
        side.close()
        store.close()
        commentary.finish()
    store.check_saved()


def _verdict(match: Match, winner: int | None) -> str:
    return "nobody wins" if winner is None else f"{match.side_name(winner)} wins"


def _line_up(match: Match) -> str:
    teams: dict[str, list[str]] = {}
    for seat in range(len(match.teams)):
        teams.setdefault(match.side_name(seat), []).append(match.names[seat])
    listed = "; ".join(f"{team}: {', '.join(names)}" for team, names in teams.items())
    return listed or ", ".join(match.names)
