"""The application: a stack of screens, and what all of them share."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from ecs_tetris.app.configuration import Configuration
from ecs_tetris.app.ui.contract import Abilities, Audio, Gesture, MouseButton
from ecs_tetris.app.ui.keys import Key, shortcut
from ecs_tetris.app.ui.notices import Notices
from ecs_tetris.app.ui.scene import Scene, Target
from ecs_tetris.app.ui.screen import TITLE, Screen
from ecs_tetris.app.ui.sound import Sounds
from ecs_tetris.config import Config, Preferences, Request
from ecs_tetris.engine import UserError

if TYPE_CHECKING:
    from ecs_tetris.storage import Store

NOBODY = "Player"
"""The name on results until one is given."""
WATCH_SECONDS = 1.0
"""Between two looks at the config file."""


class App:
    """Implements `contract.Application`. Push a first screen; it is finished when none is left.

    Raises UserError if the request cannot be met. With `any_mode`, the first screen does not play
    the request's mode, so a fault in that mode costs only a notice.
    """

    def __init__(
        self,
        request: Request,
        clock: Callable[[], float] = time.perf_counter,
        *,
        any_mode: bool = False,
    ) -> None:
        self._clock = clock
        self._notices = Notices()
        self.configuration = Configuration(request, self._notices)
        self.config = self.configuration.for_menus() if any_mode else self.load(request)
        """For the mode of the command line."""
        self.sounds = Sounds(self.configuration.file.parent)
        self.abilities = Abilities()
        self.screens: list[Screen] = []
        self.pads: set[int] = set()
        """Those that are plugged in."""
        self.on_pad = False
        """The last press was on a pad."""
        self.shown = False
        """The first frame has been given, so slow work no longer delays the start."""
        self._store: Store | None = None
        self._watch_at = 0.0
        self._untyped: Key | None = None
        """The last press, if it was not for a line of text: its character must not be typed."""

    @property
    def now(self) -> float:
        return self._clock()

    @property
    def store(self) -> "Store":
        """Scores and replays, opened when first used."""
        if self._store is None:
            from ecs_tetris.storage import Store

            self._store = Store()
        return self._store

    def player_name(self) -> str:
        return self.preferences.player.name or self.store.scores.last_name() or NOBODY

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].interrupt()
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()
        if self.screens:
            self.screens[-1].uncover()

    def replace(self, screen: Screen) -> None:
        """Close the top screen, and put this one in its place."""
        old, self.screens[-1] = self.screens[-1], screen
        old.close()

    def load(self, request: Request) -> Config:
        """The settings in force, with their problems shown as notices."""
        return self.configuration.load(request)

    def save(self, changes: Mapping[str, object]) -> None:
        """Change settings, by dotted name, in the user's file and on every screen."""
        self.configuration.save(changes)
        self._reconfigure()

    def wake(self) -> None:
        """Have the top screen's `advance` called soon. Any thread may call it."""
        if self.abilities.wake:
            self.abilities.wake()

    def paste(self) -> str:
        return self.abilities.read_clipboard() if self.abilities.read_clipboard else ""

    def notify(self, notice: str) -> None:
        # Errors are worded to follow the program's name. A file's or a setting's keeps its case.
        plain_word = notice.partition(" ")[0].isalpha()
        self._notices.post(notice[0].upper() + notice[1:] if plain_word else notice)

    @property
    def preferences(self) -> Preferences:
        return (self.screens[-1] if self.screens else self).config.preferences

    @property
    def finished(self) -> bool:
        return not self.screens

    def attach(self, abilities: Abilities) -> None:
        self.abilities = abilities

    def key(self, name: str, down: bool, modifiers: frozenset[str] = frozenset()) -> None:
        key = Key(name, down, None, modifiers)
        if down:
            self._untyped = None if self.screens and self.screens[-1].typing else key
        elif self._untyped and self._untyped.name == name:
            self._untyped = key
        self._press(key)

    def button(self, pad: int, name: str, down: bool) -> None:
        self._press(Key(name, down, pad))

    def text(self, typed: str) -> None:
        if not self._untyped:
            self._on_top(lambda screen: screen.text(typed))

    def pad_plugged(self, pad: int, plugged: bool) -> None:
        self.pads = self.pads | {pad} if plugged else self.pads - {pad}
        self.notify(f"Pad {pad + 1} is {'plugged in' if plugged else 'unplugged'}")
        if not plugged:
            self.interrupt()

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton = "left") -> None:
        self._on_top(lambda screen: screen.pointer(target, gesture, button))

    def wheel(self, rows: int) -> None:
        self._on_top(lambda screen: screen.wheel(rows))

    def interrupt(self) -> None:
        self._untyped = None
        self._on_top(lambda screen: screen.interrupt())

    def advance(self, now: float) -> float:
        if self._untyped and not self._untyped.down:
            self._untyped = None
        if now >= self._watch_at:
            self._watch_at = now + WATCH_SECONDS
            if self.configuration.edited():
                self._reconfigure()
        deadline, advanced = math.inf, None
        while self.screens and advanced is not self.screens[-1]:
            advanced = self.screens[-1]
            with self._leaving_on_fault(advanced):
                deadline = advanced.advance(now)
        for covered in self.screens[:-1]:
            with self._noticing():
                deadline = min(deadline, covered.advance_covered(now))
        for notice in self.store.take_notices() if self.shown and self.screens else ():
            self.notify(notice)
        return min(deadline, self._watch_at, self._notices.advance(now))

    def scene(self) -> Scene:
        self.shown = True
        while self.screens:
            with self._leaving_on_fault(self.screens[-1]):
                scene = self.screens[-1].scene()
                notices = self._notices.shown
                return replace(scene, notices=(*scene.notices, *notices)) if notices else scene
        return Scene(TITLE)

    def audio(self) -> Audio:
        music = self.screens[-1].music if self.screens else "off"
        return self.sounds.take(self.preferences.sound, music)

    def close(self) -> None:
        with ExitStack() as closing:
            closing.callback(self._close_store)
            for screen in self.screens:
                closing.callback(screen.close)
            self.screens = []

    def _close_store(self) -> None:
        if self._store:
            store, self._store = self._store, None
            store.close()
            store.check_saved()

    def _press(self, key: Key) -> None:
        if key.down:
            self.on_pad = key.pad is not None
        self._on_top(lambda screen: self._offer(screen, key))

    def _offer(self, screen: Screen, key: Key) -> None:
        typing, preferences = screen.typing, self.preferences
        if screen.press(key) or typing:
            return
        match shortcut(key, preferences):
            case "mute":
                self.save({"sound.muted": not preferences.sound.muted})
                self.notify("Sound off" if self.preferences.sound.muted else "Sound on")
            case "fullscreen":
                self.save({"window.fullscreen": not preferences.window.fullscreen})

    def _reconfigure(self) -> None:
        with self._noticing():
            self.config = self.load(self.config.request)
        for screen in self.screens:
            with self._noticing():
                screen.reconfigure()

    def _on_top(self, act: Callable[[Screen], object]) -> None:
        if self.screens:
            with self._noticing():
                act(self.screens[-1])

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.notify(str(error))

    @contextmanager
    def _leaving_on_fault(self, screen: Screen) -> Iterator[None]:
        """For calls that would fail again at every frame. On the only screen, it is fatal."""
        try:
            yield
        except UserError as error:
            if self.screens == [screen]:
                raise
            self.notify(str(error))
            if self.screens and self.screens[-1] is screen:
                self.pop()
