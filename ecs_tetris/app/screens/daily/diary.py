"""The days that a person has played: their streak, and the line that they share."""

from datetime import date, timedelta

import msgspec

from ecs_tetris.app.ui.screen import TITLE
from ecs_tetris.config import LoadedMode, days
from ecs_tetris.engine import TICKS_PER_SECOND, counted
from ecs_tetris.storage import Result
from ecs_tetris.storage.progress import Progress

_RECORDS = "daily"


class Played(msgspec.Struct, frozen=True):
    """This sums up a person's games of one day."""

    tries: int = 0
    figure: str = ""
    """This is the best result. It is empty while no game has been ranked."""
    merit: int | None = None
    on_time: bool = False
    """One of the games was played on the day itself, so it counts toward a streak."""
    modified: bool = False
    """The best was played with mods or settings that others do not have."""


class Diary:
    """Reads and writes one person's days of one mode."""

    def __init__(self, progress: Progress, mode: str) -> None:
        self._progress, self._mode = progress, mode
        self._records = progress.all(_RECORDS, Played)

    def on(self, day: date) -> Played:
        return self._records.get(days.on(self._mode, day), Played())

    def add(self, day: date, result: Result) -> None:
        old, merit = self.on(day), result.merit
        # A game that runs past midnight belongs to the day on which it began.
        began = date.fromtimestamp(result.date - result.ticks / TICKS_PER_SECOND)
        on_time = old.on_time or day in (began, days.today())
        new = msgspec.structs.replace(old, tries=old.tries + 1, on_time=on_time)
        modified = bool(result.table.variant)
        if merit is not None and (
            old.merit is None or (modified, merit) < (old.modified, old.merit)
        ):
            unit = " points" if result.table.ranking.startswith("score") else ""
            new = Played(new.tries, result.figure + unit, merit, on_time, modified)
        self._records[name := days.on(self._mode, day)] = new
        self._progress.put(_RECORDS, name, new)

    def streak(self, day: date) -> int:
        """Count the days in a row that were played on time, up to and including that one."""
        count = 0
        while self.on(day - timedelta(count)).on_time:
            count += 1
        return count

    def current_streak(self) -> int:
        """Today's game may yet be played, so it does not break the streak."""
        return self.streak(days.today()) or self.streak(days.today() - timedelta(1))

    def line(self, mode: LoadedMode) -> str:
        """Return the text to share about that mode's day."""
        assert mode.day
        played, streak = self.on(mode.day.date), self.streak(mode.day.date)
        parts = [
            f"{TITLE} {mode.title}",
            " + ".join(mode.day.titles),
            (played.figure or "topped out") + (" (with mods)" if played.modified else ""),
            "first try" if played.tries == 1 else f"{played.tries} tries",
            f"{streak}-day streak" if streak > 1 else "",
        ]
        return " · ".join(filter(None, parts))


def standing(progress: Progress) -> str:
    """Say how today stands in the mode that was played last. No mode is read for it."""
    latest = next(iter(progress.all(_RECORDS, Played, latest=1)), "")
    diary = Diary(progress, latest.rpartition("@")[0])
    if not (streak := diary.current_streak()):
        return "A new game every day"
    if diary.on(days.today()).on_time:
        return f"Done today.\nStreak: {counted(streak, 'day')}"
    return f"Play today to keep your {streak}-day streak"
