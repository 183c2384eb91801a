"""The level rises."""

import esper

from components import Level, LevelReached, LinesCleared, Score
from ecs_tetris import Phase, Rules, SettingError, System, Tick
from ecs_tetris.stacking import LevelSettings, playfield


class LevelUp(System[LevelSettings]):
    """Raises the level every so many lines. It runs after scoring, which uses the old one.

    Reads LinesCleared; emits LevelReached.
    """

    name = "level"
    phase = Phase.SCORE
    reads = (LinesCleared,)

    @classmethod
    def check(cls, rules: Rules) -> None:
        levels = rules[LevelSettings]
        if not levels.lowest <= levels.start <= levels.highest:
            raise SettingError(
                f"there is no level {levels.start} in this mode; "
                f"start from {levels.lowest} to {min(levels.highest, 99)}",
                "level.start",
                "level.lowest",
                "level.highest",
            )

    def process(self, tick: Tick) -> None:
        settings = self.settings
        if self.read() and settings.lines_per_level:
            for _, (level, score) in esper.get_components(Level, Score):
                base = settings.start if settings.counted_from == "start" else settings.lowest
                earned = min(base + score.lines // settings.lines_per_level, settings.highest)
                if earned > level.number:
                    level.number = earned
                    tick.emit(LevelReached(earned))

    def report(self) -> dict[str, object]:
        return {"level": esper.component_for_entity(playfield(), Level).number}
