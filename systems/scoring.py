"""Points."""

from components import ClearJudged, ClearScored, Level, PieceMoved, PointsEarned
from ecs_tetris import Help, Phase, Rules, System, Tick, single
from ecs_tetris.stacking import PieceSettings, ScoringSettings, award, clear_name, entry


class Scoring(System[ScoringSettings]):
    """Pays for drops, clears and spins."""

    phase = Phase.SCORE
    reads = (PieceMoved, ClearJudged)
    emits = (PointsEarned,)
    reactive = True

    def process(self, tick: Tick) -> None:
        for event in self.read():
            match event:
                case PieceMoved():
                    if event.cause == "hard_drop":
                        award(tick, event.player, -event.dy * self.settings.hard_drop, event.cause)
                    elif event.cause == "soft_drop":
                        award(tick, event.player, -event.dy * self.settings.soft_drop, event.cause)
                case ClearJudged(clear):
                    clear.points = award(tick, clear.player, self._worth(clear), "clear", clear)

    def _worth(self, clear: ClearScored) -> int:
        settings = self.settings
        points = settings.base(clear.spin, clear.lines)
        if clear.back_to_back:
            points = points * settings.back_to_back_percent // 100
        if clear.perfect and clear.back_to_back and clear.lines >= 4:
            points += settings.perfect_back_to_back
        elif clear.perfect:
            points += entry(settings.perfect, clear.lines)
        points += settings.combo * clear.combo
        if settings.by_level:
            points *= single(Level).number + settings.level_offset
        return points


def explain(rules: Rules) -> list[tuple[str, ...]]:
    """Return the table of points for the help page, unless other rules give the points."""
    if all(place.system is not Scoring for place in rules.schedule):
        return []
    settings = rules[ScoringSettings]
    level = f"(level + {settings.level_offset})" if settings.level_offset else "level"
    times = f" × {level}" if settings.by_level else ""
    clears = [("none", lines) for lines in range(1, 5)]
    if rules[PieceSettings].spins:
        clears += [("mini", 1), ("full", 1), ("full", 2), ("full", 3)]
    rows = [(clear_name(*clear), settings.base(*clear), "{}" + times) for clear in clears]
    if settings.streaks:
        rows.append(("Back-to-back", settings.back_to_back_percent - 100, "{:+}%"))
        rows.append(("Combo, a step", settings.combo, "{}" + times))
    rows.append(("Perfect clear", max(settings.perfect), "up to {}" + times))
    rows.append(("Soft drop, a row", settings.soft_drop, "{}"))
    rows.append(("Hard drop, a row", settings.hard_drop, "{}"))
    return [(label, form.format(points)) for label, points, form in rows if points]


HELP = Help("Scoring", "Fill a row from wall to wall to clear it.", explain)
