import json
from pathlib import Path

import pytest

from components import (
    FAR,
    Cell,
    MoveRefused,
    MoveWanted,
    Piece,
    PieceLocked,
    PieceMoved,
    Placed,
    Playfield,
    Speed,
    SquaresSettled,
    ToppedOut,
    TurnWanted,
)
from ecs_tetris.stacking import add_square
from systems.lock import Lock

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "cases/spin.jsonl").read_text().splitlines()
]
RESTING = "..@@../..@@.."


def moved(game, cause="shift", bottom=0, resting=True):
    game.emit(PieceMoved(game.player, cause, 0, 0, bottom, resting))
    game.step()


def ticks_to_lock(game, most=200):
    while not game.emitted(PieceLocked) and game.tick < most:
        game.step()
    return game.tick if game.emitted(PieceLocked) else None


def test_a_piece_locks_30_ticks_after_landing(bench):
    game = bench(Lock, piece="O", board=RESTING)
    assert ticks_to_lock(game) == 30
    assert game.board == "..OO../..OO.."
    assert game.emitted(SquaresSettled) == [
        SquaresSettled(game.player, ((2, 0), (3, 0), (2, 1), (3, 1)))
    ]
    assert not game.emitted(PieceLocked)[0].dropped


def test_the_same_squares_get_cells(bench):
    game = bench(Lock, piece="O", board=RESTING)
    squares = game.get(Piece).squares
    moved(game, "hard_drop")
    assert [game.get(Cell, square) for square in squares] == [
        Cell(2, 0),
        Cell(3, 0),
        Cell(2, 1),
        Cell(3, 1),
    ]
    assert game.state()["piece"] is None
    with pytest.raises(LookupError):
        game.get(Piece)


def test_a_piece_never_locks_in_the_air(bench):
    game = bench(Lock, piece="O", board=RESTING + "/......")
    moved(game, "hard_drop", bottom=1, resting=False)
    assert ticks_to_lock(game) is None


@pytest.mark.parametrize(
    ("rule", "expected"), [("move_reset", 51), ("infinite", 51), ("step_reset", 30)]
)
def test_a_move_restarts_the_delay_as_the_rule_says(bench, rule, expected):
    game = bench(Lock, piece="O", board=RESTING, settings={"lock.rule": rule})
    game.step(20)
    moved(game)
    assert ticks_to_lock(game) == expected


def test_a_refused_move_restarts_nothing(bench):
    game = bench(Lock, piece="O", board=RESTING)
    game.step(20)
    game.emit(MoveRefused(game.player, "shift"))
    assert ticks_to_lock(game) == 30


@pytest.mark.parametrize(("rule", "expected"), [("move_reset", 15), ("infinite", 45)])
def test_the_fifteenth_move_locks_at_once(bench, rule, expected):
    game = bench(Lock, piece="O", board=RESTING, settings={"lock.rule": rule})
    for _ in range(15):
        moved(game)
    assert ticks_to_lock(game) == expected


def test_moves_are_free_until_the_piece_has_landed(bench):
    game = bench("collision", Lock, piece="O", board=RESTING + "/......")
    game.emit(*[MoveWanted(game.player, dx, cause="shift") for dx in (1, -1) * 10])
    game.emit(MoveWanted(game.player, dy=-1))
    assert ticks_to_lock(game) == 31


@pytest.mark.parametrize(("bottom", "expected"), [(0, 46), (1, 16)])
def test_only_a_new_lowest_row_restores_the_resets(bench, bottom, expected):
    game = bench(Lock, piece="O", board=RESTING + "/..G...")
    for _ in range(14):
        moved(game, bottom=1)
    moved(game, "gravity", bottom=bottom)
    moved(game, bottom=bottom)
    assert ticks_to_lock(game) == expected


def test_with_no_delay_a_piece_locks_when_it_fails_to_fall(bench):
    game = bench(Lock, piece="O", board=RESTING, settings={"lock.rule": "next_fall"})
    game.step(99)
    game.emit(MoveRefused(game.player, "gravity"))
    assert ticks_to_lock(game) == 100


def test_nothing_locks_by_itself_while_time_stands_still(bench):
    game = bench(Lock, piece="O", board=RESTING)
    game.get(Speed).falling = False
    assert ticks_to_lock(game) is None


@pytest.mark.parametrize(
    ("rows", "lock_out", "out"), [(4, True, True), (3, True, False), (4, False, False)]
)
def test_locking_wholly_above_the_playfield_is_a_lock_out(bench, rows, lock_out, out):
    settings = {"playfield.height": 4, "lock.lock_out": lock_out}
    game = bench(Lock, piece="O", board=RESTING + "/..G..." * rows, settings=settings)
    moved(game, "hard_drop", bottom=rows)
    assert game.emitted(ToppedOut) == [ToppedOut("lock_out")] * out
    assert bool(game.emitted(SquaresSettled)) != out


def spin_after(bench, quarters, **position):
    game = bench("collision", Lock, **position)
    game.emit(
        TurnWanted(game.player, quarters), MoveWanted(game.player, dy=-FAR, cause="hard_drop")
    )
    game.step()
    return game.emitted(PieceLocked)[0].spin


@pytest.mark.parametrize(
    "case", CASES, ids=lambda c: f"{c['rotation']}-{c['turn']}-{c['kick']}-{c['spin']}"
)
def test_spins_are_judged_by_corners_and_kick(bench, case):
    piece = Placed("T", case["rotation"], tuple(map(tuple, case["cells"])))
    quarters = {"cw": 1, "ccw": 3}[case["turn"]]
    assert spin_after(bench, quarters, board=case["board"], piece=piece) == case["spin"]


def test_a_half_turn_is_never_upgraded_by_its_kick(bench):
    board = """
        G.GG
        ..GG
        G@..
        G@@G
        G@GG
    """
    game = bench(Lock, piece="T", board=board)
    piece = game.get(Piece)
    piece.kick, piece.flipped = 4, True
    moved(game, "hard_drop")
    assert game.emitted(PieceLocked)[0].spin == "mini"


def test_spins_can_be_switched_off(bench):
    slot = {"board": "G@../.@@G/G@GG", "piece": "T"}
    assert spin_after(bench, 1, **slot) == "full"
    assert spin_after(bench, 1, **slot, settings={"pieces.spins": False}) == "none"


def test_with_no_delay_a_blocked_soft_drop_locks_though_time_stands_still(bench):
    game = bench(Lock, piece="O", board=RESTING, settings={"lock.rule": "next_fall"})
    game.get(Speed).falling = False
    game.emit(MoveRefused(game.player, "soft_drop"))
    assert ticks_to_lock(game) == 1


def test_a_lock_out_goes_by_the_lowest_square_and_not_by_the_box(bench):
    board = "..@.../.@@@.." + "/..G..." * 4
    game = bench(Lock, piece="T", board=board, settings={"playfield.height": 4})
    moved(game, "hard_drop", bottom=4)
    assert game.emitted(ToppedOut) == [ToppedOut("lock_out")]


def test_a_piece_that_would_lock_inside_the_stack_is_taken_away_as_a_block_out(bench):
    game = bench(Lock, piece="O", board=RESTING)
    add_square(game.get(Playfield), "G", 2, 0)
    moved(game, "hard_drop")
    assert game.emitted(ToppedOut) == [ToppedOut("block_out")]
    assert game.picture == "..G..."
