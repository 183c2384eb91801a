"""The NES rules, frame for frame."""

from itertools import pairwise

import esper
import pytest

from components import KeyChanged, Level, LevelReached, LinesCleared, Placed, Playfield, Score
from ecs_tetris import Game, Rules, Stream, single
from ecs_tetris.game import rules_for
from ecs_tetris.stacking import remove_rows
from systems.mods.classic.pace import LevelUp, first_rise, reroll

FRAMES = (48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, *[2] * 10, 1, 1)
# Cells from the pivot, in each state.
STATES = {
    "I": ("-2,0 -1,0 0,0 1,0", "0,-1 0,0 0,1 0,2"),
    "J": ("-1,0 0,0 1,-1 1,0", "-1,-1 0,-1 0,0 0,1", "-1,0 -1,1 0,0 1,0", "0,-1 0,0 0,1 1,1"),
    "L": ("-1,-1 -1,0 0,0 1,0", "-1,1 0,-1 0,0 0,1", "-1,0 0,0 1,0 1,1", "0,-1 0,0 0,1 1,-1"),
    "O": ("-1,-1 -1,0 0,-1 0,0",),
    "S": ("-1,-1 0,-1 0,0 1,0", "0,0 0,1 1,-1 1,0"),
    "T": ("-1,0 0,-1 0,0 1,0", "-1,0 0,-1 0,0 0,1", "-1,0 0,0 0,1 1,0", "0,-1 0,0 0,1 1,0"),
    "Z": ("-1,0 0,-1 0,0 1,-1", "0,-1 0,0 1,0 1,1"),
}


@pytest.fixture
def classic():
    games = []

    def start(level=0, settings=None, revision=2, **position):
        rules = rules_for("classic", [], {"level.start": level, **(settings or {})})
        rules = Rules(rules.mode, rules.mods, rules.tables, revision=revision)
        games.append(Game(rules, seed=1, **{"queue": "OOO", **position}))
        return games[-1]

    yield start
    for game in games:
        game.close()


def cells(game):
    piece = game.state()["piece"]
    return piece and piece["cells"]


def moves(game, ticks):
    """The ticks, counted from now, on which the piece moves, locks or enters."""
    found, last = [], cells(game)
    for tick in range(1, ticks + 1):
        game.step()
        if last != (last := cells(game)):
            found.append(tick)
    return found


def flat_i(row):
    return Placed("I", 0, tuple((x, row) for x in range(3, 7)))


def upright_i(column):
    return Placed("I", 1, tuple((column, y) for y in range(4)))


@pytest.mark.parametrize("kind", STATES)
def test_each_piece_turns_about_its_pivot_at_5_19_even_above_the_top(classic, kind):
    game = classic(queue=kind)
    for turns in range(5):
        offsets = [pair.split(",") for pair in STATES[kind][turns % len(STATES[kind])].split()]
        assert cells(game) == sorted([5 + int(x), 19 + int(y)] for x, y in offsets)
        game.tap("cw")
        game.step()


@pytest.mark.parametrize(("level", "frames"), list(enumerate(FRAMES)))
def test_the_first_fall_is_on_frame_97_and_the_rest_follow_the_table(classic, level, frames):
    game = classic(level)
    game.step(96)
    assert cells(game)[0] == [4, 18]
    assert moves(game, 3 * frames) == [1, 1 + frames, 1 + 2 * frames]


@pytest.mark.parametrize(("press", "falls"), [(10, [48, 96]), (48, [48, 96]), (60, [60, 108])])
def test_gravity_has_counted_the_frames_of_a_wait_that_is_cut_short(classic, press, falls):
    game = classic()
    game.step(press - 1)
    game.tap("soft_drop")
    assert [press - 1 + tick for tick in moves(game, 110 - press)] == falls


def test_pressing_down_ends_the_first_wait(classic):
    game = classic(19)
    game.tap("soft_drop")
    assert moves(game, 4) == [2, 4]


def test_there_is_one_preview_and_no_hold_hard_drop_half_turn_or_ghost(classic):
    game = classic(queue="TO")
    for action in ("hold", "hard_drop", "flip"):
        game.tap(action)
    assert moves(game, 5) == []
    assert (game.state()["next"], game.state()["hold"], len(game.view().tiles)) == ("O", None, 4)


def test_a_mode_that_extends_it_can_have_hard_drop_and_hold(classic):
    game = classic(settings={"pieces.hard_drop": True, "pieces.hold": True}, queue="TO")
    for action in ("hold", "hard_drop"):
        game.tap(action)
        game.step()
    assert (game.state()["hold"], game.state()["board"]) == ("T", ["....OO...."] * 2)


def test_a_turn_never_kicks_but_comes_after_the_shift_of_its_frame(classic):
    game = classic(piece=upright_i(1))
    game.tap("cw")
    assert moves(game, 1) == []
    game.tap("cw")
    game.tap("right")
    game.step()
    assert cells(game) == [[x, 1] for x in range(4)]


def test_a_held_shift_repeats_after_16_frames_and_then_every_6(classic):
    game = classic(settings={"handling.das_ms": 50, "handling.arr_ms": 0})
    game.press("left")
    assert moves(game, 40) == [1, 17, 23, 29]


def test_a_shift_charges_through_the_countdown(classic):
    game = classic()
    game.send(KeyChanged("left", True, held=10))
    assert moves(game, 15) == [1, 7, 13]


def test_a_blocked_shift_charges_it_fully(classic):
    game = classic(
        piece=Placed("I", 1, tuple((1, y) for y in range(3, 7))), board=["G........."] * 7
    )
    game.press("left")
    assert moves(game, 1) == []
    game.enter()
    remove_rows(esper.get_component(Playfield)[0][1], range(7))
    assert moves(game, 1) == [1]


def test_the_charge_stands_still_between_pieces_even_for_a_new_press(classic):
    game = classic(29, piece=Placed("O", 0, ((0, 0), (0, 1), (1, 0), (1, 1))))
    game.step(86)
    game.press("right")
    game.step(11)
    assert cells(game) is None
    game.release("right")
    game.press("left")
    game.step(10)
    columns = []
    for _ in range(6):
        game.step()
        columns.append(cells(game)[0][0])
    assert columns == [4, 4, 4, 4, 4, 3]


def test_holding_down_stops_shifts_and_a_direction_stops_soft_drop(classic):
    game = classic()
    game.press("soft_drop")
    game.press("left")
    assert moves(game, 40) == []


def test_soft_drop_moves_on_the_third_frame_and_then_every_second(classic):
    game = classic()
    game.press("soft_drop")
    assert moves(game, 8) == [3, 5, 7]


def test_gravity_faster_than_soft_drop_still_moves_one_row_a_frame(classic):
    game = classic(29)
    game.press("soft_drop")
    game.step(10)
    assert cells(game)[0] == [4, 8]


def test_soft_drop_scores_its_rows_and_needs_a_new_press_for_the_next_piece(classic):
    game = classic()
    game.press("soft_drop")
    game.step(39)
    assert (game.state()["pieces"], game.state()["score"]) == (1, 12)
    assert moves(game, 60) == [10, 58]


@pytest.mark.parametrize(
    ("before", "rows", "after"),
    [
        (0, 0, 0),
        (0, 1, 1),
        (0, 9, 9),
        (0, 15, 15),
        (0, 16, 10),
        (19, 8, 21),
        (95, 8, 100),
        (99, 17, 110),
    ],
)
def test_soft_drop_points_are_added_as_the_console_adds_them(classic, before, rows, after):
    game = classic(piece=flat_i(rows))
    single(Score).points = before
    game.press("soft_drop")
    game.step(2 * rows + 3)
    assert (game.state()["pieces"], game.state()["score"]) == (1, after)


def test_soft_drop_points_are_added_before_those_of_the_clear(classic):
    game = classic(piece=flat_i(8), board="GGG....GGG")
    single(Score).points = 55
    game.press("soft_drop")
    game.step(19)
    assert game.state()["score"] == 55 + 8 + 40


@pytest.mark.parametrize("order", [("left", "right"), ("right", "left")])
def test_right_wins_while_both_directions_are_down(classic, order):
    game = classic()
    game.press(order[0])
    game.step()
    columns = [cells(game)[0][0]]
    game.press(order[1])
    for ticks in (1, 16):
        game.step(ticks)
        columns.append(cells(game)[0][0])
    assert [b - a for a, b in pairwise(columns)] == [1, 1]


@pytest.mark.parametrize("order", [1, -1])
def test_a_frame_has_one_shift_and_one_turn_and_they_are_right_and_clockwise(classic, order):
    game, expected = classic(queue="T"), classic(queue="T")
    for action in ["left", "right", "ccw", "cw"][::order]:
        game.tap(action)
    expected.tap("right")
    expected.tap("cw")
    game.step()
    expected.step()
    assert cells(game) == cells(expected) != cells(classic(queue="T"))


def test_released_games_keep_their_rules(classic):
    assert moves(classic(revision=1), 150) == [144]
    game = classic(revision=1, queue="TT")
    game.tap("cw")
    game.tap("ccw")
    assert moves(game, 1) == []
    game.press("soft_drop")
    game.step(45)
    assert game.state()["score"] == 18
    assert [first_rise(start, revision=1) for start in (0, 29)] == [10, 240]


def test_only_the_soft_drop_that_ends_in_the_lock_scores(classic):
    game = classic()
    game.press("soft_drop")
    game.step(21)
    game.release("soft_drop")
    game.step()
    game.press("soft_drop")
    game.step(19)
    assert (game.state()["pieces"], game.state()["score"]) == (1, 8)


def test_a_piece_locks_when_a_fall_is_blocked(classic):
    assert moves(classic(piece=flat_i(0)), 100) == [97]


@pytest.mark.parametrize("row", range(18))
def test_the_entry_delay_grows_with_the_height_of_the_lock(classic, row):
    game = classic(29, piece=flat_i(row), board=["...G......"] * row)
    game.step(97)
    assert moves(game, 18)[0] == ([10] * 2 + [12] * 4 + [14] * 4 + [16] * 4 + [18] * 6)[row]


@pytest.mark.parametrize(("lock", "more"), [(4, 20), (5, 19), (6, 18), (7, 17)])
def test_a_clear_adds_five_steps_on_frames_that_are_multiples_of_four(classic, lock, more):
    game = classic(piece=flat_i(0), board="GGG....GGG")
    game.step(lock - 3)
    game.press("soft_drop")
    assert moves(game, 40) == [3, 3 + 10 + more]


@pytest.mark.parametrize(("lines", "points"), [(1, 40), (2, 100), (3, 300), (4, 1200)])
def test_a_clear_scores_by_the_table_times_one_more_than_the_level(classic, lines, points):
    game = classic(5, piece=upright_i(0), board=[".GGGGGGGGG"] * lines)
    game.press("soft_drop")
    game.step(3)
    assert game.state()["score"] == points * 6


def test_a_clear_that_raises_the_level_scores_at_the_new_one(classic):
    game = classic(piece=upright_i(0), board=[".GGGGGGGGG"])
    esper.get_component(Score)[0][1].lines = 9
    game.press("soft_drop")
    game.step(3)
    assert (game.state()["level"], game.state()["score"]) == (1, 80)


@pytest.mark.parametrize(
    ("start", "first"),
    {0: 10, 5: 60, 9: 100, 15: 100, 16: 110, 19: 140, 25: 200, 26: 200, 29: 200, 32: 210}.items(),
)
def test_the_first_rise_depends_on_the_start_and_the_rest_come_every_ten(bench, start, first):
    game = bench(LevelUp, "count", mods=["classic"], settings={"level.start": start})
    rises = []
    for lines in range(1, first + 21):
        before = game.get(Level).number
        game.emit(LinesCleared(game.player, (0,)))
        game.step()
        rises += [lines] * (game.get(Level).number - before)
    assert rises == [first, first + 10, first + 20]


def test_each_rise_is_announced_once_up_to_the_highest_level(bench):
    settings = {"level.start": 0, "level.highest": 2}
    game = bench(LevelUp, "count", mods=["classic"], settings=settings)
    for _ in range(10):
        game.emit(LinesCleared(game.player, (0, 1, 2, 3)))
        game.step()
    assert game.emitted(LevelReached) == [LevelReached(1), LevelReached(2)]


def test_the_game_ends_when_a_piece_locks_over_a_square_and_not_when_it_enters(classic):
    game = classic(29, board=["....G....."] * 19)
    game.step(96)
    assert game.over is None
    game.step()
    assert game.over == "block_out"


def test_one_piece_in_28_repeats_and_all_come_equally_often():
    stream, queue = Stream(1, "test"), []
    for _ in range(28_000):
        queue += reroll(stream, "TJZOSLI", queue)
    assert 900 < sum(a == b for a, b in pairwise(queue)) < 1100
    assert all(3800 < queue.count(kind) < 4200 for kind in "TJZOSLI")


def figures(game):
    return {figure.id: figure.value for figure in game.view().figures}


def test_the_tetris_rate_is_the_share_of_lines_cleared_four_at_a_time(classic):
    game = classic(piece=upright_i(0), board=[".GGGGGGGGG"] * 4)
    assert figures(game)["tetris_rate"] == "0%"
    single(Score).lines = 1
    game.press("soft_drop")
    game.step(3)
    assert figures(game)["tetris_rate"] == "80%"


def test_the_drought_and_the_counts_follow_the_pieces_that_have_come(classic):
    game, droughts = classic(settings={"pieces.hard_drop": True}, queue="OTOITZ"), []
    for _ in range(4):
        droughts.append(figures(game)["drought"])
        game.tap("hard_drop")
        game.step(20)
    shown = figures(game)
    assert [*droughts, shown["drought"]] == ["1", "2", "3", "0", "1"]
    assert [shown[f"count_{kind}"] for kind in "OTIZ"] == ["2", "2", "1", "0"]
    assert game.stats()["longest_drought"].value == 3


def colours(game):
    return tuple(game.view().kinds[kind].colour for kind in STATES)


def test_ten_levels_have_their_own_colours_and_each_piece_has_one_to_itself(classic):
    by_level = [colours(classic(level)) for level in range(11)]
    assert len(set(by_level)) == 10
    assert by_level[10] == by_level[0]
    assert all(len(set(level)) == 7 for level in by_level)


def test_the_colours_and_the_counts_can_be_switched_off_at_no_cost_to_a_record(classic):
    game = classic(settings={"classic.level_colours": False, "classic.piece_counts": False})
    assert colours(game)[:2] == ("cyan", "blue")
    assert "count_I" not in figures(game)
    assert game.rules.fingerprint == classic().rules.fingerprint
