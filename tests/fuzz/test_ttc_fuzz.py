"""Any settings export gives values that the config accepts, or a clear refusal."""

import json

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs_tetris import UserError
from ecs_tetris.config import Request, load, save_settings
from ecs_tetris.formats.tetrio import compare_settings, parse_settings, read_document
from ecs_tetris.settings.keynames import KEY_NAMES
from ecs_tetris.settings.keys import Keys
from ecs_tetris.stacking import HandlingSettings
from tests.formats.test_tetrio_settings import export

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3)
    ),
    max_leaves=4,
)
numbers = st.floats(0, 130) | st.integers(0, 50)
codes = st.sampled_from(["KEYZ", "KEYP", "KEYU", "KEYW", "SPACE", "ESCAPE", "SHIFTLEFT", "\x1b[2J"])
actions = st.sampled_from(["moveLeft", "hardDrop", "rotateCW", "hold", "retry", "chat\n\x9b"])
exports = st.fixed_dictionaries(
    {
        "handling": st.dictionaries(
            st.sampled_from(["das", "arr", "dcd", "sdf", "safelock", "cancel", "irs"]) | st.text(),
            numbers | numbers.map(str) | anything,
        ),
        "controls": st.fixed_dictionaries(
            {"custom": st.dictionaries(actions, st.lists(codes | anything, max_size=3) | anything)},
            optional={"style": st.just("custom") | anything},
        ),
    }
)


@st.composite
def damaged(draw):
    data = json.dumps(export()).encode()
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=3)) + data[at + draw(st.integers(0, 3)) :]


def read(folder, data):
    (path := folder / "my.ttc").write_bytes(data)
    try:
        return parse_settings(read_document(path))
    except UserError as error:
        assert ";" in str(error), "a refusal names a cause, then a remedy"
        return None


@given(data=damaged() | st.binary() | (exports | anything).map(lambda v: json.dumps(v).encode()))
def test_any_file_is_read_into_valid_settings_or_refused(tmp_path, data):
    if found := read(tmp_path, data):
        assert all(note.isprintable() and len(note) < 1000 for note in found.notes)
        msgspec.convert(found.handling, HandlingSettings)
        assert all(
            {*keys} <= {*KEY_NAMES} for keys in msgspec.convert([*found.keys.values()], list[Keys])
        )


@settings(max_examples=max(settings().max_examples // 20, 2))
@given(data=exports)
def test_an_import_leaves_no_clash_and_no_silent_loss_and_is_done_once(tmp_path, home, data):
    (home / "config.toml").unlink(missing_ok=True)
    data["controls"]["custom"].setdefault("softDrop", ["KEYX"])
    if exported := read(tmp_path, json.dumps(data).encode()):
        found = compare_settings(exported, Request())
        save_settings(found.values)
        config = load(Request("practice"))
        assert not config.problems
        assert all(notice.startswith("no key") for notice in config.notices)
        assert len(config.notices) <= len(found.warnings)
        assert not compare_settings(exported, Request()).changes
