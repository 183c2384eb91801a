"""An eight-player match over loopback: the bytes that a player sends, and their key latency."""

from contextlib import closing
from time import perf_counter

from benchmarks._window_runs import AT_ONCE, Keys, Run, latencies, percentile
from benchmarks.report import report
from ecs_tetris.bots import BotChoice
from ecs_tetris.cli.common.room import ticks
from ecs_tetris.config import Request, load
from ecs_tetris.versus import Guest, Visitor
from ecs_tetris.versus.transport import Dialler
from tests.versus.programs import Programs
from tests.versus.proxy import Proxy
from tests.window.desk import Desk

DELAY = 0.2
"""Each way."""
ROUNDS, PRESSES, SECONDS, SETTLE = 2, 80, 15, 1.5


def bytes_a_second():
    """Up and down for one level-10 bot, with WebSocket's framing."""
    config = load(Request("versus", user=False))
    with Programs() as programs:
        host = programs.host("--players", 8, "--bot", 10, *AT_ONCE)
        proxy = programs.enter_context(Proxy(host.port))
        guests = [
            programs.enter_context(
                closing(Guest(Dialler(at), config, Visitor("", bot=BotChoice())))
            )
            for at in (proxy.address, *[host.address] * 6)
        ]
        for passed in ticks():
            for guest in guests:
                guest.advance(passed)
            round = guests[0].match and guests[0].match.round
            (own,) = round.live.values() if round else [None]
            if not (own and own.known):
                before, began = dict(proxy.bytes), perf_counter()
            elif own.stopped or round.ended or perf_counter() > began + SECONDS:
                return [
                    (proxy.bytes[way] - before[way]) / (perf_counter() - began) for way in before
                ]
    return None


def in_a_match(desk, keys):
    with Programs() as programs:
        host = programs.start(module="benchmarks._versus_host")
        host.wait_for("\n")
        proxy = programs.enter_context(Proxy(int(host.out.split()[0]), delay=DELAY))
        run = Run(desk, "own", "join", proxy.address)
        host.wait_for("playing")
        return latencies(run, keys, PRESSES, SETTLE)


def main():
    up, down = bytes_a_second()
    detail = f"it receives {down / 1000:.1f} kB/s"
    report("kB/s that a level-10 player sends, of eight", up / 1000, at_most=2, detail=detail)
    times = {"match": [], "solo": []}
    with Desk() as desk:
        keys = Keys(desk)
        for _ in range(ROUNDS):
            times["match"] += in_a_match(desk, keys)
            alone = Run(desk, "own", "play", "versus", *AT_ONCE)
            times["solo"] += latencies(alone, keys, PRESSES, SETTLE)
    match, solo = (
        [1000 * percentile(taken, rank) for rank in (50, 95)] for taken in times.values()
    )
    report(
        "Key to frame at p95, of eight with 200 ms delay, to solo",
        match[1] / solo[1],
        at_most=1.2,
        detail="p50/p95: {:.1f}/{:.1f} ms against {:.1f}/{:.1f} ms".format(*match, *solo),
    )


if __name__ == "__main__":
    main()
