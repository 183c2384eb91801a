from components import LinesCleared, PieceLocked, Score, Tally
from ecs_tetris import Game, Mod, System
from systems.count import Count


def test_pieces_lines_and_garbage_are_counted_and_every_tenth_line_is_a_split(bench):
    game = bench(Count)
    for _ in range(5):
        game.emit(PieceLocked(game.player, "I", 0, (), ()))
        game.emit(LinesCleared(game.player, (0, 1, 2, 3), garbage=1))
        game.step()
    assert game.get(Score) == Score(points=0, lines=20, garbage_lines=5, pieces=5)
    assert game.get(Tally).splits == [3, 5]


def test_goals_are_met_whatever_gives_the_points():
    class Miser(System):
        replaces = "scoring"

        def process(self, tick):
            pass

    options = {"board": "GGG....GGG", "queue": "I", "settings": {"goal.lines": 1}}
    with Game("sprint", mods=[Mod("miser", [Miser])], **options) as game:
        game.tap("hard_drop")
        game.step()
        assert (game.over, game.state()["score"]) == ("goal", 0)
