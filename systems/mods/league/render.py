"""What a league player watches."""

from components import Caption, Figure, Garbage, Label, Streak
from ecs_tetris import TICKS_PER_SECOND, Phase, System, Tick, single

from .attack import Surged
from .settings import LeagueSettings


class RenderLeague(System[LeagueSettings]):
    """Shows attack a minute, the surge that a back-to-back chain holds, and the late multiplier."""

    phase = Phase.RENDER
    reads = (Surged,)

    def process(self, tick: Tick) -> None:
        view, garbage = tick.view, single(Garbage)
        # In play it goes by whole seconds, so that it stands still for long enough to be read.
        seconds = tick.number / TICKS_PER_SECOND if tick.over else tick.number // TICKS_PER_SECOND
        apm = (garbage.sent + garbage.cancelled) * 60 / max(seconds, 1)
        view.figures.append(Figure(Label("APM", "apm"), f"{apm:.1f}"))
        if surge := self.settings.surge(single(Streak).back_to_back, tick.number):
            view.figures.append(Figure("Surge", str(surge)))
        if (multiplier := self.settings.multiplier(tick.number)) > 1:
            view.figures.append(Figure("Multiplier", f"×{float(multiplier):.2f}"))
        for surged in self.read(Surged):
            view.captions.append(Caption(f"Surge {surged.lines}", "red", large=True, group="clear"))
