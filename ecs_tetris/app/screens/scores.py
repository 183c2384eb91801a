"""High scores: the tables, personal bests, recent games and lifetime totals."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Choice, Item, step_through
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import plain
from ecs_tetris.engine import UserError, clock
from ecs_tetris.storage import TOP, Result

_LISTS = {
    "top": "top ten",
    "bests": "personal bests",
    "recent": "recent games",
    "totals": "lifetime totals",
}
_REASONS = {
    "bot": "a bot played",
    "seed": "the seed was chosen",
    "undo": "moves were undone",
    "set_position": "the position was set up",
    "taken_over": "it was taken over from a replay",
    "given_up": "it was given up",
    "goal_not_reached": "the goal was not reached",
    "no_ranking": "the mode has no ranking",
    "inspector": "ticks were stepped",
}


def why_unranked(result: Result) -> str:
    return f"Unranked: {_REASONS.get(result.unranked, result.unranked)}"


def day(date: float, form: str = "%Y-%m-%d") -> str:
    try:
        return time.strftime(form, time.localtime(date))
    except (OverflowError, OSError, ValueError):
        return "?"


def watch_result(app: Shell, result: Result) -> None:
    if (path := app.store.replays.path_of(result)) is None:
        raise UserError("This game's replay is no longer there")
    app.push(routes.Watch(path))


class HighScores(MenuScreen):
    """Opens at the given result, or else at the table that was last played."""

    def __init__(self, app: Shell, result: Result | None = None) -> None:
        super().__init__(app)
        self._scores = app.store.scores
        self._tables = [table for table in self._scores.tables() if table.ranking != "none"]
        latest = [result] if result else self._scores.recent(1)
        self._table = next(
            iter([r.table for r in latest if r.table in self._tables] + self._tables), None
        )
        self._list = "top"
        self._look_up()
        if result in self._results:
            self._chosen = self._results.index(result)

    def items(self) -> Sequence[Item]:
        lists = ", ".join(_LISTS.values()).capitalize()
        show = Choice("Show", _LISTS[self._list], self._stepper("_list", [*_LISTS]), note=lists)
        if self._table is None:
            return [show]
        results, chosen = self._results, self._chosen
        choose = step_through(range(len(results) or 1), chosen, partial(setattr, self, "_chosen"))
        note = why_unranked(results[chosen]) if results and results[chosen].unranked else ""
        place = f"{chosen + 1} of {len(results)}" if results else "none"
        return [
            Choice(
                "Table",
                self._table.title + (" *" if self._table.variant else ""),
                self._stepper("_table", self._tables),
            ),
            show,
            Choice("Game", place, choose, enabled=bool(results), note=note),
            Button(
                "Watch replay",
                lambda: watch_result(self.app, results[chosen]),
                enabled=bool(results),
            ),
        ]

    def page(self) -> Page:
        if self._list == "totals":
            return Page("High scores", content=(self._totals,), subtitle="Every game of every mode")
        table = self._table
        subtitle = f"{table.title}, {table.variant or 'standard rules'}" if table else ""
        content = self._ranking() if self._results else "No game is here yet. Go and play one."
        return Page("High scores", content=(content,), subtitle=subtitle)

    def _stepper(self, name: str, options: Sequence[object]) -> Callable[[int], object]:
        def change(value: object) -> None:
            setattr(self, name, value)
            self._look_up()

        return step_through(options, getattr(self, name), change)

    def _look_up(self) -> None:
        scores, table = self._scores, self._table
        self._chosen = 0
        self._results: Sequence[Result] = []
        if self._list == "totals":
            self._totals = self._totals_table()
        elif table and self._list == "top":
            self._results = scores.top(table, TOP)
        elif table and self._list == "bests":
            self._results = scores.bests(table)
        elif table:
            self._results = [each for each in scores.recent(mode=table.mode) if each.table == table]

    def _ranking(self) -> Table:
        results = self._results
        ranking, *tie = results[0].table.ranking.split(",")
        ranked_stat = results[0].ranked_stat
        stats = {name: stat.label for each in results for name, stat in each.stats.items()}
        heading = ranked_stat.label if ranked_stat else ranking.capitalize()
        columns: list[tuple[str, str, Sequence[object]]] = [
            ("#", ">", range(1, len(results) + 1)),
            ("Name", "<", [each.name for each in results]),
            (heading, ">", [each.figure for each in results]),
            ("Time", ">", [clock(each.ticks, 2) if "time" in tie else None for each in results]),
            ("Score", ">", [each.score if "score" in tie else None for each in results]),
            *(
                (
                    label,
                    ">",
                    [each.stats[name].text if name in each.stats else None for each in results],
                )
                for name, label in stats.items()
                if plain(name) != ranking
            ),
            ("Lines", ">", [None if ranking == "lines" else each.lines for each in results]),
            ("Level", ">", [each.level for each in results]),
            ("Date", ">", [day(each.date) for each in results]),
        ]
        used = [column for column in columns if any(value is not None for value in column[2])]
        cells = (["" if value is None else str(value) for value in values] for *_, values in used)
        headings, align = tuple(each[0] for each in used), "".join(each[1] for each in used)
        others = [label for name, label in stats.items() if plain(name) not in (ranking, *tie)]
        spare = dict.fromkeys(h for h in ("Lines", "Level", "Date", *others) if h in headings[3:])
        rows = tuple(zip(*cells, strict=True))
        return Table(rows, headings, align, self._chosen, spare=tuple(spare))

    def _totals_table(self) -> Table:
        name = self.app.player_name()
        both = self._scores.totals(name), self._scores.totals()
        rows = [("Time played", *(clock(totals.ticks) for totals in both))]
        for field in ("games", "score", "lines", "pieces"):
            rows.append((field.capitalize(), *(f"{getattr(each, field):,}" for each in both)))
        return Table(tuple(rows), ("", name, "Everyone"), "<>>")
