"""From TETR.IO's settings export to changes of the config."""

import json

import pytest

from ecs_tetris.config import Request, load, save_settings
from ecs_tetris.formats.tetrio import compare_settings, parse_settings
from ecs_tetris.terminal.layouts import layout_named

HANDLING = {"das": 7.5, "arr": 0, "dcd": 2, "sdf": 41, "safelock": False, "cancel": True}
KEYS = {"moveLeft": ["KEYH"], "hardDrop": ["SPACE", ""], "hold": ["SHIFTLEFT", "NUMPAD0"]}


def export(handling=HANDLING, style="custom", **keys):
    return {"handling": handling, "controls": {"style": style, "custom": keys or KEYS}}


def write_export(path, *args, **keys):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(export(*args, **keys)))
    return path


@pytest.fixture
def read():
    return lambda *args, **keys: parse_settings(export(*args, **keys))


@pytest.fixture
def compare(read):
    return lambda request=None, **keys: compare_settings(read({}, **keys), request or Request())


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"das": 7.5, "arr": 0, "dcd": 1}, {"das_ms": 125, "arr_ms": 0, "das_cut_ms": 16.67}),
        ({"das": " 6.6 ", "sdf": "14"}, {"das_ms": 110, "soft_drop": 42}),
        ({"sdf": 41, "safelock": True}, {"soft_drop": "instant", "drop_guard_ms": 117}),
        ({"sdf": 40, "safelock": "false"}, {"soft_drop": 120, "drop_guard_ms": 0}),
        ({"cancel": True, "irs": "Hold"}, {"das_cancel": True, "irs": "hold"}),
        ({"cancel": False, "ihs": "off"}, {"das_cancel": False, "ihs": "off"}),
    ],
)  # fmt: skip
def test_handling_comes_in_our_units(read, theirs, ours):
    assert read(theirs).handling == ours


@pytest.mark.parametrize("bad", [-1, 1e308, 10**400, "nan", "inf", "fast", None, True, [7], {}])
def test_a_bad_value_costs_only_itself_and_is_named(read, bad):
    found = read({"das": bad, "arr": 3})
    assert found.handling == {"arr_ms": 50}
    assert "handling.das_ms stays as it is" in found.notes[0]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("KEYX", "X"), ("KeyX", "X"), ("DIGIT1", "1"), ("ARROWLEFT", "Left"), ("F2", "F2"),
        ("CONTROLRIGHT", "RCtrl"), ("NUMPAD4", "Num4"), ("NUMPADSUBTRACT", "NumSubtract"),
        ("NUMPADENTER", "NumEnter"), ("QUOTE", "Apostrophe"), ("BRACKETLEFT", "BracketLeft"),
    ],
)  # fmt: skip
def test_browser_codes_become_our_names(read, code, name):
    assert read(retry=[code]).keys == {"restart": (name,)}


def test_all_that_is_left_out_is_named(read):
    digits = [f"DIGIT{digit}" for digit in range(9)]
    keys = {
        "moveLeft": ["KEYA", "LANG1"],
        "hold": ["KEYA", *digits],
        "chat": ["KEYT"],
        "menuUp": [],
    }
    found = read({"may20g": True}, **keys)
    assert found.keys == {"left": ("A",), "hold": tuple("01234567")}
    assert found.notes == [
        'Left out of moveLeft, as this game has no such key: "LANG1".',
        "Left out of hold, as a key does only one thing here: A.",
        "Left out of hold, as an action has 8 keys at most: 8.",
        "The file has no key for moveRight, softDrop, hardDrop, rotateCW, rotateCCW, rotate180, "
        "retry, so yours are kept.",
        "These have no counterpart here: preferring soft drop over movement, the key for chat.",
    ]


def test_a_preset_style_brings_no_keys_even_if_old_lists_remain(read):
    found = read(style="guideline")
    assert found.handling and not found.keys
    assert 'holds no keys, only the name of TETR.IO\'s "guideline" preset' in found.notes[0]


@pytest.mark.parametrize("style", [" Custom ", "", None])
def test_the_lists_count_unless_another_style_is_named(read, style):
    assert read(style=style).keys["left"] == ("H",)


def test_an_imported_key_is_taken_from_other_actions_in_every_mode(compare):
    found = compare(hold=["KEYX", "KEYU"])
    assert found.values == {
        "keys.hold": ("X", "U"),
        "keys.cw": ("Up", "W"),
        "keys.undo": ("Backspace",),
    }
    assert {"Turn right loses X to Hold.", "Undo (in Practice) loses U to Hold."} < {*found.notes}
    save_settings(found.to_save)
    for mode in ("marathon", "practice"):
        config = load(Request(mode))
        assert not config.notices and not config.problems


def test_an_action_that_loses_its_last_key_is_a_warning(compare):
    found = compare(hold=["KEYZ"], rotateCW=["KEYP", "ESCAPE"])
    assert found.values["keys.ccw"] == found.values["keys.pause"] == ()
    assert [warning.split(" loses")[0] for warning in found.warnings] == ["Turn left", "Pause"]


def test_keys_go_by_their_places_on_the_users_keyboard(compare):
    french = Request(keyboard=layout_named("azerty", reports_positions=False))
    found = compare(french, rotateCCW=["KEYZ"], hold=["KEYQ"])
    assert found.values == {"keys.hold": ("A",), "keys.quit": ()}
    save_settings(found.to_save)
    keys = load(french).preferences.keys
    assert (keys["ccw"], keys["left"]) == (("W",), ("Left", "Q"))


def test_old_values_are_those_for_every_mode_and_a_modes_own_are_pointed_out(read, home):
    text = "handling.das_ms = 140\nhandling.arr_ms = 17\n[modes.marathon.handling]\ndas_ms = 125"
    (home / "config.toml").write_text(text)
    flagged = Request(settings={"handling.das_ms": 125})
    found = compare_settings(read({"das": 7.5, "arr": 1}, "guideline"), flagged)
    assert [change[:3] for change in found.changes] == [("handling.das_ms", 140, 125)]
    assert "[modes.marathon] table still sets handling.das_ms" in found.notes[0]


def keys_on(layout):
    return load(Request(keyboard=layout_named(layout, reports_positions=False))).preferences.keys


def test_imported_keys_and_the_defaults_beside_them_keep_their_places_on_another_layout(compare):
    save_settings(compare(rotateCCW=["KEYA"], hold=["KEYX"]).to_save)
    keys = keys_on("azerty")
    assert [keys[name] for name in ("ccw", "quit", "left", "cw")] == [
        ("Q",), ("A",), ("Left",), ("Up", "Z")
    ]  # fmt: skip


def test_a_key_that_is_bound_by_its_letter_keeps_its_meaning_beside_a_place(compare):
    save_settings({"keys.hold": ["Q"]})
    save_settings(compare(rotateCCW=["KEYA", "KEYZ"]).to_save)
    assert (keys_on("azerty")["hold"], keys_on("azerty")["ccw"]) == (("Q",), ("W",))


def test_an_action_that_loses_one_key_keeps_the_places_of_its_others(compare):
    save_settings({"keys.flip": ["@q", "@;", "B"]})
    assert compare(hold=["KEYQ"]).to_save["keys.flip"] == ("@Semicolon", "B")
