import esper
import pytest

from components import Square
from ecs_tetris import Game
from systems.mods.practice import RenderGravity, SwitchGravity


@pytest.fixture
def game():
    with Game("practice", seed=1, queue="TIO", board="GG........") as game:
        yield game


def do(game, name, *arguments):
    game.send(game.rules.commands[name](*arguments))
    game.step()
    return game.state()


def test_pieces_neither_fall_nor_lock_until_gravity_is_switched_on(game):
    start = game.state()["piece"]
    game.step(120)
    assert game.state()["piece"] == start
    game.press("soft_drop")
    game.step(200)
    assert game.state()["pieces"] == 0
    game.tap("gravity")
    game.step(32)
    assert game.state()["pieces"] == 1


def test_the_view_shows_whether_gravity_is_on(bench):
    game = bench(SwitchGravity, RenderGravity)
    assert game.view().figures == [("Gravity", "on", "left")]
    game.tap("gravity")
    game.step()
    assert game.view().figures == [("Gravity", "off", "left")]


def test_painting_fills_recolours_and_empties_cells(game):
    do(game, "SquarePainted", 3, 0, "T")
    do(game, "SquarePainted", 0, 0, "I")
    assert do(game, "SquarePainted", 1, 0, ".")["board"] == ["I..T......"]


@pytest.mark.parametrize("cell", [(4, 19), (-1, 0), (10, 0), (0, -1), (0, 40)])
def test_painting_under_the_piece_or_outside_does_nothing(game, cell):
    assert do(game, "SquarePainted", *cell, "G")["board"] == ["GG........"]


def test_a_new_board_replaces_the_stack_and_sends_the_piece_back_to_the_top(game):
    start = game.state()["piece"]
    game.press("soft_drop")
    game.step(100)
    game.release("soft_drop")
    state = do(game, "BoardSet", ("....I.?", "IIIIIIIII.GG"))
    assert (state["board"], state["piece"]) == (["....I.....", "IIIIIIIII."], start)


def test_new_pieces_replace_the_one_in_play_the_hold_and_the_queue(game):
    game.tap("hold")
    game.step()
    state = do(game, "PiecesSet", "Z?ZJ", "L")
    assert (state["piece"]["kind"], state["next"][:2], state["hold"]) == ("Z", "ZJ", "L")
    assert len(state["next"]) == 5
    assert len(esper.get_component(Square)) == 2 + 4 + 4
    game.tap("hold")
    game.step()
    assert game.state()["piece"]["kind"] == "L"


def test_forgotten_keys_move_nothing(game):
    game.press("left")
    game.step()
    piece = do(game, "KeysForgotten")["piece"]
    game.step(60)
    assert game.state()["piece"] == piece
