"""The end of a game: its figures, its place among the high scores, and the name to put there."""

from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from ecs_tetris.app.screens.game.screen import Dialog, GameScreen
from ecs_tetris.app.screens.game.summary import gap_between, summary
from ecs_tetris.app.screens.medals import ladder_of
from ecs_tetris.app.screens.scores import HighScores, replay_of, watch_result, why_unranked
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Entry, Item, review_button
from ecs_tetris.app.ui.scene import Medal, Page
from ecs_tetris.play.solo import SoloSession
from ecs_tetris.settings.preferences import DEFAULT_NAME
from ecs_tetris.storage import NAME_LENGTH, TOP, Result, clean_name
from ecs_tetris.storage.history import History

S = TypeVar("S", bound=SoloSession)


class Results(Generic[S]):
    """This dialog lies over a finished game, whose result is already stored."""

    def __init__(self, screen: GameScreen[S]) -> None:
        self._screen, self._session, self._app = screen, screen.session, screen.app
        self._place: int | None = None
        self._best: Result | None = None
        self._beaten = False
        self._compare(screen.session.result)

    def dialog(self) -> Dialog:
        if self._medal and self._medal.new:
            self._app.sounds.play("medal")
        elif self._place:
            self._app.sounds.play("record")
        # Escape is also pause, so it may come late. It must not close the whole application.
        back = self._app.pop if self._app.screens[1:] else None
        return Dialog(lambda: self._page, self._items, back)

    def _compare(self, result: Result | None) -> None:
        """Compare with the best of the person for whom it counts, which a new name may change."""
        self._result = result
        if result:
            scores = self._app.store.scores
            place = scores.place(result)
            # Nothing at all is no record, even in an empty table.
            self._place = place if place and place <= TOP and result.merit else None
            history = History(scores, result.person)
            self._best = history.best(result.table, before=result)
            self._beaten = history.best(result.table) == result
        self._medal = self._award()
        self._page = self._write()

    def _award(self) -> Medal | None:
        """Return this game's medal. It is new if the person's best before it had a lower one."""
        result, config = self._result, self._screen.config
        if not (result and not result.unranked and config.mode.medals):
            return None
        if (ladder := ladder_of(config, result.table)) is None:
            return Medal(0, "No medal", "The rules are changed")
        medal, held = ladder.medal(result), ladder.rank_of(self._best)
        if held and not medal.rank:
            medal = medal._replace(label="No medal")
        return medal._replace(new=medal.rank > held) if ladder.thresholds else None

    def _items(self) -> list[Item]:
        result = self._result
        items: list[Item] = [Button("Restart", self._session.restart)]
        if result:
            if self._place:
                name = "" if result.name == DEFAULT_NAME else result.name
                entry = Entry("Name", name, self._rename, NAME_LENGTH, offered=True, letter="N")
                items.append(entry)
            if result.table.ranking != "none":
                items.append(Button("High scores", self._show_table))
            items.append(review_button(partial(self._review, result)))
            items.append(Button("Watch replay", lambda: watch_result(self._app, result)))
        return [replace(item, form="chip") for item in (*items, *self._screen.leaving_items())]

    def _rename(self, typed: str) -> None:
        if self._result and (name := clean_name(typed)):
            self._compare(self._app.store.rename(self._result, name))
        if self._screen.menu:
            self._screen.menu.selected = 0

    def _review(self, result: Result) -> None:
        self._app.push(routes.Review(replay_of(self._app, result)))

    def _show_table(self) -> None:
        self._app.push(HighScores(self._app, self._result))

    def _write(self) -> Page:
        over = None if self._session.retired else self._session.game.over
        result, best = self._result, self._best
        ranking, splits = self._screen.config.mode.ranking, best.splits if best else ()
        page = summary(self._session.view, self._session.game.rules, ranking, over, splits)
        lead = page.lead
        if lead and result and not result.unranked:
            gap = gap_between(result, best) if best else ""
            record = self._beaten and bool(result.merit)
            lead = lead._replace(gap=gap, better=self._beaten, record=record, medal=self._medal)
        title = {"goal": "Well done", None: "Game ended"}.get(over, "Game over")
        return replace(page, title=title, subtitle=self._standing(), style="dialog", lead=lead)

    def _standing(self) -> str:
        result, best = self._result, self._best
        if result is None or result.table.ranking == "none":
            return ""
        if result.unranked:
            return why_unranked(result)
        words = {None: "", 1: "New record!"}.get(self._place, f"High score number {self._place}!")
        if best:
            words += f" Your best {'was' if self._beaten else 'is'} {best.figure}."
        elif self._place and result.name == DEFAULT_NAME and not self._app.on_pad:
            words += " Press N to put your name on it."
        return words.strip()
