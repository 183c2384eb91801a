import pytest

from components import Placed
from ecs_tetris import Game

TOWER = ["....G....."] * 23


@pytest.mark.parametrize(("row", "over"), [("..GGGGGGGG", None), ("..GGGGGGG.", "block_out")])
def test_a_blocked_piece_is_raised_only_after_a_clear(row, over):
    piece = Placed("O", 0, ((0, 0), (0, 1), (1, 0), (1, 1)))
    with Game("league", board=[*TOWER, row], piece=piece, queue="T") as game:
        game.tap("hard_drop")
        game.step(seen=True)
        assert game.over == over
        game.step(seen=True)
        assert [caption.text for caption in game.view().captions].count("Clutch") == (not over)
        assert over or min(y for _, y in game.state()["piece"]["cells"]) == 23
