"""What the screens with a list of entries share. Their entries are their first rows."""

from collections.abc import Sequence
from typing import TypeVar

from ecs_tetris.app.ui.menu import Menu

T = TypeVar("T")


def chosen_of(menu: Menu, listed: Sequence[T]) -> T | None:
    """Return the thing under the cursor, or else the last one that was."""
    return next((listed[row] for row in (menu.selected, menu.chosen) if row < len(listed)), None)


def follow_list(menu: Menu, before: int, after: int) -> None:
    """Choose the first entry of a new list. The cursor stays on an option, if it was on one."""
    menu.selected = menu.selected - before + after if menu.selected >= before else 0
    menu.chosen = 0
