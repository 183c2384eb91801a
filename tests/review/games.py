"""Short recorded games, and their reviews."""

from ecs_tetris import Game
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.moves.route import DOWN, DROP, Move
from ecs_tetris.bots.situation import Situation
from ecs_tetris.review import BoardReview
from ecs_tetris.storage import Recorder, read_replay

SLOT = "GG......../G...GGGGGG/GG.GGGGGGG/GGGGG.GGGG"
"""A T-spin double is ready."""
SPIN = ("T", (2, 1), (1, 2), (2, 2), (3, 2))
WASTE = ("T", (7, 3), (8, 3), (9, 3), (8, 4))
FAST = {"handling.soft_drop": "instant"}


def square(x, y):
    return "O", (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)


def flat(x, y):
    return "I", *((x + step, y) for step in range(4))


def upright(x, y):
    return "I", *((x, y + step) for step in range(4))


def place(game, kind, *cells):
    """Plays the piece to those cells, holding if it is not the one in play."""
    if game.state()["piece"]["kind"] != kind:
        game.tap("hold")
        game.step()
    grid, rows = game.rules.derive(grids)[0], game.state()["board"][::-1]
    board = grid.mask((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c != ".")
    moves = (Move(kind, grid.mask(cells), spin) for spin in ("full", "mini", "none"))
    routes = (Situation(board, (kind,)).keys_for(grid, move) for move in moves)
    keys = next(route for route in routes if route is not None)
    assert DOWN not in keys
    for key in (*keys, "hard_drop"):
        game.press(key)
        game.step(2 if key == DROP else 1)
        game.release(key)


def record(path, placements, mode="versus", names=("Player",), rounds=1, settings=None, **start):
    """Every player of every round plays the same placements, keys or commands."""
    path.unlink(missing_ok=True)
    recorder = Recorder.to_file(path, "Test")
    for _ in range(rounds):
        games = [
            Game(mode, seed=1, settings=(FAST if placements else {}) | (settings or {}), **start)
            for _ in names
        ]
        for name, game in zip(names, games, strict=True):
            recorder.add(name, game)
            for placement in placements:
                if isinstance(placement, tuple):
                    place(game, *placement)
                else:
                    game.tap(placement) if isinstance(placement, str) else game.send(placement)
                    game.step(40)
        recorder.end_round(names[0])
        for game in games:
            game.close()
    return recorder.finish()


def review_of(path):
    review = BoardReview(read_replay(path), 0, 0)
    for _ in review.steps:
        pass
    return review
