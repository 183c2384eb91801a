"""The summary of a game."""

from components import Controls, Figure, Garbage, Score, Tally
from ecs_tetris import TICKS_PER_SECOND, Phase, System, Tick, clock, query, single
from ecs_tetris.stacking import ScoringSettings, clear_name

SPIN_ORDER = ("none", "mini", "full")


class RenderResults(System):
    """Once the game is over, lists its figures and its clears by kind."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        if tick.over is None:
            return
        presses = sum(controls.presses for _, controls in query(Controls))
        seconds = max(tick.number, 1) / TICKS_PER_SECOND
        score, tally, garbage = single(Score), single(Tally), single(Garbage)
        values = {
            "Time": clock(tick.number, 3),
            "Lines": str(score.lines),
            "Pieces": str(score.pieces),
            "Pieces a second": f"{score.pieces / seconds:.2f}",
            "Attack a minute": f"{(garbage.sent + garbage.cancelled) * 60 / seconds:.1f}",
            "Keys a piece": f"{presses / max(score.pieces, 1):.2f}",
            "Longest combo": str(tally.longest_combo),
            "Longest back-to-back": str(tally.longest_back_to_back),
        }
        if self.rules[ScoringSettings].shown:
            values = {"Score": f"{score.points:,}", **values}
        clears = sorted(tally.clears, key=lambda kind: (SPIN_ORDER.index(kind[0]), kind[1]))
        counts = {clear_name(*kind): tally.clears[kind] for kind in clears}
        if tally.perfect_clears:
            counts["Perfect clear"] = tally.perfect_clears
        tick.view.results += [Figure(label, value) for label, value in values.items()]
        tick.view.results += [Figure(label, str(n), "right") for label, n in counts.items()]
        tick.view.splits = tuple(tally.splits)
