import msgspec
import pytest

from ecs_tetris import Adjustment, Game, Mod, ModError
from ecs_tetris.stacking import PlayfieldSettings


def widen(rules):
    playfield = rules[PlayfieldSettings]
    return msgspec.structs.replace(playfield, width=playfield.width + 3)


def adjusting(name, change=widen, **options):
    return Mod(name, declares=[Adjustment(name, change)], **options)


def test_each_adjustment_sees_what_the_last_one_left():
    with Game(mods=[adjusting("one"), adjusting("two")], settings={"playfield.width": 6}) as game:
        assert game.view().width == 12


def test_a_look_only_mod_adjusts_nothing():
    with Game(mods=[adjusting("one", look_only=True)]) as game:
        assert game.view().width == 10


@pytest.mark.parametrize(
    ("change", "message"),
    [(lambda rules: 5, "return a changed copy"), (lambda rules: 1 / 0, "zero")],
)
def test_a_faulty_adjustment_names_its_mod(change, message):
    with pytest.raises(ModError, match=f'mod "one".*{message}'):
        Game(mods=[adjusting("one", change)])
