"""The page of the day's game, with the days before it."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from ecs_tetris.app.screens.daily.diary import Diary, Played
from ecs_tetris.app.screens.modes import playable
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.grid import COLUMNS
from ecs_tetris.app.ui.items import Button, Choice, Item, step_through
from ecs_tetris.app.ui.lists import chosen_of
from ecs_tetris.app.ui.menu import hint_keys
from ecs_tetris.app.ui.pictures import SUN
from ecs_tetris.app.ui.scene import Hint, Lead, Page, Table
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import Config, LoadedMode, Modes, days
from ecs_tetris.engine import UserError, counted
from ecs_tetris.mods import Catalogue
from ecs_tetris.play.keys import Key
from ecs_tetris.play.seats import Start
from ecs_tetris.storage import table_for

_DAYS = 3 * COLUMNS
_LEADERS = 3
_SHARE_KEYS = ("C", "X")
"""These are a key and a pad's button."""


class DailyPage(MenuScreen):
    """Shows the first mode that has a calendar, and offers any others."""

    back_form = "chip"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._calendars = {mode.name: mode for mode in playable(app) if mode.day}
        if not self._calendars:
            raise UserError("no mode has a calendar; mend or remove your own daily mode")
        self._turn_to(next(iter(self._calendars)))

    def _turn_to(self, name: str) -> None:
        modes, today = Modes(Catalogue(self.app.config.request.mods)), days.today()
        self._days = [modes.load(days.on(name, today - timedelta(n))) for n in range(_DAYS)]
        self._name, self._today = name, today
        self._diary = Diary(self.app.store.progress, name)
        self._leaders: dict[str, tuple[Table, ...]] = {}

    def uncover(self) -> None:
        self._turn_to(self._name)

    def advance(self, now: float) -> float:
        if days.today() != self._today:
            self.uncover()
        return super().advance(now)

    @property
    def _mode(self) -> LoadedMode:
        return chosen_of(self.menu, self._days) or self._days[0]

    @property
    def _played(self) -> Played:
        assert self._mode.day
        return self._diary.on(self._mode.day.date)

    def items(self) -> Sequence[Item]:
        mode, names = self._mode, [*self._calendars]
        played = self._played.tries > 0
        step = step_through(names, self._name, self._turn_to)
        return [
            *map(self._card, self._days),
            *([Choice("Calendar", self._name, step)] if names[1:] else []),
            Button("Play", partial(self._play, mode), form="chip", colour="cyan"),
            Button("Share", self._share, enabled=played, form="chip", note="Copies your result"),
        ]

    def press(self, key: Key) -> bool:
        if key.down and key.name == _SHARE_KEYS[key.pad is not None] and self._played.tries:
            self._share()
            return True
        return super().press(key)

    def page(self) -> Page:
        mode = self._mode
        assert mode.day
        day, played = mode.day, self._played
        if played.tries:
            rest: tuple[str | Table, ...] = (self._diary.line(mode), *self._high_scores(mode))
        elif day.date == self._today:
            rest = ("Everyone gets the same pieces today. Try as often as you like.",)
        else:
            rest = ("You can still play it, but only today's game adds to your streak.",)
        streak = self._diary.current_streak()
        standing = (
            f"Your streak: {counted(streak, 'day')}" if streak else "Play today to start a streak"
        )
        enter, escape, *_ = hint_keys(self.app.on_pad)
        copy = [Hint(_SHARE_KEYS[self.app.on_pad], "copy your result")] if played.tries else []
        return Page(
            "Daily",
            style="cards",
            subtitle=f"{day.date:%A} {day.date.day} {day.date:%B} · {standing}",
            lead=Lead(" + ".join(day.titles)),
            figures=(("Your best", played.figure.removesuffix(" points") or "None yet"),),
            content=(" ".join(day.descriptions), *rest),
            hints=(Hint("← ↑ ↓ →", "move"), Hint(enter, "play"), *copy, Hint(escape, "back")),
        )

    def _card(self, mode: LoadedMode) -> Item:
        assert mode.day
        date, played = mode.day.date, self._diary.on(mode.day.date)
        picture = mode.day.picture or SUN
        result = played.figure.removesuffix(" points") or ("Played" if played.tries else "")
        return Button(
            "Today" if date == self._today else f"{date:%a} {date.day}",
            partial(self._play, mode),
            result,
            form="card",
            # A day that has gone by unplayed is hollow.
            picture=picture if played.tries or date == self._today else picture.lower(),
        )

    def _config(self, mode: LoadedMode) -> Config:
        assert mode.day
        return self.app.configuration.for_mode(days.on(mode.name, mode.day.date))

    def _high_scores(self, mode: LoadedMode) -> tuple[Table, ...]:
        if mode.title not in self._leaders:
            self._leaders[mode.title] = ()
            bests = self.app.store.scores.bests(table_for(self._config(mode)), _LEADERS)
            rows = tuple((f"{n}.", each.name, each.figure) for n, each in enumerate(bests, 1))
            self._leaders[mode.title] = (Table(rows, align="><>"),) if rows[1:] else ()
        return self._leaders[mode.title]

    def _play(self, mode: LoadedMode) -> None:
        self.app.push(routes.Play(self._config(mode), Start()))

    def _share(self) -> None:
        self.app.copy(self._diary.line(self._mode))
