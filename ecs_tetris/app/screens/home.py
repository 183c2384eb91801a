"""The main menu."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ecs_tetris.app import links
from ecs_tetris.app.application import App
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Page, Scene
from ecs_tetris.app.ui.screen import TITLE, Screen
from ecs_tetris.engine import clock

if TYPE_CHECKING:
    from ecs_tetris.storage import Listed


class Home(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.menu: Menu = Menu(app, self._items)
        self._unfinished: Listed | None = None
        self._looked = False

    def advance(self, now: float) -> float:
        if not self._looked:
            # The first frame does not wait for the disk.
            if not self.app.shown:
                return now
            self._looked = True
            self._unfinished = next(iter(self.app.store.replays.unfinished()), None)
        return super().advance(now)

    def uncover(self) -> None:
        self._looked = False

    def scene(self) -> Scene:
        return Scene(TITLE, page=self.menu.fill(Page(TITLE, style="home")))

    def _items(self) -> Sequence[Item]:
        app, left = self.app, self._unfinished

        def to(screen: Callable[[], Screen]) -> Callable[[], None]:
            return lambda: app.push(screen())

        return [
            Button("Play", to(lambda: links.modes(app)), note="Choose a mode and start"),
            Button(
                "Continue",
                lambda: app.push(links.continue_game(app, left)) if left else None,
                enabled=left is not None,
                note=f"{left.title}, at {clock(left.ticks)}" if left else "No game is unfinished",
            ),
            Button("Versus", to(lambda: links.versus(app)), note="Play a friend or a bot"),
            Button("High scores", to(lambda: links.scores(app)), note="Records and totals"),
            Button("Replays", to(lambda: links.replays(app)), note="Watch any game again"),
            Button(
                "Settings",
                to(lambda: links.settings(app, app.config)),
                note="Keys, handling, look, sound and rules",
            ),
            Button("Mods", to(lambda: links.mods(app)), note="Switch mods on and off"),
            Button("Help", to(lambda: links.help_page(app, app.config)), note="Keys and scoring"),
            Button("About", to(lambda: links.about(app)), note="Version, licence and your files"),
            Button("Quit", app.pop),
        ]
