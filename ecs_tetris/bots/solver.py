"""Finds a perfect clear, or proves that there is none, a little at a time.

The search is depth first, smoothest board first. Its early passes stray only so far from that
order, so that one poor piece near the start cannot use up all the work. Its last pass tries
everything, and skips only boards that counting shows cannot be filled.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from math import gcd, inf
from operator import itemgetter

from ecs_tetris.bots.moves.grid import Form, Grid, Spot
from ecs_tetris.bots.moves.reach import landings, room_for
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.bots.moves.sinking import sunk_landings
from ecs_tetris.bots.situation import Situation, choices

MOST_ROWS = 4
STRAYS = (2, 4, 7, 11, inf)
"""For each pass, how many better-looking placements a line may pass over in all."""
TUCK_COST = 8
"""Added to the roughness of a tuck or a spin, since a player finds a plain drop easier."""
FLOOD_WORK = 3
"""Finding the tucks and spins of a piece takes about as long as this many boards."""
UNSEEN = "?"
"""The piece after the known ones. It cannot be placed, but it can free the held piece."""

_Choice = tuple[str, str | None, int]
"""The piece to place, and the hold and the place in the queue that this leaves."""
_Child = tuple[int, int, int, _Choice, int, bool]
"""Its cost, the board, its rows to clear, the choice, its cells, and if a drop gets there."""


class Solver:
    """Searches for placements that empty the board by clearing at most `rows` rows.

    It uses the situation's queue and no piece beyond, and finds a clear of the fewest rows.
    `holds` says whether the rules allow hold. Work is counted in boards, and is never timed.
    """

    def __init__(
        self, grid: Grid, situation: Situation, *, holds: bool = True, rows: int = MOST_ROWS
    ) -> None:
        self.work = 0
        self.done = False
        self.solution: tuple[Move, ...] | None = None
        """Once `done`, None means that there is no perfect clear."""
        self._grid, self._situation, self._holds = grid, situation, holds
        self._queue = (*situation.queue, UNSEEN)
        kinds = {*situation.queue, situation.hold}
        self._forms = {
            k: replace(form, spins=False) for k, form in grid.forms.items() if k in kinds
        }
        self._columns = _Columns(grid, rows, list(self._forms.values()))
        self._balances: dict[tuple[str | None, int, int], frozenset[int]] = {}
        self._failed: dict[tuple[str | None, int, int], dict[int, float]] = {}
        """By hold, place in the queue and rows, then by board: how far a search has strayed."""
        self._line: list[Move] = []
        self._steps = self._solve(min(rows, grid.height))

    def run(self, work: int) -> bool:
        """Search on for about that much work. Return whether the search is done."""
        until = self.work + work
        while not self.done and self.work < until:
            self.work += next(self._steps, 0)
        return self.done

    def _solve(self, most_rows: int) -> Iterator[int]:
        grid, board, hold = self._grid, self._situation.board, self._situation.hold
        for rows in range(max(grid.top(board), 1), most_rows + 1):
            cells = rows * grid.width - board.bit_count()
            if not self._balances_of(hold, 0, cells):
                continue
            for strays in STRAYS:
                searched = yield from self._search(board, rows, hold, 0, strays)
                if searched is None:
                    self.solution, self.done = tuple(reversed(self._line)), True
                    return
                if searched == inf:
                    break
        self.done = True

    def _search(
        self, board: int, rows: int, hold: str | None, index: int, strays: float
    ) -> Generator[int, None, float | None]:
        """Yield work. Return None on success, `inf` if there is no way, and else `strays`."""
        failed = self._failed.setdefault((hold, index, rows), {})
        if (earlier := failed.get(board, -1)) >= strays:
            return earlier
        yield 1
        reachable: dict[str, set[int]] = {}
        searched, rank = inf, 0
        for _, after, left, choice, cells, dropped in self._children(board, rows, hold, index):
            if rank > strays:
                searched = strays
                break
            kind, held, following = choice
            if not dropped:
                if kind not in reachable:
                    yield FLOOD_WORK
                    spot = self._situation.spot if index == 0 and kind == self._queue[0] else None
                    reachable[kind] = self._reachable(self._forms[kind], board, spot)
                if cells not in reachable[kind]:
                    continue
            below = None
            if left:
                below = yield from self._search(after, left, held, following, strays - rank)
            if below is None:
                self._line.append(Move(kind, cells))
                return None
            if below != inf:
                searched = strays
            rank += 1
        failed[board] = searched
        return searched

    def _choices(self, hold: str | None, index: int) -> list[_Choice]:
        can_hold = self._holds and (index > 0 or self._situation.can_hold)
        offered = choices(self._queue[index:], hold, can_hold)
        return [(kind, held, index + taken) for kind, held, taken in offered if kind != UNSEEN]

    def _balances_of(self, hold: str | None, index: int, cells: int) -> frozenset[int]:
        """Return each balance that the coming pieces can have, if they fill that many cells."""
        if cells <= 0:
            return frozenset([0] if cells == 0 else [])
        if (key := (hold, index, cells)) not in self._balances:
            self._balances[key] = frozenset(
                own + rest
                for kind, held, following in self._choices(hold, index)
                for rest in self._balances_of(held, following, cells - _size(self._forms[kind]))
                for own in self._columns.balances[kind]
            )
        return self._balances[key]

    def _children(self, board: int, rows: int, hold: str | None, index: int) -> list[_Child]:
        """Return the places to rest that leave a board which may be filled, smoothest first."""
        grid, stride, columns = self._grid, self._grid.stride, self._columns
        area, edge, even = grid.areas[rows], grid.edges[rows], columns.even
        empty, sky, wall = area ^ board, area & ~grid.shadow(board), edge << grid.width
        steered = index > 0 and not self._situation.sinking
        children: list[_Child] = []
        for choice in self._choices(hold, index):
            form = self._forms[choice[0]]
            unfilled = empty.bit_count() - _size(form)
            balances = self._balances_of(choice[1], choice[2], unfilled)
            room = room_for(form, empty)
            drops = room if sky == empty else room_for(form, sky)
            is_free = steered and form.spawn[1] // stride >= rows + 2
            for rotation in dict.fromkeys(form.twins):
                mask, spots = form.masks[rotation], room[rotation]
                spots &= ~(spots << stride)
                while spots:
                    lowest = spots & -spots
                    spots ^= lowest
                    cells = mask * lowest
                    after, left, gaps = board | cells, rows, empty ^ cells
                    if 2 * (gaps & even).bit_count() - unfilled not in balances:
                        continue
                    if not columns.divide_evenly(gaps):
                        continue
                    if after + edge & wall:
                        after, lines = grid.clear(after)
                        left -= lines
                        gaps = grid.areas[left] ^ after
                    is_open = bool(drops[rotation] & lowest)
                    cost = _roughness(gaps, after, stride) + (0 if is_open else TUCK_COST)
                    children.append((cost, after, left, choice, cells, is_free and is_open))
        children.sort(key=itemgetter(0))
        return children

    def _reachable(self, form: Form, board: int, spot: Spot | None) -> set[int]:
        reach = sunk_landings if self._situation.sinking else landings
        found = set()
        for mask, spots, _ in reach(self._grid, form, board, spot):
            while spots:
                lowest = spots & -spots
                spots ^= lowest
                found.add(mask * lowest)
        return found


class _Columns:
    """Counts empty cells by column. A cleared row has none, so the counts survive any clear.

    The balance of some cells is how many more of them are in even columns than in odd ones.
    """

    def __init__(self, grid: Grid, rows: int, forms: Sequence[Form]) -> None:
        edge = grid.edges[rows]
        self.even = sum(edge << x for x in range(0, grid.width, 2))
        self.balances = {
            form.shape.kind: {
                sign * sum(1 if x % 2 else -1 for x, _ in state.cells)
                for state in form.shape.states
                for sign in (1, -1)
            }
            for form in forms
        }
        whole = all(_spans_columns(grid, mask) for form in forms for mask in form.masks)
        self._unit = gcd(*map(_size, forms)) if whole else 1
        self._shifts = range(grid.stride, rows * grid.stride, grid.stride)
        self._borders = (1 << grid.width - 1) - 1
        self._left_of = [edge * ((1 << x) - 1) for x in range(grid.width)]

    def divide_evenly(self, empty: int) -> bool:
        """Say whether whole pieces can fill each side of every border that none can cross."""
        crossed = pairs = empty & empty >> 1
        for shift in self._shifts:
            crossed |= pairs >> shift
        closed = self._borders & ~crossed
        while closed:
            x = closed.bit_length()
            if (empty & self._left_of[x]).bit_count() % self._unit:
                return False
            closed ^= 1 << x - 1
        return True


def _roughness(empty: int, board: int, stride: int) -> int:
    """Count the sides and floors of the empty cells, and each roof twice."""
    sides, floors = empty ^ empty << 1, empty & ~(empty << stride)
    return sides.bit_count() + floors.bit_count() + 2 * (empty & board >> stride).bit_count()


def _size(form: Form) -> int:
    return len(form.offsets[0])


def _spans_columns(grid: Grid, mask: int) -> bool:
    """Say whether a piece has two squares side by side at each border that it crosses."""
    return len({x for x, _ in grid.cells(mask & mask >> 1)}) == max(grid.cells(mask))[0]
