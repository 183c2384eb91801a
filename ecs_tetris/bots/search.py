"""A beam search through the previews, done a little at a time and kept from piece to piece."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from ecs_tetris.bots.judge import Style, favour_a_peak, make_judge
from ecs_tetris.bots.levels import TIDY
from ecs_tetris.bots.moves.grid import Grid, Spot
from ecs_tetris.bots.moves.reach import landings
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.bots.moves.sinking import sunk_landings
from ecs_tetris.bots.situation import Situation, choices
from ecs_tetris.stacking import entry

Node = tuple[int, int, str | None, int, int, int, bool, str, int, str]
"""A board to come: its worth, squares, hold, place in the queue, the rewards on the way there,
combo and back-to-back; then the kind, cells and spin of the move that made it.

A bare tuple, because the search makes a thousand of them a piece.
"""
Option = tuple[str, str | None, int, Spot | None]
"""A kind to place, the hold and the place in the queue after it, and its spot if it has moved."""

FLOOD_WORK = 12
"""Finding a piece's placements takes about as long as judging this many."""
KEPT = 10
"""A board keeps this many children. With thousands, the garbage collector would miss frames."""
LOSS = -1_000_000
_worth = itemgetter(0)


@dataclass(slots=True)
class _Family:
    """The boards that one piece can make of one board."""

    line: tuple[Node, ...]
    """The way to that board from the root."""
    children: list[Node]
    """Best first."""
    taken: int = 0
    """How many of them have been followed up."""


class Beam(ABC):
    """`holds` says whether pieces after the first may be held."""

    def __init__(
        self, grid: Grid, depth: int, breadth: int, holds: bool, situation: Situation
    ) -> None:
        self._grid, self._breadth, self._holds = grid, breadth, holds
        self._sinking = situation.sinking
        self._queue = dict(enumerate(situation.queue))
        self._threat = min(situation.pending, grid.height // 2)
        self._first: tuple[Spot | None, bool] = situation.spot, holds and situation.can_hold
        board, hold, chained = situation.board, situation.hold, situation.back_to_back
        self._root: Node = (0, board, hold, 0, 0, situation.combo, chained, "", 0, "")
        self._layers: list[list[_Family]] = [[] for _ in range(depth)]

    def follow(self, situation: Situation) -> bool:
        """Take in new previews. False if this is not the situation that was foreseen."""
        _, board, hold, index, *_ = self._root
        seen = dict(enumerate(situation.queue, index))
        if (
            (board, hold) != (situation.board, situation.hold)
            or not self._queue.items() <= seen.items()
            or self._threat != min(situation.pending, self._grid.height // 2)
            or self._sinking != situation.sinking
            or self._first[1] != (self._holds and situation.can_hold)
        ):
            return False
        self._queue = seen
        return True

    def grow(self) -> int:
        """Follow up one more board. Returns the work that it took: 0 if there is none left."""
        layers = self._layers
        if not layers[0]:
            return self._expand((), self._root, *self._first)
        for depth in range(1, len(layers)):
            if len(layers[depth]) < self._breadth and (line := self._take(depth)):
                return self._expand(line, line[-1], None, self._holds)
        return 0

    def moves(self) -> Iterator[Move]:
        """Return the good moves of the first piece, best first."""
        if not self._layers[0]:
            self.grow()
        ranked: list[Node] = []
        for depth, layer in enumerate(self._layers[1:], 1):
            families = sorted(layer, key=lambda f: -f.children[0][0] if f.children else -LOSS)
            ranked[:0] = [family.line[0] for family in families]
            if not self._is_full(depth):
                # What lies deeper was searched from fewer boards, so it says less.
                break
        ranked += [child for family in self._layers[0] for child in family.children]
        given = set()
        for node in ranked:
            if (move := Move(*node[7:])) not in given:
                given.add(move)
                yield move

    def full_depth(self) -> int:
        """Return how many pieces deep it has searched at its whole breadth."""
        full = map(self._is_full, range(1, len(self._layers)))
        return [bool(self._layers[0]), *full, False].index(False)

    def first_boards(self) -> list[Node]:
        """Return every board that the first piece can make, best first."""
        return self._children(self._root, *self._first)[0] if self._queue else []

    def play(self, move: Move) -> None:
        """Go on from the board that one of `moves` makes, keeping all that lies beyond it."""
        root = next(node for node in self._layers[0][0].children if node[7:] == move)
        self._root, self._first = root, (None, self._holds)
        self._layers = [
            [_Family(f.line[1:], f.children, f.taken) for f in layer if f.line[0] is root]
            for layer in self._layers[1:]
        ] + [[]]
        self._queue = {index: kind for index, kind in self._queue.items() if index >= root[3]}

    def _is_full(self, depth: int) -> bool:
        return len(self._layers[depth]) >= self._breadth

    def _take(self, depth: int) -> tuple[Node, ...] | None:
        """Return the way to the best board that has not been followed up to that depth."""
        while True:
            left = [f for f in self._layers[depth - 1] if f.taken < len(f.children)]
            if not left:
                return None
            family = max(left, key=lambda f: f.children[f.taken][0])
            node = family.children[family.taken]
            if node[3] not in self._queue:
                return None
            family.taken += 1
            # Hold lets the same pieces make the same board in another order.
            if not any(other.line[-1][1:3] == node[1:3] for other in self._layers[depth]):
                return (*family.line, node)

    def _expand(self, line: tuple[Node, ...], node: Node, spot: Spot | None, holds: bool) -> int:
        if node[3] not in self._queue:
            return 0
        children, floods = self._children(node, spot, holds)
        self._layers[len(line)].append(_Family(line, children[: max(KEPT, self._breadth)]))
        return len(children) + FLOOD_WORK * floods

    def _children(self, node: Node, spot: Spot | None, holds: bool) -> tuple[list[Node], int]:
        """Return the boards that come next, best first, and how many pieces were tried."""
        hold, index, queue = node[2], node[3], self._queue
        coming = [queue[at] for at in (index, index + 1) if at in queue]
        options = choices(coming, hold, holds)
        children: list[Node] = []
        for kind, held, taken in options:
            start = spot if kind == coming[0] else None
            self._place(children, node, (kind, held, index + taken, start))
        children.sort(key=_worth, reverse=True)
        return children, len(options)

    @abstractmethod
    def _place(self, children: list[Node], parent: Node, option: Option) -> None:
        """Add the boards that one piece can make."""


class Search(Beam):
    """The search of levels 1 to 10."""

    def __init__(
        self, grid: Grid, style: Style, depth: int, breadth: int, holds: bool, situation: Situation
    ) -> None:
        super().__init__(grid, depth, breadth, holds, situation)
        self._style, self._judge = style, make_judge(grid, style)
        if situation.sinking:
            # Few places can be reached, so it gives up ambition and follows up all that it keeps.
            self._style, self._breadth = TIDY, KEPT
            self._judge = favour_a_peak(grid, make_judge(grid, TIDY))

    def _place(self, children: list[Node], parent: Node, option: Option) -> None:
        grid, style, judge, threat = self._grid, self._style, self._judge, self._threat
        kind, hold, index, spot = option
        _, board, _, _, earned, combo, chained, *_ = parent
        form = grid.forms[kind]
        edge = grid.edges[min(grid.top(board) + grid.headroom, grid.ceiling)]
        wall, visible = edge << grid.width, grid.areas[grid.height]
        reach = sunk_landings if self._sinking else landings
        for mask, spots, spin in reach(grid, form, board, spot):
            table = {"none": style.clears, "mini": style.minis, "full": style.spins}[spin]
            base = earned + (style.spent if form.spins and spin != "full" else 0)
            while spots:
                lowest = spots & -spots
                spots ^= lowest
                cells = mask * lowest
                after, reward, run, chain = board | cells, base, 0, chained
                if after + edge & wall:
                    after, lines = grid.clear(after)
                    reward += entry(table, lines) + style.combo * combo
                    reward += 0 if after else style.perfect
                    run, chain = combo + 1, lines >= 4 or spin != "none"
                if lowest > visible:
                    reward += LOSS
                worth = reward + judge(after, threat)
                if chain:
                    worth += style.back_to_back
                children.append((worth, after, hold, index, reward, run, chain, kind, cells, spin))
