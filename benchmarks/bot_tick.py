"""What seven level-10 bots cost together in each tick of a match, garbage and all."""

from time import thread_time_ns

from benchmarks.report import report
from ecs_tetris.bots import BotChoice
from ecs_tetris.config import Request, load
from ecs_tetris.versus import Controller, Room, plan_from

BOTS = 7
TICKS = 4000
FRAME_NS = 1e9 / 60


def main():
    config = load(Request("versus", settings={"match.first_to": 1}, user=False))
    nanos, seed = [], 0
    while len(nanos) < TICKS:
        room = Room(plan_from(config, seed=(seed := seed + 1)))
        for _ in range(BOTS):
            room.add("Bot", Controller(BotChoice(10)))
        room.set_ready(True)
        room.advance(1)
        round = room.match.round
        while not any(board.stopped for board in round.boards.values()):
            began = thread_time_ns()
            # A bot acts once a tick, so the match's own call does nothing.
            for board in round.live.values():
                board.bot.act()
            if round.clock:
                nanos.append(thread_time_ns() - began)
            room.advance(1)
        room.close()
    nanos.sort()
    median, worst = nanos[len(nanos) // 2], nanos[len(nanos) * 99 // 100]
    report(
        f"Share of a frame that {BOTS} level-10 bots take at p99",
        worst / FRAME_NS,
        detail=f"p50/p99/max: {median / 1e6:.2f}/{worst / 1e6:.2f}/{nanos[-1] / 1e6:.2f} ms",
    )


if __name__ == "__main__":
    main()
