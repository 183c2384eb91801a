"""The format of a replay file: a signature, a version, then frames that are only ever appended.

A frame is its length, its CRC-32 and one MessagePack value. So whenever the writer dies, all but
the last frame can be read. Nothing is compressed, so no file is larger than it looks.
"""

import os
import struct
import zlib
from collections.abc import Iterator
from typing import Annotated, BinaryIO

import msgspec

from components import Position
from ecs_tetris.config import RulesRecord
from ecs_tetris.engine import Meta, UserError
from ecs_tetris.storage.log import MAX_TICKS
from ecs_tetris.storage.results import Date, Table

VERSION = 1
SIGNATURE = b"\x89ECS-Tetris replay\r\n"
OPENING = SIGNATURE + VERSION.to_bytes(2, "big")

MAX_BYTES = 32_000_000
MAX_LOG_BYTES = 8_000_000
"""Of one round, whose entries are all in memory while it plays."""
MAX_BOARDS = 256
"""In one round."""
MAX_STARTS = 25_000
"""Boards in all rounds together."""
MAX_BOARD_TICKS = 10 * MAX_TICKS
"""Of all boards together."""

_PREFIX = struct.Struct(">II")
_TAIL = struct.Struct(">I")
_MAX_SUMMARY_BYTES = 1_000_000

Count = Annotated[int, Meta(ge=0)]


class _Frame(msgspec.Struct, array_like=True, frozen=True):
    """Readers skip fields beyond those that they know, so one can be added at the end."""


class Header(_Frame, tag=0, frozen=True):
    title: str
    date: Date
    table: Table | None = None
    """For a solo game, which can be continued."""


class Start(_Frame, tag=1, frozen=True):
    """Another board of this round. Boards are numbered from 0 in each."""

    name: str
    rules: RulesRecord
    seed: int
    position: Position


class Played(_Frame, tag=2, frozen=True):
    """A board has run up to `ticks`, and been sent these entries."""

    board: Count
    ticks: Count
    log: bytes
    checksum: str = ""
    summed: tuple[str, ...] | None = None
    """The keys of the state that checksums cover from here on."""


class Undone(_Frame, tag=3, frozen=True):
    """A board was restored: its record stands only up to this tick and this many entries."""

    board: Count
    ticks: Count
    entries: Count
    seed: int
    position: Position


class Unranked(_Frame, tag=4, frozen=True):
    reason: str


class RoundOver(_Frame, tag=5, frozen=True):
    winner: str | None


class End(_Frame, tag=6, frozen=True):
    """The last frame. Its length follows it, so that a listing need not read the rest."""

    ranked: bool
    names: tuple[str, ...]
    ticks: Count
    figure: str = ""
    fault: str = ""
    looks: RulesRecord | None = None
    """With a fault: the look-only mods and their settings, since the fault may be theirs."""


Frame = Header | Start | Played | Undone | Unranked | RoundOver | End
_decoder: msgspec.msgpack.Decoder[Frame] = msgspec.msgpack.Decoder(Frame)


def encode(frame: Frame) -> bytes:
    body = msgspec.msgpack.encode(frame)
    data = _PREFIX.pack(len(body), zlib.crc32(body)) + body
    return data + _TAIL.pack(len(data)) if isinstance(frame, End) else data


def read_frames(file: BinaryIO) -> Iterator[tuple[Frame, int]]:
    """Each frame that is whole, up to the first that is not, with the offset of the next.

    Raises UserError for a file that is no replay of this version.
    """
    file.seek(0)
    opening = file.read(len(OPENING))
    if not opening.startswith(SIGNATURE) or len(opening) < len(OPENING):
        raise UserError("not a replay; give a file that this game has recorded")
    if opening != OPENING:
        version = int.from_bytes(opening[len(SIGNATURE) :], "big")
        raise UserError(
            f"a replay of format {version}, and this game reads format {VERSION}; "
            "update ECS Tetris to open it"
        )
    offset, size = len(OPENING), os.fstat(file.fileno()).st_size
    if size > MAX_BYTES:
        raise UserError(f"larger than the limit of {MAX_BYTES // 10**6} MB; is it the right file?")
    while found := _read_frame(file, size - offset):
        offset += found[1]
        yield found[0], offset


def read_end(file: BinaryIO) -> End | None:
    """The last frame of a finished replay, without reading those before it."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - _TAIL.size))
    length = int.from_bytes(file.read(_TAIL.size), "big") + _TAIL.size
    if length > min(size, _MAX_SUMMARY_BYTES):
        return None
    file.seek(size - length)
    found = _read_frame(file, length)
    return found[0] if found and isinstance(found[0], End) else None


def _read_frame(file: BinaryIO, room: int) -> tuple[Frame, int] | None:
    prefix = file.read(_PREFIX.size)
    if len(prefix) < _PREFIX.size:
        return None
    length, crc = _PREFIX.unpack(prefix)
    size = _PREFIX.size + length
    if not length or size > room or zlib.crc32(body := file.read(length)) != crc:
        return None
    try:
        frame = _decoder.decode(body)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise UserError(f"not a valid replay ({str(error)[:200]}); get another copy") from None
    if not isinstance(frame, End):
        return frame, size
    return (frame, size + _TAIL.size) if file.read(_TAIL.size) == _TAIL.pack(size) else None
