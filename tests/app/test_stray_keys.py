"""Keys that were meant for the game choose nothing, and no single key loses a long game."""

import pytest

from ecs_tetris.app.screens.game.key_guard import REST_SECONDS

QUICK = ("--seed", 1, "--set", "window.countdown=0", "--set", "match.first_to=1")
STILL = (*QUICK, "--set", "gravity.enabled=false")


def keep_tapping(user, tap, seconds=4):
    for _ in range(seconds * 4):
        tap()
        user.wait(0.25)


@pytest.mark.parametrize("words", [("marathon",), ("versus", "--opponent", 1)])
@pytest.mark.parametrize("on_pad", [False, True])
def test_play_keys_must_rest_before_they_choose_in_the_results(play, words, on_pad):
    user = play(*words, *QUICK)
    user.until(lambda _: user.game.tick)
    choose = (lambda: user.push("A")) if on_pad else (lambda: user.tap("Space"))
    while not user.game.over:
        user.tap("Space")
    game = user.game
    keep_tapping(user, lambda: (choose(), user.tap("Down", "W")))
    assert user.game is game and user.page.selected == 0 and "Let go" in user.page.note
    user.wait(REST_SECONDS)
    assert "Let go" not in user.page.note
    choose()
    assert not user.page and user.game is not game


def test_a_key_that_is_not_for_play_chooses_at_once(play):
    user = play(*QUICK)
    while not user.page:
        user.tap("Space")
    user.tap("Enter")
    assert not user.page


def test_a_play_key_that_is_held_is_not_resting(play):
    user = play("--set", "keys.soft_drop=N")
    while not user.game.over:
        user.tap("Space")
    for _ in range(4):
        user.hold("N")
        user.wait(1)
        user.release("N")
        user.wait(0.05)
    assert user.row("Name").cursor is None
    user.wait(REST_SECONDS)
    user.tap("N")
    assert user.row("Name").cursor == 0


def test_a_double_tap_of_quit_does_not_answer_its_own_question(play):
    user = play(*QUICK)
    user.tap("Q")
    user.wait(0.12)
    user.tap("Q")
    assert user.page.title == "Quit this game?"
    user.wait(0.5)
    user.tap("Q")
    assert user.app.finished


def test_one_players_keys_do_not_end_the_pause_of_the_other(play):
    user = play("coop", "--opponent", "human", *QUICK)
    user.tap("P")
    keep_tapping(user, lambda: user.tap("Enter"), 1)
    assert user.page.title == "Paused"


def test_play_keys_do_not_end_the_pause_of_a_pad_that_is_unplugged(play):
    user = play(*QUICK)
    user.app.pad_plugged(0, False)
    user.tap("Space")
    assert user.page.title == "Paused"


def long_game(play, *words):
    user = play(*words, *STILL)
    user.until(lambda _: user.game.tick)
    while user.game.tick <= 60 * 60:
        user.now += 0.2
        user.turn()
    return user


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        (["marathon"], ["Restart", "End game"]),
        (["versus", "--opponent", "human"], ["Restart", "Change set-up", "Quit"]),
    ],
)
def test_a_long_game_is_given_up_only_after_a_question(play, words, rows):
    user = long_game(play, *words)
    game = user.game
    for row in rows:
        user.tap("P")
        user.choose(row)
        assert user.page.title == f"{row}?"
        user.tap("Escape")
        assert not user.page and user.game is game
    user.tap("P")
    user.choose("Restart", "Restart")
    assert user.game is not game


@pytest.mark.parametrize("key", ["R", "F5"])
def test_a_stray_key_late_in_a_game_leaves_a_way_back_and_twice_it_restarts(play, key):
    user = long_game(play, "marathon")
    game = user.game
    for stray in (lambda: user.tap("R"), lambda: user.tap("F5"), lambda: user.push("Back")):
        user.tap("Left")
        stray()
        user.tap("Space")
        assert user.page.title.endswith("?")
        user.tap("Enter")
        assert not user.page and user.game is game
    for _ in range(4):
        user.tap(key)
        user.wait(0.12)
    assert user.page.title.endswith("?") and user.game is game
    user.wait(0.5)
    user.tap(key)
    assert not user.page and user.game is not game


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (["marathon"], "keys"),
        (["versus", "--opponent", 1], "keys"),
        (["coop", "--opponent", "human"], "player1.keys"),
    ],
)
def test_no_letter_that_is_bound_for_play_ends_a_paused_game(play, write, words, keys):
    write(f'{keys}.left = ["Q", "R", "E", "A"]')
    user = play(*words, *QUICK)
    user.until(lambda _: user.game.tick)
    game = user.game
    user.tap("P")
    for key in "QREA":
        user.wait(REST_SECONDS)
        user.tap(key)
        assert user.page.title == "Paused" and user.game is game
    assert not {row.label[row.mark].upper() for row in user.page.rows} & {*"QREA"}
    user.wait(REST_SECONDS)
    user.tap("C")
    assert not user.page
