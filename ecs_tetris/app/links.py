"""The screens that other screens lead to. Each is imported when first used, for a quick start."""

from pathlib import Path
from typing import TYPE_CHECKING

from ecs_tetris.app.application import App
from ecs_tetris.app.screen import Screen
from ecs_tetris.config import Config
from ecs_tetris.engine import World

if TYPE_CHECKING:
    from ecs_tetris.app.seats import Start
    from ecs_tetris.storage import Recorder


def home(app: App) -> Screen:
    from ecs_tetris.app.home import Home

    return Home(app)


def play(
    app: App,
    config: Config,
    start: "Start",
    game: World | None = None,
    recording: "Recorder | None" = None,
) -> Screen:
    from ecs_tetris.app.play import Play

    return Play(app, config, start, game, recording)


def settings(app: App, config: Config) -> Screen:
    from ecs_tetris.app.settings import SettingsMenu

    return SettingsMenu(app, config)


def help_page(app: App, config: Config) -> Screen:
    from ecs_tetris.app.help import HelpPage

    return HelpPage(app, config)


def replay(app: App, path: Path) -> Screen:
    from ecs_tetris.app.watch import Watch

    return Watch(app, path)
