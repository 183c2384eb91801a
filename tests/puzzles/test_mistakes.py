"""A person's own mistakes, and when they come back."""

from datetime import date, timedelta

import msgspec
import pytest

from ecs_tetris.review import MISTAKE, schedule
from ecs_tetris.stacking import HandlingSettings
from tests.review.games import SLOT, SPIN, WASTE, place, record, review_of

DAY = date(2030, 1, 1)


@pytest.fixture(scope="module")
def moment(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "game.replay"
    game = [("O", (5, 3), (6, 3), (5, 4), (6, 4)), WASTE]
    return review_of(record(path, game, board=SLOT, queue="OTIJLSZ")).moments[1]


@pytest.fixture
def user(menu, moment):
    user = menu()
    user.app.store.progress.put(MISTAKE, "game/2", moment)
    return user


@pytest.mark.parametrize(
    ("tries", "waits"),
    [([True] * 4, [1, 3, 7]), ([True, True, False, True, True], [1, 3, 1, 1, 3])],
)
def test_a_mistake_comes_back_at_growing_intervals_until_it_is_solved(user, tries, waits):
    progress, today, seen = user.app.store.progress, DAY, []
    for better in tries:
        (due,) = schedule.mistakes(progress, today)
        schedule.note_try(progress, due, better, today)
        for later in schedule.mistakes(progress, today):
            seen.append(later.days)
            schedule.note_try(progress, later, True, today)
            today += timedelta(later.days)
    assert seen == waits


def test_a_try_under_a_clock_that_was_years_ahead_hides_nothing(user):
    progress = user.app.store.progress
    schedule.note_try(progress, *schedule.mistakes(progress, DAY), True, DAY)
    assert [each.days for each in schedule.mistakes(progress, date(2026, 1, 1))] == [0]


@pytest.mark.parametrize(
    ("tries", "stars"),
    [([SPIN, WASTE], "★☆☆☆"), pytest.param([WASTE, SPIN], "☆☆☆☆", marks=pytest.mark.slow)],
)
def test_learn_leads_to_a_due_mistake_and_only_the_first_try_counts(user, tries, stars):
    user.choose("Learn", "Mend 1 mistake", "Start")
    for placement in tries:
        user.wait(0.1)
        user.game.send(HandlingSettings(soft_drop="instant").command())
        place(user.game, *placement)
        user.turn()
        user.tap("R")
    user.tap("Q")
    assert (user.page.subtitle, user.row("Tomorrow").value) == ("All done for today", stars)
    user.choose("Forget")
    assert user.labels == ["Review a game", "Back"]


def test_the_picture_of_a_tall_board_keeps_its_bottom_rows(user, moment):
    board = (*["....OO...."] * 18, "GGGGGGGGG.")
    user.app.store.progress.put(MISTAKE, "game/2", msgspec.structs.replace(moment, board=board))
    user.choose("Learn", "Mend 1 mistake")
    assert user.row("Piece 2").picture.endswith("/".join(board))


def test_progress_starts_a_mistake_that_is_due_with_one_key(user):
    user.choose("Progress")
    assert user.row("Mistakes").value == "1 for today"
    user.tap("Enter")
    assert user.scene.boards
