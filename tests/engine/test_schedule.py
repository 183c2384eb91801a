import esper
import pytest

from ecs_tetris import Game, Mod, ModError, Phase, System


def system(name, **attributes):
    return type(name, (System,), {"process": lambda self, tick: None, **attributes})


def order(*mods):
    with Game(mods=mods) as game:
        return [place.name for place in game.rules.schedule]


def test_a_mods_system_runs_last_in_its_phase():
    names = order(Mod("a", [system("Wind", phase=Phase.GRAVITY)]))
    assert names[names.index("gravity") :][:3] == ["gravity", "wind", "collision"]


def test_before_and_after_beat_mod_order_and_ignore_absent_names():
    first = system("First", phase=Phase.GRAVITY, after=("second", "nobody"))
    second = system("Second", phase=Phase.GRAVITY, before="gravity")
    names = order(Mod("a", [first]), Mod("b", [second]))
    assert names[names.index("second") :][:3] == ["second", "gravity", "first"]


def test_a_replacement_takes_the_name_and_place():
    mod = Mod("a", [system("Floating", replaces="gravity")])
    assert order(mod) == order()
    with Game(mods=[mod]) as game:
        before = game.state()["piece"]
        game.step(200)
        assert game.state()["piece"] == before


def test_a_system_can_be_switched_off():
    assert set(order()) - set(order(Mod("a", off=["hold"]))) == {"hold"}


def test_a_plain_processor_gets_the_tick_in_the_outcome_phase():
    seen = []

    class Plain(esper.Processor):
        def process(self, tick):
            seen.append(tick.number)

    with Game(mods=[Mod("a", [Plain])]) as game:
        game.step(2)
        assert [place.phase for place in game.rules.schedule if place.name == "plain"] == [
            Phase.OUTCOME
        ]
    assert seen == [1, 2]


@pytest.mark.parametrize(
    ("mods", "message"),
    [
        (
            [Mod("a", [system("A", after=("b",)), system("B", after=("a",))])],
            "circle: a after b after a",
        ),
        ([Mod("a", [system("A", before=("gravity",))])], "phase OUTCOME comes after GRAVITY"),
        ([Mod("a", [system("Gravity")])], 'both have a system "gravity"'),
        ([Mod("a", [system("A", replaces="gravty")])], 'did you mean "gravity"'),
        ([Mod(name, [system("A", replaces="lock")]) for name in "ab"], 'both replace "lock"'),
        ([Mod("a", off=["hodl"])], 'did you mean "hold"'),
        ([Mod("a", needs=["b"]), Mod("b", needs=["a"])], "a needs b needs a"),
        ([Mod("a", needs=["nothing"])], 'no mod "nothing" is installed'),
        ([Mod("a", [System()])], "write System, not System"),
    ],
)
def test_a_clash_is_an_error_at_load(mods, message):
    with pytest.raises(ModError, match=message):
        Game(mods=mods)
