"""Whatever is imported gives a replay that verifies, or a clear refusal."""

import json
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from ecs_tetris import UserError
from ecs_tetris.formats.tetrio import read_document
from ecs_tetris.formats.tetrio.recording import Handling, Options
from ecs_tetris.storage import import_replay, read_replay, verify
from tests.formats.tetrio_files import KEYS, attack, game, key, match, old_solo, solo, taps

SMALL = game([*taps("<RDH"), *attack(1, 2)], pieces=1, frames=30)
FILES = [json.dumps(each) for each in (solo(SMALL), old_solo(SMALL), match([SMALL, SMALL]))]
fewer = settings(max_examples=settings().max_examples // 3)
numbers = st.sampled_from([0, 1, 2, 41, 1000, -1, 0.5, 5e-324, 1e308, 2**53, 2**64])
values = st.recursive(
    numbers | st.none() | st.booleans() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


def imported(data):
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "a.ttr")).write_bytes(data)
        try:
            list(import_replay(source, read_document(source), Path(folder)))
        except UserError as error:
            assert ";" in str(error), "a refusal names a cause, then a remedy"
            assert list(Path(folder).iterdir()) == [source]
        else:
            (path,) = Path(folder).glob("*.replay")
            assert verify(read_replay(path)).problems == []


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for name in keys:
        yield value, name
        yield from places(value[name])


@fewer
@given(st.sampled_from(FILES), st.integers(0, 2000), st.binary(max_size=3), st.integers(0, 3))
def test_damaged_bytes(text, at, patch, cut):
    data = text.encode()
    imported(data[:at] + patch + data[at + cut :])


@fewer
@given(st.sampled_from(FILES), st.data(), values)
def test_any_value_in_any_place(text, data, value):
    document = json.loads(text)
    found = list(places(document))
    holder, name = found[data.draw(st.integers(0, len(found) - 1))]
    holder[name] = value
    imported(json.dumps(document).encode())


def changes(kind):
    names = st.sampled_from([name for name in kind.__struct_fields__ if name != "handling"])
    return st.dictionaries(names, numbers | st.booleans() | st.just("hold"), max_size=1)


times = st.integers(0, 599).map(lambda tenths: tenths / 10)
keys = st.builds(key, st.sampled_from(list(KEYS)), times, st.booleans())
attacks = st.builds(attack, st.integers(0, 59), st.sampled_from([0, 1, 9, 1000]))


@fewer
@given(
    st.lists(keys, max_size=80), st.lists(attacks, max_size=4), changes(Handling), changes(Options)
)
def test_any_keys_and_attacks_under_any_options(pressed, arrived, handling, options):
    events = [*pressed, *(event for pair in arrived for event in pair)]
    imported(json.dumps(match([game(events, handling=handling, **options), game()])).encode())
