"""The chains that the bot builds in `pairs`, alone and at a steady speed."""

from itertools import pairwise
from statistics import mean
from time import thread_time

from benchmarks.report import report
from components import TurnEnded
from ecs_tetris import Game
from ecs_tetris.bots import BotChoice, make_bot
from systems.mods.pairs.components import GroupsPopped

LEVELS, SEEDS, PAIRS = (1, 3, 6, 10), range(5), 200


def play(level, seed):
    """Returns the links of each chain, and the last state."""
    game = Game("versus", mods=["pairs"], settings={"goal.pieces": PAIRS}, seed=seed)
    with game, make_bot(BotChoice(level), game) as bot:
        events = game.listen(GroupsPopped, TurnEnded)
        while not game.over:
            bot.act()
            game.step()
        chains = [
            event.link
            for event, after in pairwise(events)
            if isinstance(event, GroupsPopped) and isinstance(after, TurnEnded)
        ]
        return chains, game.state()


def main():
    for level in LEVELS:
        began = thread_time()
        games = [play(level, seed) for seed in SEEDS]
        chains = [links for each, _ in games for links in each]
        total = {key: sum(state[key] for _, state in games) for key in ("attack", "pieces", "tick")}
        detail = (
            f"longest {max(chains)}, {total['attack'] / total['pieces']:.1f} garbage a pair, "
            f"{total['pieces']} of {PAIRS * len(SEEDS)} pairs placed, "
            f"{(thread_time() - began) * 1000 / total['tick']:.2f} ms a tick"
        )
        report(f"Links a chain at level {level}, mean", mean(chains), detail=detail)


if __name__ == "__main__":
    main()
