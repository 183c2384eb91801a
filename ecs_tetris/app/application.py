"""The application: it hands a front end's input and time to the screens."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from ecs_tetris.app import router
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.contract import Abilities, Audio, Gesture, MouseButton
from ecs_tetris.app.ui.motion import PageMotion
from ecs_tetris.app.ui.scene import Scene, Target
from ecs_tetris.app.ui.screen import TITLE, Screen, Shell
from ecs_tetris.config import Request
from ecs_tetris.engine import UserError
from ecs_tetris.play.cues import Music
from ecs_tetris.play.keys import Key, shortcut
from ecs_tetris.settings.layouts import KeyboardLayout

WATCH_SECONDS = 1.0
"""The config file is checked for changes this often."""


class App(Shell):
    """This implements `contract.Application`. It is finished when no screen is left."""

    screen_for = staticmethod(router.screen_for)

    def __init__(
        self,
        request: Request,
        clock: Callable[[], float] = time.perf_counter,
        *,
        any_mode: bool = False,
    ) -> None:
        super().__init__(request, clock, any_mode)
        self.screens = []
        self._watch_at = 0.0
        self._command_key: Key | None = None
        """This key was pressed outside a line of text, so its character must not be typed."""
        self._dropped: list[Path] = []
        self._motion = PageMotion()

    def save(self, changes: Mapping[str, object]) -> bool:
        saved = self.configuration.save(changes)
        self._reconfigure()
        return saved

    def choose_person(self, person: str) -> None:
        self.remember(person=person)
        self.configuration.choose_person(person)
        self._reconfigure()

    @property
    def finished(self) -> bool:
        return not self.screens

    def attach(self, abilities: Abilities) -> None:
        self.abilities = abilities

    def key(self, name: str, down: bool, modifiers: frozenset[str] = frozenset()) -> None:
        key = Key(name, down, None, modifiers)
        if down:
            self._command_key = None if self.screens and self.screens[-1].typing else key
        elif self._command_key and self._command_key.name == name:
            self._command_key = key
        self._press(key)

    def set_keyboard_layout(self, layout: KeyboardLayout) -> None:
        if layout != self.configuration.keyboard:
            self.configuration.keyboard = layout
            self.configuration.forget_problems()
            self._reconfigure()

    def button(self, pad: int, name: str, down: bool) -> None:
        self._press(Key(name, down, pad))

    def text(self, typed: str) -> None:
        if not self._command_key:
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

    def drop(self, paths: Sequence[Path]) -> None:
        self._dropped = list(dict.fromkeys((*self._dropped, *paths)))
        if paths and not self._can_open:
            self.notify("What you dropped will open when you leave the room")

    @property
    def _can_open(self) -> bool:
        return all(screen.can_wait for screen in self.screens)

    def interrupt(self) -> None:
        self._command_key = None
        self._on_top(lambda screen: screen.interrupt())

    def advance(self, now: float) -> float:
        if self._command_key and not self._command_key.down:
            self._command_key = None
        if now >= self._watch_at:
            self._watch_at = now + WATCH_SECONDS
            if self.configuration.edited():
                self._reconfigure()
        deadline, advanced = math.inf, None
        while self.screens and advanced is not self.screens[-1]:
            advanced = self.screens[-1]
            with self._leaving_on_fault(advanced):
                deadline = advanced.advance(now)
        if self._dropped and self._can_open:
            dropped, self._dropped, deadline = self._dropped, [], now
            with self._errors_as_notices():
                self.push(routes.Open(dropped))
        for covered in self.screens[:-1]:
            with self._errors_as_notices():
                deadline = min(deadline, covered.advance_covered(now))
        for notice in self.store.take_notices() if self.shown and self.screens else ():
            self.notify(notice)
        if menu := self._moving_menu:
            deadline = min(deadline, self._motion.deadline(menu, now))
        return min(deadline, self._watch_at, self._notices.advance(now))

    def use_spare_time(self) -> bool:
        return bool(self.screens) and self.screens[-1].use_spare_time()

    def scene(self) -> Scene:
        self.shown = True
        while self.screens:
            with self._leaving_on_fault(self.screens[-1]):
                scene = self.screens[-1].scene()
                if scene.page and (menu := self._moving_menu):
                    scene = replace(scene, page=self._motion.apply(scene.page, menu, self.now))
                notices = self._notices.shown
                return replace(scene, notices=(*scene.notices, *notices)) if notices else scene
        return Scene(TITLE)

    @property
    def leisurely(self) -> bool:
        return bool(self.screens) and self.screens[-1].leisurely

    def rehearsal(self) -> Iterator[Scene | None]:
        from ecs_tetris.app.rehearsal import rehearse

        with suppress(UserError):
            stand_in = App(self.configuration.request, self._clock, any_mode=True)
            stand_in._store = self.store
            yield from rehearse(stand_in)

    @property
    def _moving_menu(self) -> object:
        """Return the menu on top, unless pages are to hold still."""
        return self.screens[-1].menu if self.animated and self.screens else None

    def audio(self) -> Audio:
        # A menu that is opened from a game leaves the music to that game.
        wanted = (screen.music for screen in reversed(self.screens) if screen.music != "menu")
        music: Music = next(wanted, "menu" if self.screens else "off")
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
        self._on_top(lambda screen: self._dispatch_key(screen, key))

    def _dispatch_key(self, screen: Screen, key: Key) -> None:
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
        before = self._complaints()
        with self._errors_as_notices():
            self.config = self.load(self.config.request)
        for screen in self.screens:
            with self._errors_as_notices():
                screen.reconfigure()
        self.configuration.withdraw(*before - self._complaints())

    def _complaints(self) -> set[str]:
        configs = (self.config, *(screen.config for screen in self.screens))
        return {str(each) for config in configs for each in (*config.problems, *config.notices)}

    def _on_top(self, act: Callable[[Screen], object]) -> None:
        if self.screens:
            with self._errors_as_notices():
                act(self.screens[-1])

    @contextmanager
    def _errors_as_notices(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.notify(str(error))

    @contextmanager
    def _leaving_on_fault(self, screen: Screen) -> Iterator[None]:
        """Close a screen whose fault would recur at every frame. On the only one, it is fatal."""
        try:
            yield
        except UserError as error:
            if self.screens == [screen]:
                raise
            self.notify(str(error))
            if self.screens and self.screens[-1] is screen:
                self.pop()
