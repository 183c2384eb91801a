"""Importing a TETR.IO match, against the time that it took to play."""

import json
import tempfile
from pathlib import Path

from benchmarks._timing import fastest
from benchmarks.report import report
from components import AttackSent, KeyChanged
from ecs_tetris import TICKS_PER_SECOND, Game
from ecs_tetris.bots import BotChoice, make_bot
from ecs_tetris.formats import tetrio
from ecs_tetris.storage import import_replay, read_replay

ROUNDS = 3
FRAMES = 60 * TICKS_PER_SECOND
KEYS = {"left": "moveLeft", "right": "moveRight", "soft_drop": "softDrop", "hard_drop": "hardDrop"}
KEYS |= {"cw": "rotateCW", "ccw": "rotateCCW", "flip": "rotate180", "hold": "hold"}
OPTIONS = {"g": 0, "spinbonuses": "all-mini+", "b2bcharging": True, "b2bcharge_base": 3}
OPTIONS |= {"allclear_garbage": 5, "allclear_b2b": 1, "handling": {"das": 10, "arr": 0, "sdf": 41}}


def bots_game(seed: int) -> dict[str, object]:
    """A minute of level 10, at three pieces a second, as TETR.IO would store it.

    Each attack comes back as one that is never confirmed, so it is cancelled but does not rise.
    """
    queue, settings = tetrio.deal(seed, 250), {"gravity.enabled": False}
    events, tenths = [], 0
    with (
        Game("league", queue=queue, settings=settings) as game,
        make_bot(BotChoice(10), game) as bot,
    ):
        sent = game.listen(AttackSent)
        while game.tick < FRAMES:
            seen = len(game.log)
            bot.act()
            for _, key in game.log[seen:]:
                if isinstance(key, KeyChanged):
                    tenths = max(tenths + 1, game.tick * 10)
                    data = {"key": KEYS[key.action], "subframe": tenths % 10 / 10}
                    kind = "keydown" if key.down else "keyup"
                    events.append({"frame": tenths // 10, "type": kind, "data": data})
            game.step()
            while sent:
                attack = {"type": "garbage", "amt": sent.pop().lines, "iid": 1, "ackiid": FRAMES}
                data = {"type": "interaction", "data": attack}
                events.append({"frame": tenths // 10, "type": "ige", "data": data})
        state = game.state()
    stats = {"piecesplaced": state["pieces"], "lines": state["lines"], "garbage": state}
    return {
        "frames": max(FRAMES, tenths // 10 + 1),
        "events": events,
        "options": OPTIONS | {"seed": seed},
        "results": {"stats": stats},
    }


def main() -> None:
    players = [{"username": f"Bot {seed}", "replay": bots_game(seed)} for seed in (1, 2)]
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "match.ttrm"), Path(folder, "match.replay")
        source.write_text(json.dumps({"replay": {"rounds": [players] * ROUNDS}}))

        def convert() -> None:
            list(import_replay(source, tetrio.read_document(source), Path(folder), output))

        (seconds,) = fastest(convert, rounds=3)
        replay = read_replay(output)
    assert "inexact" not in replay.title
    played = replay.ticks / TICKS_PER_SECOND
    detail = f"{seconds:.2f} s against {played:.0f} s"
    report("importing a match / playing it", seconds / played, at_most=0.1, detail=detail)


if __name__ == "__main__":
    main()
