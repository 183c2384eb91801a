from components import ClearJudged, ClearScored, LinesCleared, PieceLocked, Tally, TurnEnded
from systems.judge import JudgeClear


def judged(game, *turns):
    """Play turns, each given as its lines and its spin, and return how they were judged."""
    for lines, spin in turns:
        game.emit(PieceLocked(game.player, "T", 0, (), (), spin))
        if lines:
            game.emit(LinesCleared(game.player, tuple(range(lines)), perfect=lines == 2))
        game.emit(TurnEnded(game.player, lines))
        game.step()
    assert [each.clear for each in game.emitted(ClearJudged)] == game.emitted(ClearScored)
    return game.emitted(ClearScored)


def test_a_plain_clear_says_how_long_a_chain_it_broke(bench):
    clears = judged(bench(JudgeClear), (4, "none"), (1, "full"), (0, "full"), (3, "none"))
    chains = [(clear.back_to_back, clear.broken_chain) for clear in clears]
    assert chains == [(0, -1), (1, -1), (0, -1), (0, 1)]


def test_the_tally_has_each_kind_of_clear_and_the_longest_streaks(bench):
    game = bench(JudgeClear)
    judged(game, (4, "none"), (4, "none"), (2, "full"), (0, "none"), (1, "none"))
    tally = game.get(Tally)
    assert tally.clears == {("none", 4): 2, ("full", 2): 1, ("none", 1): 1}
    assert (tally.perfect_clears, tally.longest_combo, tally.longest_back_to_back) == (1, 2, 2)
    assert game.state()["last_lock"]["lines"] == 1


def test_without_streaks_no_clear_is_a_combo_or_back_to_back(bench):
    game = bench(JudgeClear, settings={"scoring.streaks": False})
    last = judged(game, (4, "none"), (4, "none"))[-1]
    assert (last.combo, last.back_to_back) == (0, 0)
