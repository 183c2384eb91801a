"""What a clear was: its spin, its combo and its back-to-back."""

import esper

from components import (
    ClearJudged,
    ClearScored,
    LastLock,
    LinesCleared,
    LinesMade,
    PieceLocked,
    Streak,
    Tally,
    TurnEnded,
)
from ecs_tetris import System, Tick, query, single
from ecs_tetris.stacking import ScoringSettings, by_seat


class JudgeClear(System):
    """Judges each clear and spin, and keeps the combo and back-to-back counters.

    It pays nothing, so attacks, sounds and captions go on when a mod replaces `scoring`.
    """

    name = "scoring.judge"
    part_of = "scoring"
    reads = (PieceLocked, LinesCleared, LinesMade, TurnEnded)
    emits = (ClearScored, ClearJudged)
    reactive = True

    def process(self, tick: Tick) -> None:
        for event in self.read():
            match event:
                case PieceLocked():
                    esper.add_component(event.player, LastLock(spin=event.spin, kind=event.kind))
                case LinesCleared(judged=False) | LinesMade():
                    self._judge(tick, event)
                case TurnEnded():
                    self._end_turn(tick, event)

    def _end_turn(self, tick: Tick, ended: TurnEnded) -> None:
        lock = esper.try_component(ended.player, LastLock) or LastLock()
        if not ended.lines:
            esper.component_for_entity(ended.player, Streak).combo = -1
            if lock.spin != "none":
                self._judge(tick, LinesCleared(ended.player, rows=()))
        lock.ended = True

    def _judge(self, tick: Tick, cleared: LinesCleared | LinesMade) -> None:
        player, lines = cleared.player, len(cleared.rows)
        lock = esper.try_component(player, LastLock)
        # Only a lock's first clear gets its spin and a combo step: not a chain's, nor a zone's.
        if lock is None or lock.ended:
            lock, first = LastLock(), False
        else:
            first = not lock.lines
        spin = lock.spin if first else "none"
        clear = ClearScored(
            player, lines, spin, perfect=cleared.perfect, piece=lock.kind, garbage=cleared.garbage
        )
        if lines and self.rules[ScoringSettings].streaks:
            streak = esper.component_for_entity(player, Streak)
            if lines >= 4 or spin != "none":
                streak.back_to_back += 1
            else:
                clear.broken_chain, streak.back_to_back = streak.back_to_back, -1
            clear.back_to_back = max(streak.back_to_back, 0)
            if first:
                clear.combo = streak.combo = streak.combo + 1
        lock.lines += lines
        if tick.emit(clear):
            lock.back_to_back |= clear.back_to_back > 0
            lock.perfect |= clear.perfect
            count(single(Tally), clear)
            tick.emit(ClearJudged(clear))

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
