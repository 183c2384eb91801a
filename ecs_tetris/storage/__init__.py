"""Scores and replays."""

from ecs_tetris.formats.frames import ScoreTable
from ecs_tetris.formats.unranked import Reason
from ecs_tetris.settings.preferences import NAME_LENGTH
from ecs_tetris.storage.importing import Imported, import_replay
from ecs_tetris.storage.names import clean_name
from ecs_tetris.storage.playback import Playback, Verification, verify
from ecs_tetris.storage.progress import Progress
from ecs_tetris.storage.recorder import Recorder
from ecs_tetris.storage.replay import Replay, read_replay
from ecs_tetris.storage.replays import Listed, Replays
from ecs_tetris.storage.results import OLD_REASONS, Result, table_for
from ecs_tetris.storage.resuming import Resuming
from ecs_tetris.storage.scores import TOP, Scores, Totals
from ecs_tetris.storage.store import Store

__all__ = [
    "NAME_LENGTH",
    "OLD_REASONS",
    "TOP",
    "Imported",
    "Listed",
    "Playback",
    "Progress",
    "Reason",
    "Recorder",
    "Replay",
    "Replays",
    "Result",
    "Resuming",
    "ScoreTable",
    "Scores",
    "Store",
    "Totals",
    "Verification",
    "clean_name",
    "import_replay",
    "read_replay",
    "table_for",
    "verify",
]
