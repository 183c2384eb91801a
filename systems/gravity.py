"""Pieces fall."""

import esper

from components import FAR, Controls, Fall, Handling, MoveWanted, Owner, Speed
from ecs_tetris import Phase, System, Tick


class Gravity(System):
    """Pulls each falling piece down at its player's speed, or faster while soft drop is held.

    Emits MoveWanted; collision orders the requests and decides how far each piece goes.
    """

    phase = Phase.GRAVITY

    def process(self, tick: Tick) -> None:
        for _, (fall, owner) in esper.get_components(Fall, Owner):
            speed = esper.component_for_entity(owner.player, Speed)
            pressed = esper.component_for_entity(owner.player, Controls).soft_drop_since
            # On the tick of the press, input has already asked for its row.
            if pressed is not None and pressed < tick.number:
                factor = esper.component_for_entity(owner.player, Handling).soft_drop
                rows = self._fall(fall, speed, tick.micros * factor) if factor else FAR
                if rows:
                    tick.emit(MoveWanted(owner.player, dy=-rows, cause="soft_drop"))
            elif speed.falling and (rows := self._fall(fall, speed, tick.micros)):
                tick.emit(MoveWanted(owner.player, dy=-rows))

    @staticmethod
    def _fall(fall: Fall, speed: Speed, micros: int) -> int:
        # Progress made at a slower speed is worth one row at most, or a speed-up would jolt.
        per_row = speed.micros_per_row or 1
        elapsed = fall.elapsed if fall.elapsed < per_row else per_row - 1
        rows, fall.elapsed = divmod(elapsed + micros, per_row)
        return rows
