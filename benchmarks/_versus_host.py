"""A room of seven bots that waits for one guest. It prints its port, and when the match begins."""

import os

from ecs_tetris.bots import BotChoice
from ecs_tetris.cli.common.room import ticks
from ecs_tetris.config import Request, load
from ecs_tetris.versus import Controller, Room, plan_from
from ecs_tetris.versus.transport import Listener

if __name__ == "__main__":
    # It stands for another machine, so it must not take the processor from the game being timed.
    os.nice(19)
    config = load(Request("versus", settings={"window.countdown": 0}, user=False))
    room, listener = Room(plan_from(config, 1), players=8), Listener("127.0.0.1", 0)
    room.dedicated = True
    room.open(listener)
    for bot in [BotChoice(10)] * 7:
        room.add(bot.name, Controller(bot)).ready = True
    print(listener.port, flush=True)
    for passed in ticks():
        waiting = room.match is None
        room.advance(passed)
        if waiting and room.match:
            print("playing", flush=True)
        if room.match and room.match.ended:
            break
