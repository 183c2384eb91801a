"""Finds and values lines of play through the pieces that a player could see."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from ecs_tetris.bots.moves.grid import Grid
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.bots.situation import Situation, choices
from ecs_tetris.review.aims import Place, Valuer
from ecs_tetris.work import Work

BREADTH = 6
"""This many boards are followed up at each depth."""
_REMEMBERED = 400
_worth = itemgetter(0)


class Node(NamedTuple):
    """A board to come, with the moves that lead to it."""

    worth: int
    board: int
    hold: str | None
    used: int
    """This many pieces have left the queue."""
    earned: int
    combo: int
    back_to_back: bool
    moves: tuple[Move, ...]
    clears: tuple[int, ...]
    """Each move cleared this many lines."""


class Lines:
    """Searches for one aim. It remembers boards, since the next piece meets many again."""

    def __init__(self, grid: Grid, valuer: Valuer, holds: bool) -> None:
        self._grid, self.holds = grid, holds
        self._valuer = lru_cache(_REMEMBERED)(valuer)

    def follow(self, seen: Situation, moves: Iterable[Move]) -> list[Node]:
        """Return the boards that those moves make, for as long as the bot could play them."""
        nodes = [_root(seen)]
        for move in moves:
            if (left := self._choices(seen, nodes[-1]).get(move.kind)) is None:
                break
            places = self._places(seen, nodes[-1], move.kind, left[0])
            if (place := next((p for p in places if p[2] == move.cells), None)) is None:
                break
            nodes.append(self._child(nodes[-1], move.kind, place, *left))
        return nodes[1:]

    def children(self, seen: Situation, node: Node | None = None) -> list[Node]:
        """Return the best few boards that each piece on offer makes, by default of the first."""
        node = node or _root(seen)
        return [
            self._child(node, kind, place, hold, used)
            for kind, (hold, used) in self._choices(seen, node).items()
            for place in self._places(seen, node, kind, hold)[:BREADTH]
        ]

    def search(
        self, seen: Situation, first: list[Node], depth: int, known: Sequence[Sequence[Node]]
    ) -> Work[list[Node]]:
        """Return the best board at each depth that starts with one of `first`.

        The `known` lines are always followed up, however poor they look on the way.
        """
        best, layer = [], first
        for level in range(depth):
            forced = [line[level] for line in known if level < len(line)]
            distinct: dict[object, Node] = {}
            for node in sorted((*layer, *forced), key=_worth, reverse=True):
                if len(distinct) < BREADTH or node in forced:
                    distinct.setdefault(node[1:4], node)
            if not distinct:
                break
            best.append(next(iter(distinct.values())))
            layer = []
            for node in distinct.values() if level + 1 < depth else ():
                layer += self.children(seen, node)
                yield
        return best

    def _choices(self, seen: Situation, node: Node) -> dict[str, tuple[str | None, int]]:
        """Return each kind that can be placed, with the hold and the pieces used after it."""
        offered = choices(seen.queue[node.used :], node.hold, self.holds)
        return {kind: (hold, node.used + taken) for kind, hold, taken in offered}

    def _places(self, seen: Situation, node: Node, kind: str, hold: str | None) -> list[Place]:
        streaks = node.combo, node.back_to_back
        alone = Situation(
            node.board, (kind,), hold, False, None, *streaks, seen.pending, seen.sinking
        )
        return self._valuer(alone)

    def _child(self, parent: Node, kind: str, place: Place, hold: str | None, used: int) -> Node:
        worth, reward, cells, spin = place
        move, earned = Move(kind, cells, spin), parent.earned
        board, lines = self._grid.clear(parent.board | move.cells)
        combo = parent.combo + 1 if lines else 0
        chain = lines >= 4 or move.spin != "none" if lines else parent.back_to_back
        path = (*parent.moves, move), (*parent.clears, lines)
        return Node(earned + worth, board, hold, used, earned + reward, combo, chain, *path)


def _root(seen: Situation) -> Node:
    return Node(0, seen.board, seen.hold, 0, 0, seen.combo, seen.back_to_back, (), ())
