"""The rules of the first Grand Master arcade game: ARS, 999 levels, 20G and grades."""

from ecs_tetris import Help, Mod, Mode, Rules, Sound, Stat, clock, single
from ecs_tetris.stacking import KickTable, PieceSet, Randomizer

from .controls import Enter, Joystick, LockDelay, SoftDrop
from .grades import CHECKPOINTS, GRADES, POINTS, Grade, GradeReached, Grading, Scoring
from .pace import EntryDelay, Levels, Pace
from .pieces import avoid_repeats, centre_column
from .render import RenderProgress, RenderWell

MODE = Mode(
    "master",
    """
    version = 1
    title = "Master"
    description = "The arcade rules of TGM1: through 20G to level 999, for a grade from 9 to GM."
    ranking = ["grade", "time"]
    locked = ["handling"]
    order = 9
    group = "Old school"
    picture = "......../......../...ZZ.../..JZZO../.JJJOOO./.TTLLLS./ITTLSSSI/IOOJJZZI"
    options = []

    [scoring]
    streaks = false

    [look.hud]
    lead = "grade"

    [medals]
    bronze = 1  # grade 8
    silver = 5  # grade 4
    gold = 9  # S1
    platinum = 15  # S7
    diamond = 18  # GM
    """,
)

RULES = {
    "pieces.set": "ars",
    "pieces.kicks": "ars",
    "pieces.randomizer": "tgm",
    "pieces.previews": 1,
    "pieces.hold": False,
    "pieces.hard_drop": False,
    "pieces.flips": False,
    "pieces.spins": False,
    "pieces.spawn": "inside",
    # A held turn may still save the piece, so `Enter` judges this instead.
    "pieces.block_out": False,
    "handling.das_ms": 250,
    "handling.arr_ms": 17,
    "lock.rule": "step_reset",
    "lock.lock_out": False,
    "level.start": 0,
    "level.lowest": 0,
    "level.lines_per_level": 0,
    "level.shown": True,
    "goal.level": 0,
}


def explain_grades(rules: Rules) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [(grade, f"{points:,}") for grade, points in POINTS.items()]
    return rows + [
        (f"GM, at level {point.level}", f"{point.points:,} by {clock(point.ticks)}")
        for point in CHECKPOINTS
    ]


HELP = (
    Help(
        "Master",
        "Each piece and each line adds a level, but only a clear finishes a section of 100. From "
        "level 500 pieces appear on the stack, so keep its middle high. Down locks a piece that "
        "has landed. Between pieces, hold a direction to charge it, and a turn to enter turned.",
    ),
    Help(
        "Grades",
        "A clear scores a quarter of the level plus the rows soft-dropped, times its lines and the "
        "combo, and times four if it empties the playfield.",
        explain_grades,
    ),
)

mod = Mod(
    "master",
    systems=[
        Pace,
        Joystick,
        SoftDrop,
        LockDelay,
        EntryDelay,
        Scoring,
        Levels,
        Enter,
        Grading,
        RenderWell,
        RenderProgress,
    ],
    sets=RULES,
    declares=[
        MODE,
        PieceSet("ars"),
        KickTable("ars", rule=centre_column),
        Randomizer("tgm", avoid_repeats),
        Stat("grade", "Grade", lambda tick: single(Grade).number, GRADES.__getitem__),
        Sound("record", GradeReached),
        *HELP,
    ],
)
