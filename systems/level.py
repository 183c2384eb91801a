"""The level rises."""

from components import Level, LevelReached, LinesCleared, Score
from ecs_tetris import Phase, Rules, SettingError, System, Tick, single
from ecs_tetris.stacking import LevelSettings


class LevelUp(System[LevelSettings]):
    """Raises the level every so many lines. It runs after scoring, which uses the old one."""

    name = "level"
    phase = Phase.SCORE
    reads = (LinesCleared,)
    emits = (LevelReached,)
    reactive = True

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
        settings, level = self.settings, single(Level)
        if self.read() and settings.lines_per_level:
            base = settings.start if settings.counted_from == "start" else settings.lowest
            earned = min(base + single(Score).lines // settings.lines_per_level, settings.highest)
            if earned > level.number:
                level.number = earned
                tick.emit(LevelReached(earned))

    def report(self) -> dict[str, object]:
        return {"level": single(Level).number}
