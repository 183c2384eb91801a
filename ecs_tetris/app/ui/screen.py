"""Screens, and the stack of them. The one on top takes the input and gives the scene."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from msgspec.structs import asdict

from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.routes import Route
from ecs_tetris.app.ui.scene import Form, Page, Scene, Target
from ecs_tetris.app.ui.services import Services
from ecs_tetris.config import Config
from ecs_tetris.play.cues import Music
from ecs_tetris.play.keys import Key
from ecs_tetris.settings.preferences import Preferences

TITLE = "ECS Tetris"


class Screen:
    """Input goes to `menu`, if there is one. A UserError from any method becomes a notice."""

    noun = "menu"
    """A row that leads back to this screen names it so, as in "Quit to menu"."""

    leisurely = False
    """Nothing here is urgent, so idle time may be spent on rehearsing other screens."""

    def __init__(self, app: "Shell", config: Config | None = None) -> None:
        self.app = app
        self.config = config or app.config
        """Its keys, look and sound are in force while this screen is on top."""
        self.menu: Menu | None = None
        self.picture = ""
        """A screen takes the picture of the tile that led to it."""

    @property
    def typing(self) -> bool:
        """Return whether text is being typed, in which case no shortcut fires."""
        return bool(self.menu and self.menu.line)

    @property
    def can_wait(self) -> bool:
        """Another screen may cover this one unasked, and nothing is lost meanwhile."""
        return True

    @property
    def quit_label(self) -> str:
        """Return the label of a row that closes this screen, which says where that leads."""
        below = list(takewhile(lambda screen: screen is not self, self.app.screens))
        return f"Quit to {below[-1].noun}" if below else "Quit"

    @property
    def music(self) -> Music:
        return "menu"

    def press(self, key: Key) -> bool:
        """Take a key or button. Unless this returns True, mute and full screen may act on it."""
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
        """Forget held keys, since the focus or a pad was lost, or another screen covers this."""
        if self.menu:
            self.menu.repeat.stop()

    def advance(self, now: float) -> float:
        """Run what is due, and return when to be called again. Every input calls this too."""
        return self.menu.advance(now) if self.menu else math.inf

    def advance_covered(self, now: float) -> float:
        """Do as `advance` while another screen is on top. It must not push or pop screens."""
        return math.inf

    def use_spare_time(self) -> bool:
        """Do a little work while nothing is due. False if there is none."""
        return False

    def scene(self) -> Scene:
        raise NotImplementedError

    def uncover(self) -> None:
        """Catch up, now that the screen above this one has gone."""

    def reconfigure(self) -> None:
        """Take the new settings, after a change to any of them."""
        app, request = self.app, self.config.request
        self.use(app.config if request == app.config.request else app.load(request))

    def use(self, config: Config) -> None:
        self.config = config

    def close(self) -> None:
        """Save and free what the screen holds. This is called once, however the screen goes."""


class MenuScreen(Screen):
    """Shows a page with a menu. A subclass gives the `items` and the `page`."""

    back_form: Form = "row"

    def __init__(self, app: "Shell", config: Config | None = None) -> None:
        super().__init__(app, config)
        back = Button("Back", self.back, form=self.back_form)
        self.menu: Menu = Menu(app, lambda: [*self.items(), back], self.back)

    def items(self) -> Sequence[Item]:
        return ()

    def page(self) -> Page:
        """Return the page without its rows, which the menu fills in."""
        raise NotImplementedError

    def back(self) -> None:
        self.app.pop()

    def scene(self) -> Scene:
        page = self.page()
        if page.style in ("page", "list") and not page.picture:
            page = replace(page, picture=self.picture)
        return Scene(TITLE, page=self.menu.fill(page))


class Shell(Services, ABC):
    """This is the application as its screens see it: the services, and the stack of screens."""

    screens: list[Screen]

    @property
    def preferences(self) -> Preferences:
        return (self.screens[-1] if self.screens else self).config.preferences

    @abstractmethod
    def screen_for(self, route: type[Route]) -> Callable[..., Screen]: ...

    @abstractmethod
    def save(self, changes: Mapping[str, object]) -> bool:
        """Change settings, by dotted name, on every screen. Returns whether the file took them."""

    @abstractmethod
    def choose_person(self, person: str) -> None:
        """Go on with the progress, keys and handling of the person who has that id."""

    def push(self, target: Screen | Route) -> None:
        screen = self.open(target)
        if self.screens:
            below = self.screens[-1]
            below.interrupt()
            item = below.menu.item if below.menu else None
            screen.picture = screen.picture or (item and item.picture) or below.picture
        self.screens.append(screen)
        self._notices.withdraw_confirmation()

    def pop(self) -> None:
        self._notices.withdraw_confirmation()
        self.screens.pop().close()
        if self.screens:
            self.screens[-1].uncover()

    def replace(self, target: Screen | Route) -> None:
        """Close the top screen, and put this one in its place."""
        old, self.screens[-1] = self.screens[-1], self.open(target)
        self._notices.withdraw_confirmation()
        old.close()

    def open(self, target: Screen | Route) -> Screen:
        """Return the screen that a route leads to, without showing it."""
        if isinstance(target, Screen):
            return target
        return self.screen_for(type(target))(self, **asdict(target))
