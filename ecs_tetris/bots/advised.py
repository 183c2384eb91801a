"""Follows the advice of mods: their judges of placements, their keys and their refusals."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from operator import itemgetter

from ecs_tetris.bots.moves.grid import Form, Grid, Spot
from ecs_tetris.bots.moves.reach import landings
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.bots.moves.sinking import sunk_landings
from ecs_tetris.bots.situation import AimedMove, Situation, choices
from ecs_tetris.engine import ModError, Rules, UserError, World
from ecs_tetris.engine.errors import locate
from ecs_tetris.stacking import BotAdvice, Placement, players

JUDGE_WORK = 25
"""A mod's judge is taken to cost as much as judging this many boards, so two run in a tick."""


def advice_of(rules: Rules) -> tuple[tuple[str, BotAdvice], ...]:
    """Return each piece of advice with its mod's name. A look-only mod has no say in a game."""
    mods = [mod for mod in rules.mods if mod not in rules.looks]
    return tuple((m.name, item) for m in mods for item in m.declares if isinstance(item, BotAdvice))


def has_judge(rules: Rules) -> bool:
    return any(advice.judge for _, advice in rules.derive(advice_of))


def check_advice(rules: Rules, outside: bool) -> None:
    """Raise UserError if a mod says that this kind of bot cannot play it."""
    for mod, advice in rules.derive(advice_of):
        if advice.cannot:
            raise UserError(
                f'bots cannot play the mod "{mod}": {advice.cannot}; '
                "play without bots and hints, or without that mod"
            )
        if advice.judge and outside:
            raise UserError(
                f'an outside bot cannot be told the rules of the mod "{mod}"; '
                "give a level of the built-in bot instead"
            )


def press_advised_keys(game: World, seat: int, player: int) -> None:
    for mod, advice in game.rules.derive(advice_of):
        if advice.keys:
            with _blaming(mod):
                for action in list(advice.keys(game.rules, player)):
                    game.tap(action, seat)


@contextmanager
def _blaming(mod: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ModError(f'mod "{mod}" failed to advise the bot: {locate(error)}') from error


class AdvisedSearch:
    """Shows the mods' judges every placement of the piece in play, a few in each tick."""

    def __init__(
        self, rules: Rules, grid: Grid, seat: int, level: int, holds: bool, situation: Situation
    ) -> None:
        self._rules, self._grid, self._player = rules, grid, players()[seat][0]
        self._board, self._level = situation.board, level
        self._reach = sunk_landings if situation.sinking else landings
        self._judged: list[tuple[int, Move]] = []
        self._waiting: list[tuple[Move, Placement]] = []
        for kind, _, _ in choices(situation.queue, situation.hold, holds and situation.can_hold):
            start = situation.spot if kind == situation.queue[0] else None
            self._waiting += self._placements(kind, start)

    def follow(self, situation: Situation) -> bool:
        """Only the mod knows what a move leads to, so no thought is kept."""
        return False

    def grow(self) -> int:
        """Judge one more placement. Return the work that it took: 0 if there is none left."""
        if not self._waiting:
            return 0
        move, placement = self._waiting.pop()
        worth = 0
        for mod, advice in self._rules.derive(advice_of):
            if advice.judge:
                with _blaming(mod):
                    worth += advice.judge(self._rules, placement)
        self._judged.append((worth, move))
        return JUDGE_WORK

    def moves(self) -> Iterator[Move]:
        """Return every move, best first."""
        while self.grow():
            pass
        return (move for _, move in sorted(self._judged, key=itemgetter(0), reverse=True))

    def play(self, move: Move) -> None:
        pass

    def _placements(self, kind: str, start: Spot | None) -> Iterator[tuple[Move, Placement]]:
        grid, form = self._grid, self._grid.forms[kind]
        for rotation, aimed in _aims(form):
            state = form.shape.states[rotation]
            for mask, spots, spin in self._reach(grid, aimed, self._board, start):
                for x, y in grid.cells(spots) if mask else ():
                    move = AimedMove(kind, mask << y * grid.stride + x, spin)
                    move.form = aimed
                    left, bottom = x - state.left, y - state.bottom
                    cells = tuple((left + dx, bottom + dy) for dx, dy in state.cells)
                    yield move, Placement(self._player, form.shape, cells, self._level)


def _aims(form: Form) -> Iterator[tuple[int, Form]]:
    """Yield each rotation that looks new, with a form in which only such rotations have masks."""
    looks = [set(zip(offsets, form.shape.squares, strict=True)) for offsets in form.offsets]
    twins = tuple(looks.index(look) for look in looks)
    for rotation in sorted(set(twins)):
        masks = tuple(form.masks[rotation] if twin == rotation else 0 for twin in twins)
        yield rotation, replace(form, masks=masks, twins=twins)
