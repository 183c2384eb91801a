"""Games, results and replay files for the tests of storage."""

import itertools
import random
from contextlib import closing

from components import Position
from ecs_tetris import Game
from ecs_tetris.config import Request, load, record_rules
from ecs_tetris.formats import frames
from ecs_tetris.storage import Recorder, Result, ScoreTable

MARATHON = ScoreTable("marathon", "0", "Marathon", "score")
KEYS = ("left", "right", "cw", "ccw", "hold", "soft_drop", "hard_drop")
_ids = itertools.count()


def begin(store, mode="zen", *, name="Ana", unranked="", mods=(), settings=None, **position):
    """A solo game that is being recorded, and its recorder."""
    config = load(Request(mode, tuple(mods), settings or {}))
    game = Game(config.rules, seed=7, **position)
    return game, store.record(config, game, name, unranked)


def play(game, recorder, ticks, seed=0):
    """Press keys at random, and update the recorder on every tick as the application does."""
    luck = random.Random(seed)
    for _ in range(ticks):
        if luck.random() < 0.2:
            luck.choice((game.press, game.release))(luck.choice(KEYS))
        game.step()
        recorder.update()


def lose(game, recorder):
    while not game.over:
        game.tap("hard_drop")
        game.step(15)
        recorder.update()


def recorded(path, ticks=600, mode="zen", **options):
    """Write a replay, and return the final state of its game."""
    with Game(mode, seed=7, **options) as game, closing(Recorder.to_file(path, "Zen")) as recorder:
        recorder.add("Ana", game)
        play(game, recorder, ticks)
        recorder.finish()
        return game.state()


def result(score=0, name="Ana", table=MARATHON, **fields):
    fields = {
        "id": f"game{next(_ids)}",
        "date": 1_800_000_000,
        "ticks": 60,
        "over": "goal",
    } | fields
    return Result(table=table, name=name, score=score, **fields)


def read_all(path):
    with path.open("rb") as file:
        return [frame for frame, _ in frames.read_frames(file)]


def write_all(path, parts):
    """A file whose frames are whole, whatever they say."""
    path.write_bytes(frames.OPENING + b"".join(map(frames.encode, parts)))
    return path


def opening(mode="zen"):
    with Game(mode) as game:
        return [
            frames.Header("Zen", 0),
            frames.BoardAdded("Ana", record_rules(game.rules), 1, Position()),
        ]
