"""What a league player watches."""

from components import Caption, Figure, Streak
from ecs_tetris import Phase, System, Tick, single

from .attack import Surged
from .settings import LeagueSettings


class RenderLeague(System[LeagueSettings]):
    """Shows the back-to-back chain with its surge, the late multiplier, and a surge going out."""

    phase = Phase.RENDER
    reads = (Surged,)

    def process(self, tick: Tick) -> None:
        view, chain = tick.view, single(Streak).back_to_back
        if surge := self.settings.surge(chain, tick.number):
            view.figures.append(Figure("Surge", str(surge)))
        else:
            view.figures.append(Figure("B2B", f"×{max(chain, 0)}"))
        if (multiplier := self.settings.multiplier(tick.number)) > 1:
            view.figures.append(Figure("Multiplier", f"×{float(multiplier):.2f}"))
        for surged in self.read(Surged):
            view.captions.append(Caption(f"Surge {surged.lines}", "red", large=True, group="clear"))
