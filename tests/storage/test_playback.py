import random
from dataclasses import dataclass

import esper
import pytest

from ecs_tetris import Game, Mod, ModError, System
from ecs_tetris.engine import World
from ecs_tetris.storage import Playback, Recorder, read_replay
from tests.storage.games import play, recorded


def checksums(playback):
    return [game.state()["checksum"] for game in playback.games]


@pytest.fixture
def match(path):
    """Two boards, of which one stops sooner."""
    recorder = Recorder.to_file(path, "Versus")
    with Game("zen", seed=1) as first, Game("zen", seed=2) as second:
        recorder.add("Ana", first)
        recorder.add("Bo", second)
        play(first, recorder, 1000)
        play(second, recorder, 300)
        recorder.finish()
    return read_replay(path)


@pytest.mark.parametrize("indexed", [False, True])
def test_a_seek_in_any_direction_equals_the_first_viewing(match, indexed):
    with Playback(match) as playback:
        seen = {0: checksums(playback)}
        for tick in range(20, 1001, 20):
            playback.step(20)
            seen[tick] = checksums(playback)
    with Playback(match) as playback:
        while indexed and not playback.index():
            pass
        for tick in random.Random(1).sample(sorted(seen), len(seen)):
            assert playback.seek(tick)
            assert (playback.tick, checksums(playback)) == (tick, seen[tick])
        assert playback.problem is None


def test_seeks_and_steps_stop_at_either_end(match):
    with Playback(match) as playback:
        playback.seek(10**9)
        playback.step(5)
        assert [playback.tick, *(game.tick for game in playback.games)] == [1000, 1000, 300]
        playback.seek(-5)
        assert [playback.tick, *(game.tick for game in playback.games)] == [0, 0, 0]


@pytest.fixture
def ran(monkeypatch):
    """The ticks of every call to `World.step` from now on."""
    counts, step = [], World.step
    monkeypatch.setattr(
        World, "step", lambda self, ticks=1, **how: (counts.append(ticks), step(self, ticks, **how))
    )
    return counts


def test_the_index_is_built_in_slices_and_then_a_seek_runs_four_seconds_at_most(match, ran):
    with Playback(match) as playback:
        slices = 0
        while not playback.index(0):
            assert sum(ran) <= 40
            ran.clear()
            slices += 1
        assert slices > 30
        assert [game.tick for game in playback.games] == [0, 0]
        ran.clear()
        playback.seek(950)
        assert sum(ran) == 950 % 240 + 300 % 240


def test_a_seek_on_a_budget_arrives_by_slices(match, ran):
    with Playback(match) as playback:
        while not playback.seek(900, 0):
            assert 0 < sum(ran) <= 40
            ran.clear()
        assert [game.tick for game in playback.games] == [900, 300]


def test_a_seek_that_is_left_half_way_still_plays_in_step(match):
    with Playback(match) as playback:
        playback.seek(900)
        assert not playback.seek(200, 0)
        playback.step()
        assert {game.tick for game in playback.games} == {playback.tick}


def test_closing_frees_every_world(match):
    before = set(esper.list_worlds())
    with Playback(match) as playback:
        playback.index(0)
    assert set(esper.list_worlds()) == before


def test_a_cut_off_replay_says_so_where_it_stops(path):
    recorded(path, 300)
    path.write_bytes(path.read_bytes()[:-1])
    with Playback(read_replay(path)) as playback:
        playback.step(299)
        assert playback.problem is None
        playback.step()
        assert "cut off at 0:05" in playback.problem


class Crash(System):
    def process(self, tick):
        assert tick.number < 240


def test_a_fault_is_shown_and_one_can_seek_back_from_it(path):
    mod, recorder = Mod("bad", [Crash]), Recorder.to_file(path, "Zen")
    with Game("zen", mods=[mod]) as game, pytest.raises(ModError):
        recorder.add("Ana", game)
        try:
            game.step(500)
        finally:
            recorder.finish(fault="failed")
    with Playback(read_replay(path), mods=[mod]) as playback:
        assert playback.index(60)
        playback.step(500)
        assert 'mod "bad" failed on tick 240' in playback.problem
        playback.seek(239)
        assert (playback.problem, playback.games[0].tick) == (None, 239)


@dataclass
class Callback:
    call: object


class Uncopyable(System):
    def start(self, tick):
        esper.create_entity(Callback(lambda: None))


def test_a_game_that_cannot_be_snapshotted_is_sought_from_its_start(path):
    mod = Mod("odd", [Uncopyable])
    state = recorded(path, 300, mods=[mod])
    with Playback(read_replay(path), mods=[mod]) as playback:
        for tick in (250, 10, 300):
            playback.seek(tick)
            assert playback.games[0].tick == tick
        assert playback.games[0].state() == state
