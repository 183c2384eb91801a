"""The end of a game: its figures, its place among the high scores, and the name to put there."""

from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from components import Figure
from ecs_tetris.app.application import NOBODY
from ecs_tetris.app.clock import TickClock
from ecs_tetris.app.screens.play.dialogs import leaving_items
from ecs_tetris.app.screens.scores import HighScores, watch_result, why_unranked
from ecs_tetris.app.ui.items import Button, Entry, Item
from ecs_tetris.app.ui.scene import Graph, Page, Table
from ecs_tetris.engine import TICKS_PER_SECOND, aged
from ecs_tetris.storage import NAME_LENGTH, TOP, Result, clean_name

if TYPE_CHECKING:
    from ecs_tetris.app.screens.play.screen import Play

LINGER_TICKS = TICKS_PER_SECOND
"""From the end to the dialog, so that keys which come too late choose nothing."""


class Results:
    """The dialog over a finished game. Its result is already stored, under the last name."""

    def __init__(self, play: "Play", result: Result | None) -> None:
        self._play, self._app = play, play.app
        self._over = play.game.over
        """None if the player has ended it."""
        if not self._over:
            play.game.end("retired")
        self.view = play.game.view()
        self._clock = TickClock()
        self._wait = LINGER_TICKS if self._over else 0
        self._place: int | None = None
        self._best: Result | None = None
        self._compare(result)

    def advance(self, now: float) -> float:
        """Plays out the last effects, then opens the dialog."""
        ticks = self._clock.due(now)
        self.view, self._wait = aged(self.view, ticks), self._wait - ticks
        if self._wait <= 0:
            self._open()
        return self._clock.deadline

    def _open(self) -> None:
        self.view = replace(self.view, captions=[], effects=[])
        # Escape is also pause, so it may come late. It must not close the whole application.
        self._play.ask(self._page, self._items, self._app.pop if self._app.screens[1:] else None)
        if self._place and (menu := self._play.menu):
            self._app.sounds.play("record")
            menu.edit(offered=True)

    def _compare(self, result: Result | None) -> None:
        self._result = result
        if result:
            scores = self._app.store.scores
            place = scores.place(result)
            # Nothing at all is no record, even in an empty table.
            self._place = place if place and place <= TOP and result.merit else None
            self._best = scores.best(result.table, result.name, before=result)
            self._beaten = scores.best(result.table, result.name) == result

    def _items(self) -> list[Item]:
        play, result = self._play, self._result
        items: list[Item] = [Button("Restart", play.restart)]
        if result:
            if self._place:
                name = "" if result.name == NOBODY else result.name
                items.insert(0, Entry("Name", name, self._sign, NAME_LENGTH))
            if result.table.ranking != "none":
                items.append(Button("High scores", self._show_table))
            items.append(Button("Watch replay", lambda: watch_result(self._app, result)))
        return [*items, *leaving_items(play)]

    def _sign(self, typed: str) -> None:
        if self._result and (name := clean_name(typed)):
            self._compare(self._app.store.rename(self._result, name))
        if self._play.menu:
            self._play.menu.selected = 1

    def _show_table(self) -> None:
        self._app.push(HighScores(self._app, self._result))

    def _page(self) -> Page:
        view, over = self.view, self._over
        figures = view.results or [figure._replace(side="left") for figure in view.figures]
        content: list[str | Table | Graph] = [_table(figures, "left")]
        if len(view.splits) > 1:
            series = [("This game", _laps(view.splits))]
            if self._best and self._best.splits:
                series.append(("Your best", _laps(self._best.splits)))
            content.append(Graph("Splits", tuple(series), "s"))
        if (clears := _table(figures, "right")).rows:
            content.append(clears)
        title = {"goal": "Well done", None: "Game ended"}.get(over, "Game over")
        return Page(title, content=tuple(content), subtitle=self._standing())

    def _standing(self) -> str:
        result, best = self._result, self._best
        if result is None or result.table.ranking == "none":
            return ""
        if result.unranked:
            return why_unranked(result)
        words = {None: "", 1: "New record!"}.get(self._place, f"High score number {self._place}!")
        if best:
            words += f" Your best {'was' if self._beaten else 'is'} {best.figure}."
        return words.strip()


def _table(figures: list[Figure], side: str) -> Table:
    rows = [(f.label, f.value) for f in figures if (f.side == "right") == (side == "right")]
    return Table(tuple(rows), align="<>")


def _laps(splits: tuple[int, ...]) -> tuple[float, ...]:
    """The seconds from each split to the next."""
    return tuple((end - start) / TICKS_PER_SECOND for start, end in pairwise((0, *splits)))
