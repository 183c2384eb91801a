"""Runs bots on a game, for tests and benchmarks."""

from components import HandlingChanged, PieceLocked


def play(game, bots, pieces, each_tick=lambda: None):
    """Until that many pieces have locked, the game ends or a bot forfeits. Returns the locks."""
    locks, limit = game.listen(PieceLocked), game.tick + 1000 * pieces
    while len(locks) < pieces and not (game.over or any(bot.forfeit for bot in bots)):
        assert game.tick < limit, "the bot has stopped placing pieces"
        each_tick()
        for bot in bots:
            bot.act(wait=True)
        game.step()
    return locks


def lock_with(game, keys):
    """Press the keys of a route or a hint, one a tick. Returns the lock that they end in."""
    locks = game.listen(PieceLocked)
    for key in keys:
        game.send(HandlingChanged(10_000, 2_000, int(key == "down"), 0))
        game.tap("soft_drop" if key == "down" else key)
        game.step()
    (locked,) = locks
    return locked
