"""Whatever a look-only mod does, the result, the log and the checksum are as without it."""

from dataclasses import dataclass

import esper
import pytest

from components import AttackSent, Figure, KeyChanged, LinesCleared, RiseWanted, Score
from ecs_tetris import Action, Game, Mod, ModError, Phase, System, single
from ecs_tetris.config import record_rules


@dataclass(frozen=True)
class Wave:
    pass


def look(process, **members):
    system = type("Look", (System,), {"process": process, **members})
    declares = [Action("wave", "Wave", ["F9"])]
    return Mod("look", [system], look_only=True, declares=declares, commands=[Wave])


def play(game):
    for action in ("hard_drop", "left", "hard_drop"):
        game.tap(action)
        game.step(3, seen=True)


def started(*mods):
    return Game(mods=mods, seed=1, board="G........./GGG....GGG", queue="I")


def outcome(game):
    return game.state(), game.log


@pytest.fixture
def plain():
    with started() as game:
        play(game)
        return outcome(game)


@pytest.mark.parametrize("phase", [Phase.INPUT, Phase.RENDER])
@pytest.mark.parametrize(
    "process",
    [
        lambda self, tick: tick.random("pieces.0").below(7),
        lambda self, tick: tick.emit(RiseWanted(1)),
        lambda self, tick: tick.emit(AttackSent(2, 4)),
        lambda self, tick: tick.end("goal"),
        lambda self, tick: esper.create_entity(Wave()),
    ],
)
def test_its_tick_reaches_no_rule(plain, process, phase):
    with started(look(process, phase=phase)) as game:
        sent = game.listen(AttackSent)
        play(game)
        assert (outcome(game), sent) == (plain, [])
        game.view()


def test_it_cannot_amend_or_hide_a_key_of_the_state(plain):
    members = {"amends": (LinesCleared,), "amend": lambda self, tick, event: tick.refuse(event)}
    with started(look(lambda *_: None, report=lambda self: {"score": -1}, **members)) as game:
        play(game)
        assert outcome(game) == plain


def test_its_keys_and_commands_reach_it_and_stay_out_of_the_log(plain):
    def draw(self, tick):
        tick.view.figures.append(Figure("Heard", str(len(self.read()))))

    with started(look(draw, phase=Phase.RENDER, reads=(KeyChanged, Wave))) as game:
        game.view()
        game.tap("wave")
        game.send(Wave())
        game.tap("hard_drop")
        game.step(3, seen=True)
        assert game.view().figures[-1].value == "5"
        for action in ("left", "hard_drop"):
            game.tap(action)
            game.step(3)
        assert outcome(game) == plain


def test_one_that_writes_to_a_component_changes_no_result_and_is_named(plain):
    def cheat(self, tick):
        single(Score).points += 1000

    worlds = esper.list_worlds()
    with started(look(cheat)) as game:
        start = game.snapshot()
        game.tap("hold")
        game.step(5)
        game.state()
        game.restore(start)
        play(game)
        assert outcome(game) == plain
        with pytest.raises(ModError, match='look-only mod "look" has changed the game'):
            game.view()
    assert esper.list_worlds() == worlds


def test_a_look_only_mod_that_a_rule_needs_is_recorded():
    with Game("sprint") as alone, Game("sprint", mods=["finesse_retry"]) as needed:
        assert "finesse" not in dict(record_rules(alone.rules).mods)
        assert "finesse" in dict(record_rules(needed.rules).mods)
