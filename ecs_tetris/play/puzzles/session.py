"""One visit to a lesson or a puzzle: any number of tries, and the solution to watch."""

from collections.abc import Iterator
from dataclasses import replace

import esper

from components import Controls, Overlay, PieceHeld, PieceLocked, Player, Score, Tile, View
from ecs_tetris.config import Config
from ecs_tetris.engine import TICKS_PER_SECOND, Snapshot, World, aged, counted, query, single
from ecs_tetris.play.board import Board
from ecs_tetris.play.keys import Key
from ecs_tetris.play.puzzles.guide import Guide, perform
from ecs_tetris.play.seats import Start
from ecs_tetris.play.session import Environment
from ecs_tetris.play.solo import SoloSession
from ecs_tetris.puzzles import stars
from ecs_tetris.puzzles.packs import KEYS, Puzzle
from ecs_tetris.puzzles.rules import rules_of, start_puzzle
from ecs_tetris.puzzles.solution import DROPS, Pose, Waypoint, pose_of, presses, trace
from ecs_tetris.stacking import HandlingSettings

FAILURES_BEFORE_HINT = 2
_MISS_TICKS = TICKS_PER_SECOND * 3 // 4
"""A piece that has missed its outline lies there this long, before it comes back."""


class PuzzleSession(SoloSession):
    """Plays a puzzle under its own rules. `config` gives only the keys, handling and look.

    A lesson is `guided`: each step is outlined, and a piece that misses comes back.
    """

    recorded = False

    def __init__(self, env: Environment, config: Config, puzzle: Puzzle) -> None:
        self.puzzle, self.rules = puzzle, rules_of(puzzle)
        self.guide = Guide(trace(puzzle, self.rules))
        self.guided = puzzle.kind == "lesson"
        self.par = presses(puzzle.steps)
        self.failures = 0
        self.helped = False
        """An outline or the solution has been asked for on this visit."""
        self.hinting = False
        """The piece in play has its steps outlined."""
        self.counts_presses = True
        """The front end can tell a held key from many taps."""
        self._ended_at: float | None = None
        super().__init__(env, config, Start())

    @property
    def title(self) -> str:
        return self.puzzle.title

    @property
    def ticks_at_stake(self) -> int:
        return 0

    @property
    def solved(self) -> bool:
        return self.game.over == "goal" and not (self.watching or self.missed)

    @property
    def missed(self) -> bool:
        return self._miss_ticks > 0

    @property
    def watching(self) -> bool:
        return self._performance is not None

    @property
    def seconds_over(self) -> float:
        """Return how long ago the game ended, or 0 while it goes on."""
        return 0 if self._ended_at is None else self.env.now - self._ended_at

    @property
    def progress(self) -> float:
        """Return the share of the solution's pieces that are in place."""
        placed = len(self._snapshots) - 1 + (self.game.over == "goal" and not self.missed)
        return min(placed / max(sum(each.locks for each in self.guide.waypoints), 1), 1)

    def marks(self) -> tuple[tuple[str, bool], ...]:
        """Return what each star asks for, and whether this try can still earn it."""
        if self.guided:
            few = self.failures < FAILURES_BEFORE_HINT and not self.helped
            marks = {"With no hint": few, "With no miss": few and not self.failures}
            return (("Finish", True), *marks.items())
        tidy = f"In {counted(self.par, 'move')} or fewer"
        marks = {"By yourself": not self.helped, tidy: not self.helped and self.moves <= self.par}
        failed = self.game.over not in (None, "goal")
        return tuple((mark, on and not failed) for mark, on in {"Solve it": True, **marks}.items())

    def next_step(self) -> Waypoint | None:
        """Return the step to show: the one being played, or the one that the player needs."""
        if self.game.over or self.missed:
            return None
        if self.watching:
            return self.performed
        return self.guide.next_step(pose_of(self.game)) if self.guided or self.hinting else None

    def countdown_length(self) -> int:
        return 0

    def new_game(self, seed: int) -> World:
        return start_puzzle(self.puzzle, self.rules)

    def begin(self, game: World) -> None:
        self.moves = 0
        """This try has had so many shifts, turns and holds. Undo gives none back."""
        self.miss = ""
        """This says why the piece in play has missed, until it is placed as it should be."""
        self._performance: Iterator[Waypoint] | None = None
        self.performed: Waypoint | None = None
        super().begin(game)
        game.restyle(self.config.rules)
        self._events = game.listen(PieceLocked, PieceHeld)
        self._snapshots: list[Snapshot] = [game.snapshot()]
        """There is one for the start of each piece so far."""
        self._start_piece()

    def restart(self, *, same_seed: bool = False) -> None:
        self.failures += len(self._snapshots) > 1 and not (self.game.over or self.watching)
        super().restart()

    def watch(self) -> None:
        """Play the solution from the start, or stop doing so."""
        watching = self.watching
        self.helped |= not self.solved
        super().restart()
        if not watching:
            self.game.send(self.rules[HandlingSettings].command())
            self._performance = perform(self.game, self.guide.waypoints)

    def hint(self) -> None:
        """Outline the next step, after taking back the pieces that have left the solution."""
        if self.watching or self.solved or self.guided:
            return
        self.helped, wanted = True, not self.hinting
        while wanted and not self.guide.of_piece(pose_of(self.game)) and self.undo():
            pass
        self.hinting = wanted

    def undo(self) -> bool:
        """Put the piece in play back at the top, or else take back the last. False if neither."""
        if self.watching or self.solved:
            return False
        if pose_of(self.game) == self._first_pose and not self.game.over:
            if len(self._snapshots) == 1:
                return False
            self._snapshots.pop()
        self._rewind()
        return True

    def press(self, key: Key) -> bool:
        action = self.action_for(key)
        if self.watching and key.down:
            return action is not None
        self.moves += key.down and action in KEYS and action not in DROPS and not self.game.over
        return super().press(key)

    def action_for(self, key: Key) -> str | None:
        return self.seats.mappers[0].action_for(key)

    def tick(self, seen: bool) -> None:
        if self.missed:
            self._wait_after_miss()
            return
        if self._performance:
            self.performed = next(self._performance, None)
        super().tick(seen)
        events, self._events[:] = self._events[:], []
        if self.guided and not self.watching and (miss := max(map(self._miss, events), default="")):
            self.failures, self.miss = self.failures + 1, miss
            self._miss_ticks = _MISS_TICKS
            self.cues.skip()
            self.env.sounds.play("fault")
        elif self._has_new_piece():
            self._snapshots.append(self.game.snapshot())
            self.miss = ""
            self._start_piece()

    def finish(self) -> None:
        """Leave the board on screen, and give the stars once."""
        if self.missed:
            self._wait_after_miss()
        elif self._ended_at is None:
            self._ended_at = self.env.now
            self.failures += self.game.over != "goal"
            if self.solved:
                stars.award(self.env.store.progress, self.puzzle, sum(on for _, on in self.marks()))

    def reconfigure(self, config: Config) -> None:
        self.config = config
        if not self.watching:
            self.seats.follow(self.game, config)
        self.game.restyle(config.rules)

    def boards(self) -> tuple[Board, ...]:
        (board,) = super().boards()
        missing = _MISS_TICKS - self._miss_ticks if self.missed else 0
        view = aged(board.view, missing + int(self.seconds_over * TICKS_PER_SECOND))
        if self.missed:
            view = replace(view, effects=[])
        if (waypoint := self.next_step()) and waypoint.step.keys != ("hold",):
            view = _outlined(view, self.guide.aim(waypoint))
        return (Board(view),)

    def _has_new_piece(self) -> bool:
        in_play = single(Player).piece is not None and not self.game.over
        return in_play and single(Score).pieces >= len(self._snapshots)

    def _start_piece(self) -> None:
        self._first_pose, self._moves_before = pose_of(self.game), self.moves
        self._miss_ticks, self.hinting = 0, False
        self._ended_at = None
        self.guide.forget()

    def _miss(self, event: PieceLocked | PieceHeld) -> str:
        """Say how a lock or a hold has left the solution, if it has."""
        steps = self.guide.of_piece(self._first_pose)
        if isinstance(event, PieceHeld):
            return "" if steps[-1].after.held else "hold"
        if (tuple(sorted(event.cells)), event.spin) != (steps[-1].after.landing, steps[-1].spin):
            return "place"
        wasteful = self.moves - self._moves_before > presses(each.step for each in steps)
        return "presses" if wasteful and self.puzzle.finesse and self.counts_presses else ""

    def _wait_after_miss(self) -> None:
        self._miss_ticks -= 1
        if not self._miss_ticks:
            self._rewind()

    def _rewind(self) -> None:
        """Go back to the start of a piece, without the keys that were down or waiting then."""
        self.game.restore(self._snapshots[-1])
        for entity, _ in query(Controls):
            esper.add_component(entity, Controls())
        self.seats.join(self.game, self.config)
        self.game.send(self.config.rules[HandlingSettings].command())
        self.seats.release()
        self.seats.start(self.env.now)
        self.cues.skip()
        self._start_piece()


def _outlined(view: View, pose: Pose) -> View:
    """Frame the place where the pose lands, and fill it faintly where it is empty."""
    tiles = dict(view.tiles)
    for cell in pose.landing:
        if cell not in tiles or tiles[cell].opacity < 1:
            tiles[cell] = Tile(pose.kind, opacity=0.3, outline="white")
        elif tiles[cell].ghost:
            tiles[cell] = Tile(pose.kind, opacity=0.7, outline="white")
    frames = [Overlay("frame", x, y, 1, 1, "white") for x, y in pose.landing]
    return replace(view, tiles=tiles, overlays=[*view.overlays, *frames])
