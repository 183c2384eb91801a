"""With balancing on, how often a weak bot beats a strong one."""

from contextlib import closing

from benchmarks.report import report
from ecs_tetris.bots import BotChoice
from ecs_tetris.config import Request, load
from ecs_tetris.versus import Controller, Room, plan_from

ROUNDS, LEVELS = 40, (2, 6)


def winners(seed):
    settings = {"match.balance": True, "match.first_to": 99, "window.countdown": 0}
    config = load(Request("versus", settings=settings, user=False))
    found = {}
    with closing(Room(plan_from(config, seed))) as room:
        for bot in map(BotChoice, LEVELS):
            room.add(bot.name, Controller(bot))
        room.set_ready(True)
        while len(found) < ROUNDS:
            room.advance(30)
            if ended := room.match.round.ended:
                found[ended.round] = ended.winner
    return list(found.values())


def main(seed=1):
    rounds = winners(seed)
    report(
        f"Balanced rounds that level {LEVELS[0]} wins against level {LEVELS[1]}, in %",
        100 * rounds.count(0) / ROUNDS,
        at_least=35,
        at_most=65,
        detail="".join("-" if seat is None else str(LEVELS[seat]) for seat in rounds),
    )


if __name__ == "__main__":
    main()
