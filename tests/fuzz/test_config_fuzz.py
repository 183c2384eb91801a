"""Config files, mode files and scenarios: a clear refusal or a game that plays."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from ecs_tetris import Game, ModError, UserError
from ecs_tetris.cli import main
from ecs_tetris.cli.simulate.script import play_script
from ecs_tetris.config import Request, load, save_settings
from ecs_tetris.settings.values import declared, show

TABLES = load(Request(mods=("tide",), user=False)).tables
KEYS = [f"{name}.{key}" for name, table in TABLES.items() for key in declared(type(table))]
KEYS += [
    "mods",
    "extends",
    "off",
    "locked",
    "game",
    "version",
    "modes",
    "modes.marathon.level.start",
]
WORDS = [
    "",
    "tide",
    "sprint",
    "table",
    "geometric",
    "inside",
    "next_fall",
    "at_once",
    "none",
    "pivot",
]
WORDS += [
    "Left",
    "#",
    "##/#.",
    "#./#./#./#./#./#./#./##",
    "any",
    "0-R",
    "states",
    "default",
    "D",
    "mine",
]
PLAY = (
    "cw +left 15 hold flip -left hard_drop garbage:3 +soft_drop 40 ccw,right,hard_drop hard_drop 70"
)

words = st.sampled_from(WORDS) | st.text(max_size=6)
scalars = words | st.booleans() | st.integers(-2, 130) | st.integers() | st.floats()
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
assignments = st.builds(lambda key, value: f"{key} = {show(value)}", st.sampled_from(KEYS), values)
junk = st.text("[]\"'=.,#{}\\ \n\ra1“\0", max_size=12) | st.sampled_from(
    ["[[mods]]", "[modes.x]", "[keys]", '"""']
)
files = st.lists(assignments | assignments | assignments | junk, max_size=8).map("\n".join)


def loaded(request):
    """The config, or None if it was refused."""
    try:
        return load(request)
    except UserError as error:
        assert "failed:" not in str(error)
        return None


def plays(config):
    with Game(config.rules, seed=1) as game:
        try:
            play_script(game, PLAY, lambda ticks: game.step(ticks, seen=True))
        except ModError:
            raise
        except UserError:
            return
        json.dumps(game.state())


@given(text=files.map(str.encode) | st.binary(max_size=40))
def test_the_game_starts_whatever_the_config_holds(home, text):
    (home / "config.toml").write_bytes(text)
    config = load(Request())
    assert all(problem.where.startswith(str(home)) for problem in config.problems)
    plays(config)


@given(text=files)
def test_a_mode_is_refused_or_plays(home, text):
    (home / "mine.toml").write_bytes(text.encode())
    if config := loaded(Request(home / "mine.toml")):
        plays(config)


@st.composite
def allowed_rules(draw):
    """Values of the right type, at and near their limits, so that odd rules get played."""
    rules = load(Request(user=False)).rules.tables
    settings = [(f"{n}.{k}", d) for n, t in rules.items() for k, d in declared(type(t)).items()]
    chosen = {}
    for key, setting in draw(st.lists(st.sampled_from(settings), max_size=25)):
        info = setting.info.type
        options = [*getattr(info, "values", ()), True, False, [0], [1, 1000], 0, 1, 2, 4, 5]
        options += [
            limit for name in ("ge", "le") if (limit := getattr(info, name, None)) is not None
        ]
        for option in draw(st.permutations(options)):
            with suppress(ValueError):
                chosen[key] = setting.convert(option)
                break
    return chosen


@given(settings=allowed_rules())
def test_any_rules_that_are_accepted_play(settings):
    if config := loaded(Request(settings=settings, user=False)):
        plays(config)


@given(text=files)
def test_saving_changes_one_value_or_nothing(home, text):
    path = home / "config.toml"
    path.write_bytes(text.encode())
    before = load(Request())
    try:
        save_settings({"lock.resets": 7})
    except UserError:
        assert path.read_bytes() == text.encode()
    else:
        after = load(Request())
        assert after.rules.value("lock.resets") == 7
        assert after.preferences == before.preferences


cells = st.lists(st.lists(st.integers(-3, 45), min_size=2, max_size=2), max_size=5)
fields = {
    "seed": scalars,
    "level": scalars,
    "mode": st.sampled_from(["tiny", "classic", "\0", "/", "x.toml"]),
    "mods": st.lists(words, max_size=2),
    "set": st.dictionaries(st.sampled_from(KEYS), values, max_size=2),
    "queue": st.text("TIOGx", max_size=4),
    "hold": words,
    "board": st.lists(st.text(".G", min_size=10, max_size=10), max_size=42) | values,
    "piece": st.fixed_dictionaries(
        {"kind": st.sampled_from("TIq"), "rotation": st.integers(-1, 4), "cells": cells}
    ),
    "keys": st.lists(st.sampled_from([*PLAY.split(), ",", "+", "garbage:", "٣"]), max_size=8).map(
        " ".join
    ),
}
scenarios = st.lists(st.sampled_from(list(fields)), max_size=3, unique=True).flatmap(
    lambda keys: st.fixed_dictionaries({key: fields[key] for key in keys})
)


@given(scenario=scenarios | values)
def test_a_scenario_gives_a_state_or_an_error(home, capsys, scenario):
    (home / "batch").write_text(json.dumps(scenario))
    status = main(["simulate", "--debug", "--batch", str(home / "batch")])
    answer = json.loads(capsys.readouterr().out)
    assert (status, "checksum" in answer) in [(0, True), (2, False)]
    assert "failed on tick" not in answer.get("error", "")
