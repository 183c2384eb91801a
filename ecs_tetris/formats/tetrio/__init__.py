"""TETR.IO's files. A replay holds keys, not placements, so it is read by playing it again."""

from ecs_tetris.formats.tetrio.board import Replayer
from ecs_tetris.formats.tetrio.document import Document, is_replay, read_document
from ecs_tetris.formats.tetrio.generator import deal
from ecs_tetris.formats.tetrio.recording import RecordedGame, Recording, parse_recording
from ecs_tetris.formats.tetrio.rules import MODE, MODS, rules_lacking, settings_for

__all__ = [
    "MODE",
    "MODS",
    "Document",
    "RecordedGame",
    "Recording",
    "Replayer",
    "deal",
    "is_replay",
    "parse_recording",
    "read_document",
    "rules_lacking",
    "settings_for",
]
