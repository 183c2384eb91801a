"""Beast's settings, levels among them."""

from typing import Annotated

from ecs_tetris import Meta, Rules, Settings

SECONDS_A_POINT = 5
"""Under par, a point is earned for each stretch of this length that has been begun."""

Count = Annotated[int, Meta(ge=0, le=6400)]
Seconds = Annotated[int, Meta(ge=1, le=3600)]


class LevelPlan(Settings):
    """One level: how many there are of each thing. The seed says where."""

    blocks: Count = 150
    static: Count = 10
    common: Count = 0
    super: Count = 0
    eggs: Count = 0
    hatched: Count = 0
    hatch_s: Seconds = 20
    """Until the first egg hatches."""
    par_s: Seconds = 60
    bonus: Annotated[int, Meta(ge=0, le=10_000)] = 10

    @property
    def foes(self) -> int:
        return self.common + self.super + self.eggs + self.hatched


class BeastSettings(Settings):
    """The board, its levels and their pace."""

    table = "beast"

    width: Annotated[int, Meta(ge=4, le=64, description="Columns")] = 39
    height: Annotated[int, Meta(ge=4, le=100, description="Rows")] = 20
    lives: Annotated[int, Meta(ge=1, le=99, description="Lives for the whole game")] = 5
    step_ms: Annotated[
        int, Meta(ge=50, le=10_000, description="Between two steps of the beasts")
    ] = 1000
    repeat_delay_ms: Annotated[
        int, Meta(ge=17, le=2000, description="From a press to the first repeat of its step")
    ] = 183
    repeat_ms: Annotated[
        int, Meta(ge=17, le=1000, description="Between the steps of a held key")
    ] = 67
    safe_distance: Annotated[
        int, Meta(ge=2, le=100, description="Beasts and eggs begin this far from you, or further")
    ] = 10
    warning_s: Annotated[
        int, Meta(ge=1, le=60, description="An egg cracks this long before it hatches")
    ] = 4
    hatch_gap_s: Annotated[
        int, Meta(ge=0, le=600, description="Between the hatching of one egg and the next")
    ] = 5
    levels: Annotated[
        tuple[LevelPlan, ...], Meta(min_length=1, max_length=99, description="The levels, in order")
    ] = (LevelPlan(common=3),)


class StartSettings(Settings):
    """Where the game starts."""

    table = "level"

    start: Annotated[int, Meta(ge=1, le=99, description="The level to start at")] = 1


def plan_of(rules: Rules, level: int) -> LevelPlan:
    return rules[BeastSettings].levels[level - 1]
