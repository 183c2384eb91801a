"""The summary of a game."""

from components import Controls, Figure, Garbage, Label, Score, Tally
from ecs_tetris import TICKS_PER_SECOND, Phase, System, Tick, clock, query, single
from ecs_tetris.stacking import PieceSettings, ScoringSettings, clear_name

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
        attack = garbage.sent + garbage.cancelled
        values = {
            Label("Time", "seconds"): clock(tick.number, 3),
            Label("Lines", "lines"): str(score.lines),
            Label("Pieces", "pieces"): str(score.pieces),
            Label("Pieces a second", "pps"): f"{score.pieces / seconds:.2f}",
            Label("Attack a minute", "apm"): f"{attack * 60 / seconds:.1f}",
            Label("Keys a piece", "kpp"): f"{presses / max(score.pieces, 1):.2f}",
            Label("Longest combo", "longest_combo"): str(tally.longest_combo),
            Label("Longest back-to-back", "longest_back_to_back"): str(tally.longest_back_to_back),
        }
        if self.rules[ScoringSettings].shown:
            values = {Label("Score", "score"): f"{score.points:,}", **values}
        clears = sorted(tally.clears, key=lambda kind: (SPIN_ORDER.index(kind[0]), kind[1]))
        piece = "" if self.rules[PieceSettings].all_spins else "T"
        counts = {clear_name(*kind, piece): tally.clears[kind] for kind in clears}
        if tally.perfect_clears:
            counts["Perfect clear"] = tally.perfect_clears
        tick.view.results += [Figure(label, value) for label, value in values.items()]
        tick.view.results += [Figure(label, str(n), "right") for label, n in counts.items()]
        tick.view.splits = tuple(tally.splits)
