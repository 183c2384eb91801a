"""Points."""

from components import Score
from ecs_tetris import TICKS_PER_SECOND, System, Tick, single

from .components import Record
from .events import BonusEarned, Crushed, LevelCleared
from .phases import BeastPhase
from .settings import SECONDS_A_POINT, plan_of


class Scoring(System):
    """Pays for each thing crushed, for each level cleared, and for every five seconds under par."""

    phase = BeastPhase.SCORE
    reads = (Crushed, LevelCleared)
    emits = (BonusEarned,)
    reactive = True

    def process(self, tick: Tick) -> None:
        score, record = single(Score), single(Record)
        for event in self.read():
            match event:
                case Crushed(kind, points=points):
                    score.points += points
                    record.crushed[kind] = record.crushed.get(kind, 0) + 1
                case LevelCleared(level, taken):
                    plan = plan_of(self.rules, level)
                    spare = max(plan.par_s * TICKS_PER_SECOND - taken, 0)
                    for_time = -(-spare // (SECONDS_A_POINT * TICKS_PER_SECOND))
                    score.points += plan.bonus + for_time
                    record.cleared.append(tick.number)
                    record.under_par += for_time > 0
                    tick.emit(BonusEarned(plan.bonus, for_time))
