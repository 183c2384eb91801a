"""A screen: what takes the input and gives the scene while it is on top of the stack."""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.keys import Key
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Page, Scene, Target
from ecs_tetris.app.ui.sound import Music
from ecs_tetris.config import Config

if TYPE_CHECKING:
    from ecs_tetris.app.application import App

TITLE = "ECS Tetris"


class Screen:
    """Input goes to `menu`, if there is one. A UserError from any method becomes a notice."""

    called = "menu"
    """In the label of a row that leads back to it."""

    def __init__(self, app: "App", config: Config | None = None) -> None:
        self.app = app
        self.config = config or app.config
        """Its keys, look and sound are in force while this screen is on top."""
        self.menu: Menu | None = None

    @property
    def typing(self) -> bool:
        """Text is being typed, so no shortcut fires."""
        return bool(self.menu and self.menu.line)

    @property
    def quit_label(self) -> str:
        """Of a row that closes this screen: it says where that leads, unless out of the game."""
        below = list(takewhile(lambda screen: screen is not self, self.app.screens))
        return f"Quit to {below[-1].called}" if below else "Quit"

    @property
    def music(self) -> Music:
        return "off"

    def press(self, key: Key) -> bool:
        """A key or button went down or up. Unless it returns True, mute and full screen may act."""
        return bool(self.menu and self.menu.press(key))

    def text(self, typed: str) -> None:
        if self.menu:
            self.menu.text(typed)

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        if self.menu:
            self.menu.pointer(target, gesture, button)

    def wheel(self, rows: int) -> None:
        if self.menu:
            self.menu.wheel(rows)

    def interrupt(self) -> None:
        """The focus or a pad was lost, or another screen covers this: no release will come."""
        if self.menu:
            self.menu.let_go()

    def advance(self, now: float) -> float:
        """Run what is due, and return when to be called again. Called after every input too."""
        return self.menu.advance(now) if self.menu else math.inf

    def advance_covered(self, now: float) -> float:
        """As `advance`, while another screen is on top. It must not push or pop screens."""
        return math.inf

    def scene(self) -> Scene:
        raise NotImplementedError

    def uncover(self) -> None:
        """The screen above this one has gone."""

    def reconfigure(self) -> None:
        """The settings have changed."""
        app, request = self.app, self.config.request
        self.config = app.config if request == app.config.request else app.load(request)

    def close(self) -> None:
        """Called once, however the screen goes: save and free."""


class MenuScreen(Screen):
    """A page with a menu. Give it `items` and `page`."""

    def __init__(self, app: "App", config: Config | None = None) -> None:
        super().__init__(app, config)
        self.menu: Menu = Menu(app, lambda: [*self.items(), Button("Back", self.back)], self.back)

    def items(self) -> Sequence[Item]:
        return ()

    def page(self) -> Page:
        """All but the rows."""
        raise NotImplementedError

    def back(self) -> None:
        self.app.pop()

    def scene(self) -> Scene:
        return Scene(TITLE, page=self.menu.fill(self.page()))
