"""Playing on in practice from a moment of a replay.

The board's log is run again with the practice mods added, which change nothing until they are
used. So all of it carries over, down to the combo, the garbage on its way and the pieces to come.
"""

import time
from collections import deque
from dataclasses import replace

from ecs_tetris.app.application import App
from ecs_tetris.app.screens.practice import edits
from ecs_tetris.app.screens.practice.history import History
from ecs_tetris.app.screens.practice.screen import PracticeScreen
from ecs_tetris.app.seats import Start
from ecs_tetris.app.ui.items import Button
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Page, Scene
from ecs_tetris.app.ui.screen import TITLE, Screen
from ecs_tetris.bots import BotChoice
from ecs_tetris.config import Config
from ecs_tetris.engine import STOCK_GAME, TICKS_PER_SECOND, Rules, World
from ecs_tetris.game import start
from ecs_tetris.mods import Catalogue, tables_for, with_mod

MODE = "practice"
MODS = ("practice", "finesse_retry")
UNDO_TICKS = 60 * TICKS_PER_SECOND
"""How far before the moment undo reaches."""
WORK_SECONDS = 0.05
"""Between two frames."""
PARTNER_LEVEL = 5
"""Of the bot that takes the second seat of a co-op board."""


def can_take_over(watched: World) -> bool:
    return watched.rules.mods[0].name == STOCK_GAME


def take_over(app: App, watched: World) -> Screen:
    """The screen to push. `watched` is left as it is."""
    request = app.configuration.for_mode(MODE).request
    # With the board's mods, so that their actions have keys.
    config = app.load(replace(request, mods=(*watched.rules.mods[1:], *request.mods)))
    return TakingOver(app, config, watched)


def with_practice(rules: Rules, practice: Rules) -> Rules:
    """Goals no longer end the game. `practice` has the settings of the mods that are added."""
    mods, catalogue = list(rules.mods), Catalogue()
    for name in MODS:
        mods = with_mod(catalogue, mods, name)
    looks = tables_for([mod for mod in mods if mod.look_only])
    kept = {name: table for name, table in rules.tables.items() if name not in looks}
    known = {**rules.tables, **practice.tables, **kept}
    tables = {name: known.get(name) or kind() for name, kind in tables_for(mods).items()}
    joined = Rules(MODE, mods, tables, dict.fromkeys((*rules.off, "goal")))
    joined.check()
    return joined


class TakingOver(Screen):
    """Runs the log up to the moment, a little at each frame, then gives way to `TakenOver`."""

    def __init__(self, app: App, config: Config, watched: World) -> None:
        super().__init__(app, config)
        self.menu: Menu = Menu(app, lambda: [Button("Cancel", app.pop)], app.pop)
        self._moment = watched.tick
        self._log = deque(watched.log)
        rules = with_practice(watched.rules, config.rules)
        self._game = start(rules, watched.seed, watched.position)
        self._history: History | None = None
        self._handed_on = False

    def advance(self, now: float) -> float:
        game, log, until = self._game, self._log, time.perf_counter() + WORK_SECONDS
        while game.tick < self._moment and not game.over:
            if not self._history and game.tick >= self._moment - UNDO_TICKS:
                self._history = History(game)
            while log and log[0][0] == game.tick:
                game.send(log.popleft()[1])
            game.step()
            if self._history:
                self._history.watch()
            if time.perf_counter() > until:
                return now
        self.app.replace(self._hand_on())
        return now

    def _hand_on(self) -> Screen:
        screen = TakenOver(self.app, self.config, self._game, self._history)
        self._handed_on = True
        return screen

    def scene(self) -> Scene:
        done = f"{100 * self._game.tick // max(self._moment, 1)}%"
        return Scene(TITLE, page=self.menu.fill(Page("Taking over", subtitle=done, style="dialog")))

    def close(self) -> None:
        if not self._handed_on:
            self._game.close()


class TakenOver(PracticeScreen):
    """Restart goes back to the moment of taking over."""

    def __init__(self, app: App, config: Config, game: World, history: History | None) -> None:
        edits.let_go(game)
        self._moment = game.snapshot()
        partner = BotChoice(level=PARTNER_LEVEL) if game.seats > 1 else None
        # The board's rules, but the player's own handling.
        tables = {**game.rules.tables, "handling": config.rules.tables["handling"]}
        rules = Rules(MODE, game.rules.mods, tables, game.rules.off)
        super().__init__(
            app, replace(config, rules=rules), Start(partner=partner), game, history=history
        )

    def new_game(self, seed: int | None) -> World:
        game = start(self.game.rules, self.game.seed, self.game.position)
        game.restore(self._moment)
        return game
