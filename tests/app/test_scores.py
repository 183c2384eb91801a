import pytest

from ecs_tetris import UserError
from ecs_tetris.app.ui.scene import Graph
from ecs_tetris.storage import Store, read_replay, verify


def finish(user, name, drops=0):
    """Loses a game in which each soft drop is worth a point less than a hard one."""
    user.start()
    user.tap(*["Down"] * drops)
    user.lose()
    user.choose("Name")
    user.tap("Backspace", modifiers=["ctrl"])
    user.type(name)
    user.tap("Enter")


def test_the_result_is_stored_before_the_name_is_asked(play):
    user = play()
    user.lose()
    (stored,) = Store().scores.recent()
    assert stored.score == user.state["score"] and not stored.unranked
    assert "Press N" in user.page.subtitle and "record" in user.heard
    for label in ("Time", "Pieces a second", "Attack a minute", "Keys a piece", "Longest combo"):
        assert label in user.words


def test_keys_that_come_just_after_the_end_choose_nothing(play):
    user = play()
    while not user.game.over:
        user.tap("Space")
    user.tap("Space", "Enter")
    user.hold("A")
    user.until(lambda scene: scene.page)
    user.type("a")
    assert (user.page.title, user.row("Name").value) == ("Game over", "")


def test_a_name_is_typed_apart_from_the_play_keys_highlighted_and_offered_again(play, menu):
    user = play()
    user.lose()
    user.tap("N", "R", "Q", "P", "M")
    user.type("'); --Ж")
    user.tap("Enter")
    user.choose("High scores")
    (entry,) = user.entries
    assert entry["Name"] == "rqpm'); --Ж" and user.row("1").chosen
    assert [*entry] == ["#", "Name", "Score", "PPS", "Lines", "Level", "Time", "Date"]
    assert "Played by rqpm" in menu("Replays").words
    again = menu("Solo")
    assert again.figures["Your best"] == again.row("Marathon").value == entry["Score"]
    again.choose("Marathon")
    again.start()
    again.lose()
    assert again.row("Name").value == "rqpm'); --Ж"


@pytest.mark.parametrize(
    ("keys", "name"),
    [(["B", "O"], "bo"), (["End", "S"], "Anas"), (["Backspace", "N"], "Ann"), ([], "Ana")],
)
def test_the_name_that_is_offered_is_typed_over_unless_it_is_edited(play, keys, name):
    user = play("--set", "goal.pieces=1", "--set", "player.name=Ana")
    user.lose()
    user.tap("N")
    user.type(" ")
    user.tap(*keys, "Enter")
    assert user.row("Name").value == name


@pytest.mark.parametrize(("answer", "name"), [(["B", "O", "Enter"], "bo"), (["Escape"], "Player")])
@pytest.mark.parametrize("key", ["R", "Enter"])
def test_a_name_is_typed_only_on_request_and_else_a_key_restarts(play, answer, name, key):
    words = ("--set", "goal.pieces=1", "--set", "window.countdown=0")
    first = play(*words)
    first.lose()
    first.tap("N", *answer)
    user = play(*words)
    user.lose()
    assert "Name" in user.labels
    user.tap(key)
    assert not user.page and user.state["pieces"] == 0
    assert {result.name for result in Store().scores.recent()} == {name}


def test_a_score_of_nothing_is_kept_but_is_no_record(play):
    user = play()
    user.tap("P")
    user.choose("End game")
    assert "Name" not in user.labels and "record" not in (*user.heard, *user.words.split())
    assert [result.score for result in Store().scores.recent()] == [0]


def test_only_the_top_ten_are_asked_for_a_name(play):
    user = play("--set", "goal.pieces=1", "--set", "window.countdown=0")
    for _ in range(10):
        user.lose()
        user.choose("Restart")
    user.tap(*["Down"] * 10)
    user.lose()
    assert "Name" not in user.labels and "Your best is" in user.words


def test_bests_are_per_name_and_totals_add_up(play):
    user = play("--set", "goal.pieces=1")
    for name, drops in (("Ana", 8), ("Bo", 4), ("Ana", 0)):
        finish(user, name, drops)
        words = user.words
        user.choose("Restart")
    assert "New record! Your best was" in words
    user.start()
    user.lose()
    user.choose("High scores", "Show")
    assert "goal.pieces = 1" in user.page.subtitle
    assert [entry["Name"] for entry in user.entries] == ["Ana", "Bo"]
    user.choose("Show", "Show")
    assert ("Games", "3", "4") in user.tables[0].rows


def test_splits_are_drawn_against_your_best(play, write):
    write("""
        ranking = "time"
        goal.lines = 20
        playfield.width = 4
        pieces.shapes.I = {states = ["####"]}
    """, "modes/bars.toml")  # fmt: skip
    user = play("bars")
    user.lose()
    user.tap("R")
    user.start()
    user.wait(0.5)
    user.lose()
    (graph,) = [part for part in user.page.content if isinstance(part, Graph)]
    (_, this), (_, best) = graph.series
    assert this == pytest.approx((best[0] + 0.5, best[1]), abs=0.02)
    assert user.page.title == "Well done" and "Single 20" in user.words


@pytest.mark.parametrize(
    ("mode", "lead"), [("dig", ("0 / 100", "Garbage")), ("sprint", ("0 / 40", "Lines"))]
)
def test_a_race_that_is_lost_leads_with_how_far_it_got(play, mode, lead):
    user = play(mode)
    user.lose()
    assert user.page.lead[:2] == lead and user.words.count(lead[1]) == 1


@pytest.mark.parametrize("words", [("--seed", 1), ("--queue", "I"), ("sprint",)])
def test_an_unranked_game_is_kept_and_says_why(play, words):
    user = play(*words)
    user.lose()
    assert user.page.subtitle.startswith("Unranked: the") and "Name" not in user.labels
    user.choose("High scores")
    assert "No game is here" in user.words
    user.choose("Show", "Show")
    assert len(user.entries) == 1


def test_an_endless_game_can_be_ended_for_its_score(play):
    user = play("--set", "goal.endless=true")
    user.tap("Space", "P")
    user.choose("End game")
    assert "New record" in user.words and "Score" in user.words


@pytest.mark.parametrize("mode", ["zen", "calm", "marathon", "practice"])
def test_a_game_that_is_ended_has_its_whole_results_and_a_replay_that_verifies(play, mode):
    user = play(mode, "--mod", "finesse", "--board", "GGG....GGG", "--queue", "I")
    user.tap("Space", "P")
    user.choose("End game")
    figures = user.figures
    assert user.page.title == "Game ended"
    assert (figures["Single"], figures["Keys a piece"], figures["Finesse"]) == ("1", "1.00", "100%")
    (listed,) = user.app.store.replays.all()
    assert verify(read_replay(listed.path)).ok


def test_a_game_that_is_ended_has_its_splits(play):
    user = play("zen", "--bot", 10, "--seed", 1)
    user.until(lambda _: user.state["lines"] >= 20)
    user.tap("P")
    user.choose("End game")
    assert any(isinstance(part, Graph) for part in user.page.content)


def test_a_damaged_scores_file_is_told_and_play_goes_on(play, write):
    write("not a database" * 100, "scores.db")
    user = play()
    user.wait(0.1)
    assert "set aside" in user.words
    user.lose()
    assert "New record" in user.words


def test_a_folder_that_cannot_be_written_is_told_and_play_goes_on(play, write):
    write("", "replays")
    user = play()
    user.wait(0.1)
    assert "replays" in user.words
    user.lose()
    user.choose("Watch replay")
    assert "no longer there" in user.words
    with pytest.raises(UserError, match="1 replay could not be saved"):
        user.app.close()


def test_rules_changed_before_the_first_tick_do_not_move_the_game_to_their_table(play):
    user = play("--set", "playfield.width=6", start=False)
    user.tap("P")
    user.choose("Settings", "Rules", "Playfield", "Width")
    user.type("10")
    user.tap("Enter", "Escape", "Escape", "Escape", "Escape")
    user.start()
    user.lose()
    assert Store().scores.recent()[0].table.variant == "playfield.width = 6"


def test_any_row_of_the_scores_can_be_chosen_and_watched(play):
    user = play("sprint", "--set", "goal.pieces=1")
    for name, drops in (("Ana", 0), ("Bo", 4)):
        finish(user, name, drops)
        user.choose("Restart")
    finish(user, "Ana", 8)
    user.choose("High scores")
    assert [row.record for row in user.page.rows[:3]] == [True, True, False]
    assert user.entries[0]["Finesse"] == "100%" and float(user.entries[0]["PPS"]) > 0
    user.tap("Up")
    assert user.figures["Played by"] == "Bo" and user.page.lead.text == user.entries[1]["Time"]
    user.tap("Enter")
    assert user.scene.timeline and user.board.name == "Bo"


def test_replays_show_results_and_records_and_keep_given_up_games_apart(play, menu):
    player = play("--set", "goal.pieces=2", "--set", "window.countdown=0")
    player.tap("Space", "R")
    for drops in (0, 6):
        finish(player, "Ana", drops)
        player.choose("Restart")
    player.app.close()
    worse, best, _ = Store().scores.recent()
    user = menu("Replays")

    def listed():
        rows = (row for row in user.page.rows if row.form == "entry")
        return {(row.value, row.record) for row in rows if row.value != "Unfinished"}

    assert listed() == {(worse.figure, False), (best.figure, True)}
    user.tap("Right")
    assert listed() == {(best.figure, True)}
    user.tap("Right")
    assert user.row("Show").value == "Given up" and len(user.entries) == 1
