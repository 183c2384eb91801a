"""What a game is played for, and the rules that the bot cannot judge."""

from collections.abc import Callable
from dataclasses import replace

from components import FullRowsFound, SquaresSettled
from ecs_tetris.bots.advised import advice_of
from ecs_tetris.bots.levels import ATTACK, SKILLS, TIDY, USUAL_LEVEL, skill_for
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.situation import Situation
from ecs_tetris.bots.strong.adviser import search_for
from ecs_tetris.config.mode_header import STOCK_RANKINGS
from ecs_tetris.config.modes import Modes
from ecs_tetris.engine import STOCK_GAME, Rules, UserError
from ecs_tetris.formats.frames import ScoreTable
from ecs_tetris.mods import Catalogue
from ecs_tetris.review.moment import Aim
from ecs_tetris.stacking import (
    GoalSettings,
    GravitySettings,
    LevelSettings,
    PieceSettings,
    PlayfieldSettings,
    ScoringSettings,
    entry,
)

Place = tuple[int, int, int, str]
"""A placement's worth, the part of that which a line keeps, its cells and its spin.

A bare tuple, since thousands are remembered and the garbage collector skips such tuples.
"""
Valuer = Callable[[Situation], list[Place]]
"""It returns every placement that can be reached, best first."""

# fmt: off
RACE = replace(
    TIDY, height=-6, danger=-20, upper=-30, ready=45, well=(0,),
    hole=-520, hole_row=-300, ledge=330,
    clears=(0,), spins=(0, -60), minis=(0, -60), perfect=0, combo=0,
)
"""In a sprint every line counts the same, and what costs time is a stack that needs mending."""
# fmt: on


class Refusal(UserError):
    """The bot cannot judge a game, for the reason given."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"the bot cannot judge this game: {reason}")


def ranking_of(rules: Rules, table: ScoreTable | None) -> str:
    """Return what leads a game's high scores, if anything does.

    A simulated game has no table, but a shipped drill is still played for its own figure.
    """
    if table:
        return table.ranking.partition(",")[0]
    modes = Modes(Catalogue(user=False), user=False)
    shipped = modes.load(rules.mode).header.ranking[0] if rules.mode in modes.names() else ""
    return "" if shipped in STOCK_RANKINGS else shipped


def check_rules(rules: Rules, ranking: str) -> None:
    """Raise Refusal unless this is plain stacking."""
    stock = rules.mods[0]
    if stock.name != STOCK_GAME:
        raise Refusal(f'it knows only falling pieces, and "{rules.mode}" is another kind of game')
    if rules[PlayfieldSettings].seats > 1:
        raise Refusal("two players share its board, so neither can plan a line alone")
    own_aim = next(iter(rules[GoalSettings].others), "")
    if ranking not in ("", *STOCK_RANKINGS) and not rules[GravitySettings].enabled:
        own_aim = ranking
    if own_aim:
        raise Refusal(f"it does not know how to play for {own_aim.replace('_', ' ')}")
    for mod, advice in rules.derive(advice_of):
        reason = advice.cannot or "there is more to a good placement than it knows"
        raise Refusal(f'with the mod "{mod}", {reason}')
    for place in rules.schedule:
        reads, emits = (getattr(place.system, name, None) or () for name in ("reads", "emits"))
        moves_squares = FullRowsFound in reads or SquaresSettled in emits
        if moves_squares and place.mod is not stock and not place.mod.look_only:
            raise Refusal(f'the mod "{place.mod.name}" changes what a clear does to the stack')


def aim_of(rules: Rules, ranking: str, against_others: bool) -> Aim:
    goal, clears = rules[GoalSettings], rules[ScoringSettings].clears
    if goal.garbage:
        return "digging"
    if goal.lines and ranking != "score":
        return "speed"
    has_end = goal.lines or goal.level or goal.score or goal.pieces or goal.seconds
    if against_others:
        return "attack"
    if ranking not in ("", "none", "score"):
        return "survival"
    if rules[PieceSettings].spins and not (has_end or rules[LevelSettings].lines_per_level):
        return "attack"
    return "score" if entry(clears, 4) > 4 * entry(clears, 1) else "survival"


def valuer_for(rules: Rules, aim: Aim) -> Valuer:
    """Return the strong judge where it applies, and else that of the lower levels."""
    grid, skill = rules.derive(grids)[0], skill_for(rules, SKILLS[USUAL_LEVEL])
    style = skill.style if aim in ("attack", "score") else RACE if aim == "speed" else TIDY
    skill = replace(skill, style=style, strong=style is ATTACK, depth=1)

    def placements(seen: Situation) -> list[Place]:
        boards = search_for(rules, grid, skill, seen).first_boards()
        return [(worth, reward, cells, spin) for worth, _, _, _, reward, *_, cells, spin in boards]

    return placements
