"""The scores file: its schema, and what is done when it is damaged, newer or out of reach."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec

from ecs_tetris.formats.frames import ScoreTable
from ecs_tetris.storage.locks import claim
from ecs_tetris.storage.results import OLD_REASONS, Result

VERSION = 2
_APPLICATION = int.from_bytes(b"ECST", "big")
_SCHEMA = (
    """CREATE TABLE tables (
        key INTEGER PRIMARY KEY,
        mode TEXT NOT NULL, rules TEXT NOT NULL, title TEXT NOT NULL,
        ranking TEXT NOT NULL, variant TEXT NOT NULL,
        UNIQUE (mode, rules, ranking))""",
    """CREATE TABLE results (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        key INTEGER NOT NULL REFERENCES tables,
        name TEXT NOT NULL, date INTEGER NOT NULL, ticks INTEGER NOT NULL, over TEXT,
        score INTEGER, lines INTEGER, level INTEGER, pieces INTEGER,
        splits TEXT NOT NULL, unranked TEXT NOT NULL, merit INTEGER, stats TEXT NOT NULL)""",
    "CREATE INDEX by_merit ON results (key, merit)",
    "CREATE INDEX by_name ON results (key, name, merit)",
    "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)
_COLUMNS = ("name", "date", "ticks", "over", "score", "lines", "level", "pieces", "unranked")
_JSON = ("splits", "stats")
TABLE = ", ".join(ScoreTable.__struct_fields__)
RESULTS = (
    f"SELECT id, splits, stats, {', '.join(_COLUMNS)}, {TABLE} FROM results JOIN tables USING (key)"
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
_CHECKED_BYTES = 2_000_000
"""Some 8,000 results. Reading all of a larger file would hold up the results screen."""


class Newer(Exception):
    """A later version of the game has written the file."""


class Damaged(Exception):
    """The file is not what this game wrote."""


@contextmanager
def opened(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction. Raises Newer, Damaged, or for a passing fault OSError or sqlite3.Error.

    No connection is kept, so another copy of the game may set the file aside at any time.
    """
    if write:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        with closing(empty()) as db:
            yield db
        return
    _check_header(path)
    try:
        with closing(sqlite3.connect(path, timeout=10, isolation_level=None)) as db:
            db.text_factory = bytes.decode
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if version := _version(db):
                if write and path.stat().st_size <= _CHECKED_BYTES:
                    _check(db)
                if version == VERSION or write:
                    yield _upgrade(db)
                else:
                    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                        db.backup(copy)
                        yield _upgrade(copy)
            elif write:
                yield _create(db)
            else:
                with closing(empty()) as nothing:
                    yield nothing
            db.execute("COMMIT")
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise Damaged(error) from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or str(error).startswith(
            ("no such", "unsupported file", "table ", "duplicate")
        ):
            raise Damaged(error) from error
        raise


def empty() -> sqlite3.Connection:
    """A database in memory."""
    return _create(sqlite3.connect(":memory:", isolation_level=None))


def _create(db: sqlite3.Connection) -> sqlite3.Connection:
    for statement in _SCHEMA:
        db.execute(statement)
    return db


def _check_header(path: Path) -> None:
    """Read as bytes, since SQLite may write to a file that it is only asked to read."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        header = file.read(72)
        version, application = (int.from_bytes(header[at : at + 4], "big") for at in (60, 68))
        if header.startswith(b"SQLite") and application == _APPLICATION and version > VERSION:
            raise Newer
        if header[18:19] > b"\2":
            raise Damaged("SQLite would take it for read-only")


def _check(db: sqlite3.Connection) -> None:
    """SQLite writes to a damaged index without a word, and the result is then in no table."""
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict)


def _version(db: sqlite3.Connection) -> int:
    """Return the version of the schema, or 0 for a file that is still empty."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise Newer
    if version < 1 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged("it holds something else")
    return max(version, 0)


def _upgrade(db: sqlite3.Connection) -> sqlite3.Connection:
    """Version 1 had no statistics, and stored the reasons for being unranked in English."""
    if _version(db) == 1:
        db.execute("ALTER TABLE results ADD COLUMN stats TEXT NOT NULL DEFAULT '{}'")
        for phrase, code in OLD_REASONS.items():
            db.execute("UPDATE results SET unranked = ? WHERE unranked = ?", (code, phrase))
        db.execute("PRAGMA user_version = 2")
    return db


def put(db: sqlite3.Connection, result: Result) -> None:
    """Store a result, in place of any with its id."""
    table = result.table
    db.execute(
        f"INSERT INTO tables ({TABLE}) VALUES (?, ?, ?, ?, ?) ON CONFLICT (mode, rules, ranking) "
        "DO UPDATE SET title = excluded.title, variant = excluded.variant",
        msgspec.structs.astuple(table),
    )
    values = {name: getattr(result, name) for name in ("id", "merit", *_COLUMNS)}
    values |= {
        "key": key_of(db, table),
        **{n: msgspec.json.encode(getattr(result, n)).decode() for n in _JSON},
    }
    db.execute(
        f"INSERT INTO results ({', '.join(values)}) VALUES ({', '.join('?' * len(values))}) "
        f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{n} = excluded.{n}' for n in values)}",
        tuple(values.values()),
    )


def key_of(db: sqlite3.Connection, table: ScoreTable) -> int | None:
    row = db.execute(
        "SELECT key FROM tables WHERE mode = ? AND rules = ? AND ranking = ?",
        (table.mode, table.rules, table.ranking),
    ).fetchone()
    return row[0] if row else None


def as_table(row: tuple[object, ...]) -> ScoreTable:
    return msgspec.convert(dict(zip(ScoreTable.__struct_fields__, row, strict=True)), ScoreTable)


def as_result(row: tuple[object, ...]) -> Result:
    """From a row of `RESULTS`, checked like any other input."""
    id, splits, stats, *rest = row
    fields = dict(zip(_COLUMNS, rest, strict=False))
    fields |= {
        "id": id,
        "splits": msgspec.json.decode(str(splits)),
        "stats": msgspec.json.decode(str(stats)),
    }
    return msgspec.convert(fields | {"table": as_table(tuple(rest[len(_COLUMNS) :]))}, Result)


def set_aside(path: Path, damaged: int) -> Path | None:
    """Rename the file, if it still has the inode number `damaged`. Raises OSError."""
    with path.with_suffix(".lock").open("wb", buffering=0) as lock:
        claim(lock, wait=True)
        if not path.exists() or path.stat().st_ino != damaged:
            return None
        stem = f"{path.stem}.damaged-{time.strftime('%Y-%m-%d')}"
        names = (path.with_name(f"{stem}-{number}{path.suffix}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with suppress(FileNotFoundError):
            Path(f"{path}-journal").rename(f"{aside}-journal")
        return path.rename(aside)


def salvage(path: Path) -> list[Result]:
    """The results that can still be read from either end of a damaged file, oldest first."""
    found: dict[str, Result] = {}
    address = f"{path.absolute().as_uri()}?immutable=1"
    for order in ("ASC", "DESC"):
        with suppress(sqlite3.Error, ValueError), closing(sqlite3.connect(address, uri=True)) as db:
            # Without this, a file that has lost its last pages cannot be opened at all.
            db.execute("PRAGMA writable_schema = ON")
            for row in db.execute(f"{RESULTS} ORDER BY number {order}"):
                with suppress(msgspec.MsgspecError):
                    result = as_result(row)
                    found[result.id] = result
    return sorted(found.values(), key=lambda result: result.date)
