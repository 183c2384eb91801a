"""The footer, and the summary of a game."""

from components import Figure, Level, Score
from ecs_tetris import TICKS_PER_SECOND, Phase, System, Tick, clock, query, single

from .components import Foe, Hero, Record, Round
from .settings import BeastSettings, plan_of
from .things import NAMES


class RenderFigures(System[BeastSettings]):
    """Shows level, lives, beasts, score, and time against par; at the end, the results."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        view, played, level = tick.view, single(Round), single(Level).number
        taken = (played.cleared or tick.number) - played.began
        par = plan_of(self.rules, level).par_s * TICKS_PER_SECOND
        values = {
            "Level": f"{level} / {len(self.settings.levels)}",
            "Lives": str(single(Hero).lives),
            "Beasts": str(len(query(Foe))),
            "Score": f"{single(Score).points:,}",
            "Time": f"{clock(taken)} / {clock(par)}",
        }
        view.figures += [Figure(label, value, "bottom") for label, value in values.items()]
        view.headline = f"Score {values['Score']}"
        if tick.over:
            record = single(Record)
            view.results += [
                *(Figure(label, values[label]) for label in ("Score", "Level", "Lives")),
                Figure("Time", clock(tick.number)),
                Figure("Levels cleared", str(len(record.cleared))),
                Figure("Under par", str(record.under_par)),
                *(
                    Figure(f"{name}s", str(record.crushed[kind]), "right")
                    for kind, name in NAMES.items()
                    if kind in record.crushed
                ),
            ]
            view.splits = tuple(record.cleared)
