"""Each level against the one three below it, in real matches."""

from benchmarks.report import report
from ecs_tetris.bots import LEVELS, BotChoice
from ecs_tetris.config import Request, load
from ecs_tetris.versus import Controller, Room, plan_from

ROUNDS = 10
GAP = 3


def duel(config, seed, bots):
    """The winner's name, and the length of the round in seconds."""
    room = Room(plan_from(config, seed=seed))
    try:
        for bot in bots:
            room.add(bot.name, Controller(bot))
        room.set_ready(True)
        while not (room.match and room.match.ended):
            room.advance(30)
        return room.match.result()["winner"], room.match.round.clock / 60
    finally:
        room.close()


def main():
    config = load(Request("versus", settings={"match.first_to": 1}, user=False))
    for level in LEVELS[GAP:]:
        strong, weak = BotChoice(level), BotChoice(level - GAP)
        seatings = [(strong, weak), (weak, strong)]
        rounds = [duel(config, seed, seatings[seed % 2]) for seed in range(ROUNDS)]
        report(
            f"Rounds of {ROUNDS} that level {level} wins against level {level - GAP}",
            sum(winner == strong.name for winner, _ in rounds),
            at_least=8,
            detail=f"{sum(seconds for _, seconds in rounds) / ROUNDS:.0f} s a round",
        )


if __name__ == "__main__":
    main()
