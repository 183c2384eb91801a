import random

import esper
import pytest

from components import AttackArrived, HandlingChanged
from ecs_tetris import Game, Mod, ModError, Phase, Scope, Settings, System, UserError
from ecs_tetris.config import Request, load
from ecs_tetris.formats import frames
from ecs_tetris.storage import Playback, Recorder, read_replay, verify
from tests.storage.games import begin, play, recorded


def test_a_replay_runs_to_the_state_of_its_game(path):
    state = recorded(
        path, mods=["tide"], settings={"handling.arr_ms": 0}, board="GG.GGGGGGG", queue="TT"
    )
    verdict = verify(read_replay(path))
    assert (verdict.problems, verdict.states) == ([], [[state]])


def test_a_replay_carries_its_own_rules_and_handling(path, home):
    state = recorded(path)
    (home / "config.toml").write_text("[handling]\ndas_ms = 20\n[playfield]\nwidth = 6\n")
    with Playback(read_replay(path), looks=load(Request("zen")).rules) as playback:
        playback.step(playback.length)
        assert playback.games[0].state() == state


def test_commands_that_no_tick_has_seen_yet_are_recorded(path):
    with Game("versus", seed=1) as game:
        recorder = Recorder.to_file(path, "Versus")
        recorder.add("Ana", game)
        game.send(AttackArrived(2))
        recorder.flush()
        game.send(HandlingChanged(0, 0, 0, 0))
        game.step(3)
        game.send(AttackArrived(3))
        recorder.finish()
        verdict = verify(read_replay(path))
        assert (verdict.problems, verdict.states) == ([], [[game.state()]])


def test_the_file_is_never_more_than_two_seconds_behind(store):
    game, recorder = begin(store)
    for seed in range(12):
        play(game, recorder, 37, seed)
        assert 0 <= game.tick - read_replay(recorder.path).ticks < 120
    recorder.close()


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_undo_and_redo_records_the_game_that_remains(path, seed):
    luck = random.Random(seed)
    with Game("zen", seed=1) as game, Game("zen", seed=2, queue="III") as other:
        recorder = Recorder.to_file(path, "Zen")
        recorder.add("Ana", game)
        saved = [game.snapshot(), other.snapshot()]
        for _ in range(25):
            if luck.random() < 0.5:
                game.restore(luck.choice(saved))
            if luck.random() < 0.5:
                # The recorder does not look between the undo and what follows it.
                game.tap(luck.choice(["cw", "hard_drop"]))
                game.step(luck.choice([0, 1, 130]))
            play(game, recorder, luck.choice([0, 1, 90]), luck.random())
            saved.append(game.snapshot())
        recorder.finish()
        replay = read_replay(path)
        verdict = verify(replay)
        assert (verdict.problems, verdict.states) == ([], [[game.state()]])
        assert replay.rounds[0].boards[0].unpack(game.rules)[0] == game.log
        assert replay.unranked == "undo"


def test_a_match_keeps_every_board_of_every_round(store):
    recorder, states = store.record_match("Versus"), []
    for seed, winner in enumerate(["Ana", None]):
        games = [Game("versus", seed=seed, settings={"playfield.width": w}) for w in (10, 8)]
        for name, game in zip(["Ana", "李"], games, strict=True):
            recorder.add(name, game)
        games[1].send(AttackArrived(4))
        play(games[0], recorder, 200)
        play(games[1], recorder, 130)
        recorder.end_round(winner)
        states.append([game.state() for game in games])
        for game in games:
            game.close()
    replay = read_replay(recorder.finish())
    verdict = verify(replay)
    assert (verdict.problems, verdict.states) == ([], states)
    assert [each.winner for each in replay.rounds] == ["Ana", None]
    (listed,) = store.replays.all()
    assert (listed.names, listed.ticks, listed.kind) == (("Ana", "李"), 400, "unranked")


def test_a_match_that_never_began_leaves_no_file(store):
    assert store.record_match("Versus").finish() is None
    assert store.replays.all() == []


def fail_if(due):
    if due:
        raise ValueError("boom")


class Fuse(Settings):
    scope = Scope.LOOK
    at: int = 0


class InRules(System):
    def process(self, tick):
        fail_if(tick.number == 200)


class InDrawing(System[Fuse]):
    phase = Phase.RENDER

    def process(self, tick):
        fail_if(tick.number == self.settings.at)


class InReport(System):
    def process(self, tick):
        if tick.number == 200:
            esper.create_entity(Fuse())

    def report(self):
        fail_if(esper.get_component(Fuse))
        return {}


@pytest.mark.parametrize(
    ("mod", "settings"),
    [
        (Mod("bad", [InRules]), {}),
        (Mod("bad", [InReport]), {}),
        (Mod("bad", [InDrawing], look_only=True), {"bad.at": 200}),
    ],
    ids=["rules", "report", "drawing"],
)
def test_a_crash_in_a_mod_leaves_a_replay_that_reproduces_it(store, mod, settings):
    game, recorder = begin(store, mods=[mod], settings=settings)
    with pytest.raises(ModError) as caught:
        for _ in range(300):
            game.step(seen=True)
            recorder.update()
    replay = read_replay(recorder.finish(fault=str(caught.value)))
    assert verify(replay, [mod]).problems == [replay.fault] == [str(caught.value)]
    assert store.replays.unfinished() == []


def test_a_fault_that_has_been_mended_is_said_to_be_gone(store):
    game, recorder = begin(store, mods=[Mod("bad", [InRules])])
    with pytest.raises(ModError) as caught:
        game.step(300)
    replay = read_replay(recorder.finish(fault=str(caught.value)))
    (problem,) = verify(replay, [Mod("bad", version="2")], any_version=True).problems
    assert "did not occur again" in problem


def test_a_new_state_key_and_a_new_setting_leave_old_replays_valid(path):
    class Later(Settings):
        extra: int = 0

    class Reporter(System[Later]):
        def report(self):
            return {"extra": self.settings.extra}

    state = recorded(path, mods=[Mod("grows")])
    verdict = verify(read_replay(path), [Mod("grows", [Reporter])])
    assert verdict.ok
    assert verdict.states[0][0].keys() - state.keys() == {"extra"}


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        ("storage.recorder", "MAX_TICKS", 300),
        ("formats.frames", "MAX_TOTAL_TICKS", 300),
        ("formats.frames", "MAX_ROUND_LOG_BYTES", 100),
        ("formats.frames", "MAX_BYTES", 1_002_000),
    ],
)
def test_recording_stops_short_of_what_a_reader_refuses(store, monkeypatch, module, limit, value):
    monkeypatch.setattr(f"ecs_tetris.{module}.{limit}", value)
    game, recorder = begin(store)
    play(game, recorder, 1500)
    result = store.finish(recorder, retire=True)
    (notice,) = store.take_notices()
    assert "the replay stops here" in notice
    replay = read_replay(store.replays.path_of(result))
    assert replay.cut_off and replay.ticks < result.ticks == 1500


def test_a_seed_too_large_to_store_is_a_clear_error(path):
    with Game(seed=2**70) as game, pytest.raises(UserError, match="seed"):
        Recorder.to_file(path, "Marathon").add("Ana", game)


def test_a_named_file_that_cannot_be_written_is_an_error(tmp_path):
    with Game() as game, pytest.raises(UserError, match="cannot be saved"):
        Recorder.to_file(tmp_path, "Marathon").add("Ana", game)


def test_an_hour_of_play_would_take_under_200_kilobytes(path):
    recorded(path, 0)
    empty = path.stat().st_size
    recorded(path, 3600)
    assert len(frames.OPENING) < empty and (path.stat().st_size - empty) * 60 < 200_000
