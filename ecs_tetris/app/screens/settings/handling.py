"""Handling, with a board to try it on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from components import KeyChanged, PieceLocked, Turn
from ecs_tetris.app.screens.settings.presets import OWN, ChoosePreset, preset_of
from ecs_tetris.app.screens.settings.table import SettingsPage
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Button, Choice, Heading, Item
from ecs_tetris.app.ui.scene import Board, Hint, Page, Scene, Target
from ecs_tetris.app.ui.screen import Shell
from ecs_tetris.config import Config
from ecs_tetris.engine import Mod, Phase, System, Tick, single
from ecs_tetris.game import Game
from ecs_tetris.play.clock import TickClock
from ecs_tetris.play.cues import Cues
from ecs_tetris.play.keys import InputMapper, Key, shortcut
from ecs_tetris.settings.handling import handling_presets
from ecs_tetris.settings.keys import bindings
from ecs_tetris.stacking import HandlingSettings

_SMALL = {"playfield.height": 12, "pieces.previews": 1}
_DELAY_TICKS = 30


class _EntryDelay(System):
    """Makes each piece wait before it enters, as some modes do."""

    name = "entry_delay"
    phase = Phase.CLEAR
    reads = (PieceLocked,)

    def process(self, tick: Tick) -> None:
        delays = single(Turn).delays
        if self.read():
            # Each entry holds the turn up for one tick.
            delays += [self.name] * _DELAY_TICKS
        elif delays:
            delays.pop()


_DELAY = Mod("entry_delay", [_EntryDelay])


class HandlingPage(SettingsPage):
    """`who` is empty, or one of the two who share a keyboard, as "player1."."""

    def __init__(self, app: Shell, config: Config, title: str, who: str = "") -> None:
        super().__init__(app, config, title, [f"{who}handling"])
        self._who = who
        self._clock = TickClock()
        self._mapper: InputMapper | None = None
        """This is set while the keys play on the board, and not in the menu."""
        self._own: HandlingSettings | None = None
        """The player's own handling is kept while they try presets, with its `_written` values."""
        self._written: dict[str, Any] = {}
        self._new_game(delayed=False)

    def items(self) -> Sequence[Item]:
        rows = dict(zip(self.settings_of(self.tables[0]), super().items(), strict=True))
        waiting = "Each piece waits before it enters, which is when IRS and IHS by tap act"
        return [
            *map(rows.pop, ("das_ms", "arr_ms", "soft_drop", "preset")),
            Button("Try it", self._try, note="Play on the board beside this"),
            Button("Try with entry delay", partial(self._try, delayed=True), note=waiting),
            Heading("Fine tuning"),
            *rows.values(),
        ]

    def row(self, key: str) -> Item:
        item = super().row(key)
        if key.endswith("preset"):
            return self._preset_row(item)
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
        if not (self._mapper and self._delayed):
            # The board is larger without them, and only IHS needs the hold to be seen.
            view = replace(view, panels=[])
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
            self._try(self._delayed)
        return self._clock.deadline

    def close(self) -> None:
        self._game.close()

    def _handling(self) -> HandlingSettings:
        (table,) = self.tables
        return HandlingSettings(**{n: self.value(f"{table}.{n}") for n in self.settings_of(table)})

    def _preset_row(self, plain: Item) -> Item:
        preset = handling_presets().get(preset_of(self._handling()) or "")
        row = Button(plain.label, self._open_presets, preset.title if preset else OWN)
        if not plain.enabled:
            return replace(row, enabled=False, note=plain.note)
        return replace(row, note="Compare whole sets of handling, and take one", clear=plain.clear)

    def _keys(self) -> list[str]:
        (table,) = self.tables
        return [f"{table}.{setting}" for setting in self.settings_of(table)]

    def _open_presets(self) -> None:
        now = self._handling()
        if preset_of(now) is None:
            self._own = now
            self._written = {k: self.value(k) for k in self._keys() if k in self.config.origins}
        self.app.push(ChoosePreset(self.app, self.config, now, self._own, self._choose_preset))

    def _choose_preset(self, name: str | None) -> None:
        keys = self._keys()
        values = {f"{self.tables[0]}.preset": name} if name else self._written
        self.app.save(dict.fromkeys([*keys, *map(self._for_mode, keys)]) | values)

    def _new_game(self, delayed: bool) -> None:
        self._delayed = delayed
        self._game = Game(mods=[_DELAY] if delayed else [], settings=_SMALL)
        self._cues = Cues(self.app.sounds, self._game)

    def _try(self, delayed: bool = False) -> None:
        if self._game.over or delayed != self._delayed:
            self._game.close()
            self._new_game(delayed)
        self._game.send(self._handling().command())
        keys = bindings(self.config.tables[f"{self._who}keys"])
        self._mapper = InputMapper(self._game.rules, keys, self.config.preferences.pad)
        self._mapper.start(self.app.now)
        self._clock.stop()

    def _send(self, commands: Sequence[KeyChanged]) -> None:
        for command in commands:
            self._game.send(command)
            self._clock.hurry()
