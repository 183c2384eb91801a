"""The screens that other screens lead to. Each is imported when first used, for a quick start."""

from pathlib import Path
from typing import TYPE_CHECKING

from ecs_tetris.app.application import App
from ecs_tetris.app.ui.screen import Screen
from ecs_tetris.config import Config
from ecs_tetris.engine import World

if TYPE_CHECKING:
    from ecs_tetris.app.seats import Start
    from ecs_tetris.storage import Listed, Recorder


def home(app: App) -> Screen:
    from ecs_tetris.app.screens.home import Home

    return Home(app)


def modes(app: App) -> Screen:
    from ecs_tetris.app.screens.modes import ChooseMode

    return ChooseMode(app)


def play(
    app: App,
    config: Config,
    start: "Start",
    game: World | None = None,
    recording: "Recorder | None" = None,
) -> Screen:
    """A game on one board, once it is known who takes each seat."""
    if config.rules.value("playfield.seats", 1) > 1 and start.partner is None:
        from ecs_tetris.app.screens.partner import ChoosePartner

        return ChoosePartner(app, config, start, game, recording)
    if any(mod.name == "practice" for mod in (game or config).rules.mods):
        from ecs_tetris.app.screens.practice import PracticeScreen

        return PracticeScreen(app, config, start, game, recording)
    from ecs_tetris.app.screens.play import Play

    return Play(app, config, start, game, recording)


def continue_game(app: App, listed: "Listed") -> Screen:
    from ecs_tetris.app.screens.unfinished import Continuing

    return Continuing(app, listed)


def versus(app: App) -> Screen:
    from ecs_tetris.app.screens.versus import versus_menu

    return versus_menu(app)


def scores(app: App) -> Screen:
    from ecs_tetris.app.screens.scores import HighScores

    return HighScores(app)


def replays(app: App) -> Screen:
    from ecs_tetris.app.screens.replays import ReplayList

    return ReplayList(app)


def replay(app: App, path: Path) -> Screen:
    from ecs_tetris.app.screens.watch import Watch

    return Watch(app, path)


def settings(app: App, config: Config) -> Screen:
    from ecs_tetris.app.screens.settings import SettingsMenu

    return SettingsMenu(app, config)


def mods(app: App) -> Screen:
    from ecs_tetris.app.screens.mods import ModList

    return ModList(app)


def help_page(app: App, config: Config) -> Screen:
    from ecs_tetris.app.screens.help import HelpPage

    return HelpPage(app, config)


def about(app: App) -> Screen:
    from ecs_tetris.app.screens.help import About

    return About(app)
