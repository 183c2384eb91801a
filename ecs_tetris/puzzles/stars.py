"""The stars that one person has earned, and what they might try next."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ecs_tetris.puzzles.packs import Kind, Pack, Puzzle
from ecs_tetris.storage.progress import Progress

MOST_STARS = 3
_RECORDS = "puzzle"


class Standing(NamedTuple):
    """A standing says how much of some packs is done."""

    solved: int
    total: int
    stars: int
    next: Puzzle | None
    """This is the first unsolved one after the last that was solved, or else any that lacks a
    star."""


def earned(progress: Progress) -> dict[str, int]:
    """Return the most stars that each solved puzzle has had, by name, the latest last."""
    return {name: min(n, MOST_STARS) for name, n in progress.all(_RECORDS, int).items() if n > 0}


def award(progress: Progress, puzzle: Puzzle, stars: int) -> None:
    if stars > (progress.get(_RECORDS, puzzle.name, int) or 0):
        progress.put(_RECORDS, puzzle.name, stars)


def standing(stars: Mapping[str, int], kind: Kind, packs: Sequence[Pack]) -> Standing:
    """Sum up the lessons, the puzzles or the openers. No game is started for it."""
    puzzles = {p.name: p for pack in packs for p in pack.puzzles if p.kind == kind}
    names, solved = [*puzzles], [name for name in stars if name in puzzles]
    at = names.index(solved[-1]) if solved else 0
    unsolved = (name for name in names[at:] + names[:at] if name not in stars)
    lacking = (name for name in names if stars[name] < MOST_STARS)
    name = next(unsolved, None) or next(lacking, "")
    return Standing(len(solved), len(names), sum(stars[n] for n in solved), puzzles.get(name))


def next_up(stars: Mapping[str, int], packs: Sequence[Pack]) -> Puzzle | None:
    """Lessons lead until they are done, unless a puzzle was solved after the last of them."""
    lessons, puzzles = standing(stars, "lesson", packs), standing(stars, "puzzle", packs)
    kinds = {puzzle.name: puzzle.kind for pack in packs for puzzle in pack.puzzles}
    solved = [kinds[name] for name in stars if kinds.get(name) in ("lesson", "puzzle")]
    learning = lessons.solved < lessons.total and solved[-1:] != ["puzzle"]
    return lessons.next if learning else puzzles.next or lessons.next


def star_text(stars: int, most: int = MOST_STARS) -> str:
    return "★" * stars + "☆" * (most - stars)
