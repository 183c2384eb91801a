"""The kinds of row that a menu can have, each with what it does."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    label: str
    _: KW_ONLY
    note: str = ""
    """Explains it while it is selected."""
    warning: str = ""
    enabled: bool = True
    mark: str = ""
    """The letter of its label that picks it; a free one if empty."""
    clear: Callable[[], object] | None = None
    """What Delete, or X on a pad, does."""


@dataclass(frozen=True)
class Heading(Item):
    pass


@dataclass(frozen=True)
class Button(Item):
    act: Callable[[], object]
    value: str = ""


@dataclass(frozen=True)
class Choice(Item):
    value: str
    step: Callable[[int], object]
    """Called with -1 or 1."""
    fraction: float | None = None
    accept: Callable[[str], object] | None = None
    """Takes a value that is typed in place of stepping."""


@dataclass(frozen=True)
class Toggle(Item):
    on: bool
    change: Callable[[bool], object]


@dataclass(frozen=True)
class Entry(Item):
    value: str
    accept: Callable[[str], object]
    limit: int = 200
    secret: bool = False


def step_through(
    options: Sequence[T], current: T, change: Callable[[T], object]
) -> Callable[[int], object]:
    """A choice's `step`, going round the options."""
    index = options.index(current) if current in options else 0
    return lambda step: change(options[(index + step) % len(options)])


def marks(items: Sequence[Item], taken: Sequence[str]) -> list[int | None]:
    """For each item, the index of the letter that picks it: its own, an initial, or any."""
    used = {name.upper() for name in taken}
    found: list[int | None] = [None] * len(items)
    tests: list[Callable[[Item, int], bool]] = [
        lambda item, at: item.label[at] == item.mark,
        lambda item, at: at == 0,
        lambda item, at: item.label[at - 1] == " ",
        lambda item, at: True,
    ]
    for test in tests:
        for index, item in enumerate(items):
            if found[index] is None and not isinstance(item, Heading):
                for at, letter in enumerate(item.label):
                    free = letter.isascii() and letter.isalnum() and letter.upper() not in used
                    if free and test(item, at):
                        found[index] = at
                        used.add(letter.upper())
                        break
    return found
