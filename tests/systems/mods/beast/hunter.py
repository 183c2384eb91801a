"""A player that sees only the board as text, and looks no further than the beasts' next step."""

from random import Random

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
FOES = "HSWo"


def hunt(game, *, pace=6, seconds=600):
    """Plays at `pace` steps a second until the level is cleared or the game or the time is over."""
    random = Random(game.seed)
    for _ in range(seconds):
        moves = choose(game.state()["board"], pace, random)
        for move in [*moves, *[None] * (pace - len(moves))]:
            if move:
                game.tap(move)
            game.step(60 // pace)
        if game.over or not game.state()["beasts"]:
            return


def choose(rows, depth, random):
    board = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    start = next(spot for spot, mark in board.items() if mark == "@")
    board[start] = "."
    foes = [spot for spot, mark in board.items() if mark in FOES]
    found = {(start, frozenset()): ()}
    frontier = list(found)
    for _ in range(depth):
        reached = [
            (after, (*found[state], move))
            for state in frontier
            for move, step in STEPS.items()
            if (after := walk(board, *state, step))
        ]
        frontier = [after for after, moves in reached if found.setdefault(after, moves) is moves]
    return found[max(found, key=lambda state: worth(board, foes, *state) + 3 * random.random())]


def walk(board, spot, changes, step):
    changed = dict(changes)

    def at(distance):
        cell = spot[0] + step[0] * distance, spot[1] + step[1] * distance
        return cell, changed.get(cell) or board.get(cell, "frame")

    length = 1
    while at(length)[1] == "#":
        length += 1
    (end, mark), (_, behind) = at(length), at(length + 1)
    backing = ("X",) if mark == "S" else ("X", "#", "frame")
    if mark != "." and not (length > 1 and mark in FOES and behind in backing):
        return None
    if length > 1:
        changed |= {at(1)[0]: ".", end: "#"}
    return at(1)[0], frozenset(changed.items())


def worth(board, foes, spot, changes):
    changed = dict(changes)
    left = [foe for foe in foes if foe not in changed]
    away = {foe: max(abs(foe[0] - spot[0]), abs(foe[1] - spot[1])) for foe in left}
    danger = any(away[foe] == 1 and board[foe] != "o" for foe in left)
    nearest = min(away.values(), default=3)
    # Beasts follow the player, so the place to wait is among blocks, and away from the frame.
    around = [(spot[0] + dx, spot[1] + dy) for dx in (-2, -1, 0, 1, 2) for dy in (-2, 0, 2)]
    cover = sum({"#": 0.5, "X": 1, ".": 0}.get(board.get(cell, "frame"), -0.3) for cell in around)
    return (
        100 * (len(foes) - len(left)) - 1000 * danger - abs(nearest - 3) + cover - len(changes) / 2
    )
