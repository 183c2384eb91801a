"""Choosing a mode."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Protocol, runtime_checkable

from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.choices import HIGHEST_START_LEVEL, MOST_FILLED_LINES
from ecs_tetris.app.ui.items import Button, Choice, Heading, Item, step_through
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Screen, Shell
from ecs_tetris.config import Config, Mode, Modes, plain
from ecs_tetris.engine import Rules, UserError
from ecs_tetris.mods import Catalogue
from ecs_tetris.play.seats import Start
from ecs_tetris.stacking import LevelSettings, PlayfieldSettings
from ecs_tetris.storage import table_for

_LEVELS = (None, *range(1, HIGHEST_START_LEVEL + 1))
_FILLED = range(MOST_FILLED_LINES + 1)
_LEADERS = 5
_OPTIONS = 3
"""This many rows stand above the first mode."""


@runtime_checkable
class _HasStart(Protocol):
    """Any game may have a table of levels of its own, with the level to start at."""

    start: int


def _start_level(rules: Rules) -> int | None:
    levels = rules.tables.get(LevelSettings.table)
    return levels.start if isinstance(levels, _HasStart) else None


def playable(app: Shell) -> list[Mode]:
    """Return the shipped modes, the user's and those of mods, without running any mod."""
    modes, faults = Modes(Catalogue(app.config.request.mods)).all()
    for fault in faults:
        app.notify(fault)
    return [mode for mode in modes if not mode.header.preset]


class ModeSwitch:
    """Gives a screen a row that turns it from one mode to another."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    @cached_property
    def _names(self) -> list[str]:
        return [mode.name for mode in playable(self._screen.app) if self.offers(mode)]

    def offers(self, mode: Mode) -> bool:
        return True

    def choose(self, name: str) -> bool:
        """Turn the screen to that mode, and return False if it cannot be used."""
        app = self._screen.app
        try:
            self._screen.use(app.configuration.for_mode(name))
        except UserError as error:
            app.notify(str(error))
            return False
        return True

    def item(self, note: str = "") -> Item:
        mode = self._screen.config.mode
        return Choice("Mode", mode.title, self._step, note=note or mode.header.description)

    def _step(self, step: int) -> None:
        names, now = self._names, self._screen.config.mode.name
        at = names.index(now) if now in names else -max(step, 0)
        for distance in range(1, len(names) + 1):
            if self.choose(names[(at + step * distance) % len(names)]):
                return


class ChooseMode(MenuScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._modes = playable(app)
        self._records: dict[object, tuple[str | Table, ...]] = {}
        self._default_levels: dict[str, str] = {}
        shipped = (source for source in Catalogue().sources() if source.origin == "shipped")
        self._shipped_mods = {plain(source.name) for source in shipped}
        last = [result.table.mode for result in app.store.scores.recent(1)]
        played = (mode for mode in self._modes if mode.name in last)
        self._mode = next(played, self._modes[0])
        self.menu.selected = _OPTIONS + self._modes.index(self._mode)

    def items(self) -> Sequence[Item]:
        modes = [Button(mode.title, partial(self._start, mode)) for mode in self._modes]
        return [*self._options(), *modes]

    def page(self) -> Page:
        mode = self._pointed_at()
        key = mode.name, self.app.choices
        if key not in self._records:
            self._records[key] = self._look_up(mode)
        about = mode.header.description or "It has no description."
        return Page("Play", content=(Table((), title=mode.title), about, *self._records[key]))

    def uncover(self) -> None:
        self._records.clear()
        self._default_levels.clear()

    def _pointed_at(self) -> Mode:
        """Return the mode under the cursor, or else the last one that was."""
        index = self.menu.selected - _OPTIONS
        if 0 <= index < len(self._modes):
            self._mode = self._modes[index]
        return self._mode

    def _default_level(self, mode: Mode) -> str:
        """Describe the mode's start level. That runs its mods, so a user's must be played first."""
        if mode.name not in self._default_levels:
            level, mods = None, {plain(name) for name in (mode.header.game, *mode.header.mods)}
            if mods <= self._shipped_mods or self.app.store.scores.tables(mode.name):
                with suppress(UserError):
                    level = _start_level(self.app.configuration.for_mode(mode.name).rules)
            self._default_levels[mode.name] = "default" if level is None else f"{level} (default)"
        return self._default_levels[mode.name]

    def _options(self) -> list[Item]:
        def option(label: str, shown: str, field: str, values: Sequence[int | None]) -> Choice:
            def choose(value: int | None) -> None:
                self.app.remember(**{field: value})

            step = step_through(values, getattr(choices, field), choose)
            note = "Games that start differently have high scores of their own"
            return Choice(label, shown, step, note=note, clear=partial(choose, values[0]))

        choices = self.app.choices
        level = str(choices.start_level or self._default_level(self._pointed_at()))
        return [
            option("Start level", level, "start_level", _LEVELS),
            option("Filled lines", str(choices.filled_lines), "filled_lines", _FILLED),
            Heading("Modes"),
        ]

    def _config(self, mode: Mode) -> Config:
        config = self.app.configuration.for_mode(mode.name)
        rules, changes = config.rules, {}
        level, filled = self.app.choices.start_level, self.app.choices.filled_lines
        if level is not None and _start_level(rules) is not None:
            levels = rules.get(LevelSettings)
            changes["level.start"] = min(level, levels.highest) if levels else level
        if filled and rules.get(PlayfieldSettings):
            changes["playfield.filled_lines"] = filled
        return self.app.configuration.varied(config, changes) if changes else config

    def _start(self, mode: Mode) -> None:
        if mode.match:
            self.app.push(routes.Versus(self.app.configuration.for_mode(mode.name)))
        else:
            self.app.push(routes.Play(self._config(mode), Start()))

    def _look_up(self, mode: Mode) -> tuple[str | Table, ...]:
        scores, name = self.app.store.scores, self.app.player_name()
        if mode.ranking == "none" or mode.match:
            return ()
        nothing = ("You have no best yet.",)
        # Finding its table runs the mode's mods, so it waits until the mode has been played.
        if not scores.tables(mode.name):
            return nothing
        try:
            table = table_for(self._config(mode))
        except UserError as error:
            return (str(error),)
        best, leaders = scores.best(table, name), scores.top(table, _LEADERS)
        rows = tuple((f"{n}.", each.name, each.figure) for n, each in enumerate(leaders, 1))
        return (
            *([f"Your best, {name}: {best.figure}"] if best else nothing),
            *([Table(rows, align="><>", title="High scores")] if rows else ()),
        )
