import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from ecs_tetris.app.screens.modes import playable
from ecs_tetris.app.ui.scene import OnCell, OnRow, OnTimeline
from ecs_tetris.config import Request
from ecs_tetris.settings.keynames import BUTTON_NAMES
from tests.app.driver import Driver
from tests.effort import mostly_slow


def test_two_presses_start_a_game(menu):
    user = menu()
    user.tap("Enter", "Enter")
    assert (user.board.name, user.board.banner) == ("Marathon", "3")


@pytest.mark.parametrize("path", [(), ("Settings",), ("High scores",)])
def test_every_entry_has_a_letter_of_its_own_and_m_still_mutes(menu, path):
    rows = [row for row in menu(*path).page.rows if row.kind != "heading"]
    letters = [row.key or row.label[row.mark].upper() for row in rows]
    assert len({*letters}) == len(rows) and "M" not in letters


def test_with_more_modes_than_letters_each_card_is_still_reached_by_its_own(menu, write):
    for title in ("Sprint too", "Zebra", "Dash", "Ten", "Tin", "Tan", "Mm", "试"):
        write(f'extends = "sprint"\ntitle = "{title}"', f"modes/mine{len(title)}{title[-2:]}.toml")
    user = menu("Solo")
    cards = [row for row in user.page.rows if row.form == "card"]
    assert {row.label for row in cards if row.mark is None} == {"Mm", "试"}
    letters = {row.label: row.label[row.mark].upper() for row in cards if row.mark is not None}
    counts = Counter(letters.values())
    shared = {label for label, letter in letters.items() if counts[letter] > 1}
    assert shared and "M" not in counts
    reached = set()
    for label in sorted(shared, key=letters.get):
        user.tap(letters[label])
        reached.add(user.page.lead.text)
    assert reached == shared


def test_an_idle_menu_wakes_only_to_watch_the_config(menu):
    user = menu()
    assert user.deadline - user.now == pytest.approx(1)


@pytest.mark.process
def test_the_first_frame_needs_no_database_bot_or_network():
    script = (
        "import sys; from tests.app.driver import Driver; Driver(); Driver.play();"
        "print({'sqlite3', 'websockets', 'tomlkit', 'pyglet', 'ecs_tetris.bots'} & {*sys.modules})"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "set()", done.stderr


def test_versus_and_opponents_lead_to_matches(menu, play):
    assert menu("Solo", "Versus").labels == menu("Versus").labels
    assert len(play("versus", "--opponent", 3, start=False).scene.boards) == 2


def test_start_level_and_filled_lines_are_for_this_game_only(menu, home):
    user = menu("Solo", "Start level", "Start level", "Filled lines", "Marathon")
    assert (user.state["level"], len(user.state["board"])) == (2, 1)
    assert not (home / "config.toml").exists()


def test_the_start_level_is_that_of_the_mode_under_the_cursor(menu, write):
    write("modes.ultra.level.start = 4")
    user = menu("Solo")
    shown = []
    for title in ("Marathon", "Classic", "Ultra"):
        user.select(title)
        shown.append(user.row("Start level").value)
    assert shown == ["1 (default)", "0 (default)", "4 (default)"]


def test_looking_at_a_mode_runs_no_mod_of_its_own(menu, write, home):
    write(f"open({str(home / 'ran')!r}, 'w').close()", "mods/nosy.py")
    write("mods = ['nosy']", "modes/odd.toml")
    user = menu("Solo")
    user.select("Odd")
    assert user.row("Start level").value == "default" and not (home / "ran").exists()


@pytest.mark.parametrize("path", [("Solo",), ("Learn", "Drills")])
def test_every_listed_mode_has_help_and_settings_and_starts(menu, path):
    user = menu(*path)
    modes = playable(user.app)
    assert "tetrio" not in [mode.name for mode in modes]
    modes = [mode for mode in modes if (mode.header.group == "Drills") == ("Drills" in path)]
    for mode in (mode for mode in modes if not (mode.match or mode.day)):
        user.choose(mode.title)
        if user.page:
            user.choose("Start")
        user.start()
        user.tap("Escape")
        user.choose("Help")
        assert user.tables[0].rows and mode.header.description in user.words
        user.choose("Back", "Settings", "Rules", "Back", "Keys", "Back", "Back", "Quit to menu")
        assert user.page.title == path[-1] and not user.scene.notices


def test_flags_that_one_mode_cannot_take_do_not_keep_it_from_starting(closing, write):
    write("from ecs_tetris import Mod\nmod = Mod('void', game='void')", "mods/void.py")
    write("game = 'void'", "modes/void.toml")
    request = Request(mods=("tide",), settings={"handling.arr_ms": 0, "window.countdown": 1})
    user = closing(Driver(request=request))
    user.choose("Solo", "Void")
    assert user.board.banner == "1" and 'mod "tide"' in user.words


def test_a_broken_mode_file_is_told_and_the_others_are_listed(menu, write):
    write('extends = "nothing"', "modes/odd.toml")
    user = menu("Solo")
    assert "odd.toml:1" in user.words and "Sprint" in user.labels


def test_help_has_the_keys_as_they_are_bound_and_the_scoring(menu, write):
    write('keys.hold = ["H", "Shift"]')
    words = menu("Help").words
    assert "Hold H / Shift" in words and "Single 100" in words


def test_long_help_scrolls_no_further_than_the_front_end_can(menu):
    user = menu("Help")
    user.app.attach(replace(user.app.abilities, scroll_limit=lambda: 8))
    user.tap("PageDown", "PageDown", "PageDown", "PageUp")
    assert user.page.scroll == 2


def test_about_says_where_the_files_are(menu, home):
    assert str(home / "config.toml") in menu("About").words


@pytest.mark.parametrize("way_out", ["quit", "kill"])
def test_a_game_that_was_left_is_continued_from_the_menu(menu, home, way_out):
    user = menu("Solo", "Sprint")
    user.start()
    user.tap("Space", "Left", "Space")
    user.wait(2.5)
    left = user.state
    if way_out == "quit":
        user.hold("Q")
        user.choose("Quit to menu")
    else:
        (live,) = (home / "replays").iterdir()
        live.with_name(f"copy{live.name}").write_bytes(live.read_bytes())
    again = menu("Continue")
    again.until(lambda scene: scene.boards)
    assert (again.board.name, again.board.banner) == ("Sprint", "3")
    assert again.state["board"] == left["board"] and left["tick"] - again.state["tick"] <= 120
    again.start()
    again.lose()
    assert again.app.store.scores.recent()[0].pieces == again.state["pieces"]


def test_a_game_is_continued_though_its_mode_file_is_gone(menu, write):
    path = write("playfield.width = 6", "modes/narrow.toml")
    user = menu("Solo", "Narrow")
    user.start()
    user.app.close()
    path.unlink()
    again = menu("Continue")
    again.until(lambda scene: scene.boards)
    assert (again.board.name, again.board.view.width) == ("Narrow", 6)


KEYS = [*"ABCDEHKLMOPRSTWXZ1", "F3", "F4", "F11", "Comma", "Period", "Tab", "Delete", "Backspace"]
KEYS += ["Up", "Down", "Down", "Left", "Right", "Enter", "Space", "Escape", "PageDown", "End"] * 3


def monkey(user, seed, steps):
    chance, app = random.Random(seed), user.app
    for _ in range(steps):
        if user.page and user.page.style == "home":
            # Matches have a monkey of their own, and Quit would end this one.
            user.choose(chance.choice([x for x in user.labels if x not in ("Versus", "Quit")]))
            continue
        targets = [None, OnRow(chance.randrange(20), chance.randrange(-1, 2)), OnTimeline(0.5)]
        target = chance.choice([*targets, OnCell(0, chance.randrange(10), 2)])
        match chance.randrange(12):
            case 0:
                user.point(target, chance.choice(["move", "press", "press", "drag", "release"]))
            case 1:
                app.button(chance.randrange(2), chance.choice(BUTTON_NAMES), chance.random() < 0.6)
            case 2:
                chance.choice([app.interrupt, lambda: app.wheel(2), lambda: app.text('9é"')])()
            case 3:
                user.wait(chance.choice([0.1, 2]))
            case _:
                user.tap(chance.choice(KEYS))
        user.turn()
        if any(
            type(each).__module__.startswith("ecs_tetris.app.screens.versus")
            for each in app.screens
        ):
            app.pop()
            user.turn()
        if app.finished:
            return


@pytest.mark.parametrize("seed", mostly_slow(range(3)))
def test_random_input_breaks_no_screen_and_leaves_a_sound_config(menu, monkeypatch, seed):
    monkeypatch.setattr("secrets.randbelow", random.Random(seed).randrange)
    user = menu()
    monkey(user, seed, 250)
    assert user.app.configuration.for_mode("marathon").problems == ()


def test_the_notice_of_a_bad_value_goes_when_the_file_is_mended(menu, write):
    write("[window]\ncountdown = -4")
    user = menu()
    assert "countdown" in user.words
    write("[window]\ncountdown = 2")
    user.wait(1.1)
    assert not user.scene.notices


def test_every_page_opens_although_the_users_marathon_cannot_load(menu, write):
    write('extends = "lost"', "modes/marathon.toml")
    user = menu()
    for label in ("High scores", "Replays", "Settings", "Mods", "Help", "About"):
        user.choose(label)
        assert user.page.title == label
        user.tap("Escape")
    user.choose("Solo", "Sprint")
    assert user.board.name == "Sprint"


@pytest.mark.parametrize(
    ("letter", "title"),
    list(
        zip(
            "PVHRSOEA",
            ["Solo", "Versus", "High scores", "Replays", "Settings", "Mods", "Help", "About"],
            strict=True,
        )
    ),
)
def test_the_letters_of_the_first_release_lead_where_they_did(menu, letter, title):
    user = menu()
    user.tap(letter)
    assert user.page.title == title


def test_solo_shows_its_letter_of_the_first_release_and_leaves_l_to_learn(menu):
    user = menu()
    assert (user.row("Solo").key, user.row("Solo").mark, user.row("Learn").mark) == ("P", None, 0)
    user.tap("L")
    assert user.page.title == "Learn"


@pytest.mark.parametrize(("calm", "pictures"), [(False, True), (True, False)])
def test_a_bot_plays_in_the_first_tile_unless_motion_is_reduced(menu, write, calm, pictures):
    write(f"look.reduced_motion = {calm}".lower())
    user = menu()
    user.app.abilities = replace(user.app.abilities, motion=True)
    first = user.row("Solo").picture
    user.wait(4)
    assert (user.row("Solo").picture != first) == pictures


def test_modes_and_mods_that_are_written_after_the_rehearsal_are_offered(menu, write):
    user = menu()
    assert any([*user.app.rehearsal()])
    for title in ("Early", "Later"):
        write(f'title = "{title} mode"', "modes/mine.toml")
        write(f"Mode('theirs', 'title = \"{title} mod\"')", "mods/theirs.py")
        user.choose("Solo")
        assert {f"{title} mode", f"{title} mod"} <= {*user.labels}
        user.tap("Escape")


def test_a_rehearsal_shows_no_notice_and_leaves_the_real_screen_to_give_it(menu, write):
    write("extends = 'nothing'", "modes/broken.toml")
    user = menu()
    titles = [scene.page.title for scene in user.app.rehearsal() if scene and scene.page]
    user.turn()
    assert {"Solo", "Versus", "Settings", "Game over"} <= {*titles}
    assert user.page.style == "home" and not user.scene.notices
    user.choose("Solo")
    assert "broken.toml" in "".join(user.scene.notices)
