"""The stock rules for who attacks whom."""

from collections.abc import Sequence

from ecs_tetris import Stream
from ecs_tetris.stacking import Contender, Targeting


def in_turn(attacker: Contender, others: Sequence[Contender], stream: Stream) -> Contender:
    last = attacker.seat if attacker.last_target is None else attacker.last_target
    return next((other for other in others if other.seat > last), others[0])


def at_random(attacker: Contender, others: Sequence[Contender], stream: Stream) -> Contender:
    return stream.choice(others)


def payback(attacker: Contender, others: Sequence[Contender], stream: Stream) -> Contender:
    culprit = next((other for other in others if other.seat == attacker.last_attacker), None)
    return culprit or in_turn(attacker, others, stream)


RULES = (
    Targeting("even", "Each in turn", in_turn),
    Targeting("random", "At random", at_random),
    Targeting("payback", "Who hit you", payback),
)
