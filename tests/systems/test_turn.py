from components import Hold, LinesCleared, PieceLocked, Turn, TurnEnded
from systems.turn import EndTurn


def test_a_lock_ends_the_turn_once_and_allows_hold_again(bench):
    game = bench(EndTurn)
    game.get(Hold).used = True
    game.emit(PieceLocked(game.player, "T", 0, (), ()))
    game.step(3)
    assert game.emitted(TurnEnded) == [TurnEnded(game.player, 0)]
    assert not game.get(Hold).used


def test_a_turn_that_is_held_up_counts_all_its_clears(bench):
    game = bench(EndTurn)
    game.get(Turn).delays.append("chain")
    game.emit(PieceLocked(game.player, "T", 0, (), ()), LinesCleared(game.player, (0, 1)))
    game.step(3)
    assert not game.emitted(TurnEnded)
    game.get(Turn).delays.remove("chain")
    game.emit(LinesCleared(game.player, (0,)))
    game.step()
    assert game.emitted(TurnEnded) == [TurnEnded(game.player, 3)]
