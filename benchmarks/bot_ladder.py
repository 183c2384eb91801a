"""Each level against the one three below it, in real matches."""

from benchmarks._duel import duel
from benchmarks.report import report
from ecs_tetris.bots import LEVELS, BotChoice

ROUNDS = 10
GAP = 3


def main():
    for level in LEVELS[GAP:]:
        strong, weak = BotChoice(level), BotChoice(level - GAP)
        rounds = [duel((strong, weak), seed) for seed in range(ROUNDS)]
        report(
            f"Rounds of {ROUNDS} that level {level} wins against level {level - GAP}",
            sum(played.winner == strong.name for played in rounds),
            at_least=8,
            detail=f"{sum(played.seconds for played in rounds) / ROUNDS:.0f} s a round",
        )


if __name__ == "__main__":
    main()
