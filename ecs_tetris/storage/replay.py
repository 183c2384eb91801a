"""A replay as read from its file, and checked as far as that can be done without its mods."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

import msgspec

from components import Position
from ecs_tetris.config import RulesRecord
from ecs_tetris.engine import TICKS_PER_SECOND, Entry, Rules, UserError
from ecs_tetris.formats import frames
from ecs_tetris.formats.frames import (
    BoardAdded,
    End,
    Header,
    Played,
    RoundOver,
    ScoreTable,
    Undone,
    Unranked,
)
from ecs_tetris.formats.log import MAX_PER_TICK, MAX_TICKS, unpack_log
from ecs_tetris.storage.names import clean_name
from ecs_tetris.storage.results import OLD_REASONS
from ecs_tetris.text import printable

T = TypeVar("T")
_NO_START = (
    "damaged or cut off before its game starts, so none of it can be played; "
    "use another copy if there is one"
)


class Checkpoint(NamedTuple):
    """A board had this checksum on this tick, once it had been sent that many entries."""

    tick: int
    entries: int
    checksum: str
    summed: frozenset[str]


@dataclass
class RecordedBoard:
    name: str
    rules: RulesRecord
    seed: int
    position: Position
    ticks: int = 0
    parts: list[Played | Undone] = field(default_factory=list, repr=False)
    team: int | None = None
    seat: int = 0

    def unpack(self, rules: Rules) -> tuple[list[Entry], list[Checkpoint]]:
        """Return its log and its checksums, without what was undone. Raises UserError."""
        log: list[Entry] = []
        checks: list[Checkpoint] = []
        summed: frozenset[str] = frozenset()
        key_sets: dict[tuple[str, ...], frozenset[str]] = {}
        tick = 0
        for part in self.parts:
            if isinstance(part, Undone):
                del log[part.entries :]
                if log and log[-1][0] > part.ticks:
                    raise _invalid("it undoes ticks and keeps their input")
                while checks and (checks[-1].tick > part.ticks or checks[-1].entries > len(log)):
                    checks.pop()
            else:
                log += unpack_log(part.log, rules, tick, until=part.ticks)
                if part.summed is not None:
                    summed = key_sets.setdefault(part.summed, frozenset(part.summed))
                # Of several checksums on one tick, the last is enough.
                if part.checksum and checks and checks[-1].tick == part.ticks:
                    checks.pop()
                if part.checksum:
                    checks.append(Checkpoint(part.ticks, len(log), part.checksum, summed))
                if len(log) > MAX_PER_TICK and log[-1][0] == log[-1 - MAX_PER_TICK][0]:
                    raise frames.past_limit(f"{MAX_PER_TICK:,} entries on one tick")
            tick = part.ticks
        return log, checks


@dataclass
class RecordedRound:
    boards: list[RecordedBoard] = field(default_factory=list)
    winner: str | None = None
    between: frames.Between | None = field(default=None, repr=False)

    @property
    def ticks(self) -> int:
        return max(board.ticks for board in self.boards)

    @property
    def winners(self) -> list[str]:
        """Return the winner's name, with those of their team."""
        teams = {board.team for board in self.boards if board.name == self.winner} - {None}
        return [b.name for b in self.boards if b.name == self.winner or b.team in teams]

    @property
    def log_bytes(self) -> int:
        parts = (part for board in self.boards for part in board.parts)
        return sum(len(part.log) for part in parts if isinstance(part, Played))


@dataclass
class Replay:
    path: Path
    title: str
    date: int
    table: ScoreTable | None
    rounds: list[RecordedRound] = field(default_factory=list)
    unranked: str = ""
    end: End | None = None
    size: int = 0
    """This many bytes of the file could be read."""

    @property
    def ticks(self) -> int:
        return sum(each.ticks for each in self.rounds)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(board.name for each in self.rounds for board in each.boards))

    @property
    def cut_off(self) -> bool:
        """The game is unfinished, or the rest of the file is lost or damaged."""
        return self.end is None

    @property
    def fault(self) -> str:
        """Return the message of the mod's fault that ended the game, if one did."""
        return printable(self.end.fault) if self.end else ""


def read_replay(path: Path) -> Replay:
    """Raises UserError. It loads no mod."""
    with naming_file(path), open_replay(path) as file:
        return parse_replay(file, path)


def open_replay(path: Path) -> BinaryIO:
    if path.exists() and not path.is_file():
        # Opening a pipe would wait for ever.
        raise UserError("not a file; give a replay that this game has recorded")
    return path.open("rb")


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Name the file in errors, and keep what they quote of it from acting on a terminal."""
    try:
        yield
    except OSError as error:
        raise UserError(
            printable(f"{path}: cannot be used ({error.strerror}); check its name and rights")
        ) from error
    except UserError as error:
        raise UserError("\n".join(map(printable, f"{path}: {error}".split("\n")))) from error


def parse_replay(file: BinaryIO, path: Path) -> Replay:
    reader = frames.read_frames(file)
    header = read_header(reader)
    replay = Replay(path, printable(header.title), header.date, header.table)
    boards: list[RecordedBoard] = []
    values = _SharedValues()
    for frame, replay.size in reader:
        match frame:
            case BoardAdded():
                if not boards:
                    replay.rounds.append(RecordedRound(boards))
                rules, position = values.share(frame.rules), values.share(frame.position)
                board = RecordedBoard(clean_name(frame.name), rules, frame.seed, position)
                board.team, board.seat = frame.team, len(boards)
                boards.append(board)
            case Played() | Undone() if frame.board < len(boards):
                _extend(boards[frame.board], frame, values)
            case RoundOver() if boards:
                _end_round(replay.rounds[-1], frame)
                boards = []
            case Unranked():
                replay.unranked = OLD_REASONS.get(frame.reason) or printable(frame.reason)
            case End():
                values.share(frame.looks)
                replay.end = frame
                break
            case _:
                raise _invalid("its parts are out of order")
    if not replay.rounds:
        raise UserError(_NO_START)
    _check_limits(replay)
    return replay


def read_header(reader: Iterator[tuple[frames.Frame, int]]) -> Header:
    header, _ = next(reader, (None, 0))
    if not isinstance(header, Header):
        raise UserError(_NO_START)
    return header


class _SharedValues:
    """Keeps one copy of each value that a file repeats, and holds the rest to the limits."""

    def __init__(self) -> None:
        self._known: dict[bytes, Any] = {}
        self._count = 0

    def share(self, value: T) -> T:
        try:
            if (key := msgspec.msgpack.encode(value)) not in self._known:
                self._measure(msgspec.msgpack.decode(key))
        except RecursionError:
            raise frames.past_limit(f"{frames.MAX_DEPTH} levels of nesting") from None
        shared: T = self._known.setdefault(key, value)
        return shared

    def _measure(self, value: object, depth: int = 1) -> None:
        self._count += 1
        if depth > frames.MAX_DEPTH:
            raise RecursionError
        if self._count > frames.MAX_VALUES:
            raise frames.past_limit(f"{frames.MAX_VALUES:,} values in rules and positions")
        if isinstance(value, dict | list | tuple):
            for item in (*value, *value.values()) if isinstance(value, dict) else value:
                self._measure(item, depth + 1)


def _extend(board: RecordedBoard, part: Played | Undone, values: _SharedValues) -> None:
    if isinstance(part, Undone):
        part = msgspec.structs.replace(part, position=values.share(part.position))
        if part.ticks > board.ticks:
            raise _invalid("it undoes ticks that were never played")
        if (part.seed, part.position) != (board.seed, board.position):
            board.seed, board.position = part.seed, part.position
            board.parts.clear()
    elif part.ticks < board.ticks:
        raise _invalid("its time runs backwards")
    elif part.summed:
        part = msgspec.structs.replace(part, summed=values.share(part.summed))
    board.ticks = part.ticks
    board.parts.append(part)


def _end_round(round: RecordedRound, over: RoundOver) -> None:
    """What passed between the boards is kept only if it gives each of them a seat of its own."""
    round.winner = over.winner and clean_name(over.winner)
    seats = over.between.seats if over.between else ()
    if len(set(seats)) == len(seats) == len(round.boards):
        round.between = over.between
        for board, seat in zip(round.boards, seats, strict=True):
            board.seat = seat


def _check_limits(replay: Replay) -> None:
    hour = 3600 * TICKS_PER_SECOND
    boards = [board for each in replay.rounds for board in each.boards]
    if replay.ticks > MAX_TICKS:
        raise frames.past_limit(f"{MAX_TICKS // hour} hours of play")
    if sum(board.ticks for board in boards) > frames.MAX_TOTAL_TICKS:
        raise frames.past_limit(f"{frames.MAX_TOTAL_TICKS // hour} hours on all boards together")
    if any(len(each.boards) > frames.MAX_ROUND_BOARDS for each in replay.rounds):
        raise frames.past_limit(f"{frames.MAX_ROUND_BOARDS} boards in a round")
    if len(boards) > frames.MAX_TOTAL_BOARDS:
        raise frames.past_limit(f"{frames.MAX_TOTAL_BOARDS:,} boards in all")
    if any(each.log_bytes > frames.MAX_ROUND_LOG_BYTES for each in replay.rounds):
        raise frames.past_limit(f"{frames.MAX_ROUND_LOG_BYTES // 10**6} MB of input in a round")


def _invalid(reason: str) -> UserError:
    return UserError(f"not a valid replay ({reason}); get another copy")
