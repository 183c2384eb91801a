"""What one person has done besides games with a result: stars, streaks, reviews and the like."""

from contextlib import suppress
from typing import TypeVar

import msgspec

from ecs_tetris.storage.database import Record
from ecs_tetris.storage.scores import Scores

T = TypeVar("T")


class Progress:
    """Keeps one person's records in the scores file, each under a kind and a name.

    A value is anything that msgspec writes as JSON. A record that is not of the type asked for
    counts as missing, so give a new field a default. A disk fault gives a notice, never an error.
    """

    def __init__(self, scores: Scores, person: str) -> None:
        self._scores = scores
        self.person = person

    def get(self, kind: str, name: str, type: type[T]) -> T | None:
        return self._read(kind, type, "AND name = ?", _storable(name)).get(_storable(name))

    def all(self, kind: str, type: type[T], *, latest: int = -1) -> dict[str, T]:
        """Return a kind's records by name, oldest change first: all, or the latest few."""
        newest_first = self._read(kind, type, "ORDER BY number DESC LIMIT ?", latest)
        return dict(reversed(newest_first.items()))

    def put(self, kind: str, name: str, value: object) -> None:
        self.put_all(kind, {name: value})

    def put_all(self, kind: str, values: dict[str, object]) -> None:
        """Store several records in one save, which costs little more than one."""
        self._scores.keep(
            Record(self.person, kind, _storable(name), msgspec.json.encode(value).decode())
            for name, value in values.items()
        )

    def remove(self, kind: str, name: str) -> None:
        self._scores.keep([Record(self.person, kind, _storable(name), None)])

    def _read(self, kind: str, type: type[T], rest: str, argument: object) -> dict[str, T]:
        # As bytes, so that text which is not UTF-8 costs its own record and not the whole query.
        query = (
            "SELECT CAST(name AS BLOB), CAST(value AS BLOB) FROM records "
            f"WHERE person = ? AND kind = ? AND value IS NOT NULL {rest}"
        )
        rows = self._scores.read(
            lambda db: db.execute(query, (self.person, kind, argument)).fetchall()
        )
        found = {}
        for name, value in rows:
            with suppress(msgspec.DecodeError, ValueError, RecursionError):
                found[name.decode()] = msgspec.json.decode(value, type=type)
        return found


def _storable(name: str) -> str:
    """A name that was taken from a file's may hold bytes that are no text."""
    return name.encode(errors="backslashreplace").decode()
