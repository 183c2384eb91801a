"""The ways to get better at the game, led by the next thing to try."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ecs_tetris.app.screens.puzzles.cards import board_picture, puzzle_picture
from ecs_tetris.app.screens.puzzles.mistakes import PICTURE
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Item, tile
from ecs_tetris.app.ui.scene import Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import days
from ecs_tetris.engine import counted
from ecs_tetris.play.seats import Start
from ecs_tetris.puzzles import stars
from ecs_tetris.puzzles.packs import find_packs
from ecs_tetris.review import schedule


class Learn(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.uncover()

    def uncover(self) -> None:
        progress, packs = self.app.store.progress, find_packs()[0]
        earned = stars.earned(progress)
        self._lessons = stars.standing(earned, "lesson", packs)
        self._puzzles = stars.standing(earned, "puzzle", packs)
        self._openers = stars.standing(earned, "opener", packs)
        self._next = stars.next_up(earned, packs)
        self._mistakes = schedule.mistakes(progress, days.today())
        self._due = [mistake for mistake in self._mistakes if not mistake.days]

    def items(self) -> Sequence[Item]:
        """Up to eight tiles fit, in two lines, each with a detail of about 20 letters."""
        app = self.app
        return [
            *self._next_up(),
            tile(
                "Lessons",
                lambda: app.push(routes.Puzzles("lesson")),
                f"{self._lessons.solved} of {self._lessons.total} done",
                "green",
                "...OO.../...OO.../......../JJJooLLL/JSSooZZL",
            ),
            tile(
                "Puzzles",
                lambda: app.push(routes.Puzzles("puzzle")),
                f"{self._puzzles.solved} of {self._puzzles.total} solved",
                "purple",
                "....T.../...TTT../GGG...../GGtttGGG/GGGtGGGG",
            ),
            tile(
                "Openers",
                lambda: app.push(routes.Openers()),
                f"{self._openers.solved} of {self._openers.total} built",
                "blue",
                "...JJJ..../L..ZZJS.../LtttZZSSOO/LLtIIIISOO",
            ),
            tile(
                "Drills",
                lambda: app.push(routes.Modes(drills=True)),
                "They never run out",
                "red",
                "GG.SS.GG/GGSS..GG/GG..s.GG/GG..ssGG/GGLLLsGG",
            ),
            tile(
                "Mistakes",
                lambda: app.push(routes.Mistakes()),
                f"{len(self._due)} for today" if self._mistakes else "From your reviews",
                "orange",
                PICTURE,
            ),
            tile(
                "Practice",
                lambda: self._practise({}),
                "Undo, paint, get hints",
                "cyan",
                "....L.../..LLL.../JJ....../JtttSSOO/JLtSSIOO",
            ),
            Button("Finesse", lambda: self._practise({"finesse_retry.enabled": True}), form="chip"),
            Button("Rivals", lambda: app.push(routes.Rivals()), form="chip"),
            Button("Progress", lambda: app.push(routes.Progress()), form="chip"),
            Button("Help", lambda: app.push(routes.Help(app.config)), form="chip"),
        ]

    def page(self) -> Page:
        return Page("Learn", style="tiles")

    def _next_up(self) -> list[Item]:
        """Mistakes that are due come first, since they are only for today."""
        route: routes.Route
        if self._due:
            moment, route = self._due[0].moment, routes.Mistakes()
            value, label = "For today", f"Mend {counted(len(self._due), 'mistake')}"
            detail = "Moments from your own games. Find a good place for the piece."
            picture = board_picture(moment.board, moment.queue)
        elif puzzle := self._next:
            begun = self._lessons.solved or self._puzzles.solved
            value, label = f"Next {puzzle.kind}" if begun else "Start here", puzzle.title
            route, detail, picture = (
                routes.PlayPuzzle(puzzle),
                puzzle.teaches,
                puzzle_picture(puzzle),
            )
        else:
            return []
        banner = Button(label, partial(self.app.push, route), value, form="banner", colour="yellow")
        return [replace(banner, detail=detail, picture=picture)]

    def _practise(self, changes: dict[str, object]) -> None:
        configuration = self.app.configuration
        config = configuration.varied(configuration.for_mode("practice"), changes)
        self.app.push(routes.Play(config, Start()))
