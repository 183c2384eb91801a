"""How each rival plays alone, and how it does against the one below it."""

import sys

from benchmarks._duel import duel
from benchmarks.report import report
from components import ClearScored, PieceLocked
from ecs_tetris import Game
from ecs_tetris.bots import BotChoice, make_bot
from ecs_tetris.bots.rivals import find_rivals

PIECES, ROUNDS = 200, 2
SECONDS = 90
"""Good bots can hold each other off for many minutes, so a round is stopped after this long."""


def style(bot):
    with Game("versus", seed=1) as game, make_bot(bot, game) as player:
        locks, clears = game.listen(PieceLocked), game.listen(ClearScored)
        while len(locks) < PIECES and not game.over:
            player.act()
            game.step()
        sent, minutes = game.state()["sent"], game.tick / 3600
    lines = max(sum(clear.lines for clear in clears), 1)
    quads = sum(clear.lines for clear in clears if clear.lines == 4)
    spins = sum(clear.lines for clear in clears if clear.spin == "full")
    report(
        f"Lines that {bot.name} sends a minute",
        sent / minutes,
        detail=f"{len(locks)} pieces; of its lines, {quads / lines:.0%} in quads and "
        f"{spins / lines:.0%} in T-spins; longest combo {max(c.combo for c in clears)}; "
        f"{sum(clear.perfect for clear in clears)} perfect clears",
    )


def ladder(bots, rounds):
    for pair in zip(bots[1:], bots, strict=False):
        played = [duel(pair, seed, SECONDS) for seed in range(rounds)]
        upper, lower = (sum(each.attacks[bot.name] for each in played) for bot in pair)
        won, lost = (sum(each.winner == bot.name for each in played) for bot in pair)
        report(
            f"Attack of {pair[0].name}, over that of {pair[1].name}",
            upper / max(lower, 1),
            detail=f"{upper} to {lower}; won {won} and lost {lost} of {rounds}",
        )


if __name__ == "__main__":
    rivals = [BotChoice.of(rival) for rival in find_rivals()[0]]
    for each in rivals:
        style(each)
    ladder(rivals, int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
