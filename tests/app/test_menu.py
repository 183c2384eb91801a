import pytest

from ecs_tetris.app.ui.contract import Abilities
from ecs_tetris.app.ui.items import Button, Choice, Entry, Heading, Toggle
from ecs_tetris.app.ui.mnemonics import mnemonics
from ecs_tetris.app.ui.scene import OnRow, Page
from ecs_tetris.app.ui.screen import MenuScreen
from tests.app.driver import Driver


class Form(MenuScreen):
    name, count, on, used = "", 0, False, 0

    def items(self):
        return [
            Heading("Top"),
            Button("Use", lambda: setattr(self, "used", self.used + 1)),
            Choice("Count", str(self.count), lambda by: setattr(self, "count", self.count + by)),
            Heading("More"),
            Toggle("Lamp", self.on, lambda on: setattr(self, "on", on)),
            Entry("Name", self.name, lambda name: setattr(self, "name", name), limit=16),
            Button("Off", pytest.fail, enabled=False),
        ]

    def page(self):
        return Page("Form")


@pytest.fixture
def user(closing):
    return closing(Driver(Form))


def selected(user):
    return user.page.rows[user.page.selected].label


def test_the_selection_skips_headings_and_goes_round(user):
    seen = []
    for key in ("Down", "Down", "Up", "Up", "Up", "Home", "End"):
        user.tap(key)
        seen.append(selected(user))
    assert seen == ["Count", "Lamp", "Count", "Use", "Back", "Use", "Back"]


def test_a_held_key_repeats_after_a_pause_until_the_focus_goes(user):
    user.tap("C")
    user.hold("Right")
    user.wait(0.3)
    assert user.screen.count == 1
    user.wait(0.3)
    assert user.screen.count == 6
    user.app.interrupt()
    user.wait(1)
    assert user.screen.count == 6


def test_a_held_key_stops_at_the_end_of_the_menu(user):
    user.hold("Down")
    user.wait(2)
    assert selected(user) == "Back"


def test_a_marked_letter_picks_its_row_unless_that_is_disabled(user):
    user.tap("U", "L", "O")
    user.choose("Off")
    assert (user.screen.used, user.screen.on) == (1, True)


def test_the_mouse_selects_steps_and_goes_back(user):
    user.choose("Count", step=-1)
    user.point(OnRow(0), "press")
    user.point(OnRow(99), "press")
    assert (selected(user), user.screen.count) == ("Count", -1)
    user.point(None, "press", "right")
    assert user.app.finished


def test_a_pad_works_the_menu_and_types(user):
    user.push("A", "Down", "Right", "Down", "Down", "A", "Up", "Up", "Right", "Right", "X", "A")
    assert (user.screen.used, user.screen.count, user.screen.name) == (1, 1, "BA")


def test_the_letter_that_opens_a_line_is_not_typed_into_it_even_as_it_repeats(user):
    user.hold("N")
    user.type("n")
    user.type("n")
    user.release("N")
    user.type("李")
    user.tap("Enter")
    assert user.screen.name == "李"


def test_no_shortcut_or_mark_fires_while_text_is_typed(user):
    user.tap("N", "M", "U", "B", "F11", "Enter")
    assert (user.screen.name, user.screen.used) == ("mub", 0)
    assert not user.app.preferences.sound.muted and not user.app.preferences.window.fullscreen


def test_a_line_has_a_cursor_and_counts_characters_of_any_script(user):
    user.choose("Name")
    user.type("Ж" * 20)
    assert user.row("Name").value == "Ж" * 16
    user.tap("Backspace", "Home", "Delete", "Right")
    user.type("e\u0301🙂x")
    assert (user.row("Name").value, user.row("Name").cursor) == ("Жé🙂" + "Ж" * 13, 3)


def test_pasted_text_loses_its_control_codes_and_escape_takes_it_all_back(user):
    user.clipboard = "a\x1b[2Jb\n"
    user.choose("Name")
    user.tap("V", modifiers=["ctrl"])
    assert user.row("Name").value == "a[2Jb"
    user.tap("Escape")
    assert user.screen.name == "" and not user.app.finished


def test_a_row_gives_up_its_letter_to_one_that_has_no_other():
    assert mnemonics(("Ab", "A", "Mc"), ("M",)) == (1, 0, 1)


def test_where_letters_run_out_a_shared_one_goes_from_row_to_row(user):
    user.screen.items = lambda: [Button("X", pytest.fail)] * 3
    user.tap("Home")
    visited = []
    for _ in range(3):
        user.tap("X")
        visited.append(user.page.selected)
    assert visited == [1, 2, 0]


def test_an_offered_value_is_typed_over(user, monkeypatch):
    names = []
    monkeypatch.setattr(Form, "items", lambda _: [Entry("Name", "Bo", names.append, offered=True)])
    user.tap("Home", "Enter")
    user.type("Mia")
    user.tap("Enter")
    assert names == ["Mia"]


def test_a_notice_starts_with_a_capital_unless_it_starts_with_a_files_name(user):
    for notice in ("port 1 is in use", "odd.toml:1: unknown mod"):
        user.app.notify(notice)
    user.turn()
    assert user.scene.notices == ("Port 1 is in use", "odd.toml:1: unknown mod")


def test_with_no_clipboard_what_was_to_be_copied_is_shown(play):
    user = play("practice")
    user.app.attach(Abilities())
    user.tap("C", modifiers=["ctrl"])
    assert "copy it by hand: v115@" in user.words
