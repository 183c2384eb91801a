"""What a chain earns and sends."""

import esper

from components import AttackWanted, PointsEarned
from ecs_tetris import Phase, System, Tick, single
from ecs_tetris.stacking import award, playfield

from .components import ChainTally, GroupsPopped
from .settings import PairsSettings


class ScoreChains(System[PairsSettings]):
    """Pays for each link of a chain, and attacks with a garbage blob for every so many points."""

    phase = Phase.SCORE
    reads = (GroupsPopped,)
    emits = (PointsEarned, AttackWanted)
    reactive = True

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), ChainTally())

    def process(self, tick: Tick) -> None:
        settings, tally = self.settings, single(ChainTally)
        for popped in self.read(GroupsPopped):
            groups = [(colour, len(cells)) for colour, cells in popped.groups]
            points = settings.points(popped.link, groups) + settings.all_clear * popped.all_clear
            award(tick, popped.player, points, "chain")
            tally.longest = max(tally.longest, popped.link)
            tally.blobs += sum(size for _, size in groups)
            tally.all_clears += popped.all_clear
            tally.spare_points += points
            sent, tally.spare_points = divmod(tally.spare_points, settings.points_per_garbage)
            tick.emit(AttackWanted(popped.player, sent))

    def report(self) -> dict[str, object]:
        tally = single(ChainTally)
        return {"longest_chain": tally.longest, "blobs": tally.blobs}
