"""Choosing a mode from its card, with its variant and options."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol, runtime_checkable

from ecs_tetris.app.screens.medals import Ladder, ladder_for, worded
from ecs_tetris.app.screens.modes import has_only_shipped_mods, playable
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.choices import HIGHEST_START_LEVEL, MOST_FILLED_LINES
from ecs_tetris.app.ui.items import Button, Choice, Heading, Item, step_through
from ecs_tetris.app.ui.lists import chosen_of
from ecs_tetris.app.ui.menu import hint_keys
from ecs_tetris.app.ui.pictures import NO_PICTURE
from ecs_tetris.app.ui.scene import Hint, Lead, Medal, Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import Config, LoadedMode
from ecs_tetris.config.variants import variants_of
from ecs_tetris.engine import STOCK_GAME, Rules, UserError
from ecs_tetris.play.keys import Key
from ecs_tetris.play.seats import Start
from ecs_tetris.stacking import LevelSettings, PlayfieldSettings
from ecs_tetris.storage import table_for

_LEVELS = (None, *range(1, HIGHEST_START_LEVEL + 1))
_FILLED = range(MOST_FILLED_LINES + 1)
_LEADERS = 5
_FIRST_GROUPS = ("Modern", "Old school")
_DRILLS = "Drills"
"""The modes of this group have a page of their own, under Learn."""
_NO_GROUP = "More"
_VARIANT_STEPS = {"PageUp": -1, "LB": -1, "PageDown": 1, "RB": 1}


@runtime_checkable
class _HasStart(Protocol):
    """Any game may have a table of levels of its own, with the level to start at."""

    start: int


class _Records(NamedTuple):
    best: str = ""
    content: tuple[str | Table, ...] = ()


class ChooseMode(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell, drills: bool = False) -> None:
        super().__init__(app)
        self._title = _DRILLS if drills else "Solo"
        groups: dict[str, list[LoadedMode]] = {name: [] for name in _FIRST_GROUPS}
        for mode in playable(app):
            # A mode with a calendar has the Daily page.
            if not mode.day and (mode.header.group == _DRILLS) == drills:
                groups.setdefault(mode.header.group or _NO_GROUP, []).append(mode)
        self._entries: list[LoadedMode | Heading] = []
        """Each row before the options has its mode or its heading here."""
        for name, modes in groups.items():
            self._entries += [Heading(name), *modes] if modes else []
        if not self._entries:
            raise UserError("no mode is left for this page; mend or remove your own modes")
        self._ladders: dict[tuple[str, str, bool], Ladder] = {}
        self.uncover()
        names = [isinstance(entry, LoadedMode) and entry.name for entry in self._entries]
        last = app.choices.mode or next((r.table.mode for r in app.store.scores.recent(1)), "")
        self.menu.selected = self.menu.chosen = names.index(last) if last in names else 1

    def uncover(self) -> None:
        self._tables = self.app.store.scores.tables()
        self._records: dict[object, _Records] = {}
        self._medals: dict[tuple[str, str], Medal | None] = {}
        self._default_levels: dict[str, str] = {}
        self._cards = [self._card(entry) for entry in self._entries]

    @property
    def _mode(self) -> LoadedMode:
        mode = chosen_of(self.menu, self._entries)
        assert mode
        return mode

    def items(self) -> Sequence[Item]:
        mode = self._mode
        start = Button("Start", partial(self._start, mode), form="chip", colour="cyan")
        return [*self._cards, *self._options(mode), start]

    def press(self, key: Key) -> bool:
        if key.down and key.name in _VARIANT_STEPS and (choice := self._variant_row(self._mode)):
            self.app.sounds.play("menu_move")
            choice.step(_VARIANT_STEPS[key.name])
            return True
        return super().press(key)

    def page(self) -> Page:
        mode = self._mode
        best, content = self._look_up(mode)
        if (key := (mode.name, self._variant(mode))) not in self._medals:
            self._medals[key] = self._medal(mode, in_words=True)
        ranked = mode.ranking != "none" and not mode.match
        return Page(
            self._title,
            style="cards",
            lead=Lead(mode.title, medal=self._medals[key]),
            figures=(("Your best", best or "None yet"),) if ranked else (),
            content=(mode.header.description or "It has no description.", *content),
            hints=self._hints(mode),
        )

    def _hints(self, mode: LoadedMode) -> tuple[Hint, ...]:
        on_pad, item = self.app.on_pad, self.menu.item
        enter, escape, delete, tab = hint_keys(on_pad)
        if item and item.form == "card":
            hints = [Hint("← ↑ ↓ →", "move"), Hint(enter, "start"), Hint(tab, "options")]
            if mode.header.variants:
                hints.append(Hint("LB RB" if on_pad else "PgUp PgDn", "variant"))
        else:
            change = Hint("← →", "change") if isinstance(item, Choice) else Hint(enter, "choose")
            reset = [Hint(delete, "reset")] if item and item.clear else []
            hints = [Hint("↑ ↓", "move"), change, *reset, Hint(tab, "modes")]
        return (*hints, Hint(escape, "back"))

    def _card(self, mode: LoadedMode | Heading) -> Item:
        if isinstance(mode, Heading):
            return mode
        if variants_of(mode)[self._variant(mode)]:
            best = self._look_up(mode).best
        else:
            # The standard table is found without loading the mode, which would slow the opening.
            tables = (t for t in self._tables if t.mode == mode.name and not t.variant)
            result = next((self.app.store.history.best(t) for t in tables), None)
            best = result.figure if result else ""
        picture = mode.header.picture or NO_PICTURE
        medal = self._medal(mode) if self._played(mode) else None
        start, rank = partial(self._start, mode), medal.rank if medal else 0
        return Button(mode.title, start, best, form="card", picture=picture, medal=rank)

    def _medal(self, mode: LoadedMode, *, in_words: bool = False) -> Medal | None:
        label, played = self._variant(mode), bool(mode.medals) and self._played(mode)
        if (key := (mode.name, label, played)) not in self._ladders:
            self._ladders[key] = ladder_for(mode, label, self.config.request.mods, played=played)
        ladder = self._ladders[key]
        if in_words:
            ladder = worded(ladder, mode, label, self.config.request.mods)
        best = self.app.store.history.best(ladder.table) if ladder.table else None
        return ladder.medal(best) if ladder.thresholds else None

    def _played(self, mode: LoadedMode) -> bool:
        return any(table.mode == mode.name for table in self._tables)

    def _default_level(self, mode: LoadedMode) -> str:
        """Describe the mode's start level. That runs its mods, so a user's must be played first."""
        if mode.name not in self._default_levels:
            level = None
            if self._played(mode) or has_only_shipped_mods(mode):
                with suppress(UserError):
                    level = _start_level(self.app.configuration.for_mode(mode.name).rules)
            self._default_levels[mode.name] = "default" if level is None else f"{level} (default)"
        return self._default_levels[mode.name]

    def _variant(self, mode: LoadedMode) -> str:
        variants, chosen = variants_of(mode), dict(self.app.choices.variants).get(mode.name, "")
        return chosen if chosen in variants else next(k for k in variants if not variants[k])

    def _variant_row(self, mode: LoadedMode) -> Choice | None:
        def choose(label: str) -> None:
            chosen = dict(self.app.choices.variants) | {mode.name: label}
            self.app.remember(variants=tuple(chosen.items()), mode=mode.name)
            self._cards[self._entries.index(mode)] = self._card(mode)

        labels, now = tuple(variants_of(mode)), self._variant(mode)
        if len(labels) < 2 or mode.match:
            return None
        note = "Each variant has high scores of its own"
        return Choice("Variant", now, step_through(labels, now, choose), options=labels, note=note)

    def _options(self, mode: LoadedMode) -> list[Item]:
        def option(label: str, shown: str, field: str, values: Sequence[int | None]) -> Choice:
            def choose(value: int | None) -> None:
                self.app.remember(**{field: value})

            step = step_through(values, getattr(choices, field), choose)
            note = "Games that start differently have high scores of their own"
            return Choice(label, shown, step, note=note, clear=partial(choose, values[0]))

        choices, variant = self.app.choices, self._variant_row(mode)
        items: list[Item] = [variant] if variant else []
        if _offers(mode, "start_level"):
            level = str(choices.start_level or self._default_level(mode))
            items.append(option("Start level", level, "start_level", _LEVELS))
        if _offers(mode, "filled_lines"):
            items.append(option("Filled lines", str(choices.filled_lines), "filled_lines", _FILLED))
        return items

    def _config(self, mode: LoadedMode) -> Config:
        configuration = self.app.configuration
        config = configuration.for_variant(mode, self._variant(mode))
        rules, changes = config.rules, {}
        level, filled = self.app.choices.start_level, self.app.choices.filled_lines
        if level is not None and _offers(mode, "start_level") and _start_level(rules) is not None:
            levels = rules.get(LevelSettings)
            changes["level.start"] = min(level, levels.highest) if levels else level
        if filled and _offers(mode, "filled_lines") and rules.get(PlayfieldSettings):
            changes["playfield.filled_lines"] = filled
        return configuration.varied(config, changes) if changes else config

    def _start(self, mode: LoadedMode) -> None:
        if mode.match:
            self.app.push(routes.Versus(self.app.configuration.for_mode(mode.name)))
        else:
            self.app.push(routes.Play(self._config(mode), Start()))
        self.app.remember(mode=mode.name)

    def _look_up(self, mode: LoadedMode) -> _Records:
        # Finding its table runs the mode's mods, so it waits until the mode has been played.
        if mode.ranking == "none" or mode.match or not self._played(mode):
            return _Records()
        choices, scores = self.app.choices, self.app.store.scores
        key = mode.name, self._variant(mode), choices.start_level, choices.filled_lines
        if key not in self._records:
            try:
                table = table_for(self._config(mode))
            except UserError as error:
                return self._records.setdefault(key, _Records("", (str(error),)))
            best, leaders = self.app.store.history.best(table), scores.top(table, _LEADERS)
            rows = tuple((f"{n}.", each.name, each.figure) for n, each in enumerate(leaders, 1))
            content = (Table(rows, align="><>", title="High scores"),) if rows else ()
            self._records[key] = _Records(best.figure if best else "", content)
        return self._records[key]


def _start_level(rules: Rules) -> int | None:
    levels = rules.tables.get(LevelSettings.table)
    return levels.start if isinstance(levels, _HasStart) else None


def _offers(mode: LoadedMode, option: str) -> bool:
    """Only the stock game is known to have lines that can be filled."""
    possible = option != "filled_lines" or mode.header.game == STOCK_GAME
    return possible and option in mode.header.options and not mode.match
