"""A spin depends on where a kick takes the piece, and not on the kick's place in its table."""

import pytest

from components import Placed
from ecs_tetris import Game, Rules
from ecs_tetris.game import rules_for

MISSES = [[0, -8], [0, -7], [0, -6]]


def spin(board, cells, kicks, revision=2):
    rules = rules_for("marathon", [], {"pieces.kick_table": {"default": {"any": kicks}}})
    rules = Rules(rules.mode, rules.mods, rules.tables, revision=revision)
    with Game(rules, seed=1, board=board, piece=Placed("T", 0, cells)) as game:
        game.tap("cw")
        game.tap("hard_drop")
        game.step()
        return game.state()["last_lock"]["spin"]


@pytest.mark.parametrize("misses", [[], MISSES])
@pytest.mark.parametrize(
    ("board", "cells", "kick", "expected"),
    [
        (".GGGGGGGGG", ((0, 1), (1, 1), (2, 1), (1, 2)), [-1, 0], "mini"),
        ("GG......../G........./G.GGGGGGGG/G..GGGGGGG/G..GGGGGGG",
         ((1, 3), (2, 3), (3, 3), (2, 4)), [-1, -2], "full"),
    ],
)  # fmt: skip
def test_the_same_kick_makes_the_same_spin_wherever_it_is_listed(
    board, cells, kick, expected, misses
):
    assert spin(board, cells, [*misses, kick]) == expected


def test_released_games_upgrade_whichever_kick_is_fourth():
    cells = (0, 1), (1, 1), (2, 1), (1, 2)
    assert spin(".GGGGGGGGG", cells, [*MISSES, [-1, 0]], revision=1) == "full"
