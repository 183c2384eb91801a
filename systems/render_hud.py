"""What a mode makes of its figures, and the badges for streaks."""

from typing import Annotated

from components import Badge, Hud, Label, Level, Score, Streak, Tally
from ecs_tetris import Meta, Phase, Scope, Settings, System, Tick, query, single
from ecs_tetris.stacking import targets

STOCK_FIGURES = ("score", "level", "lines", "seconds", "pps")
BACK_TO_BACK, COMBO = Label("B2B", "back_to_back"), Label("Combo", "combo")
FigureId = Annotated[str, Meta(max_length=64)]


class HudSettings(Settings):
    """The figures beside the board. Their ids: score, level, lines, seconds, pps, or a mod's."""

    table = "look.hud"
    scope = Scope.LOOK

    figures: Annotated[
        tuple[FigureId, ...],
        Meta(max_length=32, description="Those to show, in order. Goals and mods' figures follow"),
    ] = STOCK_FIGURES
    lead: Annotated[
        str, Meta(max_length=64, description="The one that is three times the size; none if empty")
    ] = ""
    remaining: Annotated[
        str, Meta(max_length=64, description="The goal whose rest stands faint in the playfield")
    ] = ""
    gap: Annotated[
        bool, Meta(description="Show the gap to your best run, in a mode ranked by time")
    ] = True


class RenderHud(System[HudSettings]):
    """Says which figures show and which one leads, how far the game is, and what streaks run."""

    name = "render.hud"
    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        view, chosen = tick.view, self.settings
        goals, remaining = self.rules.derive(targets), ""
        for goal, target in goals:
            if goal.name == chosen.remaining and not tick.over:
                remaining = str(max(target - goal.measure(tick), 0))
        kept = {chosen.lead, *chosen.figures, *(goal.name for goal, _ in goals)}
        hidden = tuple(name for name in STOCK_FIGURES if name not in kept)
        view.hud = Hud(chosen.figures, hidden, chosen.lead, remaining, chosen.gap)
        view.level, view.pieces = single(Level).number, single(Score).pieces
        view.splits = tuple(single(Tally).splits)
        streaks = [streak for _, streak in query(Streak)]
        if (chain := max(streak.back_to_back for streak in streaks)) > 0:
            view.badges.append(Badge(BACK_TO_BACK, f"×{chain}", "orange"))
        if (combo := max(streak.combo for streak in streaks)) > 0:
            view.badges.append(Badge(COMBO, str(combo), "green"))
