"""Turns a game's last view into a page: its result, four figures, its splits and all the rest."""

from collections.abc import Sequence
from itertools import pairwise

from components import Figure, View
from ecs_tetris.app.ui.pictures import picture_of
from ecs_tetris.app.ui.scene import Graph, Lead, Page, Table
from ecs_tetris.engine import TICKS_PER_SECOND, Rules
from ecs_tetris.settings.files import plain
from ecs_tetris.stacking import GoalSettings, targets
from ecs_tetris.storage import Result

_FIGURES = 4
_TELLING = ("score", "seconds", "pps", "finesse", "lines", "kpp", "level", "pieces", "apm")
"""The figures with these ids get the boxes beside the result, in this order."""
_OF_A_RACE = ("pps", "kpp", "finesse", "pieces")


def summary(
    view: View, rules: Rules, ranking: str, over: str | None, best_splits: Sequence[int] = ()
) -> Page:
    """Return a page with no title. Each of the view's figures is on it once."""
    figures = list(view.results or (figure._replace(side="left") for figure in view.figures))
    first, *tie = ranking.split(",")
    raced = first == "time" and over == "goal"
    leading = ("seconds", "time") if raced else (first, "lines")
    if first == "time" and not raced:
        # The time of a race that was not finished says nothing, so how far it got leads.
        goals = rules.derive(targets) if GoalSettings.table in rules.tables else ()
        leading = (goals[0][0].name if goals else "lines", "lines")
        if goal := next((each for each in view.figures if each.id == leading[0]), None):
            figures = [goal._replace(side="left"), *(f for f in figures if f.id != goal.id)]
    leads = _take(figures, leading, 1)
    boxed = _take(figures, (*tie, *(_OF_A_RACE if raced else ()), *_TELLING), _FIGURES)
    content: list[Table | Graph] = []
    for title, right in (("Figures", False), ("Counts", True)):
        if rows := tuple((f.label, f.value) for f in figures if (f.side == "right") == right):
            content.append(Table(rows, align="<>", title=title))
    if len(view.splits) > 1:
        series = [("This game", _laps(view.splits))]
        if best_splits:
            series.append(("Your best", _laps(best_splits)))
        content.append(Graph("Time of each split", tuple(series), "s", "Split"))
    return Page(
        "",
        content=tuple(content),
        lead=Lead(leads[0].value, leads[0].label) if leads else Lead(""),
        figures=tuple((figure.label, figure.value) for figure in boxed),
        picture=picture_of(view),
    )


def gap_between(result: Result, best: Result) -> str:
    """Write the difference in what their table ranks by, or else in what breaks the tie."""
    for name in result.table.ranking.split(","):
        if name == "time" and (ticks := result.ticks - best.ticks):
            return f"{ticks / TICKS_PER_SECOND:+.3f} s".replace("-", "−")
        if name in ("score", "lines"):
            if gap := (getattr(result, name) or 0) - (getattr(best, name) or 0):
                return f"{gap:+,}".replace("-", "−")
        elif name != "time" and result.figure != best.figure:
            # Only its mod knows how to write a difference of a statistic, such as a grade.
            return f"{'from' if (result.merit or 0) < (best.merit or 0) else 'best'} {best.figure}"
    return ""


def _take(figures: list[Figure], ids: Sequence[str], count: int) -> list[Figure]:
    """Remove that many figures and return them: those with the ids, and then the first others."""
    order = {id: place for place, id in reversed(list(enumerate(ids)))}
    main = (figure for figure in figures if figure.side != "right")
    taken = sorted(main, key=lambda figure: order.get(plain(figure.id), len(ids)))[:count]
    for figure in taken:
        figures.remove(figure)
    return taken


def _laps(splits: Sequence[int]) -> tuple[float, ...]:
    """Return the seconds from each split to the next."""
    return tuple((end - start) / TICKS_PER_SECOND for start, end in pairwise((0, *splits)))
