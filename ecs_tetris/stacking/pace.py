"""The settings for how fast pieces fall and lock."""

from typing import Annotated, Literal

from ecs_tetris.engine import Meta, Settings

GEOMETRIC = {"needs": {"gravity.curve": "geometric"}}
TABLE = {"needs": {"gravity.curve": "table"}}


class GravitySettings(Settings):
    """How fast pieces fall."""

    table = "gravity"

    enabled: Annotated[bool, Meta(description="Pieces fall and lock by themselves")] = True
    curve: Annotated[
        Literal["guideline", "geometric", "table"],
        Meta(description="How the time a row follows the level"),
    ] = "guideline"
    row_ms: Annotated[
        float,
        Meta(
            gt=0,
            le=60_000,
            description="Geometric curve: time a row at the lowest level",
            extra=GEOMETRIC,
        ),
    ] = 1000
    shrink_percent: Annotated[
        int,
        Meta(
            ge=0, le=99, description="Geometric curve: how much less at each level", extra=GEOMETRIC
        ),
    ] = 0
    table_ms: Annotated[
        tuple[Annotated[float, Meta(gt=0, le=60_000)], ...],
        Meta(
            min_length=1,
            max_length=100,
            description="Table curve: time a row, by level",
            extra=TABLE,
        ),
    ] = (1000,)
    ms_per_point: Annotated[
        int, Meta(ge=0, le=1000, description="Time a row that each point of score takes off")
    ] = 0
    max_rows: Annotated[int, Meta(ge=1, le=120, description="Top speed, in rows a tick")] = 20
    speed_percent: Annotated[
        int, Meta(ge=1, le=1000, description="Scales the speed, as a handicap")
    ] = 100
    quicken_after_s: Annotated[
        int, Meta(ge=0, le=86_400, description="From this time on, speed rises; 0 for never")
    ] = 0
    quicken_every_s: Annotated[
        int, Meta(ge=1, le=3600, description="It then gains a level's worth this often")
    ] = 15


class LockSettings(Settings):
    """When a piece that has landed locks."""

    table = "lock"

    rule: Annotated[
        Literal["move_reset", "infinite", "step_reset", "next_fall"],
        Meta(
            description="What restarts the delay: a limited number of moves, any move, or only "
            "falling. With next_fall there is no delay: it locks when it fails to fall"
        ),
    ] = "move_reset"
    delay_ms: Annotated[float, Meta(ge=0, le=60_000, description="From landing to locking")] = 500
    resets: Annotated[int, Meta(ge=1, le=1000, description="Moves that restart the delay")] = 15
    lock_out: Annotated[
        bool, Meta(description="Lose when a piece locks wholly above the visible rows")
    ] = True
