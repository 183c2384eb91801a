"""The ten levels of the built-in bot."""

from dataclasses import dataclass, replace

from ecs_tetris.bots.judge import Style
from ecs_tetris.engine import Rules
from ecs_tetris.stacking import GoalSettings, PieceSettings, PlayfieldSettings, shapes

TIDY = Style(
    height=-20,
    danger=-20,
    upper=0,
    cliff=0,
    bump=-30,
    step=-30,
    pit=-40,
    shaft=-80,
    hole=-300,
    hole_row=-200,
    cover=-30,
    ledge=100,
    clears=(0, 20, 60, 120, 400),
)
"""Keeps the stack low, and takes any clear."""

ATTACK = Style(
    height=-15,
    danger=-25,
    upper=0,
    cliff=0,
    bump=-25,
    step=-25,
    pit=-40,
    shaft=-80,
    hole=-300,
    hole_row=-200,
    cover=-30,
    ledge=100,
    clears=(0, -200, -200, -150, 600),
    ready=50,
    well=(10, -10, 5),
    slots=(0, 100, 400),
    spins=(0, 150, 700, 1000),
    minis=(0, -150, -50),
    spent=-60,
    back_to_back=100,
    combo=30,
)
"""Builds for four-line clears and T-spins, and digs when it must."""

CAREFUL = ATTACK


@dataclass(frozen=True, slots=True)
class Skill:
    pace: int
    """Ticks a piece."""
    style: Style
    depth: int
    """The most pieces that it looks at, the one in play included."""
    breadth: int
    """The boards that it follows up at each depth."""
    holds: bool
    slips: int
    """How many placements in a hundred are not its first choice."""


SKILLS = {
    1: Skill(pace=170, style=TIDY, depth=1, breadth=1, holds=False, slips=20),
    2: Skill(pace=120, style=TIDY, depth=1, breadth=1, holds=False, slips=14),
    3: Skill(pace=92, style=TIDY, depth=1, breadth=1, holds=True, slips=10),
    4: Skill(pace=70, style=ATTACK, depth=1, breadth=1, holds=True, slips=8),
    5: Skill(pace=56, style=ATTACK, depth=2, breadth=2, holds=True, slips=6),
    6: Skill(pace=45, style=ATTACK, depth=2, breadth=3, holds=True, slips=4),
    7: Skill(pace=36, style=ATTACK, depth=2, breadth=4, holds=True, slips=2),
    8: Skill(pace=30, style=ATTACK, depth=3, breadth=4, holds=True, slips=1),
    9: Skill(pace=24, style=ATTACK, depth=4, breadth=4, holds=True, slips=0),
    10: Skill(pace=20, style=ATTACK, depth=5, breadth=4, holds=True, slips=0),
}
LEVELS = range(1, len(SKILLS) + 1)
LOW_PLAYFIELD = 14


def skill_for(rules: Rules, level: int) -> Skill:
    """A level's skill, with no more ambition than the rules leave room for."""
    skill, pieces, playfield = SKILLS[level], rules[PieceSettings], rules[PlayfieldSettings]
    largest = max(len(shape.states[0].cells) for shape in rules.derive(shapes).values())
    hard = largest > 4 or not pieces.previews or playfield.height < LOW_PLAYFIELD
    if hard or rules[GoalSettings].garbage or rules.value("garbage.cancel") is False:
        skill = replace(skill, style=TIDY)
    elif skill.style is ATTACK and (not pieces.hold or playfield.seats > 1):
        skill = replace(skill, style=CAREFUL)
    # A partner changes the board before a long plan can come true.
    depth = min(skill.depth, 2) if playfield.seats > 1 else skill.depth
    return replace(skill, depth=depth, holds=skill.holds and pieces.hold)
