import msgspec
import pytest

from ecs_tetris import Mod, UserError
from ecs_tetris.config import Request, RulesRecord, load, record_rules, restore_rules, vary_rules


def rules(*mods, **settings):
    return load(Request("sprint", mods, settings, user=False)).rules


def test_rules_come_back_the_same_through_json():
    original = rules(
        "tide",
        tide={"every": 7},
        handling={"arr_ms": 16.7},
        pieces={"shapes": {"D": {"states": "##"}}},
    )
    record = msgspec.json.decode(msgspec.json.encode(record_rules(original)), type=RulesRecord)
    restored = restore_rules(record, looks=original)
    assert (restored.tables, restored.fingerprint) == (original.tables, original.fingerprint)


def test_look_only_mods_are_the_viewers_own():
    glitter = Mod("glitter", look_only=True)
    assert record_rules(rules(glitter)) == record_rules(rules())
    assert glitter in restore_rules(record_rules(rules()), looks=rules(glitter)).mods


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mods": (("stacking", "1"), ("missing", "1"))}, 'no mod "missing" is installed'),
        ({"mods": (("stacking", "0"),)}, "needs version '0' of mod \"stacking\""),
        ({"mods": (("stacking", "1"), ("./evil.py", "1"))}, "never a path"),
        ({"settings": {"playfield": {"width": 9999}}}, "from 4 to 64"),
        ({"settings": {"pieces": {"set": "../../x"}}}, "unknown pieces.set"),
        ({"off": ("nothing",)}, "unknown system"),
    ],
)
def test_a_record_is_checked_like_any_other_input(change, message):
    with pytest.raises(UserError, match=message):
        restore_rules(msgspec.structs.replace(record_rules(rules()), **change))


def test_varying_rules_leaves_the_original():
    original = rules()
    assert vary_rules(original, {"lock.delay_ms": 900}).value("lock.delay_ms") == 900
    assert original.value("lock.delay_ms") == 500
