"""Scores and replays."""

from ecs_tetris.config.preferences import NAME_LENGTH
from ecs_tetris.storage.log import MAX_TICKS, Entry, pack_log, unpack_log
from ecs_tetris.storage.names import clean_name, printable
from ecs_tetris.storage.playback import Playback, Verdict, verify
from ecs_tetris.storage.recorder import Recorder
from ecs_tetris.storage.replay import Replay, read_replay
from ecs_tetris.storage.replays import Listed, Replays
from ecs_tetris.storage.results import Result, Table, table_for
from ecs_tetris.storage.resuming import Resuming
from ecs_tetris.storage.scores import BOT, TOP, Scores, Totals
from ecs_tetris.storage.store import Store

__all__ = [
    "BOT",
    "MAX_TICKS",
    "NAME_LENGTH",
    "TOP",
    "Entry",
    "Listed",
    "Playback",
    "Recorder",
    "Replay",
    "Replays",
    "Result",
    "Resuming",
    "Scores",
    "Store",
    "Table",
    "Totals",
    "Verdict",
    "clean_name",
    "pack_log",
    "printable",
    "read_replay",
    "table_for",
    "unpack_log",
    "verify",
]
