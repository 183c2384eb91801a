"""Every result, and the tables, bests and totals that they make."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from ecs_tetris.formats.frames import ScoreTable
from ecs_tetris.formats.unranked import Reason
from ecs_tetris.storage import backup, database
from ecs_tetris.storage.database import RESULTS, Damaged, Newer, Record, as_result, key_of, select
from ecs_tetris.storage.names import clean_name
from ecs_tetris.storage.results import Result
from ecs_tetris.text import printable

T = TypeVar("T")
TOP = 10
_FAULTS = (Newer, Damaged, OSError, sqlite3.Error)
_LARGE_BYTES = 5_000_000
"""Past some 20,000 results, a backup at each save would hold up the results screen."""
_SLOW_TO_COPY_BYTES = 200_000
"""An older file of this size is upgraded at once. A smaller one is copied at each reading."""


class Totals(NamedTuple):
    games: int
    ticks: int
    score: int
    lines: int
    pieces: int


class Scores:
    """No method raises. What the file refuses is kept in memory, and offered again at each save."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self.path = path
        self.first_name = ""
        """The config gives the first person this name. An upgrade finds their results by it."""
        self.refused = False
        """The file could not be read or written at some point."""
        self._notify = notify
        self._unsaved: dict[str, Result] = {}
        self._unsaved_records: list[Record] = []
        self._unsaved_name: str | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._complaint = ""
        self._checked = self._backup_due = False

    @property
    def unsaved(self) -> int:
        """Count the results and records that the file has refused so far."""
        return len(self._unsaved) + len(self._unsaved_records)

    def add(self, *results: Result) -> None:
        """Store results, each in place of any with its id."""
        self._unsaved |= {result.id: result for result in results}
        self.save()

    def keep(self, records: Iterable[Record]) -> None:
        """Store records, each in place of any with its person, kind and name."""
        self._unsaved_records += records
        self.save()

    def change(self, work: Callable[[sqlite3.Connection], object]) -> bool:
        """Make a change that cannot wait in memory, and return whether the file has taken it."""
        self.save()
        try:
            self._on_file(work, write=True)
        except _FAULTS as error:
            self._complain("saved", error)
            return False
        # A rescue finds only new rows, so even a large file is backed up at its next use.
        self._checked = False
        return True

    def rename(self, result: Result, name: str) -> Result:
        """Give a result the name that was typed for it. An empty one changes nothing."""
        self._unsaved_name = clean_name(name) or result.name
        self.add(renamed := msgspec.structs.replace(result, name=self._unsaved_name))
        return renamed

    def save(self) -> None:
        if not self.unsaved:
            return
        self._drop_stand_in()
        try:
            self._on_file(self._put_unsaved, write=True)
        except _FAULTS as error:
            self._complain("saved", error)
        else:
            self._unsaved, self._unsaved_records = {}, []
            self._unsaved_name, self._complaint = None, ""

    def close(self) -> None:
        self.save()
        self._drop_stand_in()
        if self._backup_due:
            self._checked = self._backup_due = False
            with suppress(*_FAULTS):
                self._on_file(lambda db: None)

    def last_name(self) -> str | None:
        """Return the name that was last typed."""
        name = self.read(database.last_name)
        return name and clean_name(name)

    def tables(self, mode: str | None = None) -> list[ScoreTable]:
        """List the tables that have a result, by mode, with each mode's standard table first."""
        query = f"SELECT {database.TABLE} FROM tables ORDER BY mode, variant, key DESC"
        tables = self.read(lambda db: [database.as_table(row) for row in db.execute(query)])
        return [table for table in tables if mode in (None, table.mode)]

    def top(self, table: ScoreTable, limit: int = TOP) -> list[Result]:
        """List the best results first. Of two that are equal, the earlier comes first."""
        rest = "merit IS NOT NULL ORDER BY merit, number LIMIT ?"
        return self.read(lambda db: select(db, table, rest, limit))

    def best(self, table: ScoreTable, name: str) -> Result | None:
        """Find a name's personal best."""
        rest = "name = ? AND merit IS NOT NULL ORDER BY merit, number LIMIT 1"
        return next(iter(self.read(lambda db: select(db, table, rest, clean_name(name)))), None)

    def bests(self, table: ScoreTable, limit: int = TOP) -> list[Result]:
        """List the personal best of each name, best first."""
        query = (
            "SELECT name FROM results WHERE key = ? AND merit IS NOT NULL "
            "GROUP BY name ORDER BY MIN(merit), number LIMIT ?"
        )
        names = self.read(lambda db: db.execute(query, (key_of(db, table), limit)).fetchall())
        return [best for (name,) in names if (best := self.best(table, str(name)))]

    def place(self, result: Result) -> int | None:
        """Return a result's place in its table, counted from 1, or None if it is unranked."""
        if result.merit is None:
            return None
        query = (
            "SELECT COUNT(*) + 1 FROM results WHERE key = ? AND merit <= ? "
            "AND (merit < ? OR number < (SELECT number FROM results WHERE id = ?))"
        )
        values = result.merit, result.merit, result.id
        row = self.read(
            lambda db: db.execute(query, (key_of(db, result.table), *values)).fetchone()
        )
        return int(row[0])

    def recent(self, limit: int = 50, mode: str | None = None) -> list[Result]:
        """List the latest games, ranked or not."""
        # The plus keeps SQLite walking back from the latest, in place of sorting a whole mode.
        query = f"{RESULTS} WHERE +mode = COALESCE(?, mode) ORDER BY number DESC LIMIT ?"
        return self.read(lambda db: [as_result(row) for row in db.execute(query, (mode, limit))])

    def totals(self, name: str | None = None) -> Totals:
        """Add up every game that a person has played from its start, or those of one name."""
        query = (
            "SELECT COUNT(*), TOTAL(ticks), TOTAL(score), TOTAL(lines), TOTAL(pieces) "
            "FROM results WHERE unranked NOT IN (?, ?) AND name = COALESCE(?, name)"
        )
        values = Reason.BOT, Reason.TAKEN_OVER, None if name is None else clean_name(name)
        return Totals(*map(int, self.read(lambda db: db.execute(query, values).fetchone())))

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Run a query on the file, or on a copy that has what the file has refused."""
        if not self.unsaved:
            try:
                return self._on_file(query)
            except _FAULTS as error:
                self._complain("read", error)
        if self._stand_in is None:
            self._stand_in = database.empty()
        try:
            if not self._stand_in.total_changes:
                with suppress(*_FAULTS):
                    self._copy_into(self._stand_in)
                self._put_unsaved(self._stand_in)
            return query(self._stand_in)
        except (sqlite3.Error, msgspec.MsgspecError):
            # The copy is as damaged as the file, which could not be set aside.
            self._drop_stand_in()
            self._stand_in = database.empty()
            self._put_unsaved(self._stand_in)
            return query(self._stand_in)

    def _copy_into(self, memory: sqlite3.Connection) -> None:
        """Copy the file, or its backup if it is damaged and cannot be replaced."""
        try:
            backup.check(self.path)
            with database.opened(self.path, first_name=self.first_name) as db:
                db.backup(memory)
        except Damaged:
            if saved := backup.read(self.path):
                memory.deserialize(saved)
                database.upgraded(memory, self.first_name)

    def _on_file(self, work: Callable[[sqlite3.Connection], T], *, write: bool = False) -> T:
        """Do the work, and if the file turns out to be damaged, restore it and try once more."""
        inode = backup.inode_of(self.path)
        try:
            return self._attempt(work, write)
        except Damaged:
            if restored := backup.restore(self.path, inode):
                notice, rescued, records = restored
                self._unsaved_records[:0] = records
                self._unsaved = {result.id: result for result in rescued} | self._unsaved
                self._notify(notice)
        if self.unsaved and not write:
            self._attempt(self._put_unsaved, write=True)
            self._unsaved, self._unsaved_records = {}, []
        return self._attempt(work, write)

    def _attempt(self, work: Callable[[sqlite3.Connection], T], write: bool) -> T:
        large = write and self.path.exists() and self.path.stat().st_size > _LARGE_BYTES
        if not self._checked or (write and not large):
            backup.check(self.path)
            self._checked = True
            self._upgrade_if_large()
        with database.opened(self.path, write=write, first_name=self.first_name) as db:
            answer = work(db)
        if large:
            self._backup_due = True
        elif write:
            backup.save(self.path)
        return answer

    def _upgrade_if_large(self) -> None:
        with suppress(OSError, sqlite3.Error):
            if self.path.stat().st_size > _SLOW_TO_COPY_BYTES:
                with database.connected(self.path) as db:
                    if database.is_current(db):
                        return
                with database.opened(self.path, write=True, first_name=self.first_name):
                    pass
                backup.save(self.path)

    def _put_unsaved(self, db: sqlite3.Connection) -> None:
        for result in self._unsaved.values():
            database.put(db, result)
        for record in self._unsaved_records:
            database.put_record(db, record)
        if self._unsaved_name:
            database.put_last_name(db, self._unsaved_name)

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.close()
            self._stand_in = None

    def _complain(self, verb: str, error: Exception) -> None:
        self.refused = True
        if isinstance(error, Newer):
            complaint = (
                f"{self.path} is from a newer version, and is left as it is; "
                "update ECS Tetris to see and save scores"
            )
        else:
            reason = printable(str(getattr(error, "strerror", None) or error))
            complaint = (
                f"scores cannot be {verb} in {self.path} ({reason}); "
                "check the disk's free space and the folder's rights"
            )
        if complaint != self._complaint:
            self._notify(complaint)
        self._complaint = complaint
