import io

import blessed
import pytest

from ecs_tetris.terminal.keyboard import Key, Keyboard, decode, key_cap
from ecs_tetris.terminal.layouts import guess_layout, layout_named


@pytest.fixture(scope="module")
def term():
    return blessed.Terminal("xterm-256color", io.StringIO(), force_styling=True)


def decoded(term, sequence):
    term.ungetch(sequence)
    return decode(term.inkey(0))


@pytest.mark.parametrize(
    ("sequence", "name", "modifiers", "text"),
    [
        ("a", "A", "", "a"),
        ("A", "A", "shift", "A"),
        (" ", "Space", "", " "),
        (".", "Period", "", "."),
        ("é", "É", "", "é"),
        ("\r", "Enter", "", ""),
        ("\n", "Enter", "", ""),
        ("\t", "Tab", "", ""),
        ("\x1b[Z", "Tab", "shift", ""),
        ("\x7f", "Backspace", "", ""),
        ("\x1b", "Escape", "", ""),
        ("\x16", "V", "ctrl", ""),
        ("\x1bx", "X", "alt", ""),
        ("\x1b[D", "Left", "", ""),
        ("\x1bOA", "Up", "", ""),
        ("\x1b[1;2D", "Left", "shift", ""),
        ("\x1b[6~", "PageDown", "", ""),
        ("\x1bOR", "F3", "", ""),
        ("\x1b[15~", "F5", "", ""),
        ("\x1b[97;;97u", "A", "", "a"),
        ("\x1b[97:65;2;65u", "A", "shift", "A"),
        ("\x1b[97;65;65u", "A", "", "A"),
        ("\x1b[44:60;2;60u", "Comma", "shift", "<"),
        ("\x1b[44;1:3u", "Comma", "", ""),
        ("\x1b[1103::122;;1103u", "Z", "", "я"),
        ("\x1b[122::119;;122u", "Z", "", "z"),
        ("\x1b[233;;233u", "É", "", "é"),
        ("\x1b[57441;2u", "LShift", "shift", ""),
        ("\x1b[57447;1:3u", "RShift", "", ""),
        ("\x1b[57442;5u", "LCtrl", "ctrl", ""),
        ("\x1b[57403;129;52u", "Num4", "", "4"),
        ("\x1b[27u", "Escape", "", ""),
        ("\x1b[13u", "Enter", "", ""),
        ("\x1b[127;5u", "Backspace", "ctrl", ""),
        ("\x1b[1;129:3C", "Right", "", ""),
        ("\x1b[13~", "F3", "", ""),
        ("\x1b[P", "F1", "", ""),
        ("\x1b[S", "F4", "", ""),
    ],
)
def test_keys_have_the_names_of_the_config(term, sequence, name, modifiers, text):
    assert decoded(term, sequence) == (name, set(modifiers.split()), text)


@pytest.mark.parametrize("sequence", ["\x1b[1;1R", "\x1b[12;40R", "\x1b[97;;9999999u"])
def test_a_late_answer_to_a_query_or_an_impossible_character_is_no_key(term, sequence):
    assert decoded(term, sequence) is None


@pytest.mark.parametrize(
    ("sequence", "name", "modifiers"),
    [
        ("я", "Z", ""),
        ("Я", "Z", "shift"),
        ("ф", "A", ""),
        ("б", "Comma", ""),
        ("ζ", "Z", ""),
        ("\x1b[1103;5u", "Z", "ctrl"),
        ("\x1b[1103::122;5u", "Z", "ctrl"),
        ("\x1b[1103:1071:122;2;1071u", "Z", "shift"),
        ("\x1b[27;5;1103~", "Z", "ctrl"),
    ],
)
def test_a_letter_of_another_script_is_the_us_key_on_its_cap(term, sequence, name, modifiers):
    key = decoded(term, sequence)
    known_as = layout_named("qwerty", reports_positions=False).current_name(key.name)
    assert (known_as, key.modifiers) == (name, set(modifiers.split()))


@pytest.mark.parametrize(
    ("sequence", "layout"),
    [("\x1b[121::122;;121u", "qwertz"), ("\x1b[113::97u", "azerty"), ("\x1b[111::115u", "dvorak")],
)
def test_one_key_with_its_position_gives_the_layout_away(term, sequence, layout):
    term.ungetch(sequence)
    assert guess_layout(dict([key_cap(term.inkey(0))])) == layout


class Listener(list):
    def key(self, name, down, modifiers):
        self.append(("+" if down else "-") + name)

    def text(self, typed):
        self.append(typed)


def test_a_repeat_types_but_does_not_press_and_no_key_stays_down():
    keyboard, key = Keyboard(heard := Listener()), Key("A", frozenset(), "a")
    keyboard.release(key)
    keyboard.press(key)
    keyboard.press(key, repeat=True)
    keyboard.release_all()
    keyboard.release(key)
    assert heard == ["+A", "a", "a", "-A"]
