from typing import Annotated

import pytest

from components import Figure, Meter, PieceLocked, RiseWanted
from ecs_tetris import Game, Goal, Meta, Mod, ModError, Phase, Settings, Sound, System
from ecs_tetris.stacking import PieceSet


def system(process=lambda self, tick: None, **attributes):
    return [type("Slip", (System,), {"process": process, **attributes})]


def drawing(where, item):
    return system(lambda self, tick: getattr(tick.view, where).append(item), phase=Phase.RENDER)


class Untyped(Settings):
    every = 3


class OutOfRange(Settings):
    every: Annotated[int, Meta(ge=1)] = 0


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"version": 2}, 'write version="2"'),
        ({"needs": "tide"}, "needs must be a list"),
        ({"systems": system(reads=PieceLocked)}, "needs a comma"),
        ({"systems": system(phase="score")}, "such as Phase.SCORE"),
        ({"systems": [type("Idle", (System,), {"update": print})]}, "method process"),
        ({"systems": system(phase=Phase.RENDER, start=print)}, "never run in the render"),
        ({"declares": [PieceLocked]}, "need no declaring"),
        ({"declares": [Sound("zap", PieceLocked, file="zap.wav")]}, "must be a Path"),
        ({"declares": [Sound("blastt", PieceLocked)]}, 'did you mean "blast"'),
        ({"declares": [PieceSet("p", "p.toml")]}, "must be a Path"),
        ({"declares": [Goal("g", "G", lambda: 1)]}, "one argument, the tick"),
        ({"settings": [Untyped]}, '"every" needs a type'),
        ({"settings": [OutOfRange]}, 'default of "every" must be a whole number from 1'),
        ({"systems": system(lambda self, tick: tick.emit(RiseWanted))}, "not its class"),
        ({"systems": system(lambda self, tick: self.settings.every)}, r"System\[YourSettings\]"),
        ({"systems": system(lambda self, tick: tick.view)}, "Phase.RENDER can draw"),
        ({"systems": drawing("figures", Figure("a", 3))}, "got `int` as its value"),
        ({"systems": drawing("figures", ("a", "3"))}, "takes a Figure"),
        ({"systems": drawing("meters", Meter("a", 1, 2, "pink"))}, "a colour is"),
        ({"systems": drawing("meters", Meter("a", 1, 2, side="top"))}, "'top' as its side"),
    ],
)
def test_a_common_slip_names_the_mod_and_the_remedy(parts, message):
    with (
        pytest.raises(ModError, match=message) as caught,
        Game(mods=[Mod("mine", **parts)]) as game,
    ):
        game.step()
        game.step(seen=True)
    assert 'mod "mine"' in str(caught.value)
