"""Gives each row of a menu the letter that picks it."""

from functools import lru_cache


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
