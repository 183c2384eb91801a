import pytest

from components import AttackArrived
from ecs_tetris import UserError
from ecs_tetris.review import Reviewer, Step, habits_of
from tests.review.games import SLOT, SPIN, WASTE, flat, record, review_of, square, upright

WELL = "GGGGGGGGG./GGGGGGGGG./GGGGGGGGG."
STEP = "GGGG....../GGGGGGGGG."
TWO_ROWS = "GGGGGG..../GGGGGG...."
FEW = {"pieces.previews": 2}


@pytest.fixture
def judged(tmp_path):
    def judge(*placements, settings=FEW, **game):
        return review_of(record(tmp_path / "game.replay", placements, settings=settings, **game))

    return judge


@pytest.mark.parametrize(
    ("board", "queue", "placement", "reason", "missed"),
    [
        (SLOT, "TOO", WASTE, "a T-spin double was ready", "t_spin"),
        (TWO_ROWS, "OOS", square(0, 2), "a perfect clear was 2 pieces away", "perfect_clear"),
        (WELL, "OOO", square(8, 3), "covers the well", None),
        ("GGGGGGG..G/GGGGGGG..G/G.GGGGGGGG", "OOO", square(6, 3), "one column off", None),
    ],
)
def test_a_mistake_has_its_reason(judged, board, queue, placement, reason, missed):
    (moment,) = judged(placement, board=board, queue=queue).moments
    assert moment.is_mistake and moment.reason.startswith(reason) and moment.missed == missed
    assert moment.better[0].cells != moment.played[0].cells


def test_the_best_placement_scores_in_full(judged):
    review = judged(SPIN, board=SLOT, queue="TOO")
    assert [moment.verdict for moment in review.moments] == ["best"]
    assert (review.accuracy, review.key_moments()) == (100, [])


def test_a_placement_that_blocks_the_next_piece_is_a_blunder(judged):
    low = {
        "playfield.height": 4,
        "pieces.spawn": "inside",
        "pieces.previews": 1,
        "pieces.hold": False,
    }
    (moment,) = judged("hard_drop", board="....GG..../....GG....", queue="OO", settings=low).moments
    assert (moment.verdict, moment.reason) == ("blunder", "tops out")


def test_a_sprint_is_not_a_duel(judged):
    start = {"board": "GGGGGG..../GGGGGGGGG./GGGGGGGGG./GGGGGGGGG./GGGGGGGGG.", "queue": "IOO"}
    duel, sprint = (judged(flat(6, 4), mode=mode, **start) for mode in ("versus", "sprint"))
    assert (duel.aim, duel.moments[0].missed) == ("attack", "quad")
    assert (sprint.aim, sprint.moments[0].is_mistake) == ("speed", False)


def test_a_racer_may_put_off_a_quad_while_there_is_room(judged):
    def verdict(rows):
        board = "/".join(["GGGGGGGGG."] * rows)
        return judged(upright(0, rows), mode="sprint", board=board, queue="IOI").moments[0]

    low, high = verdict(11), verdict(15)
    assert (low.verdict, high.fault) == ("good", "Stacking high")


def test_a_hole_is_named_before_a_quad_that_can_wait(judged):
    board = "/".join(["GGG......."] + ["GGGGGGGGG."] * 12)
    (moment,) = judged(square(2, 13), mode="sprint", board=board, queue="OIO").moments
    assert moment.is_mistake and moment.reason == "makes a hole"


def test_a_hole_does_not_matter_if_the_race_is_won_with_it(judged):
    start = {"mode": "sprint", "board": "GGGG...GG./GGGGGGGGG.", "queue": "OIO"}
    for lines, is_mistake in ((40, True), (1, False)):
        review = judged(square(3, 2), upright(9, 0), settings=FEW | {"goal.lines": lines}, **start)
        assert review.moments[0].is_mistake == is_mistake


def test_a_roof_is_no_mistake_if_it_pays_off_beyond_the_previews(judged):
    start = {"board": "GG...GGG../GGG.GGGG../GGGGG.GGGG", "queue": "OOT"}
    line = [square(1, 3), square(8, 1), ("T", (3, 1), (2, 2), (3, 2), (4, 2))]
    blind = {"pieces.previews": 0}
    paid = judged(*line, settings=blind, **start).moments[0]
    unpaid = judged(*line[:2], "hard_drop", settings=blind, **start).moments[0]
    assert (paid.verdict, paid.reason) == ("good", "sets up a T-spin double, 2 pieces later")
    assert unpaid.loss > paid.loss and unpaid.fault


def test_a_rough_placement_is_no_mistake_if_a_perfect_clear_follows(judged):
    start = {"board": "/".join(["GGGGGG...."] * 4), "queue": "IIII"}
    line = upright(7, 0), upright(6, 0), upright(8, 0), upright(9, 0)
    moment = judged(*line, settings={"pieces.previews": 0}, **start).moments[0]
    assert (moment.verdict, moment.reason) == ("good", "sets up a perfect clear, 3 pieces later")


def test_a_piece_more_than_a_race_needed_is_pointed_out(judged):
    start = {"mode": "sprint", "board": "GGGGGGGG../GGGGGGGG..", "queue": "OOO"}
    moment = judged(square(0, 2), square(8, 0), settings=FEW | {"goal.lines": 2}, **start).moments[
        0
    ]
    assert moment.reason == "nearly as good: the race could have ended sooner"


def test_garbage_that_rose_later_changes_no_earlier_verdict(judged):
    start = {"board": STEP, "queue": "OOOO"}
    calm = judged(square(4, 1), square(6, 1), square(0, 2), **start)
    hit = judged(square(4, 1), AttackArrived(2, 0), square(6, 1), square(0, 4), **start)
    assert hit.turns[1].risen == 2
    assert hit.moments[0] == calm.moments[0]


def test_habits_count_what_happened(judged):
    moves = [AttackArrived(1, 9), "left", "right", "hard_drop", "hard_drop"]
    habits = habits_of(judged(*moves, upright(9, 0), queue="OTI"))
    figures = dict(habits.figures)
    assert (figures["Wasted T pieces"], figures["Holes made"]) == ("1 of 1", "1")
    assert dict(habits.finesse)["O"] == "0% of 1" and dict(habits.finesse)["T"] == "100% of 1"
    assert 1.3 < float(figures["Time to dig"].removesuffix(" s")) < 1.7
    assert habits.hesitation[-1] == ("Longest: piece 1", "2.02 s")


def test_a_try_is_compared_with_the_games_placement(judged):
    review = judged(square(0, 3), board=WELL, queue="OOO")
    moment, reviewer = review.moments[0], Reviewer(review.rules, review.aim)
    kind, *cells = square(8, 3)
    assert reviewer.judge_try(moment, Step(kind, tuple(sorted(cells)))).outcome == "worse"


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        ({"mode": "coop"}, "two players share"),
        ({"mode": "pairs"}, 'the mod "pairs"'),
        ({"mods": ["bombs"]}, "what a clear does"),
        ({"mode": "beast"}, "another kind of game"),
        ({"mode": "four_wide"}, "play for best combo"),
    ],
)
def test_rules_that_the_bot_cannot_judge_are_refused(judged, game, reason):
    with pytest.raises(UserError, match=f"the bot cannot judge this game: .*{reason}"):
        judged(settings={}, **game)
