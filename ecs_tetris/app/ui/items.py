"""The kinds of row that a menu can have, each with what it does."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeVar

from ecs_tetris.app.ui.scene import Form

T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    label: str
    _: KW_ONLY
    note: str = ""
    """This explains the row while it is selected."""
    warning: str = ""
    enabled: bool = True
    letter: str = ""
    """This key picks it, whatever the other rows are, and even if its label lacks the letter."""
    clear: Callable[[], object] | None = None
    """Delete, or X on a pad, calls this."""
    form: Form = "row"
    picture: str = ""
    colour: str = ""
    detail: str = ""
    cells: tuple[str, ...] = ()
    ticked: bool = False
    record: bool = False
    medal: int = 0
    """`Row` says what the fields from `form` on mean."""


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
    """This is called with -1 or 1, or with any number if there are `options`."""
    fraction: float | None = None
    accept: Callable[[str], object] | None = None
    """This takes a value that is typed in place of stepping."""
    options: tuple[str, ...] = ()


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
    offered: bool = False
    """What is typed replaces the value, unless that is edited first."""
    shown: str = ""
    """These words stand for the value until it is typed in."""


def tile(
    label: str,
    act: Callable[[], object] | None,
    detail: str,
    colour: str,
    picture: str,
    letter: str = "",
) -> Button:
    """Return a tile. One with nothing to do is shown as shut."""
    return Button(
        label,
        act or (lambda: None),
        enabled=act is not None,
        letter=letter,
        form="tile",
        detail=detail,
        colour=colour,
        picture=picture,
    )


def review_button(act: Callable[[], object], form: Form = "row") -> Button:
    """Return the way into a review, which has the same key on every page."""
    return Button("Review", act, letter="V", form=form, note="A bot's opinion of every piece")


def step_through(
    options: Sequence[T], current: T, change: Callable[[T], object]
) -> Callable[[int], object]:
    """Return a choice's `step`, which goes round the options."""
    index = options.index(current) if current in options else 0
    return lambda step: change(options[(index + step) % len(options)])
