"""Arranges the boards and their legend: the main ones in a row, the small ones in a block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ecs_tetris.app.ui.scene import Board, Hint
from ecs_tetris.terminal.paint.board import (
    ROOMY,
    STANDARD_ROWS,
    TIGHT,
    Plan,
    paint_board,
    plan_board,
)
from ecs_tetris.terminal.paint.grid import Box, Grid, Line, Span
from ecs_tetris.terminal.paint.squares import Patch

STANDARD_COLUMNS = 80


@dataclass
class Arranged:
    fields: list[tuple[int, Box, Patch]] = field(default_factory=list)
    """For each board that shows: its index, its playfield and where its cells are."""
    margin: Box | None = None
    """The room on the right that no board uses."""


def _size(plans: Sequence[Plan]) -> tuple[int, int]:
    return sum(plan.width for plan in plans), max((plan.height for plan in plans), default=0)


def _fits(plans: Sequence[Plan], width: int, height: int) -> bool:
    needs = _size(plans)
    return needs[0] <= width and needs[1] <= height


def _choices(grid: Grid, boards: Sequence[Board]) -> list[list[Plan]]:
    """Sizes for the main boards, best first. Half size is only for what 80×24 cannot hold."""
    main = [board for board in boards if not board.small]
    choices = [[plan_board(grid, board, column) for board in main] for column in (ROOMY, TIGHT)]
    if not _fits(choices[-1], STANDARD_COLUMNS, STANDARD_ROWS):
        choices.append([plan_board(grid, board, TIGHT, half=True) for board in main])
    return choices[1:] if len(main) < len(boards) and grid.box.width < 120 else choices


def least_size(grid: Grid, boards: Sequence[Board]) -> tuple[int, int]:
    """Small boards never count: those that do not fit are only named."""
    return _size(_choices(grid, boards)[-1])


def paint_boards(grid: Grid, room: Box, boards: Sequence[Board]) -> Arranged:
    choices = _choices(grid, boards)
    plans = next((p for p in choices if _fits(p, room.width, room.height)), choices[-1])
    main = [index for index, board in enumerate(boards) if not board.small]
    width, least = _size(plans)
    others = _Block(grid, boards, room.trim(left=width + bool(width)))
    gap = min((room.width - width - others.width) // max(len(plans), 1), 4) if plans[1:] else 0
    width += gap * (len(plans) - 1) + (others.width + bool(width) if others.width else 0)

    legends = [plan.board.legend for plan in plans if plan.board.legend and grid.look.legend]
    beside = _legend(grid, legends[0], room.width - width - 2) if len(legends) == 1 else []
    beside = beside if len(beside) <= room.height else []
    below = room.trim(top=max((plan.height + plan.name_row for plan in plans), default=0))
    under = _legend_under(grid, legends[0], below) if len(legends) == 1 and not beside else []
    extra = max(map(grid.measure, beside), default=-2) + 2
    tallest = max((plan.tallest for plan in plans), default=0)
    height = max(min(tallest, room.height - len(under)), least)

    # The boards stay in the middle of the screen if that leaves room for the legend.
    x = room.x + max(min((room.width - width) // 2, room.width - width - extra), 0)
    y = room.y + max(room.height - height - len(under), 0) // 2
    arranged = Arranged(margin=room.trim(left=x + width + 1 - room.x))
    grid.lines(Box(x + width + 2, y + max(height - len(beside) - 2, 0), extra, height), beside)
    grid.lines(room.trim(top=y + height - room.y), under, "^")
    for index, plan in zip(main, plans, strict=True):
        own = min(height, plan.tallest)
        patch = paint_board(grid, plan, Box(x, y + height - own, plan.width, own))
        well = patch.box(plan.board.view.width, plan.board.view.height)
        arranged.fields.append((index, well, patch))
        counting_in = plan.board.banner.isdecimal() and plan.board.view.headroom
        if legends and counting_in and not (beside or under):
            # With no room elsewhere, the keys show in the empty well during the countdown.
            lines = _legend(grid, plan.board.legend, well.width)
            box = well.trim(top=max(well.height - len(lines), well.height // 2))
            grid.fill(box, grid.theme.well)
            grid.lines(box, lines)
        x += plan.width + gap
    others.paint(x - gap + bool(plans), arranged)
    return arranged


def _spellings(hints: Sequence[Hint]) -> Iterator[list[Hint]]:
    """With all their keys, then with only each player's first."""

    def spelt(hint: Hint, most: int | None) -> Hint:
        players = filter(None, (hint.keys, hint.partner))
        return Hint(" | ".join("/".join(keys.split(" / ")[:most]) for keys in players), hint.label)

    for most in (None, 1):
        yield [spelt(hint, most) for hint in hints]


def _legend_under(grid: Grid, hints: Sequence[Hint], room: Box) -> list[Line]:
    options = (grid.hints(spelt, room.width) for spelt in _spellings(hints))
    return next((lines for lines in options if len(lines) <= room.height), [])


def _legend(grid: Grid, hints: Sequence[Hint], width: int) -> list[Line]:
    """In two columns. Empty if it cannot be made narrow enough."""
    for spelt in _spellings(hints):
        keys = [hint.keys for hint in spelt]
        widest = max(map(grid.medium.width, keys), default=0)
        lines: list[Line] = [
            [
                Span(" " * (widest - grid.medium.width(key)) + key, bold=True),
                Span(f" {hint.label}", grid.theme.muted),
            ]
            for key, hint in zip(keys, hints, strict=True)
        ]
        if all(grid.measure(line) <= width for line in lines):
            return lines
    return []


class _Block:
    """The small boards: all at full size, or else as many as fit at half, those still in first."""

    def __init__(self, grid: Grid, boards: Sequence[Board], room: Box) -> None:
        self._grid, self._boards, self._room = grid, boards, room
        small = [index for index, board in enumerate(boards) if board.small]
        self._plans: dict[int, Plan] = {}
        self._unseen: list[int] = []
        self._across = self._pitch = self._rows = self.width = 0
        for half in (False, True) if small else ():
            plans = {index: plan_board(grid, boards[index], 0, half=half) for index in small}
            self._pitch = max(plan.width for plan in plans.values()) + 1
            self._rows = max(plan.height for plan in plans.values())
            self._across = min((room.width + 1) // self._pitch, len(small))
            places = self._across * (room.height // self._rows)
            by_need = sorted(small, key=lambda index: boards[index].out)
            self._plans = {index: plans[index] for index in sorted(by_need[:places])}
            self._unseen = by_need[places:]
            if not self._unseen:
                break
        if small:
            self.width = self._across * self._pitch - 1 if self._plans else min(room.width, 20)

    def paint(self, x: int, arranged: Arranged) -> None:
        grid, room = self._grid, self._room
        tiers = -(-len(self._plans) // self._across) if self._plans else 0
        rows = min(self._rows + 2, (room.height - bool(self._unseen)) // max(tiers, 1))
        rows = max(rows, self._rows)
        top = room.y + max(room.height - tiers * rows - bool(self._unseen), 0) // 2
        for place, (index, plan) in enumerate(self._plans.items()):
            tier, column = divmod(place, self._across)
            height = min(rows, plan.tallest)
            box = Box(x + column * self._pitch, top + tier * rows, plan.width, height)
            patch = paint_board(grid, plan, box)
            view = plan.board.view
            arranged.fields.append((index, patch.box(view.width, view.height), patch))
        if self._unseen:
            names = ", ".join(self._boards[index].name for index in self._unseen)
            rest = Box(x, top + tiers * rows, self.width, room.bottom - top - tiers * rows)
            grid.lines(rest, grid.paragraph(f"Also: {names}", self.width, grid.theme.muted))
