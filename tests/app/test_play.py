import sys

import pytest

from components import HandlingChanged, KeyChanged
from ecs_tetris import UserError


def columns(user):
    return sorted({x for x, _ in user.state["piece"]["cells"]})


def keys_sent(user):
    return [(c.action, c.down) for _, c in user.game.log if isinstance(c, KeyChanged)]


def test_no_tick_runs_before_the_count_is_over(play):
    user = play(start=False)
    user.wait(1.7)
    assert (user.board.banner, user.state["tick"]) == ("1", 0)
    user.wait(0.1 + 1)
    assert (user.board.banner, user.state["tick"]) == ("", 60)
    assert user.heard == ["count", "count", "count", "go"]


def test_a_countdown_of_nothing_starts_at_once(play):
    user = play("--set", "window.countdown=0", start=False)
    user.wait(0.5)
    assert user.state["tick"] == 30


def test_a_key_shows_in_the_very_next_frame(play):
    user = play("--queue", "O")
    user.wait(0.005)
    before = user.board.view.tiles
    user.hold("Left")
    assert columns(user) == [3, 4]
    assert user.board.view.tiles != before


def test_a_tap_shorter_than_a_tick_counts(play):
    user = play("--queue", "O")
    user.app.key("Left", True)
    user.app.key("Left", False)
    user.wait(0.5)
    assert columns(user) == [3, 4]


def test_auto_shift_charges_during_the_countdown(play):
    user = play("--queue", "O", "--set", "handling.arr_ms=0", start=False)
    user.hold("Left")
    user.start()
    user.wait(1 / 60)
    assert columns(user) == [0, 1]


def test_a_turn_and_a_hold_held_through_the_countdown_apply_but_a_drop_does_not(play):
    user = play("--queue", "OT", start=False)
    user.hold("C", "X", "Space")
    user.start()
    user.wait(0.1)
    state = user.state
    assert (state["hold"], state["piece"]["rotation"], state["pieces"]) == ("O", 1, 0)


def test_a_key_let_go_during_the_countdown_does_nothing(play):
    user = play(start=False)
    user.tap("X", "Left")
    user.start()
    assert keys_sent(user) == []


def test_an_action_is_held_until_its_last_key_is_released(play):
    user = play()
    user.hold("Left", "A")
    user.release("Left")
    assert keys_sent(user)[-1] == ("left", True)
    user.release("A")
    assert keys_sent(user)[-1] == ("left", False)


def test_a_second_key_of_a_held_turn_turns_again(play):
    user = play("--queue", "T")
    user.hold("Up", "X")
    user.wait(1)
    assert user.state["piece"]["rotation"] == 2


def test_pause_hides_the_board_takes_no_moves_and_resumes_with_a_countdown(play):
    user = play()
    user.wait(0.5)
    user.tap("P")
    before = user.state
    user.tap("Left", "X")
    user.wait(5)
    assert user.board.covered and user.page.title == "Paused" and user.audio.paused
    user.tap("Escape")
    assert (user.board.banner, user.board.covered, user.state) == ("3", False, before)
    user.start()
    user.wait(0.5)
    assert user.state["tick"] == before["tick"] + 30


@pytest.mark.parametrize("loss", ["focus", "pad"])
def test_losing_the_focus_or_a_pad_releases_keys_and_pauses(play, loss):
    user = play()
    user.app.pad_plugged(0, True)
    user.app.button(0, "Left", True)
    user.app.interrupt() if loss == "focus" else user.app.pad_plugged(0, False)
    user.turn()
    assert user.page.title == "Paused"
    assert keys_sent(user) == [("left", True), ("left", False)]


def test_a_pad_plugged_in_during_play_plays(play):
    user = play()
    user.app.pad_plugged(3, True)
    user.push("Up", pad=3)
    assert user.state["pieces"] == 1
    user.push("Start", pad=3)
    assert user.page.title == "Paused"
    user.push("Start", pad=3)
    assert user.page is None


def test_the_legend_holds_still_and_lists_only_what_works(play):
    user = play("classic", start=False)
    legend = user.board.legend
    user.start()
    user.tap("P")
    labels = [hint.label for hint in legend]
    assert user.board.legend == legend and "Move left" in labels and "Hold" not in labels


def test_r_restarts_at_once_and_held_keys_carry_over(play):
    user = play("--queue", "OO", "--set", "handling.arr_ms=0")
    user.tap("Space")
    user.hold("Right")
    user.tap("R")
    assert (user.board.banner, user.state["pieces"]) == ("3", 0)
    user.start()
    user.wait(0.05)
    assert columns(user) == [8, 9]


def test_a_restart_has_new_pieces_unless_the_seed_was_chosen(play):
    free, fixed = play(), play("--seed", 5)
    seed = free.screen.session.game.seed
    free.tap("R")
    fixed.tap("R")
    assert (free.screen.session.game.seed != seed, fixed.screen.session.game.seed) == (True, 5)


def test_q_asks_before_it_quits(play):
    user = play()
    user.tap("Q")
    assert user.page.title == "Quit this game?" and not user.app.finished
    user.tap("Escape")
    assert user.board.banner == "3"
    user.tap("Q", "Enter")
    assert user.app.finished


def test_a_game_from_the_command_line_leads_to_the_menu(play):
    user = play()
    user.tap("P")
    user.choose("Main menu")
    assert user.page.style == "home" and user.row("Continue").enabled


def test_the_title_has_the_score(play):
    user = play()
    user.tap("Space")
    assert user.scene.title.endswith(f"Marathon · Score {user.state['score']}")


def test_f11_and_m_toggle_and_are_remembered(play):
    user = play("--set", "window.fullscreen=false")
    user.tap("F11", "M")
    user.tap("Space")
    assert user.app.preferences.window.fullscreen and "drop" not in user.heard and user.audio.paused
    again = play()
    assert again.app.preferences.window.fullscreen and again.app.preferences.sound.muted
    again.tap("M", "Space")
    assert "drop" in again.heard and not again.audio.paused


def test_a_games_own_key_comes_before_a_shortcut(play):
    user = play("--set", 'keys.hard_drop=["M"]')
    user.tap("M")
    assert user.state["pieces"] == 1 and not user.app.preferences.sound.muted


def test_events_sound_and_the_music_quickens_in_danger(play):
    user = play("--board", "GGG....GGG/G.GGGGGGGG", "--queue", "I")
    user.tap("Space")
    assert {"drop", "clear1"} <= {*user.heard}
    assert user.audio.music[0].is_file() and not user.audio.hurried
    assert play("--filled-lines", 18).audio.hurried


def test_the_users_own_sounds_are_found_beside_the_config(play, write, home):
    write('[sound.files]\nmusic = "tune.wav"\ndrop = "thud.wav"')
    user = play()
    user.tap("Space")
    assert user.audio.music == (home / "tune.wav",) and "thud" in user.heard


def test_a_saved_file_changes_keys_look_and_handling_but_not_the_running_rules(play, write):
    user = play()
    write("""
        keys.hard_drop = "B"
        look.theme = "daylight"
        handling.das_ms = 50
        playfield.width = 8
    """)
    user.wait(1.1)
    user.tap("Space", "B")
    assert user.app.preferences.look.theme == "daylight"
    assert (user.state["pieces"], user.board.view.width) == (1, 10)
    changes = [c.das for _, c in user.game.log if isinstance(c, HandlingChanged)]
    assert changes == [3000]
    user.tap("R")
    assert user.board.view.width == 8


def test_a_failed_reload_keeps_the_last_good_config(play, write):
    write('[keys]\nhard_drop = "B"')
    user = play()
    broken = write("[keys]\nhard_drop = “N”")
    user.wait(1.1)
    assert f"{broken}:2" in user.words
    user.tap("M", "B")
    assert user.state["pieces"] == 1 and user.app.preferences.sound.muted
    assert broken.read_text("utf-8") == "[keys]\nhard_drop = “N”"


def test_a_bad_value_costs_only_itself_and_is_told_for_a_while(play, write):
    write("[handling]\ndas_sm = 1\narr_ms = 0\n[keys]\nleft = []")
    user = play()
    assert 'did you mean "das_ms"' in user.words and 'no key is bound to "left"' in user.words
    assert user.game.rules.value("handling.arr_ms") == 0
    user.wait(13)
    assert not user.scene.notices


def test_a_bot_takes_the_seat_and_its_game_is_unranked(play):
    user = play("--bot", 10, "--set", "goal.pieces=5")
    user.tap("C")
    user.app.interrupt()
    user.until(lambda scene: scene.page)
    (result,) = user.app.store.scores.recent()
    assert (result.name, result.pieces, result.unranked) == ("Bot 10", 5, "bot")
    assert "a bot played" in user.words and "Name" not in user.labels


@pytest.mark.process
def test_an_outside_bot_that_dies_ends_the_game_with_its_reason(play):
    user = play("--bot-command", f'"{sys.executable}" -c pass')
    user.until(lambda scene: scene.page, seconds=600, pause=0.002)
    assert user.page.title == "Game ended" and user.scene.notices


def test_two_people_share_a_board_each_with_keys_pad_and_handling(play, write):
    write("[player2.handling]\ndas_ms = 50")
    user = play("coop", start=False)
    user.choose("Start")
    user.start()
    user.tap("A", "Right", "Q", "R")
    user.push("Down", pad=1)
    log = [command for _, command in user.game.log]
    assert [(c.seat, c.das) for c in log if isinstance(c, HandlingChanged)] == [(1, 3000)]
    presses = [(c.seat, c.action) for c in log if isinstance(c, KeyChanged) and c.down]
    assert presses == [(0, "left"), (1, "right"), (0, "ccw"), (1, "soft_drop")]
    user.tap("P", "R")
    assert user.state["tick"] == 0


def test_two_people_at_one_board_get_a_high_score(play):
    user = play("coop", "--opponent", "human", "--set", "goal.pieces=2")
    user.tap("Space", "Enter")
    user.until(lambda scene: scene.page)
    assert "New record" in user.words


def test_a_bot_can_be_the_partner(play):
    user = play("coop", "--opponent", 10)
    user.tap("Left")
    user.wait(2)
    log = [command for _, command in user.game.log if isinstance(command, KeyChanged)]
    assert KeyChanged("left", True, 0) in log and KeyChanged("hard_drop", True, 1) in log


def test_a_shared_board_has_no_third_seat(play):
    with pytest.raises(UserError, match="only once"):
        play("coop", "--opponent", 1, "--opponent", 2)


@pytest.mark.parametrize(("mode", "hint"), [("marathon", "Start"), ("practice", "LT / RT")])
def test_the_legend_follows_the_device_that_was_last_used(play, mode, hint):
    user = play(mode)
    on_keys = user.board.legend
    user.push("Left")
    assert {"LB / RB", hint} <= {each.keys for each in user.board.legend}
    user.tap("Left")
    assert user.board.legend == on_keys
