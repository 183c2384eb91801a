"""`ecs-tetris serve`: a server of many rooms."""

import argparse
import json
import signal
import ssl
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from http import HTTPStatus
from ipaddress import ip_network
from pathlib import Path

from ecs_tetris.cli.common import options, room
from ecs_tetris.config import Config, Modes, load
from ecs_tetris.engine import STOCK_GAME, TICKS_PER_SECOND, UserError
from ecs_tetris.mods import Catalogue
from ecs_tetris.versus import VERSUS_MODE, MatchPlan, limits, plan_from
from ecs_tetris.versus.addresses import spell
from ecs_tetris.versus.codes import LISTING
from ecs_tetris.versus.reasons import one_line
from ecs_tetris.versus.server.rooms import House
from ecs_tetris.versus.server.server import Server
from ecs_tetris.versus.transport import Listener, PortOptions

_STALE_SECONDS = 5


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, VERSUS_MODE)
    room.add_port(parser)
    for name, least, most, default, about in (
        ("--rooms", 1, 10_000, limits.ROOMS, "the most rooms"),
        ("--seats", 2, limits.SEATS, limits.SEATS, "the most seats in a room"),
    ):
        parser.add_argument(
            name,
            type=options.between(least, most),
            default=default,
            metavar="N",
            help=f"{about} (default: {default})",
        )
    parser.add_argument("--cert", type=Path, metavar="FILE", help="use TLS, with this PEM chain")
    parser.add_argument("--key", type=Path, metavar="FILE", help="the certificate's private key")
    parser.add_argument(
        "--proxy",
        action="append",
        default=[],
        type=ip_network,
        metavar="ADDR",
        help="believe X-Forwarded-For from this IP address or network (repeatable)",
    )
    options.add_config(parser)


def run(args: argparse.Namespace) -> int:
    tls, status, log = _tls(args.cert, args.key), _Status(), _Log()
    house = House(_plans(options.load_and_warn(options.request_from(args))), args.rooms, args.seats)
    pages = {"/health": status.health, LISTING: lambda: (HTTPStatus.OK, status.listing)}
    crowd = limits.SERVER_CONNECTIONS, limits.SERVER_CONNECTIONS_AN_ADDRESS
    listener = Listener(args.bind, args.port, PortOptions(*crowd, tls, tuple(args.proxy), pages))
    stops: list[int] = []
    # A stop waits for the end of the tick, so that no room is closed in the middle of its turn.
    with (
        room.on_stop(lambda number, frame: stops.append(number), signal.SIGINT),
        closing(Server(listener, house, log.write)) as server,
        _watchdog(server),
    ):
        status.update(server)
        urls = (f"{'wss' if tls else 'ws'}://{spell(a, listener.port)}" for a in listener.addresses)
        log.write("", f"the server is open at {' and '.join(urls)}")
        for ticks in room.ticks():
            if stops:
                break
            server.advance(ticks)
            status.update(server)
    log.write("", "the server has stopped", always=True)
    return 0


def _plans(first: Config) -> dict[str, MatchPlan]:
    """Return the owner's mode, and then each other one of theirs that can be a match."""
    plans = {first.mode.name[:64]: plan_from(first)}
    modes, _ = Modes(Catalogue(first.request.mods)).all()
    for mode in sorted(modes, key=lambda mode: not mode.match):
        header, name = mode.header, mode.name[:64]
        if header.game == STOCK_GAME and not (header.preset or name in plans):
            with suppress(UserError):
                plans[name] = plan_from(load(replace(first.request, mode=mode.name)))
    return dict(list(plans.items())[: limits.MODES])


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key:
            raise UserError("--key needs its certificate; give --cert too")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        # With no password at all, OpenSSL would stop to ask for one.
        context.load_cert_chain(cert, key, password="")
    except OSError as error:
        why = "they are no certificate and its key" if isinstance(error, ssl.SSLError) else None
        raise UserError(
            f"cannot use {cert} and {key or 'the key in it'} for TLS: {why or error.strerror}; "
            "give --cert a PEM chain, and --key its PEM key with no passphrase"
        ) from None
    return context


@contextmanager
def _watchdog(server: Server) -> Iterator[None]:
    if sys.platform == "win32":
        yield
    else:
        before = signal.signal(signal.SIGVTALRM, lambda number, frame: server.interrupt_if_stuck())
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.5, 0.5)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, before)


class _Status:
    """Holds what the wire's thread may read of the server."""

    def __init__(self) -> None:
        self.listing = ""
        self._figures: dict[str, float] = {}
        self._updated = -float(_STALE_SECONDS)

    def update(self, server: Server) -> None:
        if time.monotonic() - self._updated >= 0.5:
            rooms = [each for each in server.rooms.values() if each.members]
            people = sum(len(each.members) for each in rooms)
            self._figures = {"rooms": len(rooms), "people": people, "load": round(server.load, 3)}
            self.listing, self._updated = server.listing(), time.monotonic()

    def health(self) -> tuple[HTTPStatus, str]:
        ok = time.monotonic() - self._updated < _STALE_SECONDS
        text = json.dumps({"status": "ok" if ok else "stalled", **self._figures})
        return HTTPStatus.OK if ok else HTTPStatus.SERVICE_UNAVAILABLE, f"{text}\n"


class _Log:
    """Prints a line for each event, but no more than strangers could fill a disk with."""

    def __init__(self) -> None:
        self._lines = limits.Allowance(limits.LOG_RATE, 0)
        self._left_out = 0

    def write(self, code: str, words: str, always: bool = False) -> None:
        if not (self._lines.spend(1, int(time.monotonic() * TICKS_PER_SECOND)) or always):
            self._left_out += 1
            return
        after = f" ({self._left_out} lines before this were left out)" if self._left_out else ""
        self._left_out = 0
        # A log that cannot be written must not end anyone's match.
        with suppress(OSError):
            stamp = time.strftime("%Y-%m-%d %H:%M:%S")
            print(f"{stamp} {code or '-':<5} {one_line(words)}{after}", flush=True)
