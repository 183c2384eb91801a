"""Why a game is unranked. This stands apart from storage, which a first frame must not load."""

from enum import StrEnum


class Reason(StrEnum):
    """A result is unranked for one of these reasons. The values are stored, and never change."""

    BOT = "bot"
    SEED = "seed"
    UNDO = "undo"
    INSPECTOR = "inspector"
    SET_POSITION = "set_position"
    TAKEN_OVER = "taken_over"
    GIVEN_UP = "given_up"
    GOAL_NOT_REACHED = "goal_not_reached"
    NO_RANKING = "no_ranking"
