"""Whatever a replay file holds, it plays or is clearly refused."""

import tempfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import esper
import msgspec
from hypothesis import given
from hypothesis import strategies as st

from components import AttackArrived, HandlingChanged
from ecs_tetris import Game, UserError
from ecs_tetris.formats import frames
from ecs_tetris.formats.log import pack_log, unpack_log
from ecs_tetris.storage import Playback, Store, read_replay, verify
from tests.storage.games import begin, play, read_all

WORDS = ["", "left", "T", "stacking", "tide", "1", "KeyChanged", "AttackArrived", "G.G", "\x1b"]
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 300)
    | st.sampled_from([2**31, 2**63, -(2**63), 10**7])
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(max_size=5)
    | st.binary(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2)
    ),
    max_leaves=5,
)


@cache
def original():
    """The frames of a game with a position, an attack, new handling and an undo."""
    with tempfile.TemporaryDirectory() as folder:
        game, recorder = begin(
            Store(Path(folder)), "versus", board="GG.GGGGGGG", queue="TI", hold="O"
        )
        with game:
            game.send(AttackArrived(2))
            game.send(HandlingChanged(1000, 0, 0, 0))
            play(game, recorder, 20)
            saved = game.snapshot()
            play(game, recorder, 130)
            game.restore(saved)
            play(game, recorder, 30)
            return msgspec.msgpack.encode(read_all(recorder.finish()))


def alter(draw, tree):
    """Replace, drop or repeat one thing at any depth, input logs included."""
    if isinstance(tree, bytes):
        with suppress(msgspec.MsgspecError, ValueError, TypeError):
            return msgspec.msgpack.encode(alter(draw, msgspec.msgpack.decode(tree)))
    if not isinstance(tree, list | dict) or not tree:
        return draw(st.integers(-3, 300) | values if type(tree) is int else values)
    key = draw(st.sampled_from(list(tree) if isinstance(tree, dict) else range(len(tree))))
    match draw(st.integers(0, 11)):
        case 11:
            del tree[key]
        case 10 if isinstance(tree, list):
            tree.insert(draw(st.integers(0, len(tree))), tree[key])
        case 9:
            tree[key] = draw(values)
        case _:
            tree[key] = alter(draw, tree[key])
    return tree


@st.composite
def files(draw):
    """With right lengths and CRCs, so that the damage gets past the first check."""
    tree = msgspec.msgpack.decode(original())
    for _ in range(draw(st.integers(1, 2))):
        tree = alter(draw, tree)
    data = frames.OPENING
    for body in map(msgspec.msgpack.encode, tree):
        data += len(body).to_bytes(4, "big") + zlib.crc32(body).to_bytes(4, "big") + body
    data += (len(body) + 8).to_bytes(4, "big")
    return data[: -draw(st.sampled_from([-len(data), 1, 30]))]


@given(files() | st.binary().map(frames.OPENING.__add__))
def test_any_file_is_listed_and_then_played_or_refused(data):
    worlds = set(esper.list_worlds())
    with tempfile.TemporaryDirectory() as folder:
        replays = Store(Path(folder)).replays
        replays.folder.mkdir()
        (path := replays.folder / "any.unfinished.replay").write_bytes(data)
        assert len(replays.all()) == 1
        try:
            replay = read_replay(path)
            verdict = verify(replay)
        except UserError as error:
            assert str(error).startswith(str(path)) and "\x1b" not in str(error)
        else:
            with Playback(replay) as playback:
                playback.seek(playback.length)
                playback.seek(0)
                playback.seek(playback.length)
                if not playback.problem:
                    assert [game.state() for game in playback.games] == verdict.states[0]
        with suppress(UserError):
            game, recorder = replays.resuming(path).take()
            with game:
                recorder.close()
    assert set(esper.list_worlds()) == worlds


@given(st.binary() | st.lists(st.integers(-1, 130) | values).map(msgspec.msgpack.encode))
def test_any_log_is_one_that_a_game_takes_or_is_refused(data):
    with Game("coop", seed=1) as game:
        try:
            log = unpack_log(data, game.rules)
        except UserError:
            return
        for _, command in log:
            game.send(command)
        game.step()
        assert unpack_log(pack_log(log), game.rules) == log
