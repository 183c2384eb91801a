from systems.mods.beast.components import Round
from systems.mods.beast.events import BeastsDue
from systems.mods.beast.pace import Pace


def test_beasts_step_once_a_second_and_first_a_second_in(arena):
    game = arena(Pace, board="@")
    for ticks, expected in ((59, 0), (1, 1), (59, 1), (1, 2)):
        game.step(ticks)
        assert len(game.emitted(BeastsDue)) == expected


def test_the_second_is_counted_from_the_start_of_the_level(arena):
    game = arena(Pace, board="@")
    game.step(20)
    game.get(Round).began = 20
    game.step(59)
    assert not game.emitted(BeastsDue)
    game.step()
    assert game.emitted(BeastsDue)


def test_a_mode_can_quicken_them(arena):
    game = arena(Pace, board="@", settings={"beast.step_ms": 250})
    game.step(60)
    assert len(game.emitted(BeastsDue)) == 4
