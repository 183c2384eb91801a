"""Any two of the six example mods work together."""

import random
from itertools import combinations, permutations

import pytest

from components import Placed
from ecs_tetris import Game
from tests.effort import mostly_slow
from tests.test_properties import check_entities, mash

MODS = ("tide", "cascade", "invisible", "bombs", "pentomino", "zone")
SETTINGS = {
    "tide": {"tide.every": 150},
    "bombs": {"bombs.every": 1000},
    "zone": {"zone.lines": 1, "zone.seconds": 1},
}


def game_of(mods):
    """The long piece fills a row. That leaves T in the air, and would set off a bomb above S."""
    row = "GG.....GGG" if "pentomino" in mods else "GGG....GGG"
    board = ["T.........", row[:-1] + ("*" if "bombs" in mods else "G"), "..GGGGGGSS", ".GGGGGGGG."]
    settings = {key: value for mod in mods for key, value in SETTINGS.get(mod, {}).items()}
    return Game("zen", mods=mods, settings=settings, board=board, queue="II", seed=1)


def effects_seen(mods):
    """Plays one scene, and names each mod whose effect shows in it."""
    with game_of(mods) as game:
        long_piece = len(game.state()["piece"]["cells"])
        game.tap("hard_drop")
        game.step(20)
        cleared = game.state()
        if "zone" in mods:
            game.tap("zone")
        game.step(59)
        still = game.state()["piece"] == cleared["piece"]
        game.step(61)
        drawn = [y for (_, y), tile in game.view().tiles.items() if y < 3 and not tile.ghost]
        before = game.state()["board"]
        game.step(10)
        after = game.state()["board"]
    assert cleared["lines"] == 1
    shown = {
        "tide": after[:-1] == before,
        "cascade": "T" in cleared["board"][-1],
        "invisible": not drawn,
        "bombs": "S" not in "".join(cleared["board"]),
        "pentomino": long_piece == 5,
        "zone": still,
    }
    return {mod for mod, effect in shown.items() if effect}


@pytest.mark.parametrize(
    "mods", [(), *combinations(MODS, 1), *permutations(MODS, 2), MODS], ids=str
)
def test_the_effects_of_just_the_chosen_mods_show(mods):
    assert effects_seen(mods) == set(mods)


@pytest.mark.parametrize("mods", [*permutations(["zone", "bombs", "cascade"])], ids=str)
def test_a_bomb_collected_in_the_zone_goes_off_at_its_end_and_what_it_frees_falls(mods):
    board = ".T......../.T......../G*G....GGG/GGG....GGG"
    settings = SETTINGS["zone"] | SETTINGS["bombs"]
    with Game(mods=mods, settings=settings, board=board, queue="II", seed=1) as game:
        for action in ("hard_drop", "zone", "hard_drop"):
            game.tap(action)
            game.step()
        assert game.state()["board"] == [".T........", ".T........", "G*GIIIIGGG"]
        game.step(62)
        assert game.state()["board"] == [".T........"]


def test_cascade_and_pentominoes_chain_on_a_playfield_six_wide():
    piece = Placed("L", 0, ((2, 2), (3, 2), (4, 2), (5, 2), (5, 3)))
    board = "GG..../GGGGG./GGGGG."
    settings = {"playfield.width": 6}
    with Game(mods=["cascade", "pentomino"], settings=settings, board=board, piece=piece) as game:
        game.tap("hard_drop")
        game.step(10)
        assert (game.state()["lines"], game.state()["board"]) == (2, ["GGGGG."])


@pytest.mark.parametrize(
    ("mode", "seed"), mostly_slow([("zen", 1), ("zen", 2), ("dig", 3), ("retro", 4)])
)
def test_all_six_together_keep_the_world_sound_under_random_keys(mode, seed):
    settings = {"playfield.width": 5, "bombs.every": 2, **SETTINGS["zone"], **SETTINGS["tide"]}
    dice = random.Random(seed)
    with Game(mode, mods=["zen", *MODS], settings=settings, seed=seed) as game:
        for _ in range(1500):
            mash(game, dice, 1)
            if dice.random() < 0.1:
                game.tap("zone")
            check_entities(game)
        assert game.state()["pieces"] > 0
