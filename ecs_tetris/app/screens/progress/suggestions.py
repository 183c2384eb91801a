"""What a person might try next. Each suggestion is a row that starts it."""

from collections.abc import Iterator, Sequence
from functools import partial

from ecs_tetris.app.screens.daily.diary import Diary
from ecs_tetris.app.screens.medals import name_of
from ecs_tetris.app.screens.progress.courses import Course
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button
from ecs_tetris.app.ui.screen import Screen, Shell
from ecs_tetris.config import LoadedMode, days
from ecs_tetris.puzzles.packs import find_packs
from ecs_tetris.puzzles.stars import earned, next_up
from ecs_tetris.review import schedule


def suggestions(app: Shell, modes: Sequence[LoadedMode], courses: Sequence[Course]) -> list[Button]:
    """Return the most pressing first."""
    return [
        *_mistakes(app),
        *_next_puzzle(app),
        *_todays_game(app, modes),
        *_nearest_medal(app, courses),
        *_next_rival(app),
    ]


def _mistakes(app: Shell) -> Iterator[Button]:
    if due := sum(not each.days for each in schedule.mistakes(app.store.progress, days.today())):
        yield Button("Mistakes", partial(_start, app, routes.Mistakes()), f"{due} for today")


def _next_puzzle(app: Shell) -> Iterator[Button]:
    if puzzle := next_up(earned(app.store.progress), find_packs()[0]):
        start = partial(app.push, routes.PlayPuzzle(puzzle))
        yield Button(puzzle.kind.capitalize(), start, puzzle.title)


def _todays_game(app: Shell, modes: Sequence[LoadedMode]) -> Iterator[Button]:
    mode = next((mode for mode in modes if mode.day), None)
    if mode and mode.day and not Diary(app.store.progress, mode.name).on(mode.day.date).tries:
        yield Button("Daily", partial(_start, app, routes.Daily()), " + ".join(mode.day.titles))


def _nearest_medal(app: Shell, courses: Sequence[Course]) -> Iterator[Button]:
    def nearness(course: Course) -> float:
        """A mode that is still to be tried comes before a medal that is far off."""
        return course.ladder.nearness(course.best) if course.best else 0.5 if course.usual else 0

    wanting = (each for each in courses if each.lasting and each.ladder.next_after(each.rank))
    if course := max(wanting, key=nearness, default=None):
        medal = name_of(course.ladder.next_after(course.rank))
        yield Button(medal, partial(course.play, app), course.title)


def _next_rival(app: Shell) -> Iterator[Button]:
    ladder = app.open(routes.Rivals())
    if ladder.menu and (rival := ladder.menu.item):
        yield Button("Rival", partial(_start, app, ladder), rival.label)


def _start(app: Shell, page: routes.Route | Screen) -> None:
    """Start what a page has selected as it opens. Afterwards the player is on that page."""
    app.push(page)
    if (menu := app.screens[-1].menu) and isinstance(item := menu.item, Button):
        item.act()
