"""The modes and variants that a person can get better at, each with their best and its medal."""

from collections.abc import Iterator
from dataclasses import dataclass

from ecs_tetris.app.screens.medals import Ladder, ladder_for
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.screen import Shell
from ecs_tetris.config import LoadedMode
from ecs_tetris.config.variants import variants_of
from ecs_tetris.play.seats import Start
from ecs_tetris.storage import Result, ScoreTable

_OTHER_TABLES = 12


@dataclass(frozen=True, eq=False)
class Course:
    """A course is a variant of a mode, or any other set of rules that the person has played."""

    title: str
    ladder: Ladder
    table: ScoreTable | None = None
    """It has none until it has been played."""
    best: Result | None = None
    mode: LoadedMode | None = None
    variant: str = ""

    @property
    def rank(self) -> int:
        return self.ladder.rank_of(self.best)

    @property
    def usual(self) -> bool:
        """It is the variant of its mode that changes nothing."""
        return self.mode is not None and not variants_of(self.mode)[self.variant]

    @property
    def lasting(self) -> bool:
        """It has medals to collect. Those of the day's game are only for the day."""
        return bool(self.ladder.thresholds and self.mode and not self.mode.day)

    def play(self, app: Shell) -> None:
        assert self.mode, "only a mode's own variants are offered"
        app.push(routes.Play(app.configuration.for_variant(self.mode, self.variant), Start()))


def courses_of(app: Shell, modes: list[LoadedMode], tables: list[ScoreTable]) -> Iterator[Course]:
    """Yield each variant that has medals or results, and then the latest other tables."""
    history, left = app.store.history, list(tables)
    for mode in modes:
        variants = variants_of(mode)
        for label in variants if not mode.match else ():
            played = any(table.mode == mode.name for table in left)
            ladder = ladder_for(mode, label, app.config.request.mods, played=played)
            table = next((t for t in left if t.mode == mode.name and ladder.has(t)), None)
            if table:
                left.remove(table)
            if table or ladder.thresholds:
                title = f"{mode.title}, {label}" if len(variants) > 1 else mode.title
                best = history.best(table) if table else None
                yield Course(title, ladder, table, best, mode, label)
        if mode.day:
            # Each earlier day has a table, and the Daily page shows those.
            left = [table for table in left if table.mode != mode.name]
    for table in left[:_OTHER_TABLES]:
        title = ", ".join(filter(None, (table.title, table.variant)))
        yield Course(title, Ladder({}, table.measure), table, history.best(table))
