"""Follows a player along a solution, and plays it for them to watch."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ecs_tetris.engine import TICKS_PER_SECOND, World
from ecs_tetris.puzzles.solution import DROPS, Pose, Waypoint, pose_of

_SHIFTS = ("left", "right", "+left", "+right")
_TURNS = ((), ("cw",), ("cw", "cw"), ("ccw",))
_STEP_TICKS = TICKS_PER_SECOND
_KEY_TICKS = 36
_WAITS = {"left": 15, "right": 15, "hard_drop": 1}
_ROW_TICKS = 2
_LETTER_TICKS = 3
"""A sentence gets this long a letter, which is a pace of about 200 words a minute."""


class Guide:
    """Knows which step of the solution is next."""

    def __init__(self, waypoints: Sequence[Waypoint]) -> None:
        self.waypoints = waypoints
        self._reached: Waypoint | None = None

    def forget(self) -> None:
        """Start the piece in play afresh."""
        self._reached = None

    def of_piece(self, pose: Pose) -> list[Waypoint]:
        """Return the steps of the piece in play, or none if the game has left the solution."""
        steps = [each for each in self.waypoints if each.before[:2] == pose[:2]]
        first, last = (steps[0].before, steps[-1].after) if steps else (None, None)
        return steps if last and first and pose.kind == (last if pose.held else first).kind else []

    def next_step(self, pose: Pose) -> Waypoint | None:
        """Return the step after the last one that the player has done."""
        steps = self.of_piece(pose)
        for done, following in reversed(list(pairwise(steps))):
            if self._is_done(pose, done, following):
                self._reached = done
                return following
        return steps[0] if steps else None

    def aim(self, waypoint: Waypoint) -> Pose:
        """Return the pose to outline for a step. Steering aims at the place of the next drop."""
        for following in self.waypoints[self.waypoints.index(waypoint) + 1 :]:
            if waypoint.locks or not (waypoint.steers and following.steers):
                break
            waypoint = following
        return waypoint.after

    def _is_done(self, pose: Pose, done: Waypoint, following: Waypoint) -> bool:
        """Before a drop, the piece must be exactly in place. Before more steering, it need not."""
        wanted = done.after
        if (pose.kind, pose.held) != (wanted.kind, wanted.held):
            return False
        if not done.steers:
            stays = done is self._reached and following.step.keys[0] not in DROPS
            return stays or pose.cells == wanted.cells
        if following.step.keys[0] in DROPS:
            return pose.landing == wanted.landing
        if not {*done.step.keys} & {*_SHIFTS}:
            return done.step.keys == ("hold",) or _is_turned(pose, wanted)
        return done is self._reached or pose.landing == wanted.landing


def keys_left(pose: Pose, waypoint: Waypoint) -> tuple[str, ...]:
    """Return the step's keys, or those that remain once the player has begun to steer."""
    keys, wanted = waypoint.step.keys, waypoint.after
    if not waypoint.steers or pose.held != wanted.held or {"+left", "+right"} & {*keys}:
        return keys
    if _is_turned(pose, wanted):
        dx = wanted.cells[0][0] - pose.cells[0][0]
        shifts = ("right" if dx > 0 else "left",) * abs(dx)
        return (*shifts, "hard_drop") if waypoint.locks else shifts
    if pose.rotation == waypoint.before.rotation:
        return keys[1:] if keys[0] == "hold" else keys
    return _TURNS[(wanted.rotation - pose.rotation) % 4]


def _is_turned(pose: Pose, wanted: Pose) -> bool:
    """Say whether the piece looks as it should, wherever it is."""
    (x0, y0), (x1, y1) = min(pose.cells), min(wanted.cells)
    return [(x - x0, y - y0) for x, y in pose.cells] == [(x - x1, y - y1) for x, y in wanted.cells]


def perform(game: World, waypoints: Sequence[Waypoint]) -> Iterator[Waypoint]:
    """Press a solution's keys slowly, under the default handling. Run a tick after each yield."""
    said = ""
    for waypoint in waypoints:
        reading = _LETTER_TICKS * len(waypoint.step.say) * (waypoint.step.say != said)
        said = waypoint.step.say
        yield from [waypoint] * max(reading, _STEP_TICKS)
        for key in waypoint.step.keys:
            action = key.lstrip("+")
            if key == "soft_drop":
                while (pose := pose_of(game)).cells != pose.landing and not game.over:
                    game.tap(action)
                    yield from [waypoint] * _ROW_TICKS
            elif key.startswith("+"):
                game.press(action)
                yield from [waypoint] * (20 + 2 * game.view().width)
                game.release(action)
            else:
                game.tap(action)
            yield from [waypoint] * _WAITS.get(key, _KEY_TICKS)
