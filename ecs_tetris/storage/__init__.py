"""Scores and replays."""

from ecs_tetris.storage.log import MAX_TICKS, Entry, pack_log, unpack_log

__all__ = ["MAX_TICKS", "Entry", "pack_log", "unpack_log"]
