"""The scores file: its schema, its upgrades, and the results in its rows."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

import msgspec

from ecs_tetris.formats.frames import ScoreTable
from ecs_tetris.settings.preferences import DEFAULT_NAME
from ecs_tetris.storage.names import id_for
from ecs_tetris.storage.results import OLD_REASONS, Result

VERSION = 2
FIRST = ""
"""This is the id of a household's first person, whose keys and handling are in `config.toml`."""
HOUSEHOLD, PERSON = "household", "person"
"""Each person is a record of this owner and kind, named by their id."""
COUNTED = "unranked IN ('', 'no_ranking')"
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
_ADDITIONS: dict[str, tuple[str, ...]] = {
    "records": (
        """CREATE TABLE records (
            number INTEGER PRIMARY KEY,
            person TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, value TEXT,
            UNIQUE (person, kind, name))""",
        "CREATE INDEX by_change ON records (person, kind)",
    ),
    "by_person": (
        "ALTER TABLE results ADD COLUMN person TEXT NOT NULL DEFAULT ''",
        "CREATE INDEX by_person ON results (person, key, merit) WHERE merit IS NOT NULL",
        f"CREATE INDEX by_date ON results (person, key, date) WHERE {COUNTED}",
    ),
}
"""A file of version 2 may lack any of these tables or indexes. Its statements make each."""
_FIGURES = ("ticks", "over", "score", "lines", "level", "pieces")
_COLUMNS = ("name", "date", *_FIGURES, "unranked", "person")
_JSON = ("splits", "stats")
TABLE = ", ".join(ScoreTable.__struct_fields__)
FIELDS = ", ".join(("id", *_JSON, *_COLUMNS))
RESULTS = f"SELECT {FIELDS}, {TABLE} FROM results JOIN tables USING (key)"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
_SIGNS_OF_DAMAGE = ("no such", "unsupported file", "table ", "duplicate", "unable to serialize")


class Record(NamedTuple):
    """This is a row of `records`. Its value is JSON, or None once it has been removed."""

    person: str
    kind: str
    name: str
    value: str | None


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    removed: bool = False
    found: bool = False
    """They were only a name in the scores, and have played with the keys of `config.toml`."""


class Newer(Exception):
    """A later version of the game has written the file."""


class Damaged(Exception):
    """The file is not what this game wrote."""


@contextmanager
def opened(
    path: Path, *, write: bool = False, first_name: str = ""
) -> Iterator[sqlite3.Connection]:
    """Open one transaction on today's schema. Only writing creates or upgrades the file."""
    if write:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.deserialize(_empty_bytes())
            yield db
        return
    with connected(path, write=write) as db:
        if write or is_current(db):
            yield upgraded(db, first_name)
        else:
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                db.backup(copy)
                yield upgraded(copy, first_name)


class _Connection(sqlite3.Connection):
    """It closes its cursors with itself.

    An error's traceback may keep one that is half read. That would hold the file open, and
    Windows could then not set a damaged file aside.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path, timeout=10, isolation_level=None)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._cursors.add(cursor := super().execute(sql, parameters))
        return cursor

    def close(self) -> None:
        for cursor in self._cursors:
            cursor.close()
        super().close()


@contextmanager
def connected(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Open one transaction. Raises Newer, Damaged, or for a passing fault OSError or sqlite3.Error.

    No connection is kept, so another copy of the game may replace the file at any time.
    """
    _check_header(path)
    try:
        with closing(_Connection(path)) as db:
            db.text_factory = bytes.decode
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            version_of(db)
            yield db
            db.execute("COMMIT")
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise Damaged(error) from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or str(error).startswith(_SIGNS_OF_DAMAGE):
            raise Damaged(error) from error
        raise


def empty() -> sqlite3.Connection:
    """Make an empty database in memory."""
    return upgraded(sqlite3.connect(":memory:", isolation_level=None))


@cache
def _empty_bytes() -> bytes:
    """Making the schema takes several times as long as reading it."""
    with closing(empty()) as db:
        return db.serialize()


def _check_header(path: Path) -> None:
    """Read as bytes, since SQLite may write to a file that it is only asked to read."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        header = file.read(72)
        version, application = (int.from_bytes(header[at : at + 4], "big") for at in (60, 68))
        if header.startswith(b"SQLite") and application == _APPLICATION and version > VERSION:
            raise Newer
        if header[18:19] > b"\2":
            raise Damaged("SQLite would take it for read-only")


def version_of(db: sqlite3.Connection) -> int:
    """Return the version of the schema, or 0 for a file that is still empty."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise Newer
    if version < 1 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged("it holds something else")
    return max(version, 0)


def is_current(db: sqlite3.Connection) -> bool:
    return version_of(db) == VERSION and not _lacking(db)


def upgraded(db: sqlite3.Connection, first_name: str = "") -> sqlite3.Connection:
    """Bring an empty or older database to today's schema."""
    if (version := version_of(db)) == 0:
        for statement in _SCHEMA:
            db.execute(statement)
    elif version == 1:
        # Version 1 had no statistics, and stored the reasons for being unranked in English.
        db.execute("ALTER TABLE results ADD COLUMN stats TEXT NOT NULL DEFAULT '{}'")
        for phrase, code in OLD_REASONS.items():
            db.execute("UPDATE results SET unranked = ? WHERE unranked = ?", (code, phrase))
        db.execute("PRAGMA user_version = 2")
    for name in _lacking(db):
        for statement in _ADDITIONS[name]:
            db.execute(statement)
        if name == "by_person":
            _find_people(db, first_name)
    return db


def _find_people(db: sqlite3.Connection, first_name: str) -> None:
    """Make a person of each name in the results, since personal bests have always gone by name.

    The first person has the name in force, and also the games that were played without one.
    """
    query = (
        "SELECT name FROM results WHERE unranked != 'bot' AND typeof(name) = 'text' AND name != ? "
        "GROUP BY name ORDER BY MAX(number) DESC"
    )
    names: list[str] = [name for (name,) in db.execute(query, (DEFAULT_NAME,))]
    # A name in the config that has no results is a new name for whoever played last.
    known = [name for name in (first_name, last_name(db)) if name in names]
    own = next(iter(known + names), DEFAULT_NAME)
    ids, people = {own.casefold(): FIRST}, {FIRST: Person(own)}
    for name in names:
        id = ids.setdefault(name.casefold(), id_for(name, people))
        people.setdefault(id, Person(name, found=True))
        if id != FIRST:
            db.execute("UPDATE results SET person = ? WHERE name = ?", (id, name))
    for id, person in people.items() if len(people) > 1 else ():
        put_person(db, id, person)


def _lacking(db: sqlite3.Connection) -> list[str]:
    present = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    return [name for name in _ADDITIONS if name not in present]


def last_name(db: sqlite3.Connection) -> str | None:
    row = db.execute("SELECT value FROM notes WHERE name = 'last_name'").fetchone()
    return str(row[0]) if row else None


def put_last_name(db: sqlite3.Connection, name: str) -> None:
    db.execute("REPLACE INTO notes VALUES ('last_name', ?)", (name,))


def put_record(db: sqlite3.Connection, record: Record) -> None:
    """Store a record under a new number, by which a rescue tells that a backup lacks it."""
    db.execute("REPLACE INTO records (person, kind, name, value) VALUES (?, ?, ?, ?)", record)


def put_person(db: sqlite3.Connection, id: str, person: Person | None) -> None:
    value = msgspec.json.encode(person).decode() if person else None
    put_record(db, Record(HOUSEHOLD, PERSON, id, value))


def put(db: sqlite3.Connection, result: Result) -> None:
    """Store a result, in place of any with its id."""
    table = result.table
    db.execute(
        f"INSERT INTO tables ({TABLE}) VALUES (?, ?, ?, ?, ?) ON CONFLICT (mode, rules, ranking) "
        "DO UPDATE SET title = excluded.title, variant = excluded.variant",
        msgspec.structs.astuple(table),
    )
    values = {name: getattr(result, name) for name in ("id", "merit", *_COLUMNS)}
    values |= {name: msgspec.json.encode(getattr(result, name)).decode() for name in _JSON}
    values["key"] = key_of(db, table)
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


def select(db: sqlite3.Connection, table: ScoreTable, rest: str, *values: object) -> list[Result]:
    """List a table's results. `rest` is the condition and the order, which `values` fill in."""
    rows = db.execute(f"{RESULTS} WHERE key = ? AND {rest}", (key_of(db, table), *values))
    return [as_result(row) for row in rows]


def as_table(row: tuple[object, ...]) -> ScoreTable:
    return msgspec.convert(dict(zip(ScoreTable.__struct_fields__, row, strict=True)), ScoreTable)


def as_result(row: tuple[object, ...]) -> Result:
    """Read a row of `RESULTS`, checking it like any other input."""
    fields = dict(zip(("id", *_JSON, *_COLUMNS), row, strict=False))
    fields |= {name: msgspec.json.decode(str(fields[name])) for name in _JSON}
    return msgspec.convert(fields | {"table": as_table(row[len(fields) :])}, Result)
