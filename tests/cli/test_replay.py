import json

import pytest
from msgspec.structs import replace

from ecs_tetris.cli import main
from ecs_tetris.formats.frames import RoundOver
from tests.storage.games import read_all, recorded, write_all

CRASH = """
from ecs_tetris import Mod, System

class Crash(System):
    def process(self, tick):
        assert tick.number < 50

mod = Mod("crash", [Crash])
"""


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"


def test_verify_prints_the_state_that_simulate_printed(run, path):
    keys = "cw +left 200 -left hard_drop garbage:3@2 40 hard_drop garbage:1"
    simulated = run("simulate", "versus", "--keys", keys, "--record", path, "--json").out
    assert run("replay", path, "--verify", "--json").out == simulated
    text = run("replay", path, "--verify").out
    assert "|GG.GGGGGGG|" in text and text.endswith("Verified.\n")


def test_a_replay_that_differs_or_is_cut_off_exits_1_and_junk_exits_2(run, path):
    recorded(path)
    header, start, *rest = read_all(path)
    write_all(path, [header, replace(start, seed=8), *rest])
    assert "differs" in run("replay", path, "--verify", status=1).err
    write_all(path, [header, start, *rest[:3]])
    output = run("replay", path, "--verify", "--json", status=1)
    assert "cut off at 0:04" in output.err and json.loads(output.out)["tick"] == 240
    path.write_text("junk")
    assert "not a replay" in run("replay", path, "--verify", status=2).err
    assert "not a replay" in run("replay", path, status=2).err


def test_a_crash_is_reproduced_once_its_mod_is_given(run, path, tmp_path):
    (mod := tmp_path / "crash.py").write_text(CRASH)
    crash = run("simulate", "--mod", mod, "--keys", "99", "--record", path, status=2).err
    assert 'no mod "crash"' in run("replay", path, "--verify", status=2).err
    assert run("replay", path, "--verify", "--mod", mod, status=1).err == crash


def test_a_match_is_printed_by_round(run, path):
    state = recorded(path, 10)
    header, *board, end = read_all(path)
    write_all(path, [header, *[*board, RoundOver("Ana")] * 2, end])
    played = {"winner": "Ana", "boards": [{"name": "Ana", "state": state}]}
    assert json.loads(run("replay", path, "--verify", "--json").out) == {"rounds": [played] * 2}
    assert "Round 2, won by Ana" in run("replay", path, "--verify").out


def test_a_stored_replay_is_found_by_the_name_that_scores_prints(run, home):
    recorded(home / "replays" / "best.replay", 10)
    assert "Verified" in run("replay", "best.replay", "--verify").out


@pytest.mark.parametrize("words", [["--json"], ["--verify", "--set", "level.start=3"]])
def test_options_that_would_do_nothing_are_refused(run, path, words):
    recorded(path, 10)
    assert "--" in run("replay", path, *words, status=2).err
