from dataclasses import dataclass

import esper
import pytest

from components import Figure, PieceLocked
from ecs_tetris import (
    Game,
    Mod,
    ModError,
    Phase,
    Scope,
    Settings,
    Stream,
    System,
    UserError,
    clock,
    milliticks,
)


@dataclass
class Ping:
    number: int


@dataclass
class Pong:
    number: int


class Sender(System):
    phase = Phase.LOCK

    def process(self, tick):
        tick.emit(Ping(tick.number))
        tick.emit(Pong(tick.number))


def reader(name, at, seen):
    def process(self, tick):
        seen.append(list(self.read()))

    return type(name, (System,), {"phase": at, "reads": (Ping, Pong), "process": process})


def test_events_come_once_in_order_this_tick_if_later_else_the_next(bench):
    early, late = [], []
    bench(reader("Early", Phase.INPUT, early), Sender, reader("Late", Phase.SPAWN, late)).step(2)
    assert late == [[Ping(1), Pong(1)], [Ping(2), Pong(2)]]
    assert early == [[], [Ping(1), Pong(1)]]


def test_reading_one_type_leaves_the_others(bench):
    seen = []

    class Picky(System):
        reads = (Ping, Pong)

        def process(self, tick):
            seen.extend([*self.read(Pong), *self.read(Ping)])

    bench(Sender, Picky).step()
    assert seen == [Pong(1), Ping(1)]


def test_reading_an_undeclared_event_says_what_to_add(bench):
    class Forgetful(System):
        def process(self, tick):
            self.read(Ping)

    with pytest.raises(ModError, match=r"add Ping to Forgetful\.reads"):
        bench(Forgetful).step()


@pytest.mark.parametrize("method", ["start", "process", "report"])
def test_a_fault_names_mod_system_tick_file_and_line(method):
    def broken(self, tick=None):
        esper.component_for_entity(99_999, Ping)

    mod = Mod("faulty", [type("Broken", (System,), {method: broken})])
    worlds = esper.list_worlds()
    with pytest.raises(ModError) as caught, Game(mods=[mod]) as game:
        game.step(3)
        game.state()
    tick = {"start": 0, "process": 1, "report": 3}[method]
    line = broken.__code__.co_firstlineno + 1
    who = f'system "broken" of mod "faulty" failed on tick {tick}'
    assert str(caught.value) == f"{who}: {__file__}:{line}: KeyError: 99999"
    assert esper.list_worlds() == worlds


def test_two_games_can_be_stepped_alternately():
    with Game(seed=1) as alone, Game(seed=1) as first, Game(seed=2) as second:
        for game in [alone] * 5 + [first, second] * 5:
            game.tap("hard_drop")
            game.step(7)
        assert first.state() == alone.state() != second.state()


def test_a_closed_game_frees_its_world_and_says_so():
    worlds = esper.list_worlds()
    game = Game()
    game.close()
    game.close()
    assert esper.list_worlds() == worlds
    with pytest.raises(UserError, match="closed"):
        game.step()


def test_an_unknown_action_or_seat_is_refused():
    with Game() as game:
        with pytest.raises(UserError, match='did you mean "left"'):
            game.tap("lef")
        with pytest.raises(UserError, match="no seat 1"):
            game.press("left", seat=1)
        assert game.log == []


def test_a_snapshot_keeps_ids_unread_keys_and_the_next_id():
    with Game(seed=1) as game:
        game.tap("hard_drop")
        saved, entities = game.snapshot(), list(esper.get_entities())
        game.step()
        after, next_id = game.state(), esper.create_entity()
        game.tap("hold")
        for _ in range(2):
            game.restore(saved)
            assert list(esper.get_entities()) == entities
            assert len(game.log) == 2
            game.step()
            assert (game.state(), esper.create_entity()) == (after, next_id)


def test_a_snapshot_can_go_forward_and_into_another_game_of_the_same_rules():
    with Game(seed=1) as game, Game(seed=2) as other, Game("sprint") as stranger:
        game.tap("hard_drop")
        game.step(5)
        other.restore(game.snapshot())
        assert (other.state(), other.log, other.seed) == (game.state(), game.log, 1)
        with pytest.raises(UserError, match="other rules"):
            stranger.restore(game.snapshot())


def test_components_of_any_module_survive_a_snapshot_but_functions_do_not(bench):
    @dataclass(slots=True)
    class Local:
        value: object

    game = bench()
    game.create(Local(7))
    game.restore(game.snapshot())
    assert game.get(Local) == Local(7)
    game.create(Local(lambda: 0))
    with pytest.raises(ModError, match="plain data"):
        game.snapshot()


def test_a_mod_with_a_stream_of_its_own_does_not_change_the_pieces():
    class Gambler(System):
        def process(self, tick):
            tick.random("gambler").below(6)

    with Game(seed=3) as plain, Game(seed=3, mods=[Mod("gambler", [Gambler])]) as modded:
        for game in [plain, modded] * 9:
            game.tap("hard_drop")
            game.step()
        assert plain.state()["next"] == modded.state()["next"]
        assert plain.state()["checksum"] != modded.state()["checksum"]


def test_streams_are_splitmix64():
    stream = Stream(0, "")
    stream.state = 1234567
    assert [stream.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_render_runs_only_for_ticks_that_are_seen():
    drawn = []

    class Draw(System):
        phase = Phase.RENDER

        def process(self, tick):
            drawn.append(tick.number)
            tick.view.figures.append(Figure("Mine", "1"))

    with Game(mods=[Mod("draw", [Draw], look_only=True)]) as game:
        game.step(50)
        game.step(50, seen=True)
        assert game.view().figures[-1] == Figure("Mine", "1")
        game.step(5)
        game.view()
    assert drawn == [100, 105]


def test_animations_of_ticks_long_past_are_dropped():
    with Game(seed=1) as game:
        game.view()
        for wait, shown in [(2, True), (100, False)]:
            game.tap("hard_drop")
            game.step(wait, seen=True)
            assert bool(game.view().effects) == shown


def test_a_traced_tick_is_a_tick_like_any_other():
    with Game(seed=1) as traced, Game(seed=1) as plain:
        for game in (traced, plain):
            game.tap("hard_drop")
        ran = {each.name: each.events for each in traced.trace()}
        plain.step()
        assert traced.state() == plain.state()
        assert type(ran["lock"][0]) is PieceLocked


def test_an_observer_hears_of_every_system_until_it_is_taken_off():
    with Game(seed=1) as observed, Game(seed=1) as plain:
        ran = []
        observed.observe(ran.append)
        for game in (observed, plain):
            game.tap("hard_drop")
            game.step(seen=True)
        assert observed.state() == plain.state()
        observed.observe(None)
        observed.step(seen=True)
        assert [each.name for each in ran] == [place.name for place in plain.rules.schedule]
        assert type(next(each for each in ran if each.name == "lock").events[0]) is PieceLocked


@pytest.mark.parametrize(
    ("ms", "expected"), [(167, 10_000), (33, 2000), (10, 600), (0, 0), (18, 1080)]
)
def test_a_time_within_a_millisecond_of_whole_ticks_is_whole_ticks(ms, expected):
    assert milliticks(ms) == expected


def test_the_clock_never_rounds_up():
    assert [clock(59, 2), clock(3601, 3), clock(216_000)] == ["0:00.98", "1:00.016", "1:00:00"]


def test_restyling_takes_the_looks_and_no_rule():
    class GlowSettings(Settings):
        scope = Scope.LOOK
        word: str = "dim"

    class Glow(System[GlowSettings]):
        phase = Phase.RENDER

        def process(self, tick):
            tick.view.headline = self.settings.word

    mods = [Mod("glow", [Glow], look_only=True)]
    changed = {"glow.word": "bright", "pieces.previews": 1}
    with Game(mods=mods) as game, Game(mods=mods, settings=changed) as other:
        assert game.view().headline == "dim"
        game.restyle(other.rules)
        assert (game.view().headline, game.view().panels[1].slots) == ("bright", 5)
