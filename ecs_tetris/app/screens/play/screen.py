"""A game on one board: countdown, play, pause and the end."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from components import KeyChanged, View
from ecs_tetris.app.application import App
from ecs_tetris.app.clock import Countdown, TickClock
from ecs_tetris.app.screens.play import dialogs, reloading, shortcuts
from ecs_tetris.app.screens.play.inspector import Inspector
from ecs_tetris.app.seats import Seats, Start
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Item
from ecs_tetris.app.ui.keys import Key, shortcut, shortcut_legend
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Board, Hint, OnCell, Page, Scene, Target
from ecs_tetris.app.ui.screen import TITLE, Screen
from ecs_tetris.app.ui.sound import Cues, Music
from ecs_tetris.config import Config
from ecs_tetris.engine import ModError, World
from ecs_tetris.game import new_seed
from ecs_tetris.game import start as start_game

if TYPE_CHECKING:
    from ecs_tetris.app.screens.play.results import Results
    from ecs_tetris.storage import Recorder

_DEAF_SECONDS = 1.0
"""After a mod's fault, so that the player's next hard drop does not dismiss it unread."""


class Play(Screen):
    """Plays a new game, or the given one, which is then this screen's to close.

    A subclass sets its own attributes before it calls `__init__`, which calls `begin`.
    """

    def __init__(
        self,
        app: App,
        config: Config,
        start: Start | None = None,
        game: World | None = None,
        recording: "Recorder | None" = None,
    ) -> None:
        super().__init__(app, config)
        self.start = start or Start()
        self.inspector: Inspector | None = None
        self.recording = recording
        self._page: Callable[[], Page] = lambda: Page("")
        self.clock = TickClock()
        self._deaf_until = 0.0
        first = game or self.new_game(self.start.seed)
        self.seats = Seats(first, self.start)
        with ExitStack() as on_failure:
            if game is None:
                on_failure.enter_context(first)
            on_failure.callback(self.seats.leave)
            self.begin(first)
            on_failure.pop_all()

    @property
    def ended(self) -> bool:
        return self._results is not None or self.failed

    @property
    def frozen(self) -> bool:
        return bool(self.inspector and self.inspector.frozen)

    def counts(self) -> int:
        """Before play starts or resumes."""
        return self.config.preferences.window.countdown

    def new_game(self, seed: int | None) -> World:
        return start_game(
            self.config.rules, new_seed() if seed is None else seed, self.start.position
        )

    def begin(self, game: World) -> None:
        """Count down into a game."""
        self.game = game
        if game.seats != self.seats.count:
            self.seats.leave()
            self.seats = Seats(game, self.start)
        self.cues = Cues(self.app.sounds, game)
        self.unranked = "bot" if len(self.seats.hands) < game.seats else ""
        """Why this game cannot enter the high scores, where storage cannot tell by itself."""
        if game.seed == self.start.seed:
            self.unranked = self.unranked or "seed"
        self._view = View()
        self.failed = False
        """A mod has raised, which has ended the game."""
        self._results: Results | None = None
        self._begun_under = self.config
        """Its result belongs in this config's table, whatever is changed in a pause."""
        self.resume()
        self.seats.sit(game, self.config)

    def restart(self, seed: int | None = None) -> None:
        game = self.new_game(self.start.seed if seed is None else seed)
        if self.recording:
            with self._surviving():
                self.app.store.finish(self.recording)
            self.recording = None
        self.game.close()
        self.begin(game)

    def resume(self) -> None:
        self.menu, self.running = None, False
        self._countdown = Countdown(self.app.sounds, self.counts())

    def ask(
        self,
        page: Callable[[], Page],
        items: Callable[[], Sequence[Item]],
        back: Callable[[], object] | None,
    ) -> None:
        """Stop the game under a dialog."""
        self.send(self.seats.stop())
        if self.recording:
            self.recording.flush()
        self.running, self._page = False, page
        self.menu = Menu(self.app, items, back)

    def pause(self) -> None:
        self.ask(lambda: Page("Paused"), self.pause_items, self.resume)

    def pause_items(self) -> list[Item]:
        return dialogs.pause_items(self)

    def send(self, commands: Iterable[KeyChanged]) -> None:
        for command in commands:
            self.game.send(command)

    def run(self, ticks: int) -> None:
        with self._surviving():
            while ticks and self.running and not self.game.over:
                ticks -= 1
                self.tick(seen=not ticks)
            self.cues.play()
            if self.recording:
                self.recording.update()
            if self.game.over and self.running:
                self.finish()

    def tick(self, seen: bool) -> None:
        """Run one tick."""
        for bot in self.seats.bots:
            bot.act()
            if bot.forfeit:
                self.app.notify(bot.forfeit)
                return self.finish()
        if self.inspector:
            return self.inspector.step(self.game)
        return self.game.step(seen=seen)

    def finish(self) -> None:
        """The game is over, or the player has ended it: store the result, then show it."""
        from ecs_tetris.app.screens.play.results import Results

        self.send(self.seats.stop())
        self.seats.leave()
        with self._surviving():
            # A mod that cannot draw the last frame must fail while there is a replay to show it.
            self.game.view()
            result = self.app.store.finish(self.recording, retire=True) if self.recording else None
            self.recording = None
            self._results = Results(self, result)
            self.menu, self.running = None, False

    def legend(self) -> tuple[Hint, ...]:
        own = ("pause",) if self.seats.sharing else ("pause", "restart", "quit")
        others = shortcut_legend(self.config.preferences, *own, on_pad=self.app.on_pad)
        return (*self.seats.legend(self.app.on_pad), *others)

    def board(self) -> Board:
        if self._results:
            return Board(self._results.view, self.config.mode.title, legend=self.legend())
        with self._surviving():
            self._view = self._view if self.failed else self.game.view()
        return Board(
            self._view,
            self.config.mode.title,
            " and ".join(bot.name for bot in self.seats.bots),
            banner="" if self.menu else self._countdown.banner,
            covered=bool(self.menu) and not self.failed,
            legend=self.legend(),
        )

    def scene(self) -> Scene:
        board = self.board()
        title = " · ".join(filter(None, (TITLE, self.config.mode.title, board.view.headline)))
        if self.menu:
            return Scene(title, (board,), replace(self.menu.fill(self._page()), style="dialog"))
        if not self.inspector:
            return Scene(title, (board,))
        status = self.inspector.status(self.config.preferences.keys)
        return Scene(title, (board,), status=status, inspector=self.inspector.tables(self.game))

    @property
    def music(self) -> Music:
        if self.ended or not (self.running or self.game.tick):
            return "off"
        return "paused" if not self.running else "hurried" if self._view.danger else "on"

    def press(self, key: Key) -> bool:
        """A key is the dialog's if one is open, or else a player's; failing that, a shortcut."""
        action = None if self.typing else shortcut(key, self.config.preferences)
        if self.menu:
            heard = self.app.now >= self._deaf_until
            # On a pad, Start chooses a row and Back leaves, as in any menu.
            if (heard and self.menu.press(key)) or key.pad is not None:
                return True
        elif (commands := self.seats.take(key, self.app.now)) is not None:
            self.send(commands)
            if commands:
                self.clock.hurry()
            return True
        return shortcuts.obey(self, action)

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        if self.inspector:
            self.inspector.cell = (target.x, target.y) if isinstance(target, OnCell) else None
        super().pointer(target, gesture, button)

    def wheel(self, rows: int) -> None:
        if self.inspector and not self.menu:
            self.inspector.scroll += rows
        super().wheel(rows)

    def interrupt(self) -> None:
        super().interrupt()
        self.send(self.seats.release())
        if not (self.menu or self.frozen or self.ended) and self.seats.hands:
            self.pause()

    def advance(self, now: float) -> float:
        if self.menu:
            return self.menu.advance(now)
        if self._results:
            return self._results.advance(now)
        deadline = self._countdown.advance(now)
        if self._countdown.done and not self.running:
            with self._surviving():
                self._go(now)
        if not self.running or self.frozen:
            return deadline
        self.run(self.clock.due(now))
        return math.inf if self.menu else min(deadline, self.clock.deadline)

    def reconfigure(self) -> None:
        super().reconfigure()
        self.seats.follow(self.game, self.config)
        if self.config.rules.mods == self.game.rules.mods:
            self.game.restyle(self.config.rules)

    def close(self) -> None:
        self.seats.leave()
        if self.recording:
            self.recording.close()
        self.game.close()

    def _go(self, now: float) -> None:
        if not self.recording:
            name = self.seats.bots[0].name if self.start.bot else self.app.player_name()
            self.recording = self.app.store.record(self._begun_under, self.game, name)
        if self.unranked:
            self.recording.unrank(self.unranked)
        self.running = True
        self.clock.stop()
        self.send(self.seats.start(now))

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A mod's fault ends its game, and nothing else."""
        try:
            yield
        except ModError as error:
            self.failed = True
            self._deaf_until = self.app.now + _DEAF_SECONDS
            recording, self.recording = self.recording, None
            replay = recording.finish(fault=str(error)) if recording else None
            reloading.tell_fault(self, str(error), replay)
