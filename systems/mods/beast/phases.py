"""The parts of Beast's tick."""

from enum import IntEnum

from ecs_tetris import Phase


class BeastPhase(IntEnum):
    """Each has the number of a stock phase, so that a mod for Beast may use either name."""

    INPUT = Phase.INPUT
    MOVE = Phase.COLLISION
    HATCH = Phase.LOCK
    RESOLVE = Phase.CLEAR
    SCORE = Phase.SCORE
