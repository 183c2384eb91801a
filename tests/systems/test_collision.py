import json
from pathlib import Path

import pytest

from components import FAR, MoveRefused, MoveWanted, Piece, PieceMoved, Placed, TurnWanted
from ecs_tetris import System
from systems.collision import Collision

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "cases/rotation.jsonl").read_text().splitlines()
]


def ask(game, *requests):
    game.emit(*requests)
    game.step()


def test_a_shift_stops_at_a_square(bench):
    game = bench(Collision, piece="O", board="....@@/G...@@")
    ask(game, MoveWanted(game.player, dx=-FAR, cause="shift"))
    assert game.picture == ".@@.../G@@..."
    assert game.emitted(PieceMoved) == [PieceMoved(game.player, "shift", -3, 0, 0, True)]


def test_a_shift_into_the_wall_is_refused(bench):
    game = bench(Collision, piece="O", board="..@@/..@@")
    ask(game, MoveWanted(game.player, dx=1, cause="shift"))
    assert game.emitted(MoveRefused) == [MoveRefused(game.player, "shift")]
    assert not game.emitted(PieceMoved)


def test_a_fall_stops_on_the_first_square_in_its_way(bench):
    game = bench(Collision, piece="T", board="@@@./.@../..../G.../....")
    ask(game, MoveWanted(game.player, dy=-FAR))
    assert game.picture == "@@@./G@../...."


def test_requests_are_granted_in_the_order_asked(bench):
    game = bench(Collision, piece="O", board="@@../@@../..../..GG")
    ask(game, MoveWanted(game.player, dy=-FAR), MoveWanted(game.player, dx=FAR))
    assert game.picture == "@@../@@GG"


def test_a_hard_drop_of_no_rows_is_granted_and_keeps_the_turn(bench):
    game = bench(Collision, piece="T", board=".@../@@../.@..")
    ask(game, TurnWanted(game.player, 2), MoveWanted(game.player, dy=-FAR, cause="hard_drop"))
    assert game.emitted(PieceMoved)[-1].cause == "hard_drop"
    assert game.get(Piece).kick == 0


def test_a_move_after_a_turn_forgets_it(bench):
    game = bench(Collision, piece="T")
    ask(game, TurnWanted(game.player, 1), MoveWanted(game.player, dy=-1))
    assert game.get(Piece).kick is None


@pytest.mark.parametrize(
    "case", CASES, ids=lambda c: f"{c['piece']}{c['rotation']}-{c['turn']}-{c['kick']}"
)
def test_every_kick_of_srs(bench, case):
    piece = Placed(case["piece"], case["rotation"], tuple(map(tuple, case["cells"])))
    game = bench(Collision, board=case["board"], piece=piece)
    ask(game, TurnWanted(game.player, {"cw": 1, "ccw": 3}[case["turn"]]))
    assert game.state()["piece"]["cells"] == (case["after"] or case["cells"])
    assert game.get(Piece).kick == case["kick"]


@pytest.mark.parametrize(
    ("kicks", "after"),
    [("srs", ".@......../" * 3 + ".@...G...."), ("srs+", "....@...../" * 3 + "....@G....")],
)
def test_srs_plus_kicks_the_long_piece_the_other_way(bench, kicks, after):
    board = "........../.@@@@...../...G....../.....G...."
    game = bench(Collision, piece="I", rotation=0, board=board, settings={"pieces.kicks": kicks})
    ask(game, TurnWanted(game.player, 1))
    assert [row.replace("G", ".") for row in game.picture] == after.replace("G", ".").split("/")


def test_a_half_turn_on_the_floor_kicks_up(bench):
    game = bench(Collision, piece="T", board=".@../@@@.")
    ask(game, TurnWanted(game.player, 2))
    assert game.picture == "@@@./.@.."
    assert game.get(Piece).flipped


def test_half_turns_can_be_switched_off(bench):
    game = bench(Collision, piece="T", settings={"pieces.flips": False})
    ask(game, TurnWanted(game.player, 2))
    assert game.emitted(MoveRefused)


def test_a_piece_that_has_used_its_lifts_is_kicked_up_no_more(bench):
    game = bench(Collision, piece="T", board=".@../@@@.", settings={"pieces.lifts": 1})
    flip, fall = TurnWanted(game.player, 2), MoveWanted(game.player, dy=-FAR)
    ask(game, flip, flip, fall, flip)
    assert game.picture == ".@../@@@."
    assert game.emitted(MoveRefused) == [MoveRefused(game.player, "turn")]


def test_one_request_can_shift_and_then_fall(bench):
    game = bench(Collision, piece="O", board=".@@./.@@./..../GG..")
    ask(game, MoveWanted(game.player, dx=1, dy=-FAR))
    assert game.picture == "..@@/GG@@"


class Fence(System):
    """Refuses to let a piece go more than three columns in one move."""

    amends = (PieceMoved,)

    def amend(self, tick, moved):
        if abs(moved.dx) > 3:
            tick.refuse(moved)


@pytest.mark.parametrize("way", [-1, 1])
def test_a_move_that_a_rule_refuses_is_tried_shorter_in_the_same_direction(bench, way):
    game = bench(Collision, Fence, piece="O")
    ask(game, MoveWanted(game.player, way * FAR, 0, "shift"))
    assert [(moved.dx, moved.dy) for moved in game.emitted(PieceMoved)] == [(3 * way, 0)]
