import pytest

from components import FAR, Attack, Controls, Garbage, HoldWanted, MoveWanted, TurnWanted
from systems.mods.imported import GarbageTimed, Steer, Steered, TimeGarbage


def test_each_move_is_asked_for_in_order_and_the_presses_are_counted(bench):
    game = bench(Steer)
    game.send(Steered("<<RRggsD", presses=5))
    game.send(Steered(">LH"))
    game.step()
    me = game.player
    assert game.emitted(object) == [
        MoveWanted(me, -2, 0, "shift"),
        TurnWanted(me, 1),
        TurnWanted(me, 1),
        MoveWanted(me, 0, -2, "gravity"),
        MoveWanted(me, 0, -1, "soft_drop"),
        MoveWanted(me, 0, -FAR, "hard_drop"),
        MoveWanted(me, 1, 0, "shift"),
        TurnWanted(me, 3),
        HoldWanted(me),
    ]
    assert game.get(Controls).presses == 5


@pytest.mark.parametrize(("place", "timed"), [(0, Attack(2, 7, 90)), (1, Attack(2, 0, 1))])
def test_a_pending_attack_takes_its_wait_and_hole_if_it_is_still_there(bench, place, timed):
    game = bench(TimeGarbage)
    game.get(Garbage).pending.append(Attack(2, 0, 1))
    game.send(GarbageTimed(place, ready=90, hole=7))
    game.step()
    assert game.get(Garbage).pending == [timed]
