"""The cost of a tick in which nothing happens, with every system of a marathon running."""

import esper

from benchmarks._timing import fastest
from benchmarks.report import report
from ecs_tetris import Game, Phase

TICKS = 20_000
# So slow that the piece stays in the air, while every system does its usual work.
SLOW = {"gravity.speed_percent": 1}
FULL_BOARD = ["GG......G."] * 7 + ["GGGGGGGGG."] * 12


class Empty(esper.Processor):
    def process(self, tick: object) -> None:
        pass


def idle(board: list[str]) -> None:
    with Game("marathon", seed=1, settings=SLOW, board=board) as game:
        game.step(TICKS)
        assert game.state()["pieces"] == 0


def bare(count: int) -> None:
    esper.switch_world("bare")
    for _ in range(count):
        esper.add_processor(Empty())
    for _ in range(TICKS):
        esper.process(None)
    esper.switch_world("default")
    esper.delete_world("bare")


if __name__ == "__main__":
    with Game("marathon") as game:
        count = sum(place.phase is not Phase.RENDER for place in game.rules.schedule)
    seconds = fastest(lambda: idle([]), lambda: idle(FULL_BOARD), lambda: bare(count))
    empty, full, nothing = (each / TICKS * 1e6 for each in seconds)
    detail = f"{empty:.1f} against {nothing:.1f} µs"
    report(f"idle tick / {count} empty processors", empty / nothing, at_most=2, detail=detail)
    detail = f"{full:.1f} against {empty:.1f} µs"
    report("idle tick, full board / empty board", full / empty, at_most=1.2, detail=detail)
