from components import Hold, HoldWanted, Piece, PieceHeld, PieceSpawned, Player, TurnWanted
from systems.hold import HoldPiece


def hold(game):
    game.emit(HoldWanted(game.player))
    game.step()
    state = game.state()
    return state["hold"], state["piece"] and state["piece"]["kind"]


def test_holding_takes_the_piece_out_of_play(bench):
    game = bench(HoldPiece, piece="T")
    assert hold(game) == ("T", None)
    assert len(game.emitted(PieceHeld)) == 1


def test_a_piece_can_be_held_once_a_turn(bench):
    game = bench(HoldPiece, "spawn", queue="TIO")
    assert [hold(game), hold(game)] == [("T", "I"), ("T", "I")]


def test_the_same_piece_comes_back_afresh(bench):
    game = bench("collision", HoldPiece, "spawn", queue="TIO")
    first, fresh = game.get(Player).piece, game.state()["piece"]
    game.emit(TurnWanted(game.player, 1))
    hold(game)
    game.get(Hold).used = False
    assert hold(game) == ("I", "T")
    assert game.state()["piece"] == fresh
    assert game.get(Piece, first).kick is None
    assert game.emitted(PieceSpawned)[-1] == PieceSpawned(game.player, first, new=False)


def test_hold_can_be_switched_off(bench):
    assert hold(bench(HoldPiece, piece="T", settings={"pieces.hold": False})) == (None, "T")
