"""Steers a piece to its placement with keys, watching what each one does."""

import esper

from components import Fall, HandlingChanged, LockTimer, Speed
from ecs_tetris.bots.grid import Spot
from ecs_tetris.bots.route import DOWN, DROP, Course, Move
from ecs_tetris.engine import MILLITICKS, Action, World

LONGEST_TICK = 16_667
"""In microseconds."""
MOST_DETOURS = 40


def coming_fall(player: int, piece: int) -> int:
    """How many rows gravity will ask of a piece in the next tick."""
    speed = esper.component_for_entity(player, Speed)
    if not speed.falling:
        return 0
    per_row = speed.micros_per_row or 1
    elapsed = min(esper.component_for_entity(piece, Fall).elapsed, per_row - 1)
    return (elapsed + LONGEST_TICK) // per_row


def is_resting(piece: int) -> bool:
    return esper.component_for_entity(piece, LockTimer).since is not None


class Pilot:
    """Spreads its keys over the time that it has, unless gravity would take the route away."""

    def __init__(self, game: World, seat: int) -> None:
        self._game, self._seat = game, seat
        self._has_hard_drop = "hard_drop" in game.rules.declared(Action)
        self._soft_drop: int | None = None
        self._pressing_down = False
        self._keys: list[str] = []
        self._expected: Spot | None = None
        self._course: Course | None = None
        self._next_key = self._detours = 0

    def begin(self, keys: list[str]) -> None:
        self._keys, self._expected, self._next_key, self._detours = keys, None, 0, 0

    def let_go(self) -> None:
        if self._pressing_down:
            self._pressing_down = False
            self._game.release(DROP, self._seat)

    def steer(
        self, course: Course, spot: Spot, move: Move, player: int, piece: int, due: int
    ) -> bool:
        """Send the keys for the next tick. False if the placement is now out of reach."""
        now, keys = self._game.tick, self._keys
        disturbed = spot != self._expected or course is not self._course
        if disturbed and not course.leads(spot, keys, move):
            self._detours += 1
            route = course.route(spot, move) if self._detours < MOST_DETOURS else None
            if route is None:
                return False
            keys[:] = route
        self._expected, self._course = spot, course
        if keys:
            left = due - now
            count = (now >= self._next_key) * -(-len(keys) // max(left, 1))
            if count:
                self._next_key = now + left // (len(keys) + 1)
                spot = self._press(course, spot, count)
            fall = coming_fall(player, piece)
            if is_resting(piece) or (
                fall and not course.leads(course.fallen(spot, fall), keys, move)
            ):
                spot = self._press(course, spot, len(keys))
            self._expected = spot
        if not keys and now >= due:
            self.drop()
        return True

    def drop(self) -> None:
        """Lock the piece where it would land."""
        self._handle(0)
        if self._has_hard_drop:
            self._game.tap("hard_drop", self._seat)
        elif not self._pressing_down:
            self._pressing_down = True
            self._game.press(DROP, self._seat)

    def _press(self, course: Course, spot: Spot, count: int) -> Spot:
        for key in self._keys[:count]:
            if key in (DROP, DOWN):
                self._handle(0 if key == DROP else 1)
            self._game.tap(DROP if key == DOWN else key, self._seat)
            spot = course.press(spot, key) or spot
        del self._keys[:count]
        return spot

    def _handle(self, soft_drop: int) -> None:
        """A tap of soft drop goes to the floor with 0, and one row otherwise."""
        if soft_drop != self._soft_drop and HandlingChanged.__name__ in self._game.rules.commands:
            self._soft_drop = soft_drop
            handling = HandlingChanged(10 * MILLITICKS, 2 * MILLITICKS, soft_drop, 0, self._seat)
            self._game.send(handling)
