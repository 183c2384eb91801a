"""What a puzzle adds to the game screen: the coach, the keys for help, and the way to the next."""

from dataclasses import replace

from ecs_tetris.app.screens.game.solo import SoloScreen
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.motion import CONFETTI_SECONDS
from ecs_tetris.app.ui.scene import Coach, Scene
from ecs_tetris.app.ui.screen import Screen, Shell
from ecs_tetris.config import Config, Modes
from ecs_tetris.play.keys import Key, shortcut
from ecs_tetris.play.puzzles.coaching import coach_for
from ecs_tetris.play.puzzles.session import PuzzleSession
from ecs_tetris.puzzles.packs import Puzzle, find_packs, find_puzzle

DEAF_SECONDS = 0.4
"""A drop this soon after an end was meant for a piece, and after a new lesson, for going on."""
_LESSON_OVER_SECONDS = 3.5


def open_puzzle(app: Shell, puzzle: Puzzle) -> Screen:
    if puzzle.kind == "opener" and puzzle.shape:
        return app.open(routes.PlayOpener(puzzle))
    return PuzzleScreen(app, PuzzleSession(app, config_for(app, puzzle), puzzle))


def config_for(app: Shell, puzzle: Puzzle) -> Config:
    """Return the player's keys, handling and look for the puzzle's mode."""
    mode = Modes(user=False).load(puzzle.mode).path if puzzle.shipped else puzzle.mode
    config = app.configuration.for_mode(mode)
    if any(mod.name == "puzzle" for mod in config.rules.mods):
        return config
    return app.load(replace(config.request, mods=(*config.request.mods, "puzzle")))


class PuzzleScreen(SoloScreen[PuzzleSession]):
    def __init__(self, app: Shell, session: PuzzleSession) -> None:
        super().__init__(app, session)
        puzzle, self._opened_at = session.puzzle, app.now
        places = {
            each.name: (each, f"{pack.title} · {number} of {len(pack.puzzles)}")
            for pack in find_packs()[0]
            for number, each in enumerate(pack.puzzles, 1)
            if each.kind == puzzle.kind
        }
        names = [*places]
        later = names[names.index(puzzle.name) + 1 :] if puzzle.name in places else []
        self._following = places[later[0]][0] if later else None
        self._heading = places[puzzle.name][1] if puzzle.name in places else ""

    @property
    def _age(self) -> float:
        return self.app.now - self._opened_at

    def go_on(self) -> None:
        """Open the next puzzle. After the last, go back to where they are chosen."""
        if self._following:
            self.app.replace(routes.PlayPuzzle(self._following))
        elif self.app.screens[1:]:
            self.app.pop()
        else:
            self.app.replace(routes.Home())

    def press(self, key: Key) -> bool:
        self.follow_stage()
        session = self.session
        session.counts_presses = self.app.abilities.key_releases
        if key.down and not (self.menu or session.ended):
            action = session.action_for(key)
            tools = {"undo": session.undo, "hint": session.hint, "solution": session.watch}
            if shortcut(key, self.config.preferences) == "reload" and not action:
                self.app.replace(routes.PlayPuzzle(find_puzzle(session.puzzle.name)))
                return True
            if action in tools:
                with session.catching_faults():
                    tools[action]()
                return True
            if (action == "hard_drop" or key.name == "Enter") and session.seconds_over:
                if session.seconds_over > DEAF_SECONDS:
                    self.go_on() if session.solved else session.restart()
                return True
            if action == "hard_drop" and session.guided and self._age < DEAF_SECONDS:
                return True
        return super().press(key)

    def advance(self, now: float) -> float:
        deadline, session = super().advance(now), self.session
        moves_on = session.guided and session.solved and not self.menu
        if moves_on and session.seconds_over > _LESSON_OVER_SECONDS:
            self.go_on()
            return now
        return deadline

    def game_items(self) -> list[Item]:
        watch = Button("Show me", self.session.watch, note="Plays the solution slowly")
        onward = Button("Next", self.go_on, enabled=self._following is not None)
        return [*super().game_items(), watch, onward]

    def quit(self) -> None:
        self.app.pop()

    def coach(self) -> Coach:
        session, fallen = self.session, self.session.seconds_over / CONFETTI_SECONDS
        celebrates = session.solved and self.app.animated and not self.menu
        confetti = fallen if celebrates and fallen < 1 else None
        return replace(coach_for(session), heading=self._heading, confetti=confetti)

    def scene(self) -> Scene:
        scene = super().scene()
        return scene if self.session.fault else replace(scene, coach=self.coach())
