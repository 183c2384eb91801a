import msgspec
import pytest

from ecs_tetris.app.screens.review.retry import TryVerdict
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.scene import OnTimeline
from ecs_tetris.config import restore_rules
from ecs_tetris.review import ACCURACY, MISTAKE, Accuracy, Moment, Try
from ecs_tetris.stacking import HandlingSettings
from tests.app.driver import Driver
from tests.review.games import SLOT, WASTE, place, record, review_of
from tests.review.games import SPIN as DOUBLE
from tests.terminal.test_paint import PLAIN, painted, words

GAME = [("O", (5, 3), (6, 3), (5, 4), (6, 4)), WASTE, "hard_drop"]


@pytest.fixture
def path(tmp_path):
    return record(tmp_path / "game.replay", GAME, board=SLOT, queue="OTIJLSZ")


@pytest.fixture
def review(closing):
    def open_at(*route):
        return finished(closing(Driver(lambda _: routes.Review(*route))))

    return open_at


def finished(user):
    user.until(lambda scene: scene.page.study.chart.progress is None)
    return user


def test_a_review_opens_at_a_fault_and_sets_it_beside_the_better_line(review, path):
    user = review(path)
    user.tap("Home", "Right")
    study = user.page.study
    assert "a bot's opinion" in user.page.subtitle and user.page.lead.label == "Accuracy"
    assert (study.heading[:12], study.reason) == ("Piece 2 of 3", "A T-spin double was ready")
    played, better = study.diagrams
    assert (set(played.marked), set(better.marked)) == (set(WASTE[1:]), set(DOUBLE[1:]))
    assert better.detail == "T-spin double"
    assert sum(count for _, count, _ in study.chart.tally) == len(study.chart.bars) == 3

    user.tap("Space")
    assert user.page.study.diagrams[1].title == "Better 2/5"
    user.wait(5)
    assert user.page.study == study
    user.point(OnTimeline(0.9), "press")
    assert user.page.study.heading.startswith("Piece 3")


def test_the_line_that_would_have_saved_the_game_can_be_played(review, tmp_path):
    low = {"playfield.height": 4, "pieces.spawn": "inside", "pieces.hold": False}
    start = {"board": "....GG..../....GG....", "queue": "OOOOOO", "settings": low}
    user = review(record(tmp_path / "game.replay", ["hard_drop"], **start))
    user.choose("Play line")
    played, better = user.page.study.diagrams
    assert user.page.study.reason == "Tops out"
    assert (played.title, better.title) == ("Played", "Better 2/5")


def test_a_terminal_shows_the_same_facts(review, path):
    user = review(path)
    user.tap("Home", "Right")
    for size in [(40, 14), (60, 20), (80, 24), (133, 53)]:
        text = words(painted(user.scene, size, PLAIN))
        assert text.isascii() and "A T-spin double was ready" in text
        assert user.page.lead.text in text


def test_a_review_fills_in_and_can_be_stopped(closing, tmp_path):
    path = record(tmp_path / "game.replay", ["hard_drop"] * 6)
    user = closing(Driver(lambda _: routes.Review(path)))
    user.hold("S")
    stopped = user.page.study.chart.progress
    user.wait(1)
    assert user.page.study.chart.progress == stopped and stopped[1].startswith("Stopped")
    assert not user.app.store.progress.all(ACCURACY, Accuracy)
    user.choose("Go on")
    assert all(bar.colour for bar in finished(user).page.study.chart.bars)


def test_a_stored_moment_is_retried_alone_and_its_caller_is_told(menu, path):
    stored = msgspec.json.encode(review_of(path).moments[1])
    user, told = menu(), []
    user.app.push(routes.Retry(msgspec.json.decode(stored, type=Moment), told.append))
    for placement, headline in ((WASTE, "The same as before"), (DOUBLE, "Best move!")):
        user.wait(2)
        user.game.send(HandlingSettings(soft_drop="instant").command())
        place(user.game, *placement)
        user.turn()
        assert user.page.lead.text == headline
        user.tap("R")
    assert told == [False, True]
    assert not user.app.store.replays.all()


@pytest.mark.parametrize(
    ("verdict", "headline", "praised"),
    [("best", "Best move!", True), ("good", "Better!", True), ("mistake", "Not there yet", False)],
)
def test_a_better_try_is_praised_only_if_it_is_no_fault(menu, path, verdict, headline, praised):
    user, moment = menu(), review_of(path).moments[1]
    tried = Try(msgspec.structs.replace(moment, verdict=verdict), "better")
    user.app.push(TryVerdict(user.app, restore_rules(moment.rules, ()), moment, tried, None))
    user.turn()
    assert (user.page.lead.text, user.page.lead.better) == (headline, praised)
    assert ("record" in user.heard) == praised


def test_only_ones_own_boards_are_kept_and_only_once(review, tmp_path):
    path = record(
        tmp_path / "game.replay",
        GAME[:2],
        names=("Bo", "Player"),
        rounds=2,
        board=SLOT,
        queue="OTIJLSZ",
    )
    user = review(path)
    assert user.page.subtitle.startswith("Player · round 2 of 2")
    user.tap("Tab")
    assert finished(user).page.subtitle.startswith("Bo · round 2")
    user.tap("PageUp")
    assert finished(user).page.subtitle.startswith("Bo · round 1")
    progress = user.app.store.progress
    kept = progress.all(MISTAKE, Moment)
    assert kept["game/2/2/2"].missed == "t_spin"
    assert all(name.startswith("game/2/2/") for name in kept)
    assert [each.mode for each in progress.all(ACCURACY, Accuracy).values()] == ["versus"]

    for name in kept:
        progress.remove(MISTAKE, name)
    user.app.push(routes.Review(path))
    user.turn()
    assert not finished(user).app.store.progress.all(MISTAKE, Moment)


def test_v_leads_from_the_results_and_from_a_replay(play, closing, path):
    user = play("marathon", "--set", "playfield.height=4")
    user.lose()
    user.wait(1)
    user.tap("V")
    assert "judged for score" in user.page.subtitle
    watcher = closing(Driver(lambda _: routes.Watch(path)))
    watcher.tap("V")
    assert watcher.page.title == "Review"


def test_v_leads_from_a_matchs_results_to_ones_own_board(play):
    low = ("--set", "playfield.height=4", "--set", "match.first_to=1")
    user = play("versus", "--opponent", "1", *low)
    while not user.page:
        user.tap("Space")
    user.wait(1)
    user.tap("V")
    assert finished(user).page.subtitle.startswith("Player · ") and "Other player" in user.labels
    assert user.app.store.progress.all(ACCURACY, Accuracy)


def test_rules_that_cannot_be_judged_give_the_reason(closing, tmp_path):
    path = record(tmp_path / "game.replay", ["hard_drop"], mods=["cascade"])
    user = closing(Driver(lambda _: routes.Watch(path)))
    user.tap("V")
    assert 'the mod "cascade" changes what a clear does' in user.words
