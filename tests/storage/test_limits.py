"""Small files that ask for much are refused quickly, and real ones fit."""

import io
import subprocess
import sys

import pytest
from msgspec.structs import replace

from components import KeyChanged, Position
from ecs_tetris.cli import main
from ecs_tetris.formats import frames, fumen
from ecs_tetris.formats.frames import End, Played
from ecs_tetris.formats.log import pack_log
from ecs_tetris.storage import Playback, read_replay, verify
from tests.storage.games import opening, recorded, write_all

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from ecs_tetris.cli import main
*replays, board = sys.argv[1:]
for path in replays:
    assert main(["replay", path, "--verify"]) == 2
assert main(["simulate", "--board", board]) == 2
"""


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.process
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_files_past_a_limit_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    header, start = opening()

    def board(**settings):
        return replace(start, rules=replace(start.rules, settings=settings))

    taps = Played(0, 0, pack_log([(0, KeyChanged("left", True))] * 1000))
    files = {
        "100,000 cells": [board(playfield={"width": 64, "height": 100, "filled_lines": 99})] * 256,
        "16 levels": [board(a={"b": nested(500)})],
        "500,000 values": [board(a={str(n): [[]] * 200_000}) for n in range(100)],
        "1 MB": [replace(start, position=Position(queue="I" * 2_000_000))],
        "1,000 entries": [start, *[taps] * 3000],
    }
    paths = [write_all(tmp_path / str(n), [header, *each]) for n, each in enumerate(files.values())]
    (pages := tmp_path / "pages").write_text("v115@" + ("vh/" + "AgH" * 64) * 2500)
    command = [sys.executable, "-c", CAPPED, *paths, pages]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    limits = [*(f"past the limit of {words}" for words in files), f"{fumen.MAX_PAGES:,} pages"]
    for limit, refusal in zip(limits, ran.stderr.splitlines(), strict=True):
        assert limit in refusal


def test_a_match_of_99_boards_and_two_hours_is_within_the_limits(path):
    header, start = opening()
    played = [Played(number, 2 * 3600 * 60, pack_log([])) for number in range(99)]
    with Playback(read_replay(write_all(path, [header, *[start] * 99, *played]))) as playback:
        assert len(playback.games) == 99


def test_keyframes_are_thinned_out_to_fit_their_budget(path, monkeypatch):
    monkeypatch.setattr("ecs_tetris.storage.playback._KEYFRAME_BYTES", 1)
    state = recorded(path, 1000)
    with Playback(read_replay(path)) as playback:
        assert playback.index(60)
        for tick in (700, 300, 1000):
            playback.seek(tick)
        assert (playback.games[0].state(), playback.problem) == (state, None)


def test_verifying_reports_its_progress(path, monkeypatch):
    monkeypatch.setattr("ecs_tetris.storage.playback._REPORT_SECONDS", 0)
    recorded(path, 200)
    shares = []
    assert verify(read_replay(path), progress=shares.append).ok
    assert shares == sorted(shares) and len(shares) > 5 and shares[-1] == 1


@pytest.mark.parametrize("terminal", [False, True])
def test_the_bar_is_drawn_on_a_terminal_only(path, monkeypatch, terminal):
    monkeypatch.setattr("ecs_tetris.cli.common.progress._DELAY_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", stderr := io.StringIO())
    stderr.isatty = lambda: terminal
    write_all(path, [*opening(), End(False, (), 0)])
    assert main(["replay", str(path), "--verify"]) == 0
    assert ("Verifying" in stderr.getvalue()) == terminal


def test_every_kept_replay_is_listed(store):
    store.replays.folder.mkdir()
    parts = [*opening(), frames.End(True, (), 0)]
    for number in range(250):
        write_all(store.replays.folder / f"{number}.replay", parts)
    assert len(store.replays.all()) == 250
