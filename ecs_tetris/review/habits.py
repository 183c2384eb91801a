"""What a player does again and again, as tables of text."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.review.board import BoardReview
from ecs_tetris.review.moment import cleared
from ecs_tetris.review.turns import Turn
from ecs_tetris.stacking import PlayfieldSettings
from ecs_tetris.stacking.text import EMPTY, with_cells

_FEWEST = 3
"""A kind of turn says nothing of a player's pace until there have been this many."""
_SLOWEST, _COMMONEST = 4, 6
_NOTHING = "–"


class Habits(NamedTuple):
    figures: tuple[tuple[str, str], ...]
    """Each has a label and a value."""
    faults: tuple[tuple[str, str], ...]
    """These are the commonest reasons for an inaccuracy or worse, with their counts."""
    finesse: tuple[tuple[str, str], ...]
    """Each kind of piece has the share of its drops that took no extra press."""
    hesitation: tuple[tuple[str, str], ...]
    """The usual time for a piece is followed by the kinds of turn that take longest."""


def habits_of(review: BoardReview) -> Habits:
    rules, aim, turns = review.rules, review.aim, review.turns
    forms, playfield = rules.derive(grids)[0].forms, rules[PlayfieldSettings]
    steps = [turn.moment.played[0] for turn in turns]
    spinners = [turn for turn, step in zip(turns, steps, strict=True) if forms[step.kind].spins]
    wasted = sum(turn.moment.played[0].spin == "none" or not turn.lines for turn in spinners)
    counts = spinners and aim in ("attack", "score")
    figures = (
        ("Wasted T pieces", f"{wasted} of {len(spinners)}" if counts else _NOTHING),
        ("Holes made", str(_holes_made(turns, playfield.width))),
        ("Time to dig", _seconds(_digs(turns))),
        ("Finesse", _finesse(turns)),
    )
    by_kind = {kind: [t for t in turns if t.moment.played[0].kind == kind] for kind in forms}
    finesse = tuple((kind, _finesse(own, True)) for kind, own in by_kind.items() if own)
    kinds = Counter(moment.fault for moment in review.moments if moment.fault)
    faults = tuple((fault, str(count)) for fault, count in kinds.most_common(_COMMONEST))
    return Habits(figures, faults, finesse, _hesitation(turns, by_kind, playfield.height))


def _holes_made(turns: Sequence[Turn], width: int) -> int:
    """Count new holes, less the roofs that a spin then went under."""
    made = 0
    for turn in turns:
        board, step = turn.moment.board, turn.moment.played[0]
        change = _holes(cleared(with_cells(board, step.cells, step.kind, width))) - _holes(board)
        made = max(made + (change if change > 0 else -(step.spin != "none" and change < 0)), 0)
    return made


def _holes(board: Sequence[str]) -> int:
    rows = pairwise(board)
    return sum(a != EMPTY == b for above, below in rows for a, b in zip(above, below, strict=True))


def _digs(turns: Sequence[Turn]) -> list[int]:
    """Return the ticks from each rise of garbage until a row of garbage is next cleared."""
    times, since = [], None
    for turn in turns:
        if turn.garbage_cleared and since is not None:
            times.append(turn.moment.tick - since)
            since = None
        if turn.risen and since is None:
            since = turn.moment.tick
    return times


def _finesse(turns: Sequence[Turn], with_count: bool = False) -> str:
    judged = [turn.extra_presses for turn in turns if turn.extra_presses is not None]
    if not judged:
        return _NOTHING
    return f"{judged.count(0) / len(judged):.0%}" + (f" of {len(judged)}" if with_count else "")


def _hesitation(
    turns: Sequence[Turn], by_kind: dict[str, list[Turn]], height: int
) -> tuple[tuple[str, str], ...]:
    kinds = {
        "After garbage rises": [b for a, b in pairwise(turns) if a.risen],
        "With garbage on its way": [turn for turn in turns if turn.moment.pending],
        "With a high stack": [turn for turn in turns if 2 * len(turn.moment.board) > height],
        "When holding": [turn for turn in turns if turn.held],
        "Spins": [turn for turn in turns if turn.moment.played[0].spin != "none"],
        **{f"Placing the {kind}": own for kind, own in by_kind.items()},
    }
    usual = [turn.ticks for turn in turns]
    times = {name: [turn.ticks for turn in own] for name, own in kinds.items()}
    slow = [name for name, own in times.items() if len(own) >= _FEWEST and mean(own) > mean(usual)]
    slow.sort(key=lambda name: -mean(times[name]))
    rows = [("Any piece", _seconds(usual)), *((n, _seconds(times[n])) for n in slow[:_SLOWEST])]
    if longest := max(turns, key=lambda turn: turn.ticks, default=None):
        rows.append((f"Longest: piece {longest.moment.piece}", _seconds([longest.ticks])))
    return tuple(rows)


def _seconds(ticks: Sequence[int]) -> str:
    return f"{mean(ticks) / TICKS_PER_SECOND:.2f} s" if ticks else _NOTHING
