"""Steers a piece to its placement with keys, watching what each one does."""

from itertools import takewhile

import esper

from components import Fall, HandlingChanged, LockTimer, Speed
from ecs_tetris.bots.moves.grid import Spot
from ecs_tetris.bots.moves.route import DOWN, DROP, Course, Move
from ecs_tetris.bots.moves.sinking import SinkingCourse, has_stock_input
from ecs_tetris.engine import MILLITICKS, World
from ecs_tetris.stacking import LockSettings, PieceSettings

LONGEST_TICK = 16_667
"""In microseconds."""
MOST_DETOURS = 20
"""New routes for a piece that gets no lower."""


def coming_fall(player: int, piece: int) -> int:
    """Return how many rows gravity will ask of a piece in the next tick."""
    speed = esper.component_for_entity(player, Speed)
    if not speed.falling:
        return 0
    per_row = speed.micros_per_row or 1
    elapsed = min(esper.component_for_entity(piece, Fall).elapsed, per_row - 1)
    return (elapsed + LONGEST_TICK) // per_row


def is_resting(piece: int) -> bool:
    return esper.component_for_entity(piece, LockTimer).since is not None


class Pilot:
    """Spreads its keys over the time that it has, unless gravity would take the route away.

    Where a mod has replaced the input system, or a match locks handling, it counts on neither the
    order of a tick's keys nor its own handling: it presses one key at a time, and holds soft drop
    until the piece is down.
    """

    def __init__(self, game: World, seat: int, own_handling: bool = True) -> None:
        self._game, self._seat = game, seat
        rules = game.rules
        self._stock = own_handling and has_stock_input(rules)
        # A mod's soft drop may cut the lock delay short, so a tuck leaves the last row to gravity.
        self._wary = not has_stock_input(rules) and rules[LockSettings].rule != "next_fall"
        self._hard_drops = rules[PieceSettings].hard_drop
        self._soft_drop: int | None = None
        self._pressing_down = False
        self._keys: list[str] = []
        self._expected: Spot | None = None
        self._course: Course | None = None
        self._next_key = self._detours = self._lowest = 0

    def begin(self, keys: list[str]) -> None:
        self._keys, self._expected, self._next_key, self._detours = keys, None, 0, 0

    def steer(
        self, course: Course, spot: Spot, move: Move, player: int, piece: int, due: int
    ) -> bool:
        """Send the keys for the next tick. False if the placement is now out of reach."""
        if (spot != self._expected or course is not self._course) and not self._mend(
            course, spot, move
        ):
            return False
        self._expected, self._course = spot, course
        if self._keys and self._stock:
            self._expected = self._spread(course, spot, move, player, piece, due)
            if course.partner:
                # The partner may move first, so see what these keys did before dropping.
                return True
        elif self._keys:
            self._one_at_a_time(course, spot, player, piece)
            return True
        if not self._keys and self._game.tick >= due:
            self.drop()
        return True

    def drop(self) -> None:
        """Lock the piece where it would land."""
        self._handle(0)
        if self._hard_drops:
            self._game.tap("hard_drop", self._seat)
        # A mod's input system may have no hard drop, so there it holds soft drop as well.
        if not (self._hard_drops and self._stock):
            self._press_down()

    def let_go(self) -> None:
        if self._pressing_down:
            self._pressing_down = False
            self._game.release(DROP, self._seat)

    def _mend(self, course: Course, spot: Spot, move: Move) -> bool:
        """Keep the route good from where the piece really is."""
        row, keys = spot[1] // course.grid.stride, self._keys
        if self._expected is None or row < self._lowest:
            self._lowest, self._detours = row, 0
        if course.leads(spot, keys, move):
            return True
        self._detours += 1
        route = course.route(spot, move) if self._detours < MOST_DETOURS else None
        keys[:] = route or ()
        return route is not None

    def _spread(
        self, course: Course, spot: Spot, move: Move, player: int, piece: int, due: int
    ) -> Spot:
        now, keys = self._game.tick, self._keys
        if now >= self._next_key:
            left = max(due - now, 1)
            self._next_key = now + left // len(keys)
            spot = self._tap(course, spot, -(-len(keys) // left))
        next_spot = course.fallen(spot, coming_fall(player, piece))
        no_delay = esper.component_for_entity(player, Speed).lock_ticks < 2
        if (
            is_resting(piece)
            or (no_delay and course.fallen(next_spot, 1) == next_spot)
            or (next_spot != spot and not course.leads(next_spot, keys, move))
        ):
            spot = self._tap(course, spot, len(keys))
        return spot

    def _one_at_a_time(self, course: Course, spot: Spot, player: int, piece: int) -> None:
        keys = self._keys
        if isinstance(course, SinkingCourse):
            if course.fallen(spot, 1) == spot:
                self._expected = self._tap(course, spot, 1)
            return
        if keys[0] in (DROP, DOWN) and course.fallen(spot, 1) != spot:
            next_spot = course.fallen(spot, max(coming_fall(player, piece), 1))
            falls = esper.component_for_entity(player, Speed).falling
            if self._wary and falls and course.fallen(next_spot, 1) == next_spot:
                self.let_go()
            else:
                self._press_down()
            return
        self.let_go()
        if keys[0] in (DROP, DOWN):
            del keys[0]
        if keys and keys[0] not in (DROP, DOWN):
            self._tap(course, spot, len(list(takewhile(keys[0].__eq__, keys))))
        self._course = None

    def _tap(self, course: Course, spot: Spot, count: int) -> Spot:
        for key in self._keys[:count]:
            if key in (DROP, DOWN):
                self._handle(0 if key == DROP else 1)
            self._game.tap(DROP if key == DOWN else key, self._seat)
            spot = course.press(spot, key) or spot
        del self._keys[:count]
        return spot

    def _press_down(self) -> None:
        if not self._pressing_down:
            self._pressing_down = True
            self._game.press(DROP, self._seat)

    def _handle(self, soft_drop: int) -> None:
        """A tap of soft drop goes to the floor with 0, and one row otherwise."""
        if self._stock and soft_drop != self._soft_drop:
            self._soft_drop = soft_drop
            handling = HandlingChanged(10 * MILLITICKS, 2 * MILLITICKS, soft_drop, 0, self._seat)
            self._game.send(handling)
