import pytest

from ecs_tetris import Game
from ecs_tetris.stacking import shapes


def outline(cells):
    left, bottom = min(x for x, _ in cells), min(y for _, y in cells)
    return frozenset((x - left, y - bottom) for x, y in cells)


def every_polyomino(size):
    found = {frozenset({(0, 0)})}
    for _ in range(size - 1):
        found = {
            outline(shape | {cell})
            for shape in found
            for x, y in shape
            for cell in {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - shape
        }
    return found


def test_the_eighteen_pieces_are_every_way_to_join_five_squares():
    with Game(mods=["pentomino"]) as game:
        pieces = game.rules.derive(shapes).values()
    turns = [{outline(state.cells) for state in piece.states} for piece in pieces]
    assert len(turns) == len({piece.colour for piece in pieces}) == 18
    assert set().union(*turns) == every_polyomino(5)
    assert sum(map(len, turns)) == len(every_polyomino(5))


@pytest.mark.parametrize("wall", ["left", "right"])
def test_every_piece_can_turn_away_from_a_wall(wall):
    for kind in "FEILJNMPQTUVWXYRZS":
        with Game(mods=["pentomino"], queue=kind) as game:
            for turns in range(1, 5):
                for action in (*[wall] * 8, "cw"):
                    game.tap(action)
                game.step()
                assert game.state()["piece"]["rotation"] == turns % 4, kind


def test_the_long_piece_clears_five_rows():
    with Game(mods=["pentomino"], board=["GGGG.GGGGG"] * 5, queue="I") as game:
        game.tap("cw")
        game.tap("hard_drop")
        game.step()
        assert game.state()["lines"] == 5
