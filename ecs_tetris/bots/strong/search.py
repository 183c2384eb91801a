"""What placements are worth to the strong judge, alone and as the start of a plan."""

from functools import cache, lru_cache

from components import ClearScored
from ecs_tetris.bots.moves.grid import Grid
from ecs_tetris.bots.moves.reach import landings
from ecs_tetris.bots.search import LOSS, Beam, Node, Option
from ecs_tetris.bots.situation import Situation
from ecs_tetris.bots.strong.judge import make_judge
from ecs_tetris.bots.strong.weights import Weights
from ecs_tetris.stacking import GarbageSettings, entry


class Appraiser:
    """Weights, fitted to the playfield and the attack rules of a game. Get one by `appraiser`."""

    def __init__(self, grid: Grid, garbage: GarbageSettings, weights: Weights) -> None:
        self.grid, self.weights, self._garbage = grid, weights, garbage
        self.judge = make_judge(grid, weights, garbage)
        self._reward = cache(self._reward_for)
        self._spinners = {kind for kind, form in grid.forms.items() if form.spins}
        self._for_hold: dict[str | None, int] = {"I": weights.hold_i}
        self._for_hold |= dict.fromkeys(self._spinners, weights.hold_t)

    def place(
        self, children: list[Node], parent: Node, option: Option, threat: int, *, choosy: bool
    ) -> None:
        """Add the boards that one piece can make. If `choosy`, leave out those with new holes.

        One new covered cell is allowed if it is open at a side, since T-spins are built so.
        """
        grid, w, judge, stride = self.grid, self.weights, self.judge, self.grid.stride
        kind, hold, index, spot = option
        _, board, _, _, earned, combo, chained, *_ = parent
        form, rows = grid.forms[kind], min(grid.top(board) + grid.headroom, grid.ceiling)
        edge, empty = grid.edges[rows], grid.areas[rows] & ~board
        wall, visible = edge << grid.width, grid.areas[grid.height]
        sky = empty & ~grid.shadow(board) if choosy else 0
        t_held, in_hold = hold in self._spinners, self._for_hold.get(hold, 0)
        spent, on_the_way, bonus = w.spent if form.spins else 0, w.on_the_way, w.back_to_back
        for mask, spots, spin in landings(grid, form, board, spot):
            while spots:
                lowest = spots & -spots
                spots ^= lowest
                cells = mask * lowest
                after = board | cells
                if after + edge & wall:
                    after, lines = grid.clear(after)
                    run, chain = combo + 1, lines >= 4 or spin != "none"
                    reward = self._reward(lines, spin, combo, chain and chained, not after)
                    reward += earned if spin == "full" else earned + spent
                else:
                    if (
                        choosy
                        and (under := cells >> stride & empty & ~cells)
                        and (under & under - 1 or not (under << 1 | under >> 1) & sky & ~cells)
                    ):
                        continue
                    reward, run, chain = earned + spent, 0, chained
                if lowest > visible:
                    reward += LOSS
                left = judge(after, threat, t_held)
                worth = reward + left + (in_hold + bonus if chain else in_hold)
                reward += left * on_the_way // 1000
                children.append((worth, after, hold, index, reward, run, chain, kind, cells, spin))

    def _reward_for(self, lines: int, spin: str, combo: int, chained: bool, perfect: bool) -> int:
        w = self.weights
        table = {
            "none": (w.single, w.double, w.triple, w.quad),
            "mini": (w.mini,),
            "full": (w.spin_single, w.spin_double, w.spin_triple),
        }[spin]
        attack = self._garbage.attack(ClearScored(0, lines, spin, combo, int(chained), perfect))
        return w.attack * attack + entry(table, lines - 1) + w.combo * combo + w.perfect * perfect


@lru_cache(maxsize=32)
def appraiser(grid: Grid, garbage: GarbageSettings, weights: Weights) -> Appraiser:
    return Appraiser(grid, garbage, weights)


class StrongSearch(Beam):
    """Beyond its first piece, it tries placements that make holes only if there is no other.

    It is not for pieces that sink.
    """

    def __init__(
        self, appraiser: Appraiser, depth: int, breadth: int, holds: bool, situation: Situation
    ) -> None:
        super().__init__(appraiser.grid, depth, breadth, holds, situation)
        self._appraiser = appraiser

    def _is_full(self, depth: int) -> bool:
        """A wide beam may have room for more boards than there are."""
        before = self._layers[depth - 1]
        used_up = bool(before) and all(family.taken == len(family.children) for family in before)
        return used_up or super()._is_full(depth)

    def _place(self, children: list[Node], parent: Node, option: Option) -> None:
        place, before = self._appraiser.place, len(children)
        if parent is not self._root:
            place(children, parent, option, self._threat, choosy=True)
        if len(children) == before:
            place(children, parent, option, self._threat, choosy=False)
