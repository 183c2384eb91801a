import pytest

from components import AttackArrived, AttackSent, ClearScored, RiseWanted, Speed, TurnEnded
from systems.network_garbage import NetworkGarbage


def clear(game, lines, **details):
    game.emit(ClearScored(game.player, lines, **details), TurnEnded(game.player, lines))
    game.step()


def lock(game):
    game.emit(TurnEnded(game.player))
    game.step()


@pytest.mark.parametrize(
    ("lines", "details", "sent"),
    [
        (1, {}, 0), (2, {}, 1), (3, {}, 2), (4, {}, 4), (5, {}, 4),
        (1, {"spin": "mini"}, 0), (2, {"spin": "mini"}, 1), (0, {"spin": "full"}, 0),
        (1, {"spin": "full"}, 2), (2, {"spin": "full"}, 4), (3, {"spin": "full"}, 6),
        (4, {"back_to_back": 1}, 5), (4, {"back_to_back": 9}, 5), (2, {"perfect": True}, 11),
        (1, {"combo": 1}, 0), (1, {"combo": 2}, 1), (1, {"combo": 11}, 4), (1, {"combo": 30}, 5),
    ],
)  # fmt: skip
def test_attack_follows_the_tables(bench, lines, details, sent):
    game = bench(NetworkGarbage)
    clear(game, lines, **details)
    assert game.emitted(AttackSent) == [AttackSent(game.player, sent)] * (sent > 0)
    assert game.state()["sent"] == sent


def test_an_attack_cancels_the_oldest_garbage_first(bench):
    game = bench(NetworkGarbage)
    game.send(AttackArrived(3, hole=1))
    game.send(AttackArrived(3, hole=2))
    game.step(30)
    clear(game, 4)
    assert (game.state()["sent"], game.state()["pending"]) == (0, 2)
    lock(game)
    assert game.emitted(RiseWanted) == [RiseWanted(2, hole=2)]


def test_what_is_left_after_cancelling_is_sent(bench):
    game = bench(NetworkGarbage)
    game.send(AttackArrived(1))
    clear(game, 4)
    assert (game.state()["sent"], game.state()["pending"]) == (3, 0)


@pytest.mark.parametrize(("tick", "rises"), [(29, False), (30, True)])
def test_garbage_waits_30_ticks(bench, tick, rises):
    game = bench(NetworkGarbage)
    game.send(AttackArrived(2, hole=0))
    assert game.state()["pending"] == 2
    game.step(tick - 1)
    lock(game)
    assert bool(game.emitted(RiseWanted)) == rises


def test_garbage_rises_only_on_a_lock_that_clears_nothing_and_8_lines_at_most(bench):
    game = bench(NetworkGarbage)
    game.send(AttackArrived(5, hole=1))
    game.send(AttackArrived(5, hole=2))
    game.step(99)
    clear(game, 1)
    assert not game.emitted(RiseWanted)
    lock(game)
    assert game.emitted(RiseWanted) == [RiseWanted(5, 1), RiseWanted(3, 2)]
    assert game.state()["pending"] == 2


def test_one_attack_keeps_one_hole_across_locks(bench):
    game = bench(NetworkGarbage)
    game.send(AttackArrived(24))
    game.step(30)
    for _ in range(3):
        lock(game)
    assert len({wanted.hole for wanted in game.emitted(RiseWanted)}) == 1


def test_garbage_can_rise_at_once_but_not_while_time_stands_still(bench):
    game = bench(NetworkGarbage, settings={"garbage.rises": "at_once", "garbage.wait_ms": 0})
    game.get(Speed).rising = False
    game.send(AttackArrived(2, hole=3))
    game.step()
    assert not game.emitted(RiseWanted)
    game.get(Speed).rising = True
    game.step()
    assert game.emitted(RiseWanted) == [RiseWanted(2, 3)]


def test_cancelling_can_be_switched_off(bench):
    game = bench(NetworkGarbage, settings={"garbage.cancel": False})
    game.send(AttackArrived(2))
    clear(game, 4)
    assert (game.state()["sent"], game.state()["pending"]) == (4, 2)


def test_handicaps_carry_parts_of_a_line_over(bench):
    game = bench(
        NetworkGarbage, settings={"garbage.sent_percent": 150, "garbage.taken_percent": 50}
    )
    clear(game, 2)
    clear(game, 2)
    for _ in range(3):
        game.send(AttackArrived(1))
        game.step()
    assert (game.state()["sent"], game.state()["pending"]) == (3, 1)


@pytest.mark.parametrize(("lines", "combo", "sent"), [(4, 2, 6), (1, 2, 1), (1, 1, 0)])
def test_a_combo_can_multiply_the_attack_with_a_floor(bench, lines, combo, sent):
    settings = {"garbage": {"combo": [0], "combo_percent": 25, "combo_floor": [2, 6]}}
    game = bench(NetworkGarbage, settings=settings)
    clear(game, lines, combo=combo)
    assert game.state()["sent"] == sent
