"""A game on one board: its countdown, play, pause and end."""

import math
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from components import KeyChanged, View
from ecs_tetris.config import Config
from ecs_tetris.engine import TICKS_PER_SECOND, World, aged
from ecs_tetris.formats.unranked import Reason
from ecs_tetris.game import new_seed
from ecs_tetris.game import start as start_game
from ecs_tetris.play.board import Board
from ecs_tetris.play.clock import Countdown
from ecs_tetris.play.cues import Cues, Music
from ecs_tetris.play.keys import InputMapper, Key, Legend, shortcut_legend
from ecs_tetris.play.pace import gap_to_best
from ecs_tetris.play.seats import Seats, Start
from ecs_tetris.play.session import Environment, Session, Stage

if TYPE_CHECKING:
    from ecs_tetris.storage import Recorder, Result

_ENDING_TICKS = TICKS_PER_SECOND * 6 // 10


class SoloSession(Session):
    """Plays a new game, or the given one, which it then closes.

    A subclass sets its own attributes before it calls `__init__`, which calls `begin`.
    """

    recorded = True
    """It leaves a replay and a result."""

    def __init__(
        self,
        env: Environment,
        config: Config,
        start: Start,
        game: World | None = None,
        recording: "Recorder | None" = None,
    ) -> None:
        super().__init__(env, config)
        self.start, self.recording = start, recording
        first = game or self.new_game(new_seed() if start.seed is None else start.seed)
        self.seats = Seats(first, start)
        with ExitStack() as on_failure:
            if game is None:
                on_failure.enter_context(first)
            on_failure.callback(self.seats.leave)
            self.begin(first)
            on_failure.pop_all()

    @property
    def game(self) -> World:
        return self._game

    @property
    def ended(self) -> bool:
        return self.stage not in (Stage.PLAYING, Stage.PAUSED)

    @property
    def title(self) -> str:
        return " · ".join(filter(None, (super().title, self.view.headline)))

    @property
    def music(self) -> Music:
        if self.ended or not (self.running or self.game.tick):
            return "off"
        return "paused" if not self.running else "hurried" if self.view.danger else "on"

    @property
    def mappers(self) -> Collection[InputMapper]:
        return self.seats.mappers

    @property
    def ticks_at_stake(self) -> int:
        return 0 if self.ended or self.game.over else self.game.tick

    @property
    def restartable(self) -> bool:
        return True

    def countdown_length(self) -> int:
        return self.config.preferences.window.countdown

    def new_game(self, seed: int) -> World:
        return start_game(self.config.rules, seed, self.start.position)

    def record(self, name: str) -> "Recorder":
        return self.env.store.record(self._begun_under, self.game, name)

    def begin(self, game: World) -> None:
        """Count down into a game."""
        self._game, self.view, self.fault = game, View(), None
        if game.seats != self.seats.count:
            self.seats.leave()
            self.seats = Seats(game, self.start)
        self.cues = Cues(self.env.sounds, game)
        self.unranked: str = Reason.BOT if len(self.seats.mappers) < game.seats else ""
        """This is the reason to unrank the game, where storage cannot tell by itself."""
        if game.seed == self.start.seed:
            self.unranked = self.unranked or Reason.SEED
        self.result: Result | None = None
        self._best_splits: tuple[int, ...] = ()
        self._begun_under = self.config
        """The result belongs in this config's table, whatever is changed in a pause."""
        self.resume()
        self.seats.join(game, self.config)

    def restart(self, *, same_seed: bool = False) -> None:
        seed = self.game.seed if same_seed else self.start.seed
        game = self.new_game(new_seed() if seed is None else seed)
        if self.recording:
            with self.catching_faults():
                self.env.store.finish(self.recording)
            self.recording = None
        self.game.close()
        self.begin(game)
        if same_seed:
            self.unranked = self.unranked or Reason.SEED

    def pause(self) -> None:
        if not self.ended:
            self._stop(Stage.PAUSED)
            if self.recording:
                self.recording.flush()

    def resume(self) -> None:
        self.stage, self.running = Stage.PLAYING, False
        self._countdown = Countdown(self.env.sounds, self.countdown_length())

    def interrupt(self) -> None:
        self.send(self.seats.release())
        if self.seats.mappers and not self.frozen:
            self.pause()

    def press(self, key: Key) -> bool:
        # A play key that comes too late is no wish to skip the ending.
        playing = any(mapper.action_for(key) for mapper in self.mappers)
        if self.stage is Stage.ENDING and key.down and not playing:
            self._play_out(self._ending_ticks)
        if commands := self.seats.take(key, self.env.now):
            self.send(commands)
            self.clock.hurry()
        return commands is not None

    def send(self, commands: Iterable[KeyChanged]) -> None:
        for command in commands:
            self.game.send(command)

    def advance(self, now: float) -> float:
        if self.stage is Stage.ENDING:
            self._play_out(self.clock.due(now))
            return self.clock.deadline
        if self.stage is not Stage.PLAYING:
            return math.inf
        deadline = self._countdown.advance(now)
        if self._countdown.done and not self.running:
            with self.catching_faults():
                self._start_running(now)
        if not self.running or self.frozen:
            return deadline
        self._run(self.clock.due(now))
        return min(deadline, self.clock.deadline)

    def step(self) -> None:
        if self.running:
            self.frozen = True
            if self.recording:
                self.recording.unrank(Reason.INSPECTOR)
            self._run(1)

    def tick(self, seen: bool) -> None:
        for bot in self.seats.bots:
            bot.act()
            if bot.forfeit:
                self.env.notify(bot.forfeit)
                return self.finish()
        return self.game.step(seen=seen)

    def finish(self) -> None:
        """Store the result of a game that is over, or that the player ends here."""
        self._stop(Stage.ENDING)
        self.seats.leave()
        with self.catching_faults():
            # A mod that cannot draw the last frame must fail while there is a replay to show it.
            self.game.view()
            if self.recording:
                self.result = self.env.store.finish(self.recording, retire=True)
            self.recording, self.retired = None, not self.game.over
            if self.retired:
                self.game.end("retired")
            self.view = self.game.view()
            self._ending_ticks = 0 if self.retired else _ENDING_TICKS
            self.clock.stop()
            self._play_out(0)

    def abort(self, message: str) -> Path | None:
        self._stop(Stage.FAILED)
        recording, self.recording = self.recording, None
        return recording.finish(fault=message) if recording else None

    def legend(self) -> Legend:
        own = ("pause",) if self.seats.sharing else ("pause", "restart", "quit")
        others = shortcut_legend(self.config.preferences, *own, on_pad=self.env.on_pad)
        return self.seats.legend(self.env.on_pad) | others

    def boards(self) -> tuple[Board, ...]:
        if not self.ended:
            with self.catching_faults():
                self.view = self.game.view()
        paced = self.view.hud.gap and self._best_splits
        board = Board(
            self.view,
            self.config.mode.title,
            " and ".join(bot.name for bot in self.seats.bots),
            banner=self._countdown.banner if self.stage is Stage.PLAYING else "",
            covered=self.stage is Stage.PAUSED,
            legend=tuple(self.legend().values()),
            gap=gap_to_best(self.view.splits, self._best_splits, self.game.tick) if paced else None,
        )
        return (board,)

    def reconfigure(self, config: Config) -> None:
        self.config = config
        self.seats.follow(self.game, config)
        if config.rules.mods == self.game.rules.mods:
            self.game.restyle(config.rules)

    def close(self) -> None:
        self.seats.leave()
        if self.recording:
            self.recording.close()
        self.game.close()

    def _start_running(self, now: float) -> None:
        if self.recorded:
            self._start_recording()
        self.running = True
        self.clock.stop()
        self.send(self.seats.start(now))

    def _start_recording(self) -> None:
        if not self.recording:
            name = self.seats.bots[0].name if self.start.bot else self.env.player_name()
            self.recording = self.record(name)
        table = self.recording.table
        if table and table.measure == "time":
            best = self.env.store.history.best(table)
            self._best_splits = best.splits if best else ()
        self.recording.unrank(self.unranked)

    def _stop(self, stage: Stage) -> None:
        self.send(self.seats.stop())
        self.stage, self.running = stage, False

    def _run(self, ticks: int) -> None:
        with self.catching_faults():
            while ticks and self.running and not self.game.over:
                ticks -= 1
                self.tick(seen=not ticks)
            self.cues.play()
            if self.recording:
                self.recording.update()
            if self.game.over and self.running:
                self.finish()

    def _play_out(self, ticks: int) -> None:
        self.view = aged(self.view, ticks)
        self._ending_ticks -= ticks
        if self._ending_ticks <= 0:
            self.view, self.stage = replace(self.view, captions=[], effects=[]), Stage.RESULTS
