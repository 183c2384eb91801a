"""Points, combos and back-to-backs."""

from typing import Annotated

import esper

from components import (
    ClearScored,
    LastLock,
    Level,
    LinesCleared,
    PieceLocked,
    PieceMoved,
    Score,
    Streak,
    Tally,
    TurnEnded,
)
from ecs_tetris import Help, Meta, Phase, Rules, Settings, System, Tick, query, single
from ecs_tetris.stacking import PieceSettings, Table, by_seat, clear_name, entry

Points = Annotated[int, Meta(ge=0, le=1_000_000)]


class ScoringSettings(Settings):
    """Points. Each table goes by lines cleared, from 0; a larger clear uses its last entry."""

    table = "scoring"

    clears: Annotated[Table, Meta(description="For a clear with no spin")] = (0, 100, 300, 500, 800)
    minis: Annotated[Table, Meta(description="For a mini T-spin")] = (100, 200, 400)
    spins: Annotated[Table, Meta(description="For a T-spin")] = (400, 800, 1200, 1600)
    perfect: Annotated[Table, Meta(description="Added for a perfect clear")] = (
        0, 800, 1200, 1800, 2000,
    )  # fmt: skip
    perfect_back_to_back: Annotated[
        Points, Meta(description="Added instead for one of four lines, back-to-back")
    ] = 3200
    streaks: Annotated[bool, Meta(description="Count combos and back-to-backs")] = True
    back_to_back_percent: Annotated[Points, Meta(description="Scales a back-to-back clear")] = 150
    combo: Annotated[Points, Meta(description="Added for each step of a combo")] = 50
    soft_drop: Annotated[Points, Meta(description="For each row of a soft drop")] = 1
    hard_drop: Annotated[Points, Meta(description="For each row of a hard drop")] = 2
    by_level: Annotated[bool, Meta(description="Multiply all but drops by the level")] = True
    level_offset: Annotated[int, Meta(ge=0, le=100, description="Added to the level first")] = 0
    shown: Annotated[bool, Meta(description="Show the score")] = True

    def base(self, spin: str, lines: int) -> int:
        return entry({"none": self.clears, "mini": self.minis, "full": self.spins}[spin], lines)


class Scoring(System[ScoringSettings]):
    """Scores drops, clears and spins, and keeps the combo and back-to-back counters."""

    phase = Phase.SCORE
    reads = (PieceMoved, PieceLocked, LinesCleared, TurnEnded)
    emits = (ClearScored,)
    reactive = True

    def process(self, tick: Tick) -> None:
        score = single(Score)
        for event in self.read():
            match event:
                case PieceMoved():
                    if event.cause == "hard_drop":
                        score.points -= event.dy * self.settings.hard_drop
                    elif event.cause == "soft_drop":
                        score.points -= event.dy * self.settings.soft_drop
                case PieceLocked():
                    esper.add_component(event.player, LastLock(spin=event.spin))
                case LinesCleared():
                    self._award(tick, score, event.player, len(event.rows), event.perfect)
                case TurnEnded():
                    self._end_turn(tick, score, event)

    def _end_turn(self, tick: Tick, score: Score, ended: TurnEnded) -> None:
        lock = esper.try_component(ended.player, LastLock) or LastLock()
        if not ended.lines:
            esper.component_for_entity(ended.player, Streak).combo = -1
            if lock.spin != "none":
                self._award(tick, score, ended.player, 0, perfect=False)
        lock.ended = True

    def _award(self, tick: Tick, score: Score, player: int, lines: int, perfect: bool) -> None:
        settings = self.settings
        lock = esper.try_component(player, LastLock)
        # Only a lock's first clear gets its spin and a combo step: not a chain's, nor a zone's.
        if lock is None or lock.ended:
            lock, first = LastLock(), False
        else:
            first = not lock.lines
        spin = lock.spin if first else "none"
        clear = ClearScored(player, lines, spin, perfect=perfect)
        if lines and settings.streaks:
            streak = esper.component_for_entity(player, Streak)
            streak.back_to_back = streak.back_to_back + 1 if lines >= 4 or spin != "none" else -1
            clear.back_to_back = max(streak.back_to_back, 0)
            if first:
                clear.combo = streak.combo = streak.combo + 1

        points = settings.base(spin, lines)
        if clear.back_to_back:
            points = points * settings.back_to_back_percent // 100
        if perfect and clear.back_to_back and lines >= 4:
            points += settings.perfect_back_to_back
        elif perfect:
            points += entry(settings.perfect, lines)
        points += settings.combo * clear.combo
        if settings.by_level:
            points *= single(Level).number + settings.level_offset
        clear.points = points
        score.points += points

        lock.lines += lines
        lock.back_to_back |= clear.back_to_back > 0
        lock.perfect |= perfect
        count(single(Tally), clear)
        tick.emit(clear)

    def report(self) -> dict[str, object]:
        return by_seat("last_lock", [describe_lock(*each) for each in query(Streak)])


def count(tally: Tally, clear: ClearScored) -> None:
    kind = (clear.spin, clear.lines)
    tally.clears[kind] = tally.clears.get(kind, 0) + 1
    tally.perfect_clears += clear.perfect
    tally.longest_combo = max(tally.longest_combo, clear.combo)
    tally.longest_back_to_back = max(tally.longest_back_to_back, clear.back_to_back)


def describe_lock(player: int, streak: Streak) -> dict[str, object] | None:
    if (lock := esper.try_component(player, LastLock)) is None:
        return None
    return {
        "lines": lock.lines,
        "spin": lock.spin,
        "combo": streak.combo,
        "back_to_back": lock.back_to_back,
        "perfect": lock.perfect,
    }


def explain(rules: Rules) -> list[tuple[str, ...]]:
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
