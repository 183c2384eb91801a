"""Points, and the grades that they earn."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

import esper

from components import (
    ClearJudged,
    ClearScored,
    Level,
    LevelReached,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    Player,
    PointsEarned,
    Score,
    TurnEnded,
)
from ecs_tetris import TICKS_PER_SECOND, Phase, System, Tick, query, single
from ecs_tetris.stacking import award, playfield

# fmt: off
POINTS = {
    "9": 0, "8": 400, "7": 800, "6": 1400, "5": 2000, "4": 3500, "3": 5500, "2": 8000, "1": 12_000,
    "S1": 16_000, "S2": 22_000, "S3": 30_000, "S4": 40_000, "S5": 52_000,
    "S6": 66_000, "S7": 82_000, "S8": 100_000, "S9": 120_000,
}
"""The score that each grade takes."""
# fmt: on
GRADES = (*POINTS, "GM")
BRAVO = 4
"""A clear that empties the playfield is worth this many times as much."""


class Checkpoint(NamedTuple):
    level: int
    ticks: int
    points: int


MINUTE = 60 * TICKS_PER_SECOND
CHECKPOINTS = (
    Checkpoint(300, 4 * MINUTE + 15 * TICKS_PER_SECOND, 12_000),
    Checkpoint(500, 7 * MINUTE + 30 * TICKS_PER_SECOND, 40_000),
    Checkpoint(999, 13 * MINUTE + 30 * TICKS_PER_SECOND, 126_000),
)
"""GM takes all three."""


@dataclass(slots=True)
class Bonus:
    """On each player."""

    soft: int = 0
    """The rows that this piece was dropped, and one more if Down locked it."""
    combo: int = 1


@dataclass(slots=True)
class Grade:
    """On the playfield."""

    number: int = 0
    """Its index in `GRADES`."""
    checkpoints: int = 0
    """How many were passed in time, and with the points."""


@dataclass(slots=True)
class GradeReached:
    grade: str


class Scoring(System):
    """Pays only for clears, by the level, the lines, the rows dropped and the combo."""

    replaces = "scoring"
    reads = (PieceSpawned, PieceMoved, PieceLocked, ClearJudged, TurnEnded)
    emits = (PointsEarned,)
    reactive = True

    def start(self, tick: Tick) -> None:
        for entity, _ in query(Player):
            esper.add_component(entity, Bonus())

    def process(self, tick: Tick) -> None:
        bonuses = dict(query(Bonus))
        for event in self.read():
            match event:
                case PieceSpawned(player):
                    bonuses[player].soft = 0
                case PieceMoved(player, cause="soft_drop" | "hard_drop"):
                    bonuses[player].soft -= event.dy
                case PieceLocked(player, dropped=True):
                    bonuses[player].soft += 1
                case TurnEnded(player, lines=0):
                    bonuses[player].combo = 1
                case ClearJudged(clear) if clear.lines:
                    bonus = bonuses[clear.player]
                    bonus.combo += 2 * clear.lines - 2
                    clear.points = award(tick, clear.player, worth(clear, bonus), "clear", clear)


def worth(clear: ClearScored, bonus: Bonus) -> int:
    """Return a clear's points. They start from a quarter of the new level, rounded up."""
    base = (single(Level).number + clear.lines + 3) // 4 + bonus.soft
    return base * clear.lines * bonus.combo * (BRAVO if clear.perfect else 1)


class Grading(System):
    """Raises the grade with the score, and gives GM for passing every checkpoint."""

    name = "master_grade"
    phase = Phase.OUTCOME
    reads = (PointsEarned, LevelReached)
    emits = (GradeReached,)
    reactive = True

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Grade())

    def process(self, tick: Tick) -> None:
        grade, points = single(Grade), single(Score).points
        reached = [event.level for event in self.read() if isinstance(event, LevelReached)]
        for point in CHECKPOINTS:
            if point.level in reached and tick.number <= point.ticks and points >= point.points:
                grade.checkpoints += 1
        earned = bisect_right(list(POINTS.values()), points) - 1
        if grade.checkpoints == len(CHECKPOINTS):
            earned = GRADES.index("GM")
        if earned > grade.number:
            grade.number = earned
            tick.emit(GradeReached(GRADES[earned]))

    def report(self) -> dict[str, object]:
        return {"grade": GRADES[single(Grade).number]}
