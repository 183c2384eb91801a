"""Runs the application with no display, on a clock that moves only when told to.

    with Driver.play("sprint", "--seed", "1") as user:   # or Driver(), at the menu
        user.start()                                     # sit out the countdown
        user.tap("Left", "Space")
        user.wait(0.5)
        user.tap("Escape")
        user.choose("Restart")
        assert user.board.banner == "3"

Keys and buttons have the config's names. `Driver(first)` starts at the screen `first(app)`.
"""

import argparse
import time

from ecs_tetris.app.application import App
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.contract import Abilities
from ecs_tetris.app.ui.scene import CHOOSABLE, OnRow, Table
from ecs_tetris.cli import play
from ecs_tetris.cli.common import options
from ecs_tetris.config import Request


class Driver:
    def __init__(self, first=None, request=None):
        self.now = 1000.0
        self.clipboard = ""
        self.heard = []
        """The name of every effect so far."""
        self.app = App(request or Request(), clock=lambda: self.now, any_mode=first is None)
        self.app.push(first(self.app) if first else routes.Home())
        self.app.attach(Abilities(lambda: self.clipboard, self._copy, lambda: None))
        self.turn()

    @classmethod
    def play(cls, *words):
        """As `ecs-tetris play WORDS`."""
        parser = argparse.ArgumentParser()
        play.configure(parser)
        args = parser.parse_args(list(map(str, words)))
        return cls(lambda app: play.first(app, args), options.request_from(args))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    def turn(self):
        """What a front end does after any input, and at each deadline."""
        self.deadline = self.app.advance(self.now)
        self.scene = self.app.scene()
        self.audio = self.app.audio()
        self.heard += [cue.file.stem for cue in self.audio.effects]

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(max(self.deadline, self.now + 1e-4), end)
            self.turn()

    def until(self, condition, seconds=60, pause=0):
        """Runs until `condition(scene)`.

        `pause` is real time at each turn, for other threads and processes. They keep the real
        clock, so they get their `seconds` by that one too.
        """
        end, real_end = self.now + seconds, time.monotonic() + seconds * bool(pause)
        while not condition(self.scene):
            in_time = self.now < end or time.monotonic() < real_end
            assert in_time, f"gave up at {self.scene.page or self.scene.status!r}"
            time.sleep(pause)
            self.wait(min(max(self.deadline - self.now, 1e-4), 0.1))

    def start(self):
        self.until(lambda scene: scene.boards and not scene.boards[0].banner.isdecimal())

    def hold(self, *keys, modifiers=()):
        for key in keys:
            self.app.key(key, True, frozenset(modifiers))
            self.turn()

    def release(self, *keys):
        for key in keys:
            self.app.key(key, False)
            self.turn()

    def tap(self, *keys, modifiers=()):
        """Each key is down for two ticks, and a letter comes with its text."""
        for key in keys:
            self.app.key(key, True, frozenset(modifiers))
            if len(key) == 1 and not modifiers:
                self.app.text(key.lower())
            self.turn()
            self.wait(2 / 60)
            self.release(key)

    def push(self, *buttons, pad=0):
        for button in buttons:
            self.app.button(pad, button, True)
            self.turn()
            self.wait(2 / 60)
            self.app.button(pad, button, False)
            self.turn()

    def type(self, text):
        self.app.text(text)
        self.turn()

    def point(self, target, gesture="move", button="left"):
        self.app.pointer(target, gesture, button)
        self.turn()

    def choose(self, *labels, step=0):
        """Clicks each row in turn, or its left (-1) or right (1) arrow."""
        for label in labels:
            self.select(label)
            target = OnRow(self.page.rows.index(self.row(label)), step)
            for gesture in ("move", "press", "release"):
                self.point(target, gesture)

    def select(self, label):
        """Points at a row. A card or an entry takes a click."""
        row = self.row(label)
        click = row.form in CHOOSABLE and not row.chosen
        self.point(OnRow(self.page.rows.index(row)), "press" if click else "move")

    def lose(self):
        """Drops pieces in the middle until the results show."""
        while not self.game.over:
            self.tap("Space")
        self.until(lambda scene: scene.page)

    def row(self, label):
        assert label in self.labels, f"no {label!r} among {self.labels}"
        return next(row for row in self.page.rows if row.label == label and row.kind != "heading")

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def game(self):
        return self.screen.session.game

    @property
    def state(self):
        return self.game.state()

    @property
    def page(self):
        return self.scene.page

    @property
    def board(self):
        return self.scene.boards[0]

    @property
    def labels(self):
        assert self.page, "no menu is showing"
        return [row.label for row in self.page.rows if row.kind != "heading"]

    @property
    def tables(self):
        return [part for part in self.page.content if isinstance(part, Table)]

    @property
    def entries(self):
        """The cells of a list, each by its heading."""
        rows = [row for row in self.page.rows if row.form == "entry"]
        return [dict(zip(self.page.columns.headings, row.cells, strict=True)) for row in rows]

    @property
    def figures(self):
        """Every label of the page with its value, wherever it is shown."""
        lead = [(self.page.lead.label, self.page.lead.text)] if self.page.lead else []
        pairs = (row for table in self.tables for row in table.rows if len(row) == 2)
        return dict([*lead, *self.page.figures, *pairs])

    @property
    def words(self):
        """All the text of the page but its rows, and the notices."""
        parts = [*self.scene.notices]
        if self.page:
            parts += [self.page.title, self.page.subtitle, self.page.note]
            parts += [part for part in self.page.content if isinstance(part, str)]
            parts += [" ".join(pair) for pair in self.figures.items()]
            parts += [" ".join(row) for table in self.tables for row in table.rows]
        return "\n".join(parts)

    def _copy(self, text):
        self.clipboard = text
