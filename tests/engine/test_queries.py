from dataclasses import dataclass
from enum import IntEnum

import esper
import pytest

from components import Score
from ecs_tetris import Game, Mod, Phase, System, components_of, query, single


@dataclass
class Spot:
    x: int


@dataclass
class Lit:
    pass


def test_a_query_gives_the_oldest_entity_first_where_esper_does_not(bench):
    game = bench()
    made = [game.create(Spot(x), Lit()) for x in range(200)]
    for entity in set(made) - {made[60], made[130], made[199]}:
        esper.delete_entity(entity, immediate=True)
    game.restore(game.snapshot())
    assert [spot.x for _, (spot, _) in esper.get_components(Spot, Lit)] != [60, 130, 199]
    assert [spot.x for _, (spot, _) in query(Spot, Lit)] == [60, 130, 199]
    game.create(Lit())
    assert query(Lit, Spot) == sorted(esper.get_components(Lit, Spot))
    assert [spot.x for _, spot in query(Spot)] == [60, 130, 199]


def test_queries_follow_every_change_and_every_switch_of_worlds(bench):
    first, second = bench(), bench()
    entity = first.create(Spot(1))
    assert (single(Spot), query(Spot, Lit)) == (Spot(1), [])
    second.create(Spot(2))
    assert single(Spot) == Spot(2)
    first.enter()
    assert single(Spot) == Spot(1)
    esper.add_component(entity, Spot(3))
    esper.add_component(entity, Lit())
    assert (single(Spot), query(Spot, Lit)) == (Spot(3), [(entity, (Spot(3), Lit()))])
    assert components_of(entity, Lit, Spot, Lit) == (Lit(), Spot(3), Lit())
    assert esper.get_components(Spot) == [(entity, (Spot(3),))]
    esper.delete_entity(entity, immediate=True)
    with pytest.raises(LookupError, match="no entity has a Spot"):
        single(Spot)


def test_the_game_finds_its_own_score_when_a_mod_has_made_another(bench):
    game = bench()
    game.create(Score(points=5))
    assert single(Score) == Score()


def test_a_reactive_system_runs_only_when_it_has_something_to_read(bench):
    ran = []

    class Listen(System):
        reads = (Lit,)
        reactive = True

        def process(self, tick):
            ran.append((tick.number, len(self.read())))

    game = bench(Listen)
    game.step(3)
    game.emit(Lit(), Lit())
    game.step(3)
    assert ran == [(4, 2)]
    assert isinstance(esper.get_processor(Listen), Listen)


def test_a_game_names_its_own_phases_and_draws_after_them_all():
    Step = IntEnum("Step", {"THINK": 1, "ACT": 50})
    ran = []

    def system(name, phase):
        return type(name, (System,), {"phase": phase, "process": lambda *_: ran.append(name)})

    systems = [system("Draw", Phase.RENDER), system("Act", Step.ACT), system("Think", Step.THINK)]
    with Game(mods=[Mod("own", systems)]) as game:
        game.step(seen=True)
        names = [place.name for place in game.rules.schedule]
    assert ran == ["Think", "Act", "Draw"] and names.index("act") < names.index("render")
