import pytest

from components import AttackArrived, AttackSent, AttackWanted, Placed, Playfield, Speed
from ecs_tetris import Game, UserError
from ecs_tetris.bots import BotChoice, make_bot
from ecs_tetris.config import record_rules, restore_rules
from systems.mods.big import HalveAttacks, RenderBig, SlowFall, TextInCells
from tests.bots.playing import play


def size(game):
    return game.rules.value("playfield.width"), game.rules.value("playfield.height")


@pytest.mark.parametrize(
    ("mode", "mods", "settings", "squares"),
    [
        ("sprint", [], {}, (5, 10)),
        ("sprint", [], {"playfield.width": 15, "playfield.height": 31}, (7, 15)),
        ("sprint", [], {"playfield.width": 4, "playfield.height": 4}, (4, 4)),
        ("coop", [], {}, (8, 10)),
        ("sprint", [], {"pieces.shapes": {"X": {"states": ["..###"]}}}, (5, 10)),
        ("coop", ["pentomino"], {}, (10, 10)),
    ],
)
def test_the_playfield_has_half_the_squares_but_room_for_every_piece(mode, mods, settings, squares):
    with Game(mode, mods=["big", *mods], settings=settings) as game:
        assert size(game) == squares


def test_stored_rules_are_halved_only_once():
    with Game("sprint", mods=["big"]) as game:
        record = record_rules(game.rules)
    assert record.settings["playfield"]["width"] == 10
    with Game(restore_rules(record)) as again:
        assert size(again) == (5, 10)


def test_an_attack_is_halved_and_rounded_up(bench):
    game = bench(HalveAttacks, "network_garbage")
    game.emit(*(AttackWanted(game.player, lines) for lines in (0, 1, 4, 11)))
    game.step()
    assert [sent.lines for sent in game.emitted(AttackSent)] == [1, 2, 6]
    assert game.rules.value("garbage.cap") == 4


def test_a_row_takes_twice_as_long(bench):
    game = bench("speed", SlowFall)
    assert game.get(Speed).micros_per_row == 2_000_000
    game.step(2)
    assert game.get(Speed).micros_per_row == 2_000_000


@pytest.mark.parametrize("board", ["TT......../TT......../GGGG..GGGG/GGGG..GGGG", "T..../GG.GG"])
def test_a_board_is_written_in_cells_or_in_squares_and_reported_in_cells(bench, board):
    game = bench(TextInCells, board=board, settings={"playfield.width": 10})
    assert game.get(Playfield).rows[:3] == [0b11011, 0b00001, 0]
    assert game.board == "TT......../TT......../GGGG..GGGG/GGGG..GGGG"


@pytest.mark.parametrize(
    "board", ["GGGG..GGGG", "GGG..GGGGG/GGG..GGGGG", "GG......../TT........", "GG..GG/GG..GG"]
)
def test_a_board_that_splits_a_square_is_refused(bench, board):
    with pytest.raises(UserError, match="2 × 2 equal letters in rows of 10"):
        bench(TextInCells, board=board, settings={"playfield.width": 10})


def test_a_piece_is_placed_and_reported_in_cells(bench):
    cells = [(x, y) for x in range(2, 6) for y in range(6, 10)]
    game = bench(TextInCells, piece=Placed("O", 0, tuple(cells)))
    assert game.state()["piece"]["cells"] == [list(cell) for cell in cells]


def test_squares_are_drawn_at_twice_the_size(bench):
    view = bench("render", RenderBig).view()
    assert (view.width, view.height, view.headroom, view.scale) == (5, 10, 2, 2)


def test_a_row_of_big_squares_is_one_line():
    with Game(
        "sprint", mods=["big"], board="........GG/........GG/GGGGGG..GG/GGGGGG..GG", queue="IO"
    ) as game:
        game.tap("hard_drop")
        game.step()
        state = game.state()
    assert (state["lines"], state["board"]) == (1, ["GGGGGG..GG"] * 2)


def test_a_line_of_garbage_is_big_and_so_is_its_hole():
    settings = {"garbage.rises": "at_once", "garbage.wait_ms": 0}
    with Game("versus", mods=["big"], settings=settings) as game:
        game.send(AttackArrived(1, hole=1))
        game.step()
        assert game.state()["board"] == ["GG..GGGGGG"] * 2


@pytest.mark.parametrize("mode", ["sprint", "dig", "versus", "classic", "coop"])
def test_bots_clear_big_lines(mode):
    with Game(mode, mods=["big"], seed=1) as game:
        bots = [make_bot(BotChoice(10), game, seat) for seat in range(game.seats)]
        play(game, bots, 12)
        assert game.over is None
        assert game.state()["lines"] >= 3
