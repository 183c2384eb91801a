import random
import sys

import pytest

from components import Placed
from ecs_tetris.app.screens.game.practice import PracticeScreen
from ecs_tetris.app.ui.scene import OnCell
from ecs_tetris.formats import fumen
from ecs_tetris.storage import read_replay, verify
from tests.app.driver import Driver

SLOT = ("GG........", "G...GGGGGG", "GG.GGGGGGG")
QUIZ = fumen.encode([fumen.Page(SLOT, comment="#Q=[S](T)IO;Spin it in")])
FLAT_I = Placed("I", 0, ((3, 0), (4, 0), (5, 0), (6, 0)))
STACKED_O = Placed("O", 0, ((4, 1), (4, 2), (5, 1), (5, 2)))
OPENER = fumen.encode(
    [
        fumen.Page(piece=FLAT_I, comment="I first"),
        fumen.Page(("...IIII...",), STACKED_O),
        fumen.Page(("L.........",)),
    ]
)


@pytest.fixture
def user():
    with Driver.play("practice", "--seed", 1, "--queue", "TIO") as user:
        yield user


def state(user):
    return user.game.state()


def position(user):
    now = state(user)
    return tuple(now["board"]), now["piece"] and now["piece"]["kind"], now["next"], now["hold"]


def page(user):
    return user.board.detail.partition(" · ")[0]


def paste(user, text):
    user.clipboard = text
    user.tap("V", modifiers=["ctrl"])


def stroke(user, *cells, button="left"):
    for index, cell in enumerate(cells):
        user.point(OnCell(0, *cell), "drag" if index else "press", button)
    user.point(None, "release", button)


def marked(user, colour):
    return {cell for cell, tile in user.board.view.tiles.items() if tile.outline == colour}


def test_undo_and_redo_go_by_piece(user):
    start = position(user)
    user.tap("C", "Left", "Space")
    placed = position(user)
    user.tap("U")
    assert position(user) == start != placed
    user.tap("U")
    assert "Nothing to undo" in user.words
    user.tap("Y", modifiers=["ctrl"])
    assert position(user) == placed
    user.tap("Z", modifiers=["ctrl"])
    assert position(user) == start


def test_a_key_that_was_held_at_the_undone_moment_is_not_held_again(user):
    user.hold("Left")
    user.tap("Space")
    user.release("Left")
    user.tap("Space", "U")
    piece = state(user)["piece"]
    user.wait(1)
    assert state(user)["piece"] == piece


def test_undo_leaves_the_switches_and_the_handling_as_the_player_has_them(user):
    user.tap("Space", "G", "F")
    user.app.save({"handling.das_ms": 0, "handling.arr_ms": 0})
    user.tap("U", "Left")
    now = state(user)
    assert (now["pieces"], now["gravity"], now["retry"]) == (0, True, True)
    assert now["piece"]["cells"][0][0] == 0


def test_a_top_out_stays_on_screen_and_can_be_undone(user):
    while not state(user)["over"]:
        user.tap("Space")
    user.wait(3)
    assert (user.board.banner, user.page) == ("GAME OVER", None)
    pieces = state(user)["pieces"]
    user.tap("U")
    assert (state(user)["over"], state(user)["pieces"]) == (None, pieces - 1)


def test_a_stroke_paints_every_cell_on_its_way_and_is_one_step(user):
    stroke(user, (0, 0), (4, 0))
    user.tap("B")
    stroke(user, (9, 0))
    assert state(user)["board"] == ["GGGGG....I"]
    user.tap("U", "U")
    assert state(user)["board"] == []


def test_a_stroke_erases_from_a_square_or_with_the_right_button(user):
    stroke(user, (0, 0), (5, 0))
    stroke(user, (0, 0), (1, 0))
    stroke(user, (7, 0), (5, 0), button="right")
    assert state(user)["board"] == ["..GGG....."]
    user.tap("Delete")
    assert state(user)["board"] == []


@pytest.mark.parametrize(
    ("typed", "piece", "after", "hold"),
    [("s, z l", "S", "ZL", "T"), ("[j]o", "O", "", "J"), ("[]", "I", "O", None)],
)
def test_the_queue_can_be_typed(user, typed, piece, after, hold):
    user.tap("C", "N")
    user.type(typed)
    user.tap("Enter")
    _, kind, upcoming, held = position(user)
    assert (kind, upcoming[: len(after)], held, user.page) == (piece, after, hold, None)


def test_an_unknown_letter_or_escape_changes_nothing(user):
    before = position(user)
    user.tap("N", "T", "X", "Enter")
    assert "There is no piece 'X'" in user.words
    user.tap("N", "S", "Escape")
    assert (position(user), user.page) == (before, None)


def test_the_hint_shows_a_placement_and_keys_that_reach_it(user):
    paste(user, fumen.encode([fumen.page_of(["GGGGGGGGG."] * 4, 10, "TOOOOO", "I")]))
    user.tap("Tab")
    user.until(lambda scene: scene.status.startswith("Hint"))
    assert marked(user, "white") == {(9, y) for y in range(4)}
    names = {"←": "Left", "→": "Right", "↑": "Up"}
    aim, _, steps = user.scene.status.partition(":")
    assert aim == "Hint, perfect clear in 1"
    for step in steps.split(","):
        key, _, times = step.strip().partition(" ×")
        user.tap(*[names.get(key, key)] * int(times or 1))
    assert (state(user)["lines"], marked(user, "white")) == (4, set())
    assert "Hint" not in user.scene.status


def test_a_pasted_quiz_sets_board_hold_and_queue_and_a_copy_gives_them_back(user):
    before = position(user)
    paste(user, f"https://example.org/?{QUIZ}")
    board, piece, upcoming, hold = position(user)
    assert (board, piece, upcoming[:2], hold) == (SLOT, "T", "IO", "S")
    assert user.scene.status == "Spin it in"
    user.tap("C", modifiers=["ctrl"])
    (copied,) = fumen.decode(user.clipboard)
    assert (copied.board, copied.comment) == (SLOT, f"#Q=[S](T){upcoming}")
    user.tap("U")
    assert position(user) == before
    assert user.scene.status != "Spin it in"


def test_a_paste_works_in_the_pause_that_fetching_it_caused(user):
    user.app.interrupt()
    paste(user, QUIZ)
    assert (position(user)[0], user.page) == (SLOT, None)


def test_a_bad_paste_names_its_cause_and_changes_nothing(user):
    before = position(user)
    paste(user, QUIZ[:-2])
    assert "cut off" in user.words
    assert position(user) == before


def test_the_pause_menu_pastes_and_copies_too(user):
    user.clipboard = QUIZ
    user.tap("Escape")
    user.choose("Paste a fumen")
    user.clipboard = ""
    user.tap("Escape")
    user.choose("Copy as a fumen")
    assert fumen.decode(user.clipboard)[0].board == SLOT


def test_the_pages_of_a_fumen_given_as_the_board_turn(tmp_path):
    (tmp_path / "opener.txt").write_text(OPENER)
    with Driver.play("practice", "--board", tmp_path / "opener.txt") as user:
        assert (page(user), user.scene.status) == ("Page 1 of 3", "I first")
        assert marked(user, "yellow") == set(FLAT_I.cells)
        user.tap("PageDown", "PageDown", "PageDown")
        assert (page(user), state(user)["board"]) == ("Page 3 of 3", ["L........."])
        user.tap("PageUp")
        assert position(user)[:2] == (("...IIII...",), "O")


def test_the_page_turns_by_itself_once_it_has_been_built(user):
    paste(user, OPENER)
    user.tap("Left", "Space")
    assert (page(user), marked(user, "yellow")) == ("Page 1 of 3", set())
    user.tap("U", "Space")
    assert (page(user), marked(user, "yellow")) == ("Page 2 of 3", set(STACKED_O.cells))
    assert position(user)[1] == "O"


def test_restart_returns_to_the_page_that_was_turned_to(user):
    paste(user, OPENER)
    user.tap("Space", "R")
    assert (page(user), *position(user)[:2]) == ("Page 1 of 3", (), "I")
    user.tap("PageDown", "Space", "R")
    assert (page(user), *position(user)[:2]) == ("Page 2 of 3", ("...IIII...",), "O")


def test_pages_that_leave_no_room_for_a_piece_can_still_be_turned():
    full = fumen.Page(("GGGGGGGGG.",) * 23)
    with Driver.play("practice", "--board", fumen.encode([full, full, fumen.Page(SLOT)])) as user:
        user.tap("PageDown")
        assert (page(user), user.board.banner) == ("Page 2 of 3", "GAME OVER")
        user.tap("PageDown")
        assert (position(user)[0], state(user)["over"]) == (SLOT, None)


def test_a_practice_game_is_unranked_and_its_replay_verifies(user):
    paste(user, QUIZ)
    user.tap("Space", "Space", "G")
    user.wait(3)
    user.tap("U")
    stroke(user, (9, 5), (7, 5))
    user.tap("N", "L", "Enter")
    user.start()
    user.tap("Space")
    played, store = state(user), user.app.store
    user.tap("R")
    (result,) = store.scores.recent()
    verdict = verify(read_replay(store.replays.path_of(result)))
    assert result.unranked
    assert (verdict.ok, verdict.states[0][0]["checksum"]) == (True, played["checksum"])


def test_every_tool_is_in_the_legend(user):
    labels = " ".join(hint.label for hint in user.board.legend).lower()
    for tool in ("undo", "redo", "hint", "gravity", "queue", "paint", "fumen", "retry"):
        assert tool in labels


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_tools_leaves_a_game_that_its_replay_reproduces(seed):
    chance = random.Random(seed)
    keys = [*"UUYGFBCZR", "Space", "Space", "Left", "Tab", "Delete", "PageUp", "PageDown"]
    with Driver.play("practice", "--seed", seed, "--set", "window.countdown=0") as user:
        for _ in range(150):
            if (roll := chance.random()) < 0.1:
                stroke(user, *[(chance.randrange(10), chance.randrange(23)) for _ in range(2)])
            elif roll < 0.15:
                paste(user, chance.choice([QUIZ, OPENER, "junk"]))
            else:
                user.tap(chance.choice(keys))
        assert isinstance(user.screen, PracticeScreen)
        played, store = state(user), user.app.store
        recording, user.screen.session.recording = user.screen.session.recording, None
        verdict = verify(read_replay(store.replays.path_of(store.finish(recording))))
    assert (verdict.problems, verdict.states[0][0]["checksum"]) == ([], played["checksum"])


def test_the_mod_makes_any_mode_unranked():
    with Driver.play("marathon", "--mod", "practice") as user:
        user.start()
        user.tap("Space", "Escape")
        user.choose("End game")
        assert [result.unranked for result in user.app.store.scores.recent()] == ["practice"]


@pytest.mark.process
def test_a_hint_bot_that_fails_costs_a_notice_and_not_the_game(user):
    command = [sys.executable, "-c", "print('junk')"]
    user.app.save({"bots.commands": {"broken": command}, "bots.hint": "broken"})
    user.tap("Tab")
    user.until(lambda scene: "no more hints" in " ".join(scene.notices), pause=0.005)
    user.tap("Space")
    assert state(user)["pieces"] == 1
