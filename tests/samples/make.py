"""Adds the sample files that are missing: `python -m tests.samples.make`.

It never writes over one. A sample stands for the files that players already have, so a sample
that no longer opens is a fault in the game.
"""

import os
import random
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from components import Opponent
from ecs_tetris import Action, Game
from ecs_tetris.bots import BotChoice, make_bot
from ecs_tetris.config import Modes, Request, load
from ecs_tetris.engine import STOCK_GAME
from ecs_tetris.formats import frames
from ecs_tetris.mods import Catalogue
from ecs_tetris.storage import Reason, Store, database
from ecs_tetris.versus import Controller, Room, plan_from

FOLDER = Path(__file__).parent
REPLAYS = FOLDER / f"replays-{frames.VERSION}"
TICKS = 1800
COMMANDS = {
    "AttackArrived": (3,),
    "HandlingChanged": (8000, 1000, 20, 3000),
    "BoardSet": (("GG.GGGGGGG",),),
    "SquarePainted": (0, 1, "T"),
    "PiecesSet": ("TIO", "L"),
    "KeysForgotten": (),
    "Steered": ("R<<gsD", 4),
    "GarbageTimed": (0, 700, 2),
    "OpponentsChanged": ((Opponent(1, "Ana"),), 1),
    "UseItem": ("quake",),
}


def play(store: Store, request: Request, name: str = "Bot", unranked: str = Reason.BOT) -> Path:
    """Half a minute of a bot, with an undo, each command, and each key that the mods add."""
    config, luck = load(request), random.Random(1)
    rules = config.rules
    with Game(rules, seed=1) as game:
        recorder = store.record(config, game, name, unranked)
        seats = range(game.seats) if rules.mods[0].name == STOCK_GAME else ()
        bots = [make_bot(BotChoice(8), game, seat) for seat in seats]
        added = [i.name for mod in rules.mods[1:] for i in mod.declares if isinstance(i, Action)]
        start = game.snapshot()
        if unranked:
            game.step(130)
            recorder.update()
            game.restore(start)
        while game.tick < TICKS and not game.over:
            for bot in bots:
                bot.act()
            if not bots and game.tick % 10 == 0:
                luck.choice((game.press, game.release))(luck.choice(list(rules.declared(Action))))
            for name, fields in COMMANDS.items() if game.tick == TICKS // 3 else ():
                if name in rules.commands:
                    game.send(rules.commands[name](*fields))
            for action in added if game.tick == TICKS * 3 // 4 else ():
                game.tap(action)
            game.step()
            recorder.update()
        store.finish(recorder, retire=True)
    return recorder.path


def match(store: Store) -> Path:
    config = load(Request("versus", settings={"match.first_to": 2}))
    with closing(Room(plan_from(config, seed=1), store)) as room:
        for level in (10, 9):
            room.add(f"Bot {level}", Controller(bot=BotChoice(level)))
        room.set_ready(True)
        room.once = True
        while not room.done:
            room.advance(1)
    return store.replays.all()[0].path


def scores(store: Store) -> Path:
    """Bots play them all, but all save one are stored as a person's games would be."""
    play(store, Request("marathon"), "Ana", "")
    play(store, Request("marathon", settings={"level.start": 5}), "Ana", "")
    play(store, Request("sprint"), "Ana", "seed")
    play(store, Request("beast"), "Player", "")
    store.rename(store.scores.recent()[0], "李小龍")
    return store.scores.path


def wanted() -> Iterator[tuple[Path, Callable[[Store], Path]]]:
    catalogue = Catalogue(user=False)
    modes, _ = Modes(catalogue, user=False).all()
    shipped = [source for source in catalogue.sources() if source.origin == "shipped"]
    covered = set()
    for mode in modes:
        request = Request(mode.name, user=False)
        covered |= {mod.name for mod in load(request).rules.mods}
        yield REPLAYS / f"{mode.name}.replay", partial(play, request=request)
    for source in shipped:
        if source.name not in covered and not source.load().look_only:
            request = Request(mods=(source.name,), user=False)
            yield REPLAYS / f"with-{source.name}.replay", partial(play, request=request)
    yield REPLAYS / "match.replay", match
    yield FOLDER / f"scores-{database.VERSION}.db", scores


def main() -> None:
    for path, make in wanted():
        if not path.exists():
            with tempfile.TemporaryDirectory() as home:
                os.environ["ECS_TETRIS_HOME"] = home
                path.parent.mkdir(exist_ok=True)
                shutil.copyfile(make(Store()), path)
            print(f"added {path.relative_to(FOLDER)}")


if __name__ == "__main__":
    main()
