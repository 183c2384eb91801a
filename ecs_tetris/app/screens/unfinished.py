"""Continuing a game that was quit or killed."""

from dataclasses import replace

import msgspec

from ecs_tetris.app import links
from ecs_tetris.app.application import App
from ecs_tetris.app.seats import Start
from ecs_tetris.app.ui.items import Button
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Page, Scene, Timeline
from ecs_tetris.app.ui.screen import TITLE, Screen
from ecs_tetris.engine import UserError
from ecs_tetris.storage import Listed

_SLICE_SECONDS = 0.03


class Continuing(Screen):
    """Runs the game's log again, a slice to a frame, then gives way to the game."""

    def __init__(self, app: App, listed: Listed) -> None:
        try:
            config = app.configuration.for_mode(listed.mode)
        except UserError:
            # Its mode's file may be gone, but the replay has all the rules.
            header = msgspec.structs.replace(app.config.mode.header, title=listed.title)
            config = replace(app.config, mode=replace(app.config.mode, header=header))
        super().__init__(app, config)
        self.menu: Menu = Menu(app, lambda: [Button("Cancel", app.pop)], app.pop)
        self._resuming = app.store.replays.resuming(
            listed.path, mods=config.request.mods, looks=config.rules
        )
        self._taken = False

    def advance(self, now: float) -> float:
        if self._resuming.advance(_SLICE_SECONDS):
            game, recording = self._resuming.take()
            self._taken = True
            config = replace(self.config, rules=game.rules)
            self.app.replace(links.play(self.app, config, Start(), game, recording))
        return now

    def scene(self) -> Scene:
        page = self.menu.fill(Page(f"Continuing {self.config.mode.title}", style="dialog"))
        return Scene(TITLE, page=page, timeline=Timeline(self._resuming.progress, ""))

    def close(self) -> None:
        if not self._taken:
            self._resuming.close()
