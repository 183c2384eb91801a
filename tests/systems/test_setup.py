import pytest

from components import Placed
from ecs_tetris import UserError


def test_filled_lines_have_one_hole_each(bench):
    board = bench(settings={"playfield.filled_lines": 12}).board
    assert [(row.count("."), row.count("G")) for row in board] == [(1, 9)] * 12
    assert len(set(board)) > 1


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"board": "GGGG/GGG"}, "row 2 of the board has 3 cells"),
        ({"board": "GG?G"}, r"row 1 of the board has '\?'"),
        ({"board": "G.../" * 41}, "41 rows; give at most 40"),
        ({"queue": "TX"}, "unknown piece 'X'; use one of IJLOSTZ"),
        ({"piece": Placed("T", 0, ((0, 0), (1, 0), (2, 0), (3, 0)))}, "not those of T"),
        ({"piece": Placed("I", 0, ((7, 0), (8, 0), (9, 0), (10, 0)))}, "overlaps"),
        ({"settings": {"playfield.filled_lines": 20}}, "use at most 19"),
        ({"board": "G.../" * 35, "settings": {"playfield.filled_lines": 9}}, "the ceiling"),
    ],
)
def test_an_impossible_start_is_explained(bench, position, message):
    with pytest.raises(UserError, match=message):
        bench(**position)
