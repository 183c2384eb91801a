"""What a clear sends and cancels."""

from dataclasses import dataclass

import esper

from components import AttackWanted, CancelWanted, ClearScored, Garbage, Score, Streak
from ecs_tetris import Phase, System, Tick, single
from ecs_tetris.stacking import GarbageSettings

from .settings import LeagueSettings


@dataclass(slots=True)
class Surged:
    player: int
    lines: int


class KeepChain(System[LeagueSettings]):
    """A perfect clear carries on the back-to-back chain, even where it is a plain clear."""

    phase = Phase.SCORE
    amends = (ClearScored,)

    def amend(self, tick: Tick, clear: ClearScored) -> None:
        streak = esper.component_for_entity(clear.player, Streak)
        if clear.perfect and self.settings.perfect_chains and streak.back_to_back < 0:
            streak.back_to_back = clear.back_to_back = clear.broken_chain + 1
            clear.broken_chain = -1


class LeagueAttack(System[LeagueSettings]):
    """A clear attacks with the surge that it releases, then itself, then as a perfect clear.

    Each grows with the late multiplier. A quad or a spin that clears garbage earns a bonus.
    """

    phase = Phase.SCORE
    amends = (AttackWanted,)
    emits = (AttackWanted, Surged)

    def amend(self, tick: Tick, wanted: AttackWanted) -> None:
        if (clear := wanted.clear) is None:
            return
        garbage, multiplier = self.rules[GarbageSettings], self.settings.multiplier(tick.number)
        attacks = []
        if surge := self.settings.surge(clear.broken_chain, tick.number):
            third = (surge + 1) // 3
            attacks += [third, third, surge - 2 * third]
            tick.emit(Surged(wanted.player, surge))
        digs = clear.garbage > 0 and (clear.lines >= 4 or clear.spin != "none")
        attacks.append(int(garbage.worth(clear) * multiplier) + digs * self.settings.garbage_bonus)
        if clear.perfect:
            attacks.append(int(garbage.perfect * multiplier))
        # The event in hand is delivered after any that are emitted here, so it carries the last.
        wanted.lines = attacks.pop()
        for lines in filter(None, attacks):
            tick.emit(AttackWanted(wanted.player, lines))


class Opener(System[LeagueSettings]):
    """Among the first pieces, an attack cancels double unless its player is ahead on lines sent."""

    phase = Phase.GARBAGE
    amends = (CancelWanted,)

    def amend(self, tick: Tick, wanted: CancelWanted) -> None:
        garbage = single(Garbage)
        pending = sum(attack.lines for attack in garbage.pending)
        if single(Score).pieces <= self.settings.opener_pieces and pending >= garbage.sent:
            wanted.lines *= 2
