"""A piece can have squares of several kinds."""

import pytest

from ecs_tetris import Game, UserError


def game_with(*states):
    pieces = {"A": {"states": list(states)}, "B": {"states": ["#"]}}
    return Game(seed=1, settings={"pieces.shapes": pieces}, queue="AAA")


def test_previews_hold_and_ghost_show_each_squares_kind():
    with game_with("#B") as game:
        game.tap("hold")
        game.step()
        view = game.view()
        for panel in view.panels:
            assert [(x, tile.kind) for x, _, tile in panel.pieces[0].tiles] == [(0, "A"), (1, "B")]
        assert [view.tiles[x, 0].kind for x in (4, 5) if view.tiles[x, 0].ghost] == ["A", "B"]


@pytest.mark.parametrize("states", [["#B"], ["#B", "#/B", "B#", "B/#"]])
def test_a_square_keeps_its_kind_as_the_piece_turns(states):
    with game_with(*states) as game:
        for key in ("flip", "hard_drop"):
            game.tap(key)
            game.step()
        assert game.state()["board"] == ["....BA...."]


@pytest.mark.parametrize(
    ("states", "message"), [(["#x"], '"x" is no kind of square'), (["#B", "#/#"], "same number")]
)
def test_a_faulty_drawing_is_refused(states, message):
    with pytest.raises(UserError, match=message):
        game_with(*states)
