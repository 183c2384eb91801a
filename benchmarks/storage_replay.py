"""What recording costs a tick, and a seek in a ten-minute replay against running it all again."""

import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks._timing import fastest
from benchmarks.report import report
from ecs_tetris import TICKS_PER_SECOND, Game
from ecs_tetris.bots import BotChoice, make_bot
from ecs_tetris.engine import Entry
from ecs_tetris.storage import Playback, Recorder, Replay, read_replay

TICKS = 10 * 60 * TICKS_PER_SECOND
MINUTE = 60 * TICKS_PER_SECOND


def record(path: Path) -> list[Entry]:
    with Game("zen", seed=1) as game, make_bot(BotChoice(5), game) as bot:
        recorder = Recorder.to_file(path, "Zen")
        recorder.add("Bot", game)
        for _ in range(TICKS):
            bot.act()
            game.step()
            recorder.update()
        recorder.finish()
        return game.log


def recording_share(log: list[Entry], path: Path) -> tuple[float, float]:
    """Seconds a tick in the game, which is seen as in play, and in the recorder."""
    playing = recording = 0.0
    entries = [entry for entry in reversed(log) if entry[0] < MINUTE]
    with Game("zen", seed=1) as game, closing(Recorder.to_file(path, "Zen")) as recorder:
        recorder.add("Bot", game)
        for tick in range(MINUTE):
            while entries and entries[-1][0] == tick:
                game.send(entries.pop()[1])
            began = time.perf_counter()
            game.step(seen=True)
            between = time.perf_counter()
            recorder.update()
            recording += time.perf_counter() - between
            playing += between - began
    return playing / MINUTE, recording / MINUTE


def rerun(replay: Replay) -> None:
    with Playback(replay) as playback:
        playback.step(TICKS, seen=False)
        assert playback.problem is None


def slowest_seek(playback: Playback) -> float:
    luck, slowest = random.Random(1), 0.0
    for tick in [*(luck.randrange(TICKS) for _ in range(200)), TICKS - 1]:

        def seek(tick: int = tick) -> None:
            playback.seek(0)
            playback.seek(tick)

        slowest = max(slowest, *fastest(seek, rounds=2))
    return slowest


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bot.replay")
        log = record(path)
        replay = read_replay(path)
        shares = [recording_share(log, Path(folder, "minute.replay")) for _ in range(5)]
    playing, recording = map(min, zip(*shares, strict=True))
    detail = f"{recording * 1e6:.1f} µs against {playing * 1e6:.0f} µs"
    report("recording / a tick that is seen", recording / playing, at_most=0.1, detail=detail)
    report("kB in a ten-minute replay", replay.size / 1000, detail=f"{len(log):,} entries")

    (whole,) = fastest(lambda: rerun(replay), rounds=3)
    with Playback(replay) as playback:
        while not playback.index():
            pass
        seek = slowest_seek(playback)
    detail = f"{seek * 1000:.1f} ms against {whole * 1000:.0f} ms"
    report("slowest seek / running ten minutes again", seek / whole, at_most=1 / 20, detail=detail)


if __name__ == "__main__":
    main()
