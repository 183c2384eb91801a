"""One person's results. Every query goes by an index, so a long history is as quick as a short."""

import sqlite3

from ecs_tetris.formats.frames import ScoreTable
from ecs_tetris.storage.database import COUNTED, TABLE, as_table, select
from ecs_tetris.storage.results import Result
from ecs_tetris.storage.scores import Scores


class History:
    """Only games that were played to their end without help are in a history."""

    def __init__(self, scores: Scores, person: str) -> None:
        self._scores, self._person = scores, person

    def tables(self) -> list[ScoreTable]:
        """List the tables that the person has played in, the latest first."""
        query = (
            f"SELECT {TABLE}, (SELECT MAX(date) FROM results "
            f"WHERE person = ? AND results.key = tables.key AND {COUNTED}) AS latest "
            "FROM tables WHERE latest IS NOT NULL ORDER BY latest DESC, key DESC"
        )
        return self._scores.read(
            lambda db: [as_table(row[:-1]) for row in db.execute(query, (self._person,))]
        )

    def best(self, table: ScoreTable, *, before: Result | None = None) -> Result | None:
        """Find the person's best, leaving out `before` to see what that had to beat."""
        rest = "merit IS NOT NULL AND id != ? ORDER BY merit, number LIMIT 1"
        skipped = before.id if before else ""
        return next(iter(self._scores.read(lambda db: self._find(db, table, rest, skipped))), None)

    def latest(self, table: ScoreTable, count: int) -> list[Result]:
        """List that many of the latest games, oldest first."""
        rest = f"{COUNTED} ORDER BY date DESC, number DESC LIMIT ?"
        return self._scores.read(lambda db: self._find(db, table, rest, count))[::-1]

    def sample(self, table: ScoreTable, count: int) -> list[Result]:
        """List at most that many games, spread over the time from the first to the latest."""
        if len(latest := self.latest(table, count + 1)) <= count:
            return latest
        rest = f"{COUNTED} AND date >= ? ORDER BY date, number LIMIT 1"

        def spread(db: sqlite3.Connection) -> list[Result]:
            first, last = self._find(db, table, rest, -(2**63))[0].date, latest[-1].date
            dates = (first + (last - first) * step // (count - 1) for step in range(count - 1))
            found = [each for date in dates for each in self._find(db, table, rest, date)]
            return list({each.id: each for each in (*found, latest[-1])}.values())

        return self._scores.read(spread)

    def _find(
        self, db: sqlite3.Connection, table: ScoreTable, rest: str, value: object
    ) -> list[Result]:
        return select(db, table, f"person = ? AND {rest}", self._person, value)
