"""Watching a replay."""

import math
from pathlib import Path

from components import View
from ecs_tetris.app.application import App
from ecs_tetris.app.clock import TickClock
from ecs_tetris.app.screens.practice import can_take_over, take_over
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.keys import Key, shortcut
from ecs_tetris.app.ui.menu import REPEAT_AFTER, REPEAT_EVERY
from ecs_tetris.app.ui.scene import Board, Hint, OnCell, OnTimeline, Scene, Target, Timeline
from ecs_tetris.app.ui.screen import TITLE, Screen
from ecs_tetris.app.ui.sound import Cues
from ecs_tetris.engine import TICKS_PER_SECOND, ModError, World, aged, clock
from ecs_tetris.storage import Playback, read_replay

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
JUMP = 5 * TICKS_PER_SECOND
_BETWEEN_ROUNDS = 2 * TICKS_PER_SECOND
_SLICE_SECONDS = 0.02
_REPEATING = ("Left", "Right", "Comma", "Period")
_AS_KEYS = {"A": "Space", "Start": "Space", "B": "Escape", "LB": "Comma", "RB": "Period"}
_AS_KEYS |= {"LT": "PageUp", "RT": "PageDown", "X": "Tab", "Y": "T", "Back": "Home"}


class Watch(Screen):
    """Raises UserError if the file is no replay, or needs a mod that is missing."""

    called = "replay"

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self._replay = read_replay(path)
        self._speed: float = 1
        self._paused = False
        self._repeating, self._repeat_at = "", math.inf
        self._open(0)

    def _open(self, number: int) -> None:
        config = self.config
        self._playback = Playback(self._replay, number, config.request.mods, looks=config.rules)
        self._round = number
        self._clock = TickClock(self._speed)
        self._wanted: int | None = None
        """The tick that a seek is on its way to."""
        self._after = 0
        """Ticks since the end."""
        self._indexed = False
        self._told = ""
        self._all_cues = [Cues(self.app.sounds, game) for game in self._playback.games]
        self._follow(0)

    def _follow(self, board: int) -> None:
        self._focus = board
        self._cues = self._all_cues[board]
        self._cues.skip()

    def press(self, key: Key) -> bool:
        name = key.name if key.pad is None else _AS_KEYS.get(key.name, key.name)
        if not key.down:
            if name == self._repeating:
                self.interrupt()
            return False
        if name in _REPEATING:
            self._repeating, self._repeat_at = name, self.app.now + REPEAT_AFTER
        usual = {"pause": "Space", "quit": "Escape", "restart": "Home"}
        return self._obey(name) or self._obey(
            usual.get(shortcut(key, self.config.preferences) or "", "")
        )

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        if gesture == "press" and button == "right":
            self.app.pop()
        elif isinstance(target, OnTimeline) and gesture in ("press", "drag"):
            self._seek(round(target.fraction * self._playback.length))
        elif isinstance(target, OnCell) and gesture == "press":
            if target.board == self._focus:
                self._obey("Space")
            elif target.board < len(self._playback.games):
                self._follow(target.board)

    def wheel(self, rows: int) -> None:
        self._seek(self._position + rows * TICKS_PER_SECOND)

    def interrupt(self) -> None:
        self._repeating, self._repeat_at = "", math.inf
        self._clock.stop()

    def advance(self, now: float) -> float:
        if now >= self._repeat_at:
            self._repeat_at = now + REPEAT_EVERY
            self._obey(self._repeating)
        playback, deadline = self._playback, self._repeat_at
        if self._wanted is not None:
            if playback.seek(self._wanted, _SLICE_SECONDS):
                self._wanted = None
            self._cues.skip()
            self._clock.stop()
            deadline = now
        elif not self._paused and self._after < _BETWEEN_ROUNDS:
            self._play(self._clock.due(now))
            deadline = min(deadline, self._clock.deadline)
        if not self._indexed and self._wanted is None:
            self._indexed = self._playback.index()
            deadline = min(deadline, now + 1 / TICKS_PER_SECOND)
        if playback.problem and playback.problem != self._told:
            self._told = playback.problem
            self.app.notify(playback.problem)
        return deadline

    def scene(self) -> Scene:
        replay, playback = self._replay, self._playback
        rounds = len(replay.rounds)
        state = "the end" if self._ended else "paused" if self._paused else ""
        status = (
            replay.title,
            f"round {self._round + 1} of {rounds}" if rounds > 1 else "",
            f"×{self._speed:g}" if self._speed != 1 else "",
            state,
        )
        label = f"{clock(playback.tick, 2 if self._paused else 0)} / {clock(playback.length)}"
        return Scene(
            f"{TITLE} · Replay of {replay.title}",
            tuple(self._board(index, game) for index, game in enumerate(playback.games)),
            status=" · ".join(filter(None, status)),
            timeline=Timeline(self._position / max(playback.length, 1), label),
        )

    def close(self) -> None:
        self._playback.close()

    @property
    def _position(self) -> int:
        return self._playback.tick if self._wanted is None else self._wanted

    @property
    def _ended(self) -> bool:
        return self._position >= self._playback.length

    def _turn_to(self, number: int) -> None:
        if 0 <= number < len(self._replay.rounds):
            before = self._playback
            self._open(number)
            before.close()

    def _seek(self, tick: int) -> None:
        self._wanted, self._after = min(max(tick, 0), self._playback.length), 0

    def _play(self, ticks: int) -> None:
        if self._ended:
            self._after += ticks
            if self._after >= _BETWEEN_ROUNDS:
                self._turn_to(self._round + 1)
        elif ticks:
            self._playback.step(ticks)
            if self._speed <= 2:
                self._cues.play()
            for cues in self._all_cues:
                cues.skip()

    def _obey(self, name: str) -> bool:
        match name:
            case "Escape":
                self.app.pop()
            case "Space" | "Enter" if self._ended:
                self._paused = False
                self._seek(0)
            case "Space" | "Enter":
                self._paused = not self._paused
                self._clock.stop()
            case "Left" | "Right":
                self._seek(self._position + (JUMP if name == "Right" else -JUMP))
            case "Home" | "End":
                self._seek(0 if name == "Home" else self._playback.length)
            case "Period" if self._wanted is None:
                self._paused = True
                self._play(1)
            case "Comma" | "Period":
                self._paused = True
                self._seek(self._position + (1 if name == "Period" else -1))
            case "T" if can_take_over(game := self._playback.games[self._focus]):
                self._paused = True
                self.app.push(take_over(self.app, game))
            case "Up" | "Down":
                at = SPEEDS.index(self._speed) + (1 if name == "Up" else -1)
                self._speed = SPEEDS[min(max(at, 0), len(SPEEDS) - 1)]
                self._clock = TickClock(self._speed)
            case "PageUp" | "PageDown":
                self._turn_to(self._round + (1 if name == "PageDown" else -1))
            case "Tab":
                self._follow((self._focus + 1) % len(self._playback.games))
            case _:
                return False
        return True

    def _board(self, index: int, game: World) -> Board:
        playback, focused = self._playback, index == self._focus
        name, several = playback.names[index], len(playback.games) > 1
        try:
            view = aged(game.view(), playback.tick + self._after - game.tick)
        except ModError as error:
            view = View()
            self.app.notify(str(error))
        won = self._ended and several and name == self._replay.rounds[self._round].winner
        return Board(
            view,
            name,
            "following" if focused and several else "",
            banner="WINS" if won else "",
            out=several and bool(game.over) and not won,
            small=len(playback.games) > 2 and not focused,
            legend=self._legend() if index == 0 else (),
        )

    def _legend(self) -> tuple[Hint, ...]:
        games = self._playback.games
        controls = (
            ("Space", "A", "Play, pause"),
            ("← →", "← →", "Seek"),
            ("↑ ↓", "↑ ↓", "Speed"),
            (", .", "LB RB", "One tick"),
            *[("PgUp PgDn", "LT RT", "Round")] * (len(self._replay.rounds) > 1),
            *[("Tab", "X", "Board")] * (len(games) > 1),
            *[("T", "Y", "Take over")] * can_take_over(games[self._focus]),
            ("Esc", "B", "Back"),
        )
        return tuple(Hint(pad if self.app.on_pad else keys, label) for keys, pad, label in controls)
