import tomllib

import pytest

from ecs_tetris.app.screens.settings.words import words_for, written_words
from ecs_tetris.config import Request, load
from ecs_tetris.config.themes import load_theme
from ecs_tetris.settings.preferences import LookSettings
from ecs_tetris.settings.values import declared
from ecs_tetris.stacking import finesse as finesse_search


@pytest.fixture
def saved(home):
    return lambda: tomllib.loads((home / "config.toml").read_text("utf-8"))


def enter(user, label, text):
    user.choose(label)
    user.tap("Backspace", modifiers=["ctrl"])
    user.type(text)
    user.tap("Enter")


def test_a_change_is_in_force_at_once_and_saved_with_the_comments_kept(menu, write):
    path = write("# Mine\n[window]\ncountdown = 3 # quick\n")
    user = menu("Settings", "Window", "Vsync")
    user.choose("Countdown", step=-1)
    assert user.app.preferences.window.vsync
    assert path.read_text() == "# Mine\n[window]\ncountdown = 2 # quick\nvsync = true\n"


def test_a_change_wins_over_the_modes_own_table_in_the_file(menu, write):
    write("[modes.marathon.look]\ngrid = false")
    assert menu("Settings", "Look", "Grid").row("Grid").value == "on"


def test_rules_are_saved_for_the_chosen_mode_alone_and_can_be_reset(menu, saved):
    user = menu("Settings", "Mode", "Rules", "Playfield")
    user.choose("Width", step=-1)
    widths = [load(Request(mode)).rules.value("playfield.width") for mode in ("sprint", "marathon")]
    assert widths == [9, 10]
    user.tap("Delete")
    assert user.row("Width").value == "10 columns" and saved() == {"version": 1}


@pytest.mark.parametrize(
    ("page", "label", "typed", "complaint"),
    [
        ("Playfield", "Width", "99", "4 to 64"),
        ("Playfield", "Filled lines", "90", "filled"),
        ("Pieces", "Your own shapes", "{x", "a table"),
    ],
)
def test_a_value_that_cannot_work_is_explained_and_not_saved(
    menu, home, page, label, typed, complaint
):
    user = menu("Settings", "Rules", page)
    enter(user, label, typed)
    assert complaint in "".join(user.scene.notices) and not (home / "config.toml").exists()


def test_a_mods_settings_and_actions_appear_by_themselves(menu, write, saved):
    write('mods = ["tide", "zone"]')
    user = menu("Settings", "Tide")
    enter(user, "Every", "120")
    assert saved()["modes"]["marathon"]["tide"] == {"every": 120}
    user.choose("Back", "Keys")
    assert any("zone" in label.lower() for label in user.labels)


def test_what_a_mode_locks_cannot_be_changed(play):
    user = play("classic")
    user.tap("P")
    user.choose("Settings", "Handling", "DAS")
    assert not user.row("DAS").enabled and "locks" in user.page.note


def test_the_users_own_colours_and_sounds_need_no_toml(menu, saved):
    user = menu("Settings", "Look", "Colours")
    enter(user, "Cyan", "#00ffee")
    theirs = load_theme(LookSettings()).palette["cyan"]
    assert user.page.note == f"The theme's is #{bytes(theirs).hex()}"
    enter(user, "Accent", "pink")
    assert "#rrggbb" in user.scene.notices[0]
    user.choose("Back", "Back", "Sound", "Files")
    enter(user, "Music", '"C:\\My tunes\\a.wav"')
    assert saved()["look"] == {"colours": {"cyan": "#00ffee"}}
    assert saved()["sound"] == {"files": {"music": "C:\\My tunes\\a.wav"}}


def test_a_change_that_cannot_be_saved_holds_for_now_and_the_file_is_left_alone(menu, write):
    path = write("[look\n")
    user = menu("Settings", "Look", "Patterns")
    assert user.app.preferences.look.patterns and "not saved" in user.words
    assert path.read_text() == "[look\n"
    user.tap("Delete")
    assert not user.app.preferences.look.patterns


def test_handling_steps_by_frames_takes_any_time_and_can_be_tried(menu):
    user = menu("Settings", "Handling")
    user.choose("ARR", "ARR", "ARR", step=-1)
    enter(user, "DAS", "75")
    assert (user.row("DAS").value, user.row("ARR").value) == ("75 ms, 4.5 frames", "0 ms, 0 frames")
    user.choose("DAS", step=1)
    assert user.row("DAS").value == "83 ms, 5 frames"
    user.choose("Try it")
    user.hold("Left")
    user.wait(0.12)
    assert min(x for x, _ in user.board.view.tiles) == 0
    user.tap("Escape", "Escape")
    assert user.page.title == "Settings"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("7f", "117 ms, 7 frames"), ("7а", "117 ms, 7 frames"), ("6,5 f", "108.33 ms, 6.5 frames")],
)
def test_a_time_can_be_typed_in_frames(menu, typed, shown):
    user = menu("Settings", "Handling")
    enter(user, "DAS cut", typed)
    assert user.row("DAS cut").value == shown


def test_a_preset_applies_only_when_chosen_and_the_players_own_can_come_back(menu, write, saved):
    write("[handling]\ndas_ms = 90\n")
    user = menu("Settings", "Handling")
    assert user.row("Preset").value == "Your own"
    user.select("Preset")
    user.tap("Right", "Left", "Left", "Enter", "Enter", "Enter", "Down", "Down")
    assert ("DAS", "90 ms (5.4 f)", "267 ms (16 f)") in user.tables[0].rows
    user.tap("Escape")
    assert saved()["handling"] == {"das_ms": 90}
    user.choose("Preset", "Fast")
    assert (user.row("Preset").value, user.row("ARR").value) == ("Fast", "0 ms, 0 frames")
    assert saved()["handling"] == {"preset": "fast"}
    user.choose("Preset", "Your own")
    assert saved()["handling"] == {"das_ms": 90}


@pytest.mark.parametrize(("ihs", "held"), [("tap", 1), ("off", 0)])
def test_the_board_with_an_entry_delay_shows_initial_hold_at_work(menu, write, ihs, held):
    write(f'[handling]\nihs = "{ihs}"\n')
    user = menu("Settings", "Handling", "Try with entry delay")
    for key in ("Space", "C"):
        user.tap(key)
        user.wait(0.3)
    user.wait(0.1)
    assert len(user.board.view.panels[0].pieces) == held


def test_soft_drop_steps_up_to_instant(menu):
    user = menu("Settings", "Handling")
    user.choose(*["Soft drop"] * 6, step=1)
    assert user.row("Soft drop").value == "instant"


def test_handling_changed_in_a_pause_reaches_the_game_and_its_replay(play):
    user = play("--queue", "O")
    user.tap("P")
    user.choose("Settings", "Handling")
    enter(user, "ARR", "0")
    user.choose("Back", "Back", "Continue")
    user.hold("Left")
    user.start()
    user.wait(1 / 60)
    assert user.state["piece"]["cells"][0][0] == 0


@pytest.mark.parametrize("key", ["B", "M", "Enter", "Down", "Key1044"])
def test_any_key_is_bound_by_pressing_it_and_does_nothing_else(menu, saved, key):
    user = menu("Settings", "Keys", "Hold")
    user.tap(key)
    assert saved() == {"version": 1, "keys": {"hold": [key]}}
    assert user.page.rows[user.page.selected].label == "Hold"


def test_keys_are_added_removed_and_reset_and_escape_binds_nothing(menu):
    user = menu("Settings", "Keys", "Hard drop")
    seen = []
    for keys in (["Escape"], ["Right", "B"], ["Left", "Left"], ["Delete"]):
        user.tap(*keys)
        seen.append((user.row("Hard drop").value, user.row("Hard drop").warning))
    assert seen == [("Space", ""), ("Space / B", ""), ("none", "It has no key"), ("Space", "")]


def test_a_key_is_taken_from_the_action_that_had_it_until_that_is_reset(play):
    user = play("--queue", "T")
    user.tap("P")
    user.choose("Settings", "Keys", "Turn 180°")
    user.tap("A")
    assert "A was Move left, which now has ←" in user.scene.notices
    user.tap("Escape", "Escape", "Escape")
    user.start()
    columns = {x for x, _ in user.state["piece"]["cells"]}
    user.tap("A")
    piece = user.state["piece"]
    assert (piece["rotation"], {x for x, _ in piece["cells"]}) == (2, columns)
    user.tap("P")
    user.choose("Settings", "Keys")
    user.select("Turn 180°")
    user.tap("Delete")
    assert (user.row("Turn 180°").value, user.row("Move left").value) == ("V", "← / A")


@pytest.mark.parametrize(
    ("config", "key", "loser", "left"),
    [
        ("", "Z", "Turn left", "Space"),
        ("", "R", "Restart", "none"),
        ("", "LShift", "Hold", "C / RShift"),
        ('keys.hold = ["C", "B"]', "B", "Hold", "C"),
        ('keys.preset = "vim"', "H", "Move left", "J"),
    ],
)
def test_no_binding_leaves_a_clash_or_a_move_without_a_key(menu, write, config, key, loser, left):
    write(config)
    user = menu("Settings", "Keys", "Hard drop")
    user.tap(key)
    assert (user.row("Hard drop").value, user.row(loser).value) == (key, left)
    assert not any(row.warning for row in user.page.rows) and "no key is bound" not in user.words


def test_the_notice_of_a_move_with_no_key_goes_when_it_gets_one(menu):
    user = menu("Settings", "Keys")
    user.select("Hard drop")
    user.tap("Left")
    assert "no key is bound" in user.words
    user.tap("Enter", "B")
    assert not user.scene.notices


def test_a_bound_key_beats_the_defaults_of_every_mode(play, write):
    write('keys.undo = ["X"]\nkeys.pause = ["C"]')
    user = play("practice")
    user.tap("Space", "X")
    assert user.state["pieces"] == 0
    user.tap("C")
    assert user.page.title == "Paused"


def test_a_clash_that_is_written_in_the_file_is_shown_on_both_rows(menu, write):
    write('keys.hard_drop = ["R"]\nkeys.restart = ["R"]')
    user = menu("Settings", "Keys")
    assert user.row("Hard drop").warning == "R is also Restart"
    assert user.row("Restart").warning == "R is also Hard drop"


def test_one_player_takes_a_key_from_the_other_and_may_have_the_quit_key(menu):
    user = menu("Settings", "Two players", "Left keys", "Hold")
    user.tap("Enter")
    assert "Enter was the other player's Hard drop" in user.words
    user.choose("Hold")
    user.tap("R")
    assert not any(row.warning for row in user.page.rows)
    user.choose("Back", "Right keys")
    assert user.row("Hard drop").value not in ("Enter", "none")


def test_a_pads_button_is_bound_by_pressing_it(menu, saved):
    user = menu("Settings", "Pad", "Hold")
    user.push("B")
    assert saved()["pad"] == {"hold": ["B"], "cw": ["LB", "RB"]}


@pytest.mark.parametrize("path", [["Look"], ["Look", "Colours"]])
def test_a_look_is_chosen_beside_a_board_with_every_piece(menu, path):
    tiles = menu("Settings", *path).board.view.tiles.values()
    assert {tile.kind for tile in tiles} == {*"IJLOSTZG"} and any(tile.ghost for tile in tiles)


def test_saving_a_setting_searches_for_no_finesse(play, monkeypatch):
    searches, search = [], finesse_search.search
    monkeypatch.setattr(finesse_search, "search", lambda *a: searches.append(a) or search(*a))
    user = play("sprint", "--set", "playfield.width=64")
    user.tap("Space", "P")
    user.choose("Settings", "Sound")
    user.choose("Music volume", "Music volume", step=1)
    assert user.app.preferences.sound.music_volume == 60 and len(searches) == 1


def test_a_finesse_warning_that_is_switched_on_in_play_sounds_at_once(play):
    user = play("sprint")
    user.tap("Left", "Right", "Space", "P")
    user.choose("Settings", "Finesse")
    user.choose("Warn", step=1)
    user.tap("Escape", "Escape", "Escape")
    user.start()
    assert "fault" not in user.heard
    user.tap("Left", "Right", "Space")
    assert "fault" in user.heard


def test_the_row_of_a_time_says_how_to_type_frames(menu):
    assert "7f for frames" in menu("Settings", "Handling").page.note


@pytest.mark.parametrize(
    ("page", "label", "shown"),
    [
        ("Playfield", "Width", "10 columns"),
        ("Pieces", "Kicks", "SRS"),
        ("Pieces", "Your own shapes", "none"),
        ("Goal", "Lines", "not set"),
        ("Gravity", "Times by level", "1000 ms"),
        ("Scoring", "Soft drop", "1 point"),
        ("Garbage", "Clears", "0, 0, 1, 2, 4"),
    ],
)
def test_a_rule_is_shown_in_words_and_units(menu, page, label, shown):
    assert menu("Settings", "Rules", page).row(label).value == shown


def test_a_list_is_typed_as_toml(menu):
    user = menu("Settings", "Rules", "Garbage", "Clears")
    assert user.row("Clears").value == "[0, 0, 1, 2, 4]"
    user.tap("Left")
    user.type(", 5")
    user.tap("Enter")
    assert user.row("Clears").value == "0, 0, 1, 2, 4, 5"


def test_words_are_written_only_for_settings_that_exist_and_give_no_two_one_label():
    tables = {}
    for mode in ("master", "dig", "survival", "marathon"):
        tables |= load(Request(mode)).tables
    for table, written in written_words().items():
        names = declared(type(tables[table]))
        assert written.keys() <= names.keys()
        assert len({words_for(table, name).label for name in names}) == len(names)


MELT = """
    from ecs_tetris import Action, Mod, Settings
    from ecs_tetris.stacking import Randomizer

    class MeltSettings(Settings):
        ticks: int = 900

    declares = [Action("thaw", "Thaw", ["J"]), Randomizer("drip", lambda *_: "I")]
    mod = Mod("melt", settings=[MeltSettings], declares=declares)
"""


def test_what_is_saved_for_a_mod_given_by_its_path_is_no_fault_without_it(play, write, home):
    path = write(MELT, "elsewhere/melt.py")
    play("--mod", path, start=False).app.save(
        {
            "modes.marathon.melt.ticks": 310,
            "modes.marathon.pieces.randomizer": "drip",
            "keys.thaw": ["K"],
        }
    )
    without, with_it = load(Request()), load(Request(mods=(path,)))
    assert not (without.problems or without.notices)
    assert with_it.rules.value("melt.ticks") == 310 and with_it.preferences.keys["thaw"] == ("K",)
    assert with_it.rules.value("pieces.randomizer") == "drip"
    write((home / "config.toml").read_text().replace("melt", "mlet"))
    (problem,) = load(Request()).problems
    assert 'unknown table "mlet"' in str(problem) and "missing mod" in str(problem)
