from hypothesis import given, settings
from hypothesis import strategies as st

from components import AttackArrived
from ecs_tetris import Game
from ecs_tetris.play.practice.history import MOST_STEPS, History

MOVES = ["left", "right", "cw", "ccw", "flip", "hold", "soft_drop", "garbage"]
turns = st.lists(st.lists(st.sampled_from(MOVES), max_size=6), min_size=1, max_size=16)


def place(game, history, moves):
    for move in moves:
        game.send(AttackArrived(2)) if move == "garbage" else game.tap(move)
        game.step()
        if history.watch():
            return
    game.tap("hard_drop")
    game.step()
    while not history.watch():
        game.step()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.sampled_from([(), ("bombs", "cascade"), ("zone", "dig")]), turns)
def test_undo_and_redo_bring_back_every_checksum_and_the_game_that_followed(seed, mods, turns):
    values = {"garbage.wait_ms": 0}
    with Game("practice", seed=seed, mods=mods, settings=values, board=["GGG....GGG"] * 6) as game:
        history, states = History(game), [game.state()]
        for moves in turns:
            if not game.over:
                place(game, history, moves)
                states.append(game.state())
        for state in reversed(states[:-1]):
            assert history.undo()
            assert game.state() == state
        assert not history.undo()
        for state in states[1:]:
            assert history.redo()
            assert game.state() == state
        assert not history.redo()
        while history.undo():
            pass
        for moves, state in zip(turns, states[1:], strict=False):
            place(game, history, moves)
            assert game.state() == state


def test_a_new_piece_ends_what_could_be_redone():
    with Game("practice") as game:
        history = History(game)
        place(game, history, [])
        place(game, history, [])
        history.undo()
        history.undo()
        place(game, history, ["left"])
        assert not history.redo()


def test_after_a_hold_undo_takes_back_only_that():
    with Game("practice") as game:
        history = History(game)
        place(game, history, [])
        before = game.state()
        game.tap("hold")
        game.step()
        history.watch()
        history.undo()
        assert game.state() == before


def test_only_so_many_steps_are_kept():
    with Game("practice") as game:
        history = History(game)
        for _ in range(MOST_STEPS + 5):
            game.step()
            history.mark()
        while history.undo():
            pass
        assert game.tick == 5
