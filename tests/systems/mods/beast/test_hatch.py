from systems.mods.beast.components import Egg, Shover
from systems.mods.beast.events import EggCracked, EggHatched
from systems.mods.beast.hatch import Hatch

SOON = {"beast.levels": [{"eggs": 1, "hatch_s": 5}]}


def test_an_egg_cracks_once_as_a_warning_and_then_hatches(arena):
    game = arena(Hatch, board="@.o", settings=SOON)
    game.step(59)
    assert not game.emitted(EggCracked)
    game.step()
    assert game.get(Egg).cracked
    game.step(239)
    assert game.emitted(EggCracked) == [EggCracked((2, 0))]
    assert game.board == "@.o"
    game.step()
    assert game.board == "@.W"
    assert game.emitted(EggHatched) == [EggHatched((2, 0))]
    assert game.get(Shover)


def test_eggs_hatch_one_after_another(arena):
    game = arena(Hatch, board="@oo", settings=SOON | {"beast.hatch_gap_s": 2})
    game.step(419)
    assert game.board == "@Wo"
    game.step()
    assert game.board == "@WW"


def test_an_egg_is_gone_once_it_has_hatched(arena):
    game = arena(Hatch, board="@.o", settings=SOON)
    game.step(310)
    assert (len(game.emitted(EggHatched)), game.state()["beasts"]) == (1, 1)
