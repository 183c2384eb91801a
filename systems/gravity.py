"""Pieces fall."""

import esper

from components import FAR, Controls, Fall, Handling, MoveWanted, Owner, Speed
from ecs_tetris import Phase, System, Tick, components_of, query


class Gravity(System):
    """Pulls each falling piece down at its player's speed, or faster while soft drop is held."""

    phase = Phase.GRAVITY
    emits = (MoveWanted,)

    def process(self, tick: Tick) -> None:
        for _, (fall, owner) in query(Fall, Owner):
            speed, controls = components_of(owner.player, Speed, Controls)
            pressed = controls.soft_drop_since
            # On the tick of the press, input has already asked for its row.
            if pressed is not None and pressed < tick.number:
                factor = esper.component_for_entity(owner.player, Handling).soft_drop
                rows = rows_due(fall, speed, tick.micros * factor) if factor else FAR
                if rows:
                    tick.emit(MoveWanted(owner.player, dy=-rows, cause="soft_drop"))
            elif speed.falling and (rows := rows_due(fall, speed, tick.micros)):
                tick.emit(MoveWanted(owner.player, dy=-rows))


def rows_due(fall: Fall, speed: Speed, micros: int) -> int:
    """Let that much time pass, and return how many rows the piece has earned."""
    per_row = speed.micros_per_row or 1
    # Progress made at a slower speed is worth one row at most, or a speed-up would jolt.
    elapsed = fall.elapsed if fall.elapsed < per_row else per_row - 1
    rows, fall.elapsed = divmod(elapsed + micros, per_row)
    return rows
