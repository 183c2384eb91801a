import esper
import pytest

from components import LinesCleared, Piece, PieceSpawned, Player, Square, SquaresSettled
from ecs_tetris import Game, Rules
from systems.mods.bombs import Arm, Blasted, Dealt, Detonate, RenderBlast


def settle(bench, board, **options):
    game = bench(
        "find_full_rows", Detonate, "remove_full_rows", RenderBlast, board=board, **options
    )
    game.emit(SquaresSettled(game.player))
    game.step(seen=True)
    return game


def bombs_in_play(game):
    game.enter()
    piece = esper.component_for_entity(esper.get_component(Player)[0][1].piece, Piece)
    return [esper.component_for_entity(square, Square).kind for square in piece.squares].count("*")


def test_a_cleared_bomb_takes_its_eight_neighbours(bench):
    game = settle(bench, "LLLLL./TTTTT./II*III/JJJJJ.")
    assert game.board == "LLLLL./T...T./J...J."
    assert game.emitted(LinesCleared)[0].rows == (1,)
    assert [caption.text for caption in game.view().captions] == ["Boom"]


def test_a_bomb_in_a_row_that_is_not_full_waits(bench):
    game = settle(bench, "T*T.../IIIIII")
    assert game.board == "T*T..."
    assert game.emitted(Blasted) == []


def test_a_blast_sets_off_the_bombs_that_it_reaches(bench):
    game = settle(bench, "LLLLL./T*TTT./*IIIII")
    assert game.board == "...LL./...TT."
    assert game.emitted(Blasted)[0].bombs == 2


def test_the_reach_is_a_setting(bench):
    assert settle(bench, "LLLLL./TTTTT./*IIIII", settings={"bombs.radius": 2}).board == (
        "...LL./...TT."
    )


def test_every_fifth_piece_has_one_bomb_and_the_pieces_are_those_of_the_seed():
    with Game(mods=["bombs"], seed=1) as game, Game(seed=1) as plain:
        counts = []
        for _ in range(6):
            counts.append(bombs_in_play(game))
            for each in (game, plain):
                each.tap("hard_drop")
                each.step()
        assert counts == [0, 0, 0, 0, 1, 0]
        assert "".join(game.state()["board"]).count("*") == 1
        assert game.state()["next"] == plain.state()["next"]


def test_a_held_piece_keeps_its_bomb_and_gains_no_other():
    with Game(mods=["bombs"], settings={"bombs.every": 1}, seed=1) as game:
        for action in ("hold", "hard_drop", "hold"):
            game.tap(action)
            game.step()
        assert bombs_in_play(game) == 1


@pytest.mark.parametrize("revision", [1, 2])
def test_the_first_piece_has_its_bomb_before_the_first_tick(bench, revision):
    rules = bench("spawn", Arm, settings={"bombs.every": 1}).rules
    with Game(Rules("bombs", rules.mods, rules.tables, revision=revision)) as game:
        assert bombs_in_play(game) == 1


def test_only_new_pieces_count_toward_the_next_bomb(bench):
    game = bench("spawn", Arm, settings={"bombs.every": 2})
    seen = []
    for new in (False, True, False):
        game.emit(PieceSpawned(game.player, game.get(Player).piece, new))
        game.step()
        seen.append((game.get(Dealt).pieces, bombs_in_play(game)))
    assert seen == [(1, 0), (2, 1), (2, 1)]
