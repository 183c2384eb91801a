"""TETR.IO's files. A replay holds keys, not placements, so it is read by playing it again."""

from ecs_tetris.formats.tetrio.board import Replayer
from ecs_tetris.formats.tetrio.changes import Change, SettingsImport, compare_settings
from ecs_tetris.formats.tetrio.document import Document, is_font, is_replay, read_document
from ecs_tetris.formats.tetrio.generator import deal
from ecs_tetris.formats.tetrio.recording import RecordedGame, Recording, parse_recording
from ecs_tetris.formats.tetrio.rules import MODE, MODS, rules_lacking, settings_for
from ecs_tetris.formats.tetrio.settings import ExportedSettings, is_settings, parse_settings

__all__ = [
    "MODE",
    "MODS",
    "Change",
    "Document",
    "ExportedSettings",
    "RecordedGame",
    "Recording",
    "Replayer",
    "SettingsImport",
    "compare_settings",
    "deal",
    "is_font",
    "is_replay",
    "is_settings",
    "parse_recording",
    "parse_settings",
    "read_document",
    "rules_lacking",
    "settings_for",
]
