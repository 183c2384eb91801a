"""Scenes that are soon wanted, made ahead so that their modules, pictures and layers are ready."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from importlib import import_module

from ecs_tetris.app.screens.game.summary import summary
from ecs_tetris.app.screens.home import PICTURES
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Entry
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Board, Lead, Medal, Page, Scene
from ecs_tetris.app.ui.screen import TITLE, Shell
from ecs_tetris.config.medals import MEDALS
from ecs_tetris.engine import UserError
from ecs_tetris.game import Game

_CHIPS = ("Restart", "High scores", "Review", "Watch replay", "Quit to menu")
_DIGITS = ("01234", "56789", "0:.,")
"""A longer figure would be set in a smaller size than most results are."""
_ENDINGS = (("Game over", "New record!"), ("Well done", "High score number Your best was is"))


def rehearse(app: Shell) -> Iterator[Scene | None]:
    """Yield after each short step. `app` is a stand-in, whose notices nobody sees."""
    config = app.config
    yield from _screens(app, routes.Modes())
    app.screen_for(routes.Play)
    yield None
    import_module("ecs_tetris.app.screens.game.results")
    yield None
    yield from _game(app)
    yield from _screens(app, routes.Versus(), routes.Learn(), routes.Scores(), routes.Replays())
    yield from _screens(app, routes.Settings(config), routes.Help(config))


def _screens(app: Shell, *ways: routes.Route) -> Iterator[Scene | None]:
    for route in ways:
        app.screen_for(type(route))
        yield None
        with suppress(UserError), closing(app.open(route)) as screen:
            screen.picture = PICTURES.get(type(route), "")
            yield screen.scene()


def _game(app: Shell) -> Iterator[Scene]:
    """Play a perfect clear, and then lose."""
    with Game(seed=1, board=["JJJLLLOOS."] * 4, queue="I") as game:
        game.view()
        for action in ("cw", *["right"] * 4, "hard_drop"):
            game.tap(action)
        game.step(seen=True)
        yield Scene(TITLE, (Board(game.view()),))
        while not game.over:
            game.tap("hard_drop")
            game.step()
        page = summary(game.view(), game.rules, "score", game.over)
    yield from _results(app, replace(page, style="dialog"))


def _results(app: Shell, page: Page) -> Iterator[Scene]:
    """Show each medal and the usual words."""
    name = Entry("Name", "", _ignore, form="chip")
    items = [name, *(Button(label, _ignore, form="chip") for label in _CHIPS)]
    names = [medal.capitalize() for medal in MEDALS]
    for rank, label in enumerate(["No medal yet", *names]):
        menu = Menu(app, lambda: items, _ignore)
        title, subtitle = _ENDINGS[rank % 2]
        medal = Medal(rank, label, f"to {names[rank % len(names)]}")
        lead = Lead(_DIGITS[rank % 3], "Score", record=rank < 2, medal=medal)
        shown = replace(page, title=title, subtitle=subtitle, lead=lead)
        yield Scene(TITLE, page=menu.fill(shown))


def _ignore(*_: object) -> None:
    """Nobody can press a rehearsed row."""
