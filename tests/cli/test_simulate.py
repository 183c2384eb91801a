import io
import json
import subprocess
import sys

import pytest

from ecs_tetris.cli import main

T_SPIN = {
    "mode": "marathon",
    "seed": 1,
    "level": 1,
    "mods": [],
    "set": {"handling.arr_ms": 0},
    "queue": "TIO",
    "board": ["GG........", "G...GGGGGG", "GG.GGGGGGG"],
    "piece": {"kind": "T", "rotation": 1, "cells": [[2, 0], [2, 1], [2, 2], [3, 1]]},
    "keys": "cw hard_drop",
}


@pytest.fixture
def simulate(capsys, monkeypatch):
    def simulate(*words, stdin=b"", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert main(["simulate", "--seed", "1", *map(str, words)]) == status
        return capsys.readouterr()

    return simulate


def state(output):
    return json.loads(output.out)


def test_the_state_object_of_a_t_spin_double(simulate):
    found = state(simulate("--batch", "-", stdin=json.dumps(T_SPIN).encode()))
    assert found == {
        "tick": 2,
        "board": ["GG........"],
        "piece": {"kind": "T", "rotation": 0, "cells": [[3, 19], [4, 19], [4, 20], [5, 19]]},
        "hold": None,
        "next": "IOZJS",
        "score": 1200,
        "lines": 2,
        "level": 1,
        "pieces": 1,
        "last_lock": {
            "lines": 2,
            "spin": "full",
            "combo": 0,
            "back_to_back": False,
            "perfect": False,
        },
        "attack": 4,
        "sent": 4,
        "pending": 0,
        "over": None,
        "checksum": "5001a022f32841c1",
    }


def test_it_prints_the_board_and_figures(simulate):
    out = simulate("--queue", "TIO", "--keys", "cw +left 20 -left hard_drop").out
    assert out.startswith("|...iiii...|\n")
    assert "|T.........|\n|TT........|\n|T.........|\n+----------+\n" in out
    assert "score      36\n" in out


def test_a_mods_figure_is_not_drawn_as_a_piece(simulate, tmp_path):
    (mod := tmp_path / "ration.py").write_text(
        "from ecs_tetris import Mod, Phase, System\n"
        "class Ration(System):\n"
        "    phase = Phase.SCORE\n"
        "    def process(self, tick): ...\n"
        "    def report(self): return {'piece_limit': 5}\n"
        "mod = Mod('ration', systems=[Ration])\n"
    )
    assert "piece_limit 5\n" in simulate("--mod", mod).out


@pytest.mark.parametrize(
    ("keys", "tick"),
    [
        ("", 0),
        ("-left", 0),
        ("+left garbage:4@2", 0),
        ("left", 1),
        ("cw,left,hard_drop", 1),
        ("30 cw", 31),
    ],
)
def test_only_taps_and_numbers_run_ticks(simulate, keys, tick):
    assert state(simulate("--json", "--keys", keys))["tick"] == tick


def test_garbage_rises_with_its_hole(simulate):
    board = state(simulate("--json", "--keys", "garbage:2@3 30 hard_drop"))["board"]
    assert board[-2:] == ["GGG.GGGGGG"] * 2


def test_flags_set_level_filled_lines_and_settings(simulate):
    found = state(simulate("--json", "-l", 7, "-n", 3, "--set", "playfield.width=6"))
    assert (found["level"], [len(row) for row in found["board"]]) == (7, [6, 6, 6])


def test_a_board_is_text_a_file_or_a_fumen(simulate, tmp_path):
    (tmp_path / "board.txt").write_text("\r\nGGGG......\r\n", "utf-16")
    for board in ("GGGG......", tmp_path / "board.txt", "v115@bhD8Pe1QYCAIuBAA"):
        assert state(simulate("--json", "--board", board))["board"] == ["GGGG......"]
    assert simulate("--fumen", "--board", "GGGG......").out == "v115@bhD8PeAgH\n"


def test_a_trace_lists_events_by_tick_and_system(simulate):
    lines = simulate("--trace", "--keys", "2 left").out.splitlines()
    assert [line.split("(")[0].split() for line in lines[:2]] == [
        ["3", "input", "MoveWanted"],
        ["3", "collision", "PieceMoved"],
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_of_a_batch_is_an_error_and_the_rest_still_run(simulate, encoding):
    lines = [
        "{}",
        "junk",
        '{"keys": "jump"}',
        "",
        '{"sede": 1}',
        '{"seed": "x"}',
        "[]",
        '{"keys": "9"}',
    ]
    out = simulate("--batch", "-", stdin="\r\n".join(lines).encode(encoding), status=2).out
    answers = [json.loads(line) for line in out.splitlines()]
    assert [answer.get("tick") for answer in answers] == [0, None, None, None, None, None, 9]
    assert answers[3] == {"error": 'line 5: unknown key "sede"; did you mean "seed"?'}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{'seed': 1}", "double quotes at column 2"),
        ('{"seed": 1 "keys": ""}', "',' delimiter at column 12"),
        ('{"keys": "left', "Unterminated string"),
        ('{"seed": 1e999}', "out of range"),
        ("[" * 100_000, "nested too deeply"),
        ("[{}]", "not an array"),
        ("7", "not a bare value"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_line_of_a_batch_names_its_own_cause(simulate, line, cause):
    assert cause in state(simulate("--batch", "-", stdin=line.encode(), status=2))["error"]


def test_the_users_config_applies_and_its_faults_are_only_warnings(simulate, home):
    (home / "config.toml").write_text("[level]\nstart = 4\nstrat = 5")
    output = simulate("--json")
    assert state(output)["level"] == 4
    assert "config.toml:3: unknown setting" in output.err


def test_a_bots_recorded_game_verifies(simulate, tmp_path, capsys):
    played = state(simulate("--json", "--bot", 8, "--pieces", 25, "--record", tmp_path / "game"))
    assert played["pieces"] == 25
    assert main(["replay", str(tmp_path / "game"), "--verify", "--json"]) == 0
    assert state(capsys.readouterr()) == played


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["maraton"], 'did you mean "marathon"'),
        (["--keys", "lef"], 'did you mean "left"'),
        (["--keys", "garbage:4@10"], "column from 0 to 9"),
        (["--keys", "99999999999"], "24 hours"),
        (["--set", "das_ms"], "TABLE.KEY=VALUE"),
        (["--set", "das_ms=1"], 'did you mean "handling.das_ms"'),
        (["--level", "0"], "start from 1 to 99"),
        (["--board", "GG"], "playfield is 10 wide"),
        (["--board", "missing.txt"], "no such file"),
        (["--config", "missing.toml"], "cannot be read"),
        (["--mod", "tied"], 'did you mean "tide"'),
        (["--pieces", "5"], "goes with --bot"),
    ],
)
def test_bad_input_exits_2_with_cause_and_remedy(simulate, words, message):
    output = simulate(*words, status=2)
    assert message in output.err
    assert not output.out


@pytest.mark.process
def test_debug_shows_the_traceback_and_nothing_needs_a_display():
    code = (
        "import sys, ecs_tetris.cli as c; c.main(['simulate']); assert 'pyglet' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
    command = [sys.executable, "-m", "ecs_tetris", "simulate", "nothing"]
    errors = [
        subprocess.run([*command, *debug], capture_output=True).stderr
        for debug in ([], ["--debug"])
    ]
    assert [b"Traceback" in error for error in errors] == [False, True]


def test_a_scenario_may_write_its_numbers_loosely(simulate):
    lines = b'{"seed": 1, "level": 2}\n{"seed": "1", "level": 2.0, "mode": " Marathon"}'
    first, second = simulate("--batch", "-", stdin=lines).out.splitlines()
    assert first == second
