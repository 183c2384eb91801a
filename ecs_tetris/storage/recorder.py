"""Writes games into a replay as they are played."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, Self

import msgspec

from components import Position
from ecs_tetris.config import RulesRecord, record_rules
from ecs_tetris.engine import TICKS_PER_SECOND, Entry, ModError, Rules, UserError, World, tables_of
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
from ecs_tetris.formats.log import MAX_TICKS, pack_log
from ecs_tetris.formats.unranked import Reason
from ecs_tetris.storage.names import clean_name
from ecs_tetris.storage.replay import Replay
from ecs_tetris.storage.writer import ReplayWriter
from ecs_tetris.text import printable

WRITE_EVERY = 2 * TICKS_PER_SECOND


@dataclass(slots=True)
class _Track:
    """Remembers how much of one board has been written."""

    number: int
    world: World
    log: list[Entry]
    origin: tuple[int, Position]
    ticks: int = 0
    entries: int = 0
    summed: tuple[str, ...] = ()
    due: int = 0


class Recorder:
    """Follows the logs of a round's boards. It only reads them."""

    def __init__(
        self,
        writer: ReplayWriter,
        table: ScoreTable | None = None,
        file_away: Callable[[Path, bool], Path] | None = None,
    ) -> None:
        """`file_away` takes the finished file and whether it is ranked, and returns its path."""
        self.path = writer.path
        self.table = table
        self.unranked = ""
        self._writer = writer
        self._file_away = file_away
        self._tracks: list[_Track] = []
        self._names: dict[str, None] = {}
        self._earlier_ticks = 0
        """The rounds before this one lasted this long."""
        self._board_ticks = 0
        self._log_bytes = 0

    @classmethod
    def to_file(cls, path: Path, title: str, date: int | None = None) -> Self:
        """Make a recorder that raises UserError, where one of a `Store` gives a notice."""
        writer = ReplayWriter(path, _refuse)
        writer.add(Header(printable(title), int(time.time()) if date is None else date))
        return cls(writer)

    @property
    def name(self) -> str:
        """Return the name of the first player."""
        return next(iter(self._names))

    @property
    def game(self) -> World:
        """Return the first board of this round."""
        return self._tracks[0].world

    def add(self, name: str, world: World, team: int | None = None) -> None:
        """Record another board in this round, from its tick 0, however far it has run."""
        name = clean_name(name)
        self._names[name] = None
        self._writer.add(
            BoardAdded(name, world.rules.derive(record_rules), world.seed, world.position, team)
        )
        track = _Track(len(self._tracks), world, world.log, (world.seed, world.position))
        self._tracks.append(track)
        self._catch_up(track)
        # The boards of a match take turns, so that no tick pays for all their checksums.
        track.due -= track.number % WRITE_EVERY
        self._writer.write()

    def resume(self, replay: Replay, world: World) -> None:
        """Go on with an unfinished solo game, which `world` has re-run."""
        self._names = dict.fromkeys(replay.names)
        self.unranked = replay.unranked
        self._log_bytes = replay.rounds[0].log_bytes
        origin = world.seed, world.position
        self._tracks = [_Track(0, world, world.log, origin, world.tick, len(world.log))]

    def update(self) -> None:
        """Call this between ticks, as often as you like: it writes every two seconds of play."""
        for track in self._tracks:
            if track.world.tick >= track.due or track.world.log is not track.log:
                self._catch_up(track)
                self._writer.write()

    def flush(self) -> None:
        """Write everything up to this tick."""
        for track in self._tracks:
            self._catch_up(track)
        self._writer.write()

    def unrank(self, reason: str) -> None:
        """The first reason stands, also when the game is continued."""
        if reason and not self.unranked:
            self.unranked = reason
            self._writer.add(Unranked(reason))

    def end_round(self, winner: str | None = None, between: frames.Between | None = None) -> None:
        """Call this before the round's worlds are closed. The next `add` begins another round."""
        if self._tracks:
            self.flush()
            over = RoundOver(winner and clean_name(winner), between)
            fits = len(frames.encode(over)) <= frames.MAX_FRAME_BYTES
            self._writer.add(over if fits else RoundOver(over.winner))
            self._writer.write()
            self._earlier_ticks += max(track.ticks for track in self._tracks)
            self._tracks, self._log_bytes = [], 0

    def finish(
        self,
        *,
        fault: str = "",
        ranked: bool = False,
        ranked_by: int | None = None,
        figure: str = "",
    ) -> Path | None:
        """End the replay, and return where it is, or None if the disk has refused it.

        `fault` is the message of a `ModError` that has ended the game.
        """
        if not self._names:
            return None
        if not fault:
            try:
                self.flush()
            except ModError as error:
                fault = str(error)
        looks = _looks(self.game.rules) if fault and self._tracks else None
        if fault:
            for track in self._tracks:
                self._catch_up(track, check=False)
        ticks = self._earlier_ticks + max((track.ticks for track in self._tracks), default=0)
        names = tuple(self._names)
        self._writer.add(End(ranked, names, ticks, figure, printable(fault), looks, ranked_by))
        self._tracks = []
        saved = self._writer.close()
        if self._file_away:
            self.path, self._file_away = self._file_away(self.path, ranked), None
        return self.path if saved else None

    def close(self) -> None:
        """Stop, and leave the game unfinished. Call this before its world is closed."""
        if not self._writer.closed:
            with suppress(ModError):
                self.flush()
            self._writer.close()
        self._tracks, self._file_away = [], None

    def _catch_up(self, track: _Track, *, check: bool = True) -> None:
        world = track.world
        if world.log is not track.log:
            self._undo(track)
        checksum, summed = "", None
        if check:
            state = world.state()
            checksum = state.pop("checksum")
            if tuple(state) != track.summed:
                summed = track.summed = tuple(state)
        log = pack_log(world.log[track.entries :], track.ticks)
        self._log_bytes += len(log)
        self._board_ticks += world.tick - track.ticks
        if (
            self._earlier_ticks + world.tick > MAX_TICKS
            or self._board_ticks > frames.MAX_TOTAL_TICKS
            or self._log_bytes > frames.MAX_ROUND_LOG_BYTES
        ):
            self._writer.stop("it has reached the greatest length of a replay")
        self._writer.add(Played(track.number, world.tick, log, checksum, summed))
        track.ticks, track.entries = world.tick, len(world.log)
        track.due = world.tick + WRITE_EVERY

    def _undo(self, track: _Track) -> None:
        """`World.restore` has given the board another log. Take back what the two do not share."""
        world, log = track.world, track.world.log
        shared = ticks = 0
        if track.origin == (world.seed, world.position):
            most = min(track.entries, len(log))
            shared = next((i for i in range(most) if log[i] != track.log[i]), most)
            first_unshared = [each[shared][0] for each in (log, track.log) if shared < len(each)]
            ticks = min(track.ticks, world.tick, *first_unshared)
        self._writer.add(Undone(track.number, ticks, shared, world.seed, world.position))
        track.log, track.entries, track.ticks = log, shared, ticks
        track.origin, track.summed = (world.seed, world.position), ()
        self.unrank(Reason.UNDO)


def _looks(rules: Rules) -> RulesRecord | None:
    mods = rules.looks
    if not mods:
        return None
    tables = {name: rules.tables[name] for mod in mods for name in tables_of(mod)}
    settings = msgspec.json.decode(msgspec.json.encode(tables))
    return RulesRecord(rules.mode, tuple((mod.name, mod.version) for mod in mods), settings)


def _refuse(message: str) -> NoReturn:
    raise UserError(message)
