"""The levels of the built-in bot."""

from dataclasses import dataclass, replace

from ecs_tetris.bots.judge import Style
from ecs_tetris.engine import Rules
from ecs_tetris.stacking import (
    GarbageSettings,
    GoalSettings,
    PieceSettings,
    PlayfieldSettings,
    shapes,
)

# The weights come from an evolutionary search over simulated games, then some smoothing.
# fmt: off
TIDY = Style(
    height=-13, danger=-35, upper=-55,
    bump=-55, step=-40, cliff=-50, pit=-95, shaft=-155,
    hole=-300, hole_row=-300, cover=-50, ledge=170,
    ready=20, well=(-30, 25, 35, 55),
    clears=(0, 150, 400, 450, 600), spins=(0, 150, 600, 900), minis=(0, 150, 400),
    perfect=2000, combo=140,
)
"""Keeps the stack low, and takes any clear."""

CAREFUL = Style(
    height=-13, danger=-45, upper=-85,
    bump=-45, step=-25, cliff=0, pit=-75, shaft=-185,
    hole=-600, hole_row=-80, cover=-70, ledge=230,
    ready=65, well=(0, -20, 15, 10),
    clears=(0, -165, -170, -35, 1060), spins=(0, 0, 800, 1200), minis=(0, -165),
    perfect=2000, back_to_back=40, combo=25,
)
"""Builds for four-line clears, but counts on no piece coming soon."""

ATTACK = Style(
    height=-30, danger=-45, upper=-75,
    bump=-60, step=-75, cliff=0, pit=-65, shaft=-100,
    hole=-550, hole_row=-425, cover=-120, ledge=120,
    ready=40, well=(-20, -55, -5, 20), slots=(-80, 170, 400),
    clears=(0, -245, -160, -175, 750), spins=(0, 320, 1180, 1750), minis=(0, -175),
    spent=-200, perfect=1300, back_to_back=420, combo=170,
)
"""Builds for four-line clears and T-spins, and digs when it must."""
# fmt: on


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
    strong: bool = False
    """It uses the strong judge in place of `style`, where the rules suit that."""
    weights: tuple[tuple[str, int], ...] = ()
    """These take the place of that judge's usual weights, by name."""
    solves: bool = False
    """It looks for perfect clears with the solver."""
    work: int = 50
    """Boards judged in a tick. It is counted, not timed, so a seed always gives the same game."""

    @property
    def thought(self) -> int:
        """Return the ticks from a piece's appearing to its choice. The rest are for its keys."""
        return self.pace * 2 // 3 if self.strong else self.pace // 2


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
SKILLS[11] = replace(SKILLS[10], depth=6, breadth=5, strong=True, work=110)
SKILLS[12] = replace(SKILLS[11], breadth=12, solves=True, work=240)
USUAL_LEVEL = 10
"""Hints, outside bots and `tbp` have this level unless they are given another."""
LEVELS = range(1, len(SKILLS) + 1)
LOW_PLAYFIELD = 14


def skill_for(rules: Rules, skill: Skill) -> Skill:
    """Return the skill, with no more ambition than the rules leave room for."""
    pieces, playfield = rules[PieceSettings], rules[PlayfieldSettings]
    largest = max(len(shape.states[0].cells) for shape in rules.derive(shapes).values())
    hard = largest > 4 or not pieces.previews or playfield.height < LOW_PLAYFIELD
    if hard or rules[GoalSettings].garbage or not rules[GarbageSettings].cancel:
        skill = replace(skill, style=TIDY, strong=False)
    elif skill.style is ATTACK and (not pieces.hold or playfield.seats > 1):
        skill = replace(skill, style=CAREFUL, strong=False)
    # A partner changes the board before a long plan can come true.
    depth = min(skill.depth, 2) if playfield.seats > 1 else skill.depth
    return replace(skill, depth=depth, holds=skill.holds and pieces.hold)
