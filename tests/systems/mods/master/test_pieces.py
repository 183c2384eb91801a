import pytest

from components import MoveRefused, TurnWanted
from ecs_tetris import Game, Stream
from systems.mods.master.pieces import avoid_repeats


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("I", [[3, 19], [4, 19], [5, 19], [6, 19]]),
        ("J", [[3, 19], [4, 19], [5, 18], [5, 19]]),
        ("L", [[3, 18], [3, 19], [4, 19], [5, 19]]),
        ("O", [[4, 18], [4, 19], [5, 18], [5, 19]]),
        ("S", [[3, 18], [4, 18], [4, 19], [5, 19]]),
        ("T", [[3, 19], [4, 18], [4, 19], [5, 19]]),
        ("Z", [[3, 19], [4, 18], [4, 19], [5, 18]]),
    ],
)
def test_pieces_appear_flat_side_up_in_the_top_row(kind, cells):
    with Game("master", queue=kind) as game:
        assert game.state()["piece"]["cells"] == cells


def turned(bench, kind, board, quarters, rotation=None):
    """Return the picture after a turn, or None if it was refused."""
    game = bench("collision", mods=["master"], board=board, piece=kind, rotation=rotation)
    game.emit(TurnWanted(game.player, quarters))
    game.step()
    return None if game.emitted(MoveRefused) else "/".join(game.picture)


@pytest.mark.parametrize(
    ("kind", "board", "quarters", "after"),
    [
        pytest.param("T", "@..../@@.../@....", 1, "@@@../.@...", id="off the left wall"),
        pytest.param("T", "....@/...@@/....@", 1, "...@./..@@@", id="off the right wall"),
        pytest.param("S", ".G.../..@@./.@@..", 1, ".G@../..@@./...@.", id="right before left"),
        pytest.param("L", ".G.../.@@@./.@G..", 1, ".G@@./...@./..G@.", id="a side comes first"),
        pytest.param("L", "..G../.@@@./.@...", 3, None, id="L under the centre"),
        pytest.param("J", "...../.@@@./..G@.", 1, None, id="J over the centre"),
        pytest.param("T", "..G../.@@@./..@..", 3, None, id="T under the centre"),
        pytest.param("I", "@..../@..../@..../@....", 1, None, id="I never kicks"),
        pytest.param("I", "...../@@@@.", 1, None, id="nor off the floor"),
    ],
)
def test_a_turn_kicks_right_then_left_unless_the_centre_column_is_blocked_first(
    bench, kind, board, quarters, after
):
    assert turned(bench, kind, board, quarters) == after


def test_the_first_piece_is_never_s_z_or_o():
    firsts = {avoid_repeats(Stream(seed, "x"), "IJLOSTZ", (), "") for seed in range(100)}
    assert firsts == set("IJLT")


class Rolls:
    def __init__(self, rolls):
        self.rolls = iter(rolls)

    def choice(self, kinds):
        return next(self.rolls)


@pytest.mark.parametrize(
    ("history", "rolls", "dealt"),
    [
        ("I", "ZIS", "S"),
        ("IJL", "ZO", "O"),
        ("IJLT", "Z", "Z"),
        ("OIJLT", "O", "O"),
        ("IJLT", "IJLTS", "T"),
    ],
)
def test_four_rolls_avoid_the_last_four_pieces_which_start_as_z(history, rolls, dealt):
    assert avoid_repeats(Rolls(rolls), "IJLOSTZ", (), history) == dealt
