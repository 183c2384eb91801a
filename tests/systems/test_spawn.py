import pytest

from components import Piece, PieceSpawned, Player, Queue, SpawnWanted, ToppedOut, Turn
from ecs_tetris import Mod, System
from ecs_tetris.stacking import Randomizer, delete_piece
from systems.spawn import Spawn


def deal(game, count):
    """The kinds of the next pieces, checking that each preview came true."""
    kinds, promises = "", []
    for _ in range(count):
        kinds += game.get(Piece).kind
        promises.append(game.state()["next"])
        delete_piece(game.get(Player).piece)
        game.step()
    assert all(promise.startswith(kinds[n + 1 : n + 6]) for n, promise in enumerate(promises))
    return kinds


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("I", [[3, 19], [4, 19], [5, 19], [6, 19]]),
        ("J", [[3, 19], [3, 20], [4, 19], [5, 19]]),
        ("L", [[3, 19], [4, 19], [5, 19], [5, 20]]),
        ("O", [[4, 19], [4, 20], [5, 19], [5, 20]]),
        ("S", [[3, 19], [4, 19], [4, 20], [5, 20]]),
        ("T", [[3, 19], [4, 19], [4, 20], [5, 19]]),
        ("Z", [[3, 20], [4, 19], [4, 20], [5, 19]]),
    ],
)
def test_a_piece_appears_centred_and_steps_down_at_once(bench, kind, cells):
    assert bench(Spawn, queue=kind).state()["piece"] == {
        "kind": kind,
        "rotation": 0,
        "cells": cells,
    }


def test_it_stays_up_where_there_is_no_room_to_step_down(bench):
    game = bench(Spawn, queue="O", board="..G..." + "/......" * 3, settings={"playfield.height": 4})
    assert game.picture[:3] == ["..@@..", "..@@..", "..G..."]
    assert not game.emitted(ToppedOut)


def test_overlapping_the_stack_is_a_block_out(bench):
    game = bench(Spawn, queue="O", board="..G..." + "/......" * 4, settings={"playfield.height": 4})
    assert game.emitted(ToppedOut) == [ToppedOut("block_out")]


def test_each_bag_has_one_of_every_piece_after_the_given_queue(bench):
    kinds = deal(bench(Spawn, queue="TT"), 30)
    bags = [kinds[start : start + 7] for start in range(2, 30, 7)]
    assert kinds.startswith("TT")
    assert [sorted(bag) for bag in bags] == [sorted("IJLOSTZ")] * 4
    assert len(set(bags)) == 4


def test_uniform_pieces_come_in_no_bags(bench):
    kinds = deal(bench(Spawn, settings={"pieces.randomizer": "uniform"}), 70)
    assert set(kinds) == set("IJLOSTZ")
    assert any(kinds.count(kind) != 10 for kind in kinds)


def test_no_piece_comes_while_the_turn_is_held_up(bench):
    game = bench(Spawn)
    game.get(Turn).delays.append("entry delay")
    delete_piece(game.get(Player).piece)
    game.step(3)
    assert len(game.emitted(PieceSpawned)) == 1
    game.get(Turn).delays.clear()
    game.step()
    assert len(game.emitted(PieceSpawned)) == 2


def test_the_previews_are_full_from_the_start_even_with_a_given_piece(bench):
    assert len(bench(Spawn, piece="T").state()["next"]) == 5


def test_a_queue_that_a_mod_has_emptied_is_dealt_again(bench):
    game = bench(Spawn)
    game.get(Queue).upcoming.clear()
    delete_piece(game.get(Player).piece)
    game.step()
    assert (len(game.emitted(PieceSpawned)), len(game.state()["next"])) == (2, 5)


def with_deal(bench, function, **options):
    mod = Mod("own", declares=[Randomizer("own", function)])
    settings = {"pieces.randomizer": "own", "pieces.previews": 1}
    return bench(Spawn, mods=[mod], settings=settings, **options)


def test_a_randomizer_sees_every_piece_so_far(bench):
    seen = []

    def remembering(stream, kinds, queue, history):
        seen.append(history)
        return "IJLO"[len(history) % 4]

    game = with_deal(bench, remembering, queue="T")
    for _ in range(2):
        delete_piece(game.get(Player).piece)
        game.step()
    assert seen == ["T", "TJ", "TJL", "TJLO"]


def test_a_randomizer_of_three_arguments_keeps_the_default_of_a_fourth(bench):
    game = with_deal(bench, lambda stream, kinds, queue, history="O": history)
    assert game.state()["next"] == "O"


def test_a_mod_can_move_a_new_piece_or_make_it_wait(bench):
    class Usher(System):
        amends = (SpawnWanted,)

        def amend(self, tick, wanted):
            wanted.x = 0
            if tick.number < 3:
                tick.refuse(wanted)

    game = bench("spawn", Usher, queue="I")
    game.step(2)
    assert game.state()["piece"] is None
    game.step()
    assert game.state()["piece"]["cells"][0][0] == 0
