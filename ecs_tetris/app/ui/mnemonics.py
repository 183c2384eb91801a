"""Gives each row of a menu the letter that picks it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.rows import place_of

_UNMARKED = ("heading", "entry", "banner", "seat")


def marks_of(
    items: Sequence[Item], taken: tuple[str, ...], reserved: Iterable[str]
) -> list[int | None]:
    """Return the index of each item's letter. Only an item that asks gets a `reserved` one."""
    # Buttons choose first, since their letters act and the others' may only select.
    rows = [row for row, item in enumerate(items) if place_of(item) not in _UNMARKED]
    rows.sort(key=lambda row: not isinstance(items[row], Button))
    by_row: dict[int, int | None] = {}
    for row in rows:
        if letter := items[row].letter:
            if letter not in (label := items[row].label.upper()):
                by_row[row] = None
            elif letter not in taken:
                by_row[row] = label.index(letter)
            taken += (letter,)
    rows, taken = [row for row in rows if row not in by_row], (*taken, *reserved)
    # Cards choose before all else, so that their letters stay as the options change.
    for cards in (True, False):
        labels = {row: items[row].label for row in rows if (items[row].form == "card") == cards}
        for row, at in zip(labels, mnemonics((*labels.values(),), taken), strict=True):
            by_row[row] = at
            taken += () if at is None else (labels[row][at].upper(),)
    return [by_row.get(row) for row in range(len(items))]


@lru_cache(maxsize=8)
def mnemonics(labels: tuple[str, ...], taken: tuple[str, ...]) -> tuple[int | None, ...]:
    """Return the index of each label's letter, preferring initials and letters that are unique.

    Where there are more rows than letters, the rest share theirs.
    """
    candidates = [_letters(label, taken) for label in labels]
    owners: dict[str, int] = {}

    def cost(letter: str) -> int:
        """A free letter is taken first, and another row's initial last."""
        return 0 if letter not in owners else 1 if candidates[owners[letter]][letter] else 2

    def assign(row: int, asked: set[str]) -> bool:
        """Find the row a letter, moving other rows to other letters if need be."""
        for letter in sorted(candidates[row], key=cost):
            if letter not in asked:
                asked.add(letter)
                if letter not in owners or assign(owners[letter], asked):
                    owners[letter] = row
                    return True
        return False

    for row, letters in enumerate(candidates):
        for letter, at in letters.items():
            if at == 0:
                owners.setdefault(letter, row)
    for row in range(len(labels)):
        if row not in owners.values():
            assign(row, set())
    own = {row: candidates[row][letter] for letter, row in owners.items()}
    return tuple(
        own.get(row, next(iter(each.values()), None)) for row, each in enumerate(candidates)
    )


def _letters(label: str, taken: tuple[str, ...]) -> dict[str, int]:
    """Return the label's letters that have a free key, with their places, initials first."""
    letters: dict[str, int] = {}
    for at in sorted(range(len(label)), key=lambda at: at > 0 and label[at - 1] != " "):
        letter = label[at]
        if letter.isascii() and letter.isalnum() and letter.upper() not in taken:
            letters.setdefault(letter.upper(), at)
    return letters
