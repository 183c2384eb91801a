"""Handling, with a small board to try it on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from components import KeyChanged
from ecs_tetris.app.screens.settings.table import SettingsPage
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Choice, Item
from ecs_tetris.app.ui.scene import Board, Hint, Page, Scene, Target
from ecs_tetris.app.ui.screen import Shell
from ecs_tetris.config import Config
from ecs_tetris.game import Game
from ecs_tetris.play.clock import TickClock
from ecs_tetris.play.cues import Cues
from ecs_tetris.play.keys import InputMapper, Key, shortcut
from ecs_tetris.settings.keys import bindings
from ecs_tetris.stacking import HandlingSettings

_SMALL = {"playfield.height": 12, "pieces.previews": 1}


class HandlingPage(SettingsPage):
    """`who` is empty, or one of the two who share a keyboard, as "player1."."""

    def __init__(self, app: Shell, config: Config, title: str, who: str = "") -> None:
        super().__init__(app, config, title, [f"{who}handling"])
        self._who = who
        self._clock = TickClock()
        self._mapper: InputMapper | None = None
        """While the keys play on the board, and not in the menu."""
        self._new_game()

    def items(self) -> Sequence[Item]:
        return [*super().items(), Button("Try it", self._try, note="Play on the small board")]

    def row(self, key: str) -> Item:
        item = super().row(key)
        if key.endswith("soft_drop") and isinstance(item, Choice) and item.value.isdecimal():
            return replace(item, value=f"{item.value} × gravity")
        return item

    def value(self, key: str) -> Any:
        shared = key.removeprefix(self._who)
        return super().value(key if key in self.config.origins else shared)

    def page(self) -> Page:
        if not self._mapper:
            return super().page()
        stop = Hint("Start" if self.app.on_pad else "Esc", "back to the settings")
        return replace(
            super().page(),
            note="Your keys now play",
            hints=(*self._mapper.legend(self.app.on_pad).values(), stop),
        )

    def scene(self) -> Scene:
        view = replace(self._game.view(), figures=[], meters=[])
        return replace(super().scene(), boards=(Board(view),))

    def press(self, key: Key) -> bool:
        if not self._mapper:
            return super().press(key)
        if (commands := self._mapper.take(key, self.app.now)) is not None:
            self._send(commands)
        elif key.down and (
            key.name == "Escape" or shortcut(key, self.config.preferences) == "pause"
        ):
            self.interrupt()
        else:
            return False
        return True

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        if gesture == "press":
            self.interrupt()
        if not self._mapper:
            super().pointer(target, gesture, button)

    def interrupt(self) -> None:
        super().interrupt()
        if self._mapper:
            self._send(self._mapper.stop())
            self._mapper = None

    def advance(self, now: float) -> float:
        if not self._mapper:
            return super().advance(now)
        self._game.step(self._clock.due(now), seen=True)
        self._cues.play()
        if self._game.over:
            self._game.close()
            self._new_game()
            self._try()
        return self._clock.deadline

    def close(self) -> None:
        self._game.close()

    def _new_game(self) -> None:
        self._game = Game(settings=_SMALL)
        self._cues = Cues(self.app.sounds, self._game)

    def _try(self) -> None:
        (table,) = self.tables
        values = {name: self.value(f"{table}.{name}") for name in self.settings_of(table)}
        self._game.send(HandlingSettings(**values).command())
        keys = bindings(self.config.tables[f"{self._who}keys"])
        self._mapper = InputMapper(self._game.rules, keys, self.config.preferences.pad)
        self._mapper.start(self.app.now)
        self._clock.stop()

    def _send(self, commands: Sequence[KeyChanged]) -> None:
        for command in commands:
            self._game.send(command)
            self._clock.hurry()
