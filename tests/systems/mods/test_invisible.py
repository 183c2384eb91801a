from components import RiseWanted
from ecs_tetris import Game
from systems.mods.invisible import RenderFading, StartFading

FADING = ("render", StartFading, RenderFading)


def opacity(game, cell):
    tile = game.view().tiles.get(cell)
    return tile.opacity if tile else 0


def test_a_square_stays_for_a_second_and_fades_in_another(bench):
    game = bench(*FADING, board="T...")
    seen = []
    for _ in range(4):
        game.step(30)
        seen.append(opacity(game, (0, 0)))
    assert seen == [1, 1, 0.5, 0]
    assert game.board == "T..."


def test_a_square_fades_in_eighths_and_leaves_the_view_when_nothing_is_left_of_it(bench):
    game = bench(*FADING, board="T...", settings={"invisible.shown_ms": 0})
    seen = []
    for _ in range(62):
        seen += [tile.opacity for tile in game.view().tiles.values()]
        game.step()
    assert list(dict.fromkeys(seen)) == [eighths / 8 for eighths in range(8, 0, -1)]


def test_garbage_shows_from_when_it_rises_and_hidden_squares_stay_hidden(bench):
    game = bench(*FADING, "rise", board="T...")
    game.step(200)
    game.emit(RiseWanted(1, hole=3))
    game.step(30)
    assert sorted(game.view().tiles) == [(0, 0), (1, 0), (2, 0)]


def test_the_piece_in_play_shows_but_its_ghost_only_by_a_setting(bench):
    for ghost, tiles in ((False, 4), (True, 8)):
        game = bench(*FADING, piece="T", settings={"invisible.ghost": ghost})
        game.step(200)
        assert len(game.view().tiles) == tiles


def test_everything_shows_once_the_game_is_over():
    with Game(mods=["invisible"], settings={"goal.seconds": 3}, seed=1) as game:
        game.tap("hard_drop")
        game.step(179)
        assert not any(y < 2 for _, y in game.view().tiles)
        game.step()
        assert sum(y < 2 and not t.ghost for (_, y), t in game.view().tiles.items()) == 4
