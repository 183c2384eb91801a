"""The screens that run a log again, a little at each frame, and then give way to the game."""

from dataclasses import replace
from typing import Protocol

import msgspec

from ecs_tetris.app.screens.game.practice import PracticeScreen
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Page, Scene, Timeline
from ecs_tetris.app.ui.screen import TITLE, Screen, Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import UserError, World
from ecs_tetris.play.practice.take_over import TakenOverSession, TakeOver, practice_mode
from ecs_tetris.play.seats import Start
from ecs_tetris.storage import Listed

_SLICE_SECONDS = 0.03


class _Job(Protocol):
    @property
    def progress(self) -> float: ...
    def advance(self, seconds: float) -> bool: ...
    def close(self) -> None: ...


class _Loading(Screen):
    def __init__(self, app: Shell, config: Config, title: str, job: _Job) -> None:
        super().__init__(app, config)
        self.menu: Menu = Menu(app, lambda: [Button("Cancel", app.pop)], app.pop)
        self._title, self._job = title, job
        self._handed_on = False

    def game_screen(self) -> Screen:
        """Return the screen that takes the finished job's game, and will close it."""
        raise NotImplementedError

    def advance(self, now: float) -> float:
        if self._job.advance(_SLICE_SECONDS):
            screen = self.game_screen()
            self._handed_on = True
            self.app.replace(screen)
        return now

    def scene(self) -> Scene:
        page = self.menu.fill(Page(self._title, style="dialog"))
        return Scene(TITLE, page=page, timeline=Timeline(self._job.progress, ""))

    def close(self) -> None:
        if not self._handed_on:
            self._job.close()


class Continuing(_Loading):
    """Continues a game that was quit or killed."""

    def __init__(self, app: Shell, listed: Listed) -> None:
        try:
            config = app.configuration.for_mode(listed.mode)
        except UserError:
            # Its mode's file may be gone, but the replay has all the rules.
            header = msgspec.structs.replace(app.config.mode.header, title=listed.title)
            config = replace(app.config, mode=replace(app.config.mode, header=header))
        self._resuming = app.store.replays.resuming(
            listed.path, mods=config.request.mods, looks=config.rules
        )
        super().__init__(app, config, f"Continuing {config.mode.title}", self._resuming)

    def game_screen(self) -> Screen:
        game, recording = self._resuming.take()
        config = replace(self.config, rules=game.rules)
        return self.app.open(routes.Play(config, Start(), game, recording))


class TakingOver(_Loading):
    """Plays on in practice from the present moment of a board in a replay."""

    def __init__(self, app: Shell, watched: World) -> None:
        request = app.configuration.for_mode(practice_mode().name).request
        # The board's mods are added, so that their actions have keys.
        config = app.load(replace(request, mods=(*watched.rules.mods[1:], *request.mods)))
        self._take_over = TakeOver(watched, config)
        super().__init__(app, config, "Taking over", self._take_over)

    def game_screen(self) -> Screen:
        return PracticeScreen(self.app, TakenOverSession(self.app, self.config, self._take_over))
