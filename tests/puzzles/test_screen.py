"""Lessons and puzzles as a person plays them."""

import pytest

from ecs_tetris.puzzles import stars
from ecs_tetris.puzzles.packs import find_packs

KEYS = {"left": "Left", "right": "Right", "cw": "Up", "ccw": "Z", "hold": "C", "hard_drop": "Space"}
SLOT = ("Up", "Right", "Down", "Up", "Space")
LESSONS = next(pack for pack in find_packs(user=False)[0] if pack.name == "lessons").puzzles


@pytest.fixture
def puzzle(play, write):
    def launch(name, config='[handling]\nsoft_drop = "instant"\narr_ms = 0\n'):
        write(config)
        user = play("--puzzle", name)
        user.wait(0.5)
        return user

    return launch


def press(user, key):
    if key in KEYS:
        return user.tap(KEYS[key])
    name = "Down" if key == "soft_drop" else KEYS[key[1:]]
    user.hold(name)
    user.wait(0.25)
    return user.release(name)


def earned(user):
    return stars.earned(user.app.store.progress)


def outline(user):
    return {(box.x, box.y) for box in user.board.view.overlays}


@pytest.mark.slow
def test_each_lesson_says_its_sentences_in_turn_and_leads_to_the_next(puzzle):
    user = puzzle("lessons/move")
    for lesson in LESSONS:
        for step in lesson.steps:
            assert step.say.split("{")[0] in user.scene.coach.say, lesson.name
            assert "{" not in user.scene.coach.say
            for key in step.keys:
                press(user, key)
        assert user.scene.coach.mood == "good"
        for seconds in (4, 1):
            user.now += seconds
            user.turn()
    assert earned(user) == {lesson.name: 3 for lesson in LESSONS}
    user.choose("Learn")
    assert (user.page.rows[0].value, user.page.rows[0].label) == ("Next puzzle", "Corner")


def test_a_lesson_names_the_players_own_keys(puzzle):
    coach = puzzle("lessons/move", '[keys]\nleft = ["J"]\n').scene.coach
    assert coach.say.startswith("Press J until")
    assert coach.keys[0].keys == "J"


def test_the_keys_on_screen_lead_back_to_the_outline_from_wherever_the_piece_is(puzzle):
    user, shown = puzzle("lessons/move"), []
    for _ in range(3):
        user.tap("Left")
        shown.append([hint.label for hint in user.scene.coach.keys])
    assert shown == [["Move left"], ["Hard drop"], ["Move right"]]


def test_a_turn_is_done_wherever_the_piece_is_and_the_outline_stays_on_the_gap(puzzle):
    user, seen = puzzle("lessons/turn"), []
    user.tap("Up", "Space")
    for key in ("Left", "Up", "Up", "Up"):
        user.tap(key)
        seen.append((user.scene.coach.say[:5], user.scene.coach.keys[0].label))
        assert outline(user) == {(1, 1), (2, 1), (3, 1), (2, 0)}
    assert [say for say, _ in seen] == ["Press", "Press", "Now m", "Press"]
    assert [key for _, key in seen] == ["Turn right ×2", "Turn right", "Move left", "Turn left"]


def test_a_piece_that_misses_comes_back_and_the_second_miss_brings_the_hint(puzzle):
    user = puzzle("lessons/move")
    user.tap("Left", "Left", "Space")
    board, notes = user.state["board"], []
    for _ in range(2):
        user.tap("Space", "Space")
        assert user.scene.coach.say.startswith("Not quite")
        user.until(lambda scene: scene.coach.mood == "plain")
        assert (user.state["board"], user.state["piece"]["kind"]) == (board, "O")
        notes.append(user.scene.coach.note)
    assert all(note.startswith("Not quite") for note in notes)
    assert ["Hint:" in note for note in notes] == [False, True]
    assert outline(user) == {(7, 0), (8, 0), (7, 1), (8, 1)}
    user.tap("Right", "Right", "Right", "Space")
    assert earned(user) == {"lessons/move": 1}


def test_the_finesse_lesson_takes_back_a_piece_that_was_tapped_into_place(puzzle):
    user = puzzle("lessons/finesse")
    user.tap(*["Left"] * 4, "Space")
    assert "fewer presses" in user.scene.coach.say


@pytest.mark.parametrize(
    ("before", "count"), [((), 3), (("Left", "Right"), 2), (("Tab",), 1), (("G", "G"), 1)]
)
def test_stars_go_by_help_and_by_moves(puzzle, before, count):
    user = puzzle("t_spins/slot")
    user.tap(*before, *SLOT)
    assert earned(user) == {"t_spins/slot": count}
    user.tap("R", "Left", "Right", *SLOT)
    assert earned(user)["t_spins/slot"] >= count
    assert not user.app.store.scores.recent(1)


def test_a_failed_try_stays_in_view_until_a_drop_starts_the_next(puzzle):
    user = puzzle("t_spins/slot")
    user.tap("Space", "Space")
    assert (user.game.over, user.scene.coach.say) == ("out_of_pieces", "Out of pieces.")
    assert [lit for _, lit in user.scene.coach.stars] == [False] * 3
    user.wait(0.5)
    user.tap("Space", *SLOT)
    user.wait(0.5)
    user.tap("Enter")
    assert user.scene.coach.heading == "T-spins · 2 of 12"


def test_the_held_piece_comes_last_and_undo_goes_back_past_it(puzzle):
    user = puzzle("clears/fill_first")
    start = user.state["board"]
    user.tap("C", "Space")
    assert (user.state["piece"]["kind"], user.state["hold"], user.state["next"]) == ("I", None, "")
    user.tap("C")
    assert user.state["piece"]["kind"] == "I"
    user.tap("Space", "U", "U")
    assert (user.state["board"], user.state["piece"]["kind"]) == (start, "I")


def test_the_outline_takes_back_the_pieces_that_left_the_solution(puzzle):
    user = puzzle("clears/twins")
    user.tap("Left", "Space", "Tab")
    assert user.state["pieces"] == 0
    assert outline(user) == {(4, 0), (5, 0), (6, 0), (6, 1)}


def test_the_solution_plays_slowly_under_any_handling_and_earns_nothing(puzzle):
    user = puzzle("t_spins/slot", "[handling]\ndas_ms = 0\nsoft_drop = 1\n")
    began = user.now
    user.tap("G", "Left", "Space")
    user.until(lambda scene: scene.coach.say == "Now you try.")
    assert user.game.over == "goal"
    assert 2 < user.now - began < 6
    assert not earned(user)


def test_the_cards_open_on_the_next_unsolved_puzzle_and_show_its_stars(menu):
    user = menu("Learn", "Puzzles", "Start")
    user.tap("Z", "Space", "Q")
    assert user.row("Corner").value == "★★★"
    assert user.page.lead.text == "Hook"
