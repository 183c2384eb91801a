"""What a replay adds to the game screen: its timeline, and the keys that move along it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ecs_tetris.app.screens.game.match_summary import MatchSummary
from ecs_tetris.app.screens.game.screen import GameScreen
from ecs_tetris.app.screens.game.summary import summary
from ecs_tetris.app.screens.game.timeline import BoardTimeline
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.contract import Gesture, MouseButton
from ecs_tetris.app.ui.items import Item, review_button
from ecs_tetris.app.ui.repeat import KeyRepeat
from ecs_tetris.app.ui.scene import Hint, OnCell, OnTimeline, Page, Scene, Target, Timeline
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import Config, Modes
from ecs_tetris.engine import TICKS_PER_SECOND, UserError, clock
from ecs_tetris.play.keys import Key, shortcut
from ecs_tetris.play.practice.take_over import can_take_over
from ecs_tetris.play.replay import ReplaySession
from ecs_tetris.storage import Replay, read_replay

_JUMP = 5 * TICKS_PER_SECOND
_REPEATING = ("Left", "Right", "Comma", "Period", "B", "N")
_AS_KEYS = {"A": "Space", "Start": "Enter", "B": "Escape", "LB": "Comma", "RB": "Period"}
_AS_KEYS |= {"LT": "PageUp", "RT": "PageDown", "X": "Tab", "Y": "T", "Back": "Home"}
_SHORTCUTS: dict[str | None, str] = {"pause": "Space", "quit": "Escape", "restart": "Home"}


def _config_for(app: Shell, replay: Replay) -> Config:
    """Return the viewer's config for the replay's mode, so that it looks as that mode plays."""
    mode = replay.rounds[0].boards[0].rules.mode
    with suppress(UserError):
        # A replay may come from anyone, so it does not get to name a file.
        config = app.configuration.for_mode(mode) if Modes().exists(mode) else app.config
        if config.request.mods == app.config.request.mods:
            return config
    return app.config


class ReplayResults(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell, session: ReplaySession) -> None:
        super().__init__(app, session.config)
        name, replay = session.playback.names[session.focus], session.replay
        self._review = routes.Review(replay.path)
        ranking = replay.table.ranking if replay.table else ""
        page = summary(session.view, session.game.rules, ranking, session.game.over)
        self._page = replace(page, title=replay.title, subtitle=f"Played by {name}")

    def items(self) -> list[Item]:
        return [review_button(partial(self.app.push, self._review), "chip")]

    def page(self) -> Page:
        return self._page


class ReplayScreen(GameScreen[ReplaySession]):
    noun = "replay"

    def __init__(self, app: Shell, path: Path) -> None:
        replay = read_replay(path)
        super().__init__(app, ReplaySession(app, _config_for(app, replay), replay))
        self._repeat = KeyRepeat(_REPEATING)
        self._timelines: dict[tuple[object, int], BoardTimeline] = {}

    def press(self, key: Key) -> bool:
        name = key.name if key.pad is None else _AS_KEYS.get(key.name, key.name)
        if key.pad is not None and self.session.frozen and name in ("Left", "Right"):
            name = "N" if name == "Right" else "B"
        self._repeat.take(replace(key, name=name), self.app.now)
        if not key.down:
            return False
        usual = _SHORTCUTS.get(shortcut(key, self.config.preferences), "")
        return self._handle_key(name) or self._handle_key(usual) or super().press(key)

    def _handle_key(self, name: str) -> bool:
        session = self.session
        match name:
            case "Escape":
                self.app.pop()
            case "Enter" if session.at_end and len(session.replay.names) > 1:
                self.app.push(MatchSummary(self.app, self.config, session.replay))
            case "Enter" if session.at_end:
                self.app.push(ReplayResults(self.app, session))
            case "Space" if session.at_end:
                session.resume()
                session.seek(0)
            case "Space" | "Enter" if session.frozen:
                session.resume()
            case "Space" | "Enter":
                session.pause()
            case "Left" | "Right":
                session.seek(session.position + (_JUMP if name == "Right" else -_JUMP))
            case "Home" | "End":
                session.seek(0 if name == "Home" else session.playback.length)
            case "B" | "N":
                session.step_piece(1 if name == "N" else -1)
            case "Period":
                session.step()
            case "Comma":
                session.pause()
                session.seek(session.position - 1)
            case "T" if can_take_over(session.game):
                session.pause()
                self.app.push(routes.TakeOver(session.game))
            case "V":
                session.pause()
                name = session.playback.names[session.focus]
                self.app.push(routes.Review(session.replay.path, session.round, name))
            case "Up" | "Down":
                session.change_speed(1 if name == "Up" else -1)
            case "PageUp" | "PageDown":
                session.go_to_round(session.round + (1 if name == "PageDown" else -1))
            case "Tab":
                session.focus = (session.focus + 1) % len(session.playback.games)
            case _:
                return False
        return True

    def pointer(self, target: Target, gesture: Gesture, button: MouseButton) -> None:
        super().pointer(target, gesture, button)
        session = self.session
        if gesture == "press" and button == "right":
            self.app.pop()
        elif isinstance(target, OnTimeline) and gesture in ("press", "drag"):
            session.seek(round(target.fraction * session.playback.length))
        elif isinstance(target, OnCell) and gesture == "press":
            if target.board == session.focus:
                self._handle_key("Space")
            elif target.board < len(session.playback.games):
                session.focus = target.board

    def wheel(self, rows: int) -> None:
        if self.inspector:
            super().wheel(rows)
        else:
            self.session.seek(self.session.position + rows * TICKS_PER_SECOND)

    def interrupt(self) -> None:
        self._repeat.stop()
        super().interrupt()

    def advance(self, now: float) -> float:
        if key := self._repeat.due(now):
            self._handle_key(key.name)
        return min(super().advance(now), self._repeat.deadline)

    def scene(self) -> Scene:
        scene, session, playback = super().scene(), self.session, self.session.playback
        label = f"{clock(playback.tick, 2 if session.frozen else 0)} / {clock(playback.length)}"
        if (shown := (playback, session.focus)) not in self._timelines:
            self._timelines = {shown: BoardTimeline(*shown)}
        board, fraction = self._timelines[shown], session.position / max(playback.length, 1)
        timeline = Timeline(fraction, label, board.marks(), board.keys(playback.tick))
        boards = [*scene.boards]
        first = next(index for index, each in enumerate(boards) if not each.small)
        boards[first] = replace(boards[first], legend=self._legend())
        return replace(scene, boards=tuple(boards), timeline=timeline)

    def _legend(self) -> tuple[Hint, ...]:
        session = self.session
        controls = (
            ("Space", "A", "Play, pause", True),
            ("← →", "← →", "Seek", not (self.app.on_pad and session.frozen)),
            ("B N", "← →", "One piece", not self.app.on_pad or session.frozen),
            ("↑ ↓", "↑ ↓", "Speed", True),
            (", .", "LB RB", "One tick", True),
            ("PgUp PgDn", "LT RT", "Round", len(session.replay.rounds) > 1),
            ("Tab", "X", "Board", len(session.playback.games) > 1),
            ("T", "Y", "Take over", can_take_over(session.game)),
            ("V", "", "Review", not self.app.on_pad),
            ("Enter", "Start", "Results", session.at_end),
            ("Esc", "B", "Back", True),
        )
        on_pad = self.app.on_pad
        return tuple(Hint(pad if on_pad else key, label) for key, pad, label, on in controls if on)
