import pytest

from ecs_tetris import System
from systems.mods.drill import PAUSE_TICKS, DealWanted, RenderRounds, RoundEnded, RunRounds


class Dealer(System):
    amends = (DealWanted,)

    def amend(self, tick, deal):
        deal.board, deal.queue = ("GGG.......",), "TO"


def end_round(game, *args, **options):
    game.emit(RoundEnded(*args, **options))
    game.step(PAUSE_TICKS)


@pytest.mark.parametrize(("lives", "over"), [(3, "missed"), (0, None)])
def test_the_third_miss_ends_the_game_unless_lives_are_off(bench, lives, over):
    game = bench(RunRounds, settings={"drill.lives": lives})
    for won in (False, True, False):
        end_round(game, won)
    end_round(game, False, counts=False)
    assert not game.over
    end_round(game, False)
    assert (game.state()["won"], game.state()["missed"], game.over) == (1, 3, over)


def test_no_piece_comes_until_the_pause_is_over_and_the_next_round_is_dealt(bench):
    game = bench(RunRounds, Dealer, "collision", "input", "lock", "end_turn", "spawn")
    assert game.board == "GGG......."
    game.tap("hard_drop")
    game.emit(RoundEnded(True))
    game.step(PAUSE_TICKS - 1)
    assert game.state()["piece"] is None and len(game.board) > 1
    game.step()
    assert (game.board, game.state()["piece"]["kind"]) == (["GGG......."], "T")


def test_a_miss_is_named_and_takes_a_life_off_the_screen(bench):
    game = bench(RunRounds, RenderRounds)
    assert game.view().figures == [("Lives", "3", "left")]
    game.emit(RoundEnded(False, "Too high"))
    game.step(seen=True)
    assert game.view().figures == [("Lives", "2", "left")]
    assert [caption[:2] for caption in game.view().captions] == [("Too high", "red")]
