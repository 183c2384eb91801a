"""What holds for any keys and any garbage."""

import os
import random
import subprocess
import sys

import esper
import pytest

from components import AttackArrived, Cell, Hold, Piece, Player, Playfield, Square
from ecs_tetris import Game
from ecs_tetris.stacking import cells_of, shapes
from tests.effort import mostly_slow

ACTIONS = ("left", "right", "soft_drop", "hard_drop", "cw", "ccw", "flip", "hold")
# Narrow boards clear lines by chance; zen goes on for ever.
RULES = [
    ("marathon", {}),
    ("marathon", {"level.start": 20, "handling.arr_ms": 0}),
    ("zen", {"playfield.width": 4}),
    ("zen", {"playfield.width": 6, "handling.soft_drop": "instant", "garbage.rises": "at_once"}),
    ("zen", {"playfield.width": 4, "playfield.height": 4}),
]


def mash(game, dice, ticks):
    for _ in range(ticks):
        for _ in range(dice.choice((0, 0, 1, 1, 3))):
            dice.choice((game.tap, game.tap, game.press, game.release))(dice.choice(ACTIONS))
        if dice.random() < 0.01:
            game.send(AttackArrived(dice.randint(1, 6)))
        game.step()


def check_entities(game):
    game.enter()
    ((_, field),) = esper.get_component(Playfield)
    cells = [((cell.x, cell.y), square) for square, cell in esper.get_component(Cell)]
    index = {(x, y): square for y, row in enumerate(field.squares) for x, square in row.items()}
    assert len(cells) == len(dict(cells))
    assert dict(cells) == index
    assert field.rows == [sum(1 << x for x in row) for row in field.squares]

    ((player_entity, player),) = esper.get_component(Player)
    pieces = dict(esper.get_component(Piece))
    assert set(pieces) == {player.piece, esper.component_for_entity(player_entity, Hold).piece} - {
        None
    }
    squares = {*index.values(), *(square for piece in pieces.values() for square in piece.squares)}
    assert squares == {square for square, _ in esper.get_component(Square)}
    assert set(esper.get_entities()) == {player.playfield, player_entity, *pieces, *squares}
    if player.piece:
        piece = pieces[player.piece]
        assert not index.keys() & set(cells_of(game.rules.derive(shapes)[piece.kind], piece))


@pytest.mark.parametrize("seed", mostly_slow(range(4)))
@pytest.mark.parametrize(("mode", "settings"), RULES)
def test_one_square_a_cell_the_index_equals_the_entities_and_none_leaks(mode, settings, seed):
    dice = random.Random(seed)
    with Game(mode, seed=seed, settings=settings) as game:
        while game.tick < 600 and not game.over:
            mash(game, dice, 1)
            check_entities(game)
        assert game.state()["pieces"] > 3


@pytest.mark.parametrize(("mode", "settings"), mostly_slow(RULES, quick=3))
def test_restoring_then_continuing_equals_never_stopping(mode, settings):
    with Game(mode, seed=1, settings=settings) as steady, Game(steady.rules, seed=1) as stopped:
        for stretch in range(60):
            saved = stopped.snapshot()
            mash(stopped, random.Random(-stretch), 10)
            stopped.restore(saved)
            for game in (steady, stopped):
                mash(game, random.Random(stretch), 150)
            assert stopped.state() == steady.state()
        assert stopped.log == steady.log
        assert steady.over or steady.state()["pieces"] > 500


def test_watching_changes_nothing():
    with Game("zen", seed=1) as watched, Game("zen", seed=1) as unseen:
        for stretch in range(200):
            for game in (watched, unseen):
                mash(game, random.Random(stretch), 3)
                game.step(seen=game is watched)
        assert watched.snapshot().data == unseen.snapshot().data


@pytest.mark.process
def test_the_same_log_gives_the_same_checksum_under_any_hash_seed():
    dice = random.Random(1)
    words = [*ACTIONS, "+left", "-left", "9", "garbage:2", "cw,right,hard_drop"]
    keys = " ".join(dice.choice(words) for _ in range(3000))
    command = [sys.executable, "-m", "ecs_tetris", "simulate", "zen", "--seed=5", "--json"]
    states = {
        subprocess.check_output(
            [*command, "--set=playfield.width=5", f"--keys={keys}"],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in "012"
    }
    assert len(states) == 1


@pytest.mark.parametrize("seed", mostly_slow(range(12), quick=2))
def test_no_mix_of_shifts_and_turns_keeps_a_piece_alive(seed):
    """A player who looks ahead, and always takes the keys that leave the piece highest."""
    dice = random.Random(seed)
    moves = [(a, b) for a in ("cw", "ccw", "flip", "left", "right") for b in ("cw", "ccw", "flip")]
    settings = {"level.start": 8, "playfield.height": 8, "playfield.filled_lines": 3}
    with Game(seed=seed, settings=settings) as game:

        def height_after(keys):
            game.restore(saved)
            for key in keys:
                game.tap(key)
            game.step(6)
            state = game.state()
            return -1 if state["pieces"] else min(y for _, y in state["piece"]["cells"])

        while not game.state()["pieces"]:
            assert game.tick < 3000
            saved = game.snapshot()
            height_after(max([(), *dice.sample(moves, 5)], key=height_after))
