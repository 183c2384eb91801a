"""Playing on in practice from a moment of a replay.

The board's log is run again with the practice mods added, which change nothing until they are
used. So all of it carries over, down to the combo, the garbage on its way and the pieces to come.
"""

import time
from dataclasses import replace

from ecs_tetris.bots import BotChoice
from ecs_tetris.config import Config, LoadedMode, Modes
from ecs_tetris.engine import STOCK_GAME, TICKS_PER_SECOND, LogRunner, Rules, Scope, World
from ecs_tetris.game import start
from ecs_tetris.mods import Catalogue, tables_for, with_mod
from ecs_tetris.play.practice import edits
from ecs_tetris.play.practice.history import History
from ecs_tetris.play.practice.session import PracticeSession
from ecs_tetris.play.seats import Start
from ecs_tetris.play.session import Environment
from ecs_tetris.stacking import HandlingSettings, PracticeTools
from ecs_tetris.storage import Reason, Recorder

_UNDO_TICKS = 60 * TICKS_PER_SECOND
"""Undo reaches this far before the moment."""
_PARTNER = BotChoice(level=5)
"""This bot takes the second seat of a co-op board."""


def can_take_over(watched: World) -> bool:
    return watched.rules.mods[0].name == STOCK_GAME


def practice_mode() -> LoadedMode:
    """Return the first shipped mode that has a mod with practice tools."""
    catalogue = Catalogue(user=False)
    modes, _ = Modes(catalogue, user=False).all()
    return next(
        mode
        for mode in modes
        for mod in map(catalogue.load, mode.header.mods)
        if any(isinstance(declared, PracticeTools) for declared in mod.declares)
    )


def _with_practice(rules: Rules, practice: Config) -> Rules:
    """Add the mods of the practice mode, with their settings. Goals no longer end the game."""
    mods, catalogue = list(rules.mods), Catalogue()
    for name in practice.mode.header.mods:
        mods = with_mod(catalogue, mods, name)
    looks = tables_for([mod for mod in mods if mod.look_only])
    kept = {
        name: table
        for name, table in rules.tables.items()
        if name not in looks and table.scope is not Scope.LOOK
    }
    known = {**rules.tables, **practice.rules.tables, **kept}
    tables = {name: known.get(name) or kind() for name, kind in tables_for(mods).items()}
    joined = Rules(practice.mode.name, mods, tables, dict.fromkeys((*rules.off, "goal")))
    joined.check()
    return joined


class TakeOver:
    """Runs the log of the watched board up to its present tick, and leaves that board as it is."""

    def __init__(self, watched: World, practice: Config) -> None:
        self._moment = watched.tick
        self.game = start(_with_practice(watched.rules, practice), watched.seed, watched.position)
        self.history: History | None = None
        self._runner = LogRunner(self.game, list(watched.log))

    @property
    def progress(self) -> float:
        return self.game.tick / max(self._moment, 1)

    def advance(self, seconds: float) -> bool:
        """Spend that long on it, and return whether it has reached the moment."""
        game, deadline = self.game, time.perf_counter() + seconds
        while game.tick < self._moment and not game.over:
            if not self.history and game.tick >= self._moment - _UNDO_TICKS:
                self.history = History(game)
            self._runner.run_to(game.tick + 1)
            if self.history:
                self.history.watch()
            if time.perf_counter() > deadline:
                return False
        return True

    def close(self) -> None:
        self.game.close()


class TakenOverSession(PracticeSession):
    """Plays on from a replay. Restart goes back to the moment of taking over."""

    def __init__(self, env: Environment, config: Config, taken: TakeOver) -> None:
        game = taken.game
        edits.release_keys(game)
        self._moment, self._first_tick = game.snapshot(), game.tick
        # The rules are the board's, but the handling is the player's own.
        tables = {**game.rules.tables, HandlingSettings.table: config.rules[HandlingSettings]}
        config = replace(
            config, rules=Rules(game.rules.mode, game.rules.mods, tables, game.rules.off)
        )
        start = Start(partner=_PARTNER if game.seats > 1 else None)
        super().__init__(env, config, start, game, history=taken.history)

    @property
    def ticks_at_stake(self) -> int:
        return max(super().ticks_at_stake - self._first_tick, 0)

    def record(self, name: str) -> Recorder:
        return self.env.store.record(self._begun_under, self.game, name, Reason.TAKEN_OVER)

    def new_game(self, seed: int) -> World:
        game = start(self.game.rules, self.game.seed, self.game.position)
        game.restore(self._moment)
        return game
