import os
import random

import msgspec
import pytest
from msgspec.structs import replace

from components import Position
from ecs_tetris import Mod, UserError
from ecs_tetris.formats import frames
from ecs_tetris.formats.frames import Played, RoundOver, Undone
from ecs_tetris.formats.log import MAX_TICKS, pack_log
from ecs_tetris.storage import read_replay, verify
from tests.storage.games import opening, read_all, recorded, write_all

NOTHING = pack_log([])


def test_a_file_cut_at_any_byte_is_refused_or_plays_as_far_as_it_goes(path):
    recorded(path, 400)
    lengths = {}
    for size in reversed(range(path.stat().st_size)):
        os.truncate(path, size)
        try:
            replay = read_replay(path)
        except UserError:
            assert 0 in lengths, "only a file with no game in it is refused"
        else:
            assert replay.cut_off
            lengths[replay.ticks] = replay
    assert sorted(lengths) == [0, 120, 240, 360, 400]
    for ticks, replay in lengths.items():
        verdict = verify(replay)
        assert verdict.states[0][0]["tick"] == ticks
        assert len(verdict.problems) == 1 and "cut off" in verdict.problems[0]


def test_no_changed_byte_goes_unnoticed(path):
    recorded(path, 200)
    data, noticed = path.read_bytes(), 0
    for at in range(len(data)):
        with path.open("r+b") as file:
            file.write(data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :])
        try:
            noticed += read_replay(path).cut_off
        except UserError:
            noticed += 1
    assert noticed == len(data)


@pytest.mark.parametrize(
    "junk", [b"", b"hello", b'{"version": 1}', random.Random(1).randbytes(999)], ids=len
)
def test_junk_is_refused_by_name(path, junk):
    path.write_bytes(junk)
    with pytest.raises(UserError, match=r"game\.replay: not a replay"):
        read_replay(path)


def test_a_folder_a_pipe_and_a_missing_file_are_refused(tmp_path):
    odd = [tmp_path, tmp_path / "missing", tmp_path / ("x" * 300)]
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        odd.append(tmp_path / "pipe")
    for path in odd:
        with pytest.raises(UserError, match=r"not a file|cannot be used"):
            read_replay(path)


def test_a_newer_format_is_refused_and_left_untouched(store):
    game_path = store.replays.folder / "later.unfinished.replay"
    game_path.parent.mkdir()
    game_path.write_bytes(data := frames.SIGNATURE + b"\0\2 and more")
    for use in (read_replay, store.replays.resuming):
        with pytest.raises(UserError, match=r"format 2.*update"):
            use(game_path)
    assert store.replays.unfinished() == []
    assert game_path.read_bytes() == data


def test_a_file_past_the_size_limit_is_refused(path):
    recorded(path, 1)
    os.truncate(path, frames.MAX_BYTES + 1)
    with pytest.raises(UserError, match="limit of 32 MB"):
        read_replay(path)


def test_a_frame_that_claims_four_gigabytes_is_a_cut(path):
    write_all(path, opening())
    path.write_bytes(path.read_bytes() + b"\xff" * 12)
    assert read_replay(path).cut_off


def test_more_than_a_day_of_play_is_refused_before_any_of_it_runs(path):
    header, start = opening()
    day, bare = (
        Played(0, MAX_TICKS, NOTHING),
        replace(start, rules=replace(start.rules, settings={})),
    )
    assert read_replay(write_all(path, [header, start, day])).ticks == MAX_TICKS
    for parts, words in [
        ([start, replace(day, ticks=MAX_TICKS + 1)], "24 hours"),
        ([start, replace(day, ticks=2**63)], "24 hours"),
        ([start, day, RoundOver(None)] * 2, "24 hours"),
        ([start] * 11 + [replace(day, board=n) for n in range(11)], "240 hours"),
        ([start] * 257, "256 boards"),
        ([bare, RoundOver(None)] * 25_001, "25,000 boards"),
        ([start, Played(0, 1, bytes(frames.MAX_ROUND_LOG_BYTES + 1))], "8 MB of input"),
    ]:
        with pytest.raises(UserError, match=f"past the limit of {words}"):
            read_replay(write_all(path, [header, *parts]))


@pytest.mark.parametrize(
    "parts",
    [
        [Played(1, 5, NOTHING)],
        [Played(0, 5, NOTHING), Played(0, 4, NOTHING)],
        [Undone(0, 5, 0, 1, Position())],
        [Played(0, 5, msgspec.msgpack.encode([4, 1])), Undone(0, 2, 1, 1, Position())],
        [Played(0, 5, msgspec.msgpack.encode([6, 1]))],
        [RoundOver(None), RoundOver(None)],
        [frames.Header("Again", 0)],
    ],
)
def test_whole_frames_that_make_no_sense_are_refused(path, parts):
    with pytest.raises(UserError, match=r"not (a )?valid"):
        verify(read_replay(write_all(path, [*opening(), *parts])))


def test_a_changed_seed_or_key_is_found_with_its_time(path):
    recorded(path)
    header, start, *rest = read_all(path)
    (problem,) = verify(
        read_replay(write_all(path, [header, replace(start, seed=8), *rest]))
    ).problems
    assert problem == "at 0:00 (tick 0), the game differs from the record"
    rest[2] = replace(rest[2], log=NOTHING)
    (problem,) = verify(read_replay(write_all(path, [header, start, *rest]))).problems
    assert problem == "at 0:04 (tick 240), the game differs from the record"


def test_a_record_that_outlasts_its_game_differs(path):
    parts = [*opening("ultra"), Played(0, 8000, NOTHING), frames.End(False, (), 8000)]
    (problem,) = verify(read_replay(write_all(path, parts))).problems
    assert "before the record does" in problem


def test_a_missing_mod_and_another_version_are_named(path):
    recorded(path, 10, mods=[Mod("quake")])
    replay = read_replay(path)
    with pytest.raises(UserError, match='no mod "quake" is installed'):
        verify(replay)
    with pytest.raises(UserError, match="version '1' of mod \"quake\""):
        verify(replay, [Mod("quake", version="2")])


def test_a_replay_loads_no_code_that_is_not_installed(path, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("open('sprung', 'w').close()")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    header, start = opening()
    for name in ("trap", "trap.py", "./trap.py", str(tmp_path / "trap.py")):
        named = ((name, "1"),)
        rules = replace(start.rules, mods=start.rules.mods + named)
        looks = frames.End(False, (), 0, fault="x", looks=replace(start.rules, mods=named))
        for parts in ([replace(start, rules=rules)], [start, looks]):
            with pytest.raises(UserError):
                verify(read_replay(write_all(path, [header, *parts])))
    assert not (tmp_path / "sprung").exists()


def test_text_from_a_file_cannot_act_on_a_terminal(path):
    header, start = opening()
    bad = "\x1b[2J\u202e"
    rules = replace(start.rules, settings={bad: {bad: 1}})
    parts = [replace(header, title=bad), replace(start, name=bad, rules=rules), RoundOver(bad)]
    replay = read_replay(write_all(path, parts))
    assert (replay.title, *replay.names, replay.rounds[0].winner) == ("[2J",) * 3
    with pytest.raises(UserError) as caught:
        verify(replay)
    assert "\x1b" not in str(caught.value)
