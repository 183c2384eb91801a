"""Beast's help page."""

from ecs_tetris import Help, Rules

from .settings import SECONDS_A_POINT
from .things import COMMON, EGG, HATCHED, NAMES, POINTS, SUPER

_HABITS = {
    COMMON: "Heads straight for you",
    SUPER: "Finds the shortest way",
    EGG: "Cracks, then hatches",
    HATCHED: "Pushes blocks, and can crush you",
}


def _foes(rules: Rules) -> list[tuple[str, ...]]:
    return [(NAMES[kind], habit, f"+{POINTS[kind]}") for kind, habit in _HABITS.items()]


HELP = (
    Help(
        "How to play",
        "Crush every beast and egg. Walk into a block to push it, and the whole row behind it. "
        "A beast is crushed when you push a block into it and it has a block or the frame at its "
        "back; a super beast, only with a static block there. Beasts step in eight directions, "
        "and touching one costs a life.",
    ),
    Help(
        "Beasts and points",
        "Clearing a level earns its bonus, and a point for every "
        f"{SECONDS_A_POINT} seconds under its par time.",
        _foes,
    ),
)
