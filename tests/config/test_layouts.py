import pytest

from ecs_tetris.config import Request, load
from ecs_tetris.settings.keynames import key_name
from ecs_tetris.settings.layouts import KeyboardLayout

GERMAN = KeyboardLayout({"Z": "Y", "Y": "Z", "Slash": "Minus"}, {"Key1034": "Ü"})


def on_a_german_keyboard(settings):
    return load(Request("practice", settings=settings, keyboard=GERMAN)).preferences


def test_defaults_keep_their_places_and_the_pad_is_left_alone():
    preferences = on_a_german_keyboard({})
    assert (preferences.keys["ccw"], preferences.keys["redo"]) == (("Y",), ("Z",))
    assert preferences.sharers[1].keys["flip"] == ("Minus",)
    assert preferences.pad["flip"] == ("Y",)


def test_a_users_keys_keep_their_letters():
    keys = on_a_german_keyboard({"keys.ccw": ["Z", "Key1034"], "keys.redo": ["Y"]}).keys
    assert (keys["ccw"], keys["redo"]) == (("Z", "Ü"), ("Y",))


def test_no_default_moves_onto_a_users_key():
    keys = on_a_german_keyboard({"keys.hold": ["Y"], "keys.redo": ["K"]}).keys
    assert (keys["hold"], keys["ccw"]) == (("Y",), ("Z",))
    sharers = on_a_german_keyboard({"player1.keys.hold": ["Minus"]}).sharers
    assert sharers[1].keys["flip"] == ("Slash",)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *(("ü", "Ü"), ("Ü", "Ü"), ("ß", "ß"), ("_", "_"), ("Key38", "&"), ("Key233", "É")),
        *(("Key65519", "LAlt"), ("Key1034", "Key1034"), ("\x1b", None), ("üü", None)),
    ],
)
def test_a_key_is_named_by_its_character_even_if_it_was_saved_as_a_number(written, name):
    assert key_name(written) == name
