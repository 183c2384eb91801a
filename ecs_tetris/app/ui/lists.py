"""What the screens with cards or entries share. Those, with any headings, are their first rows."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

from ecs_tetris.app.ui.items import Heading
from ecs_tetris.app.ui.menu import Menu

T = TypeVar("T")


def chosen_of(menu: Menu, listed: Sequence[T | Heading]) -> T | None:
    """Return the thing under the cursor, or else the last one that was, or else the first."""
    rows = chain((menu.selected, menu.chosen), range(len(listed)))
    things = (listed[row] for row in rows if row < len(listed))
    return next((thing for thing in things if not isinstance(thing, Heading)), None)


def follow_list(menu: Menu, before: int, after: int) -> None:
    """Choose the first entry of a new list. The cursor stays on an option, if it was on one."""
    menu.selected = menu.selected - before + after if menu.selected >= before else 0
    menu.chosen = 0
