"""Changing and refusing events, replacing the scoring, and the events of tick 0."""

from dataclasses import dataclass, replace

import esper
import pytest

from components import (
    AttackArrived,
    AttackWanted,
    ClearScored,
    HoldWanted,
    LinesCleared,
    MoveRefused,
    Piece,
    PieceMoved,
    PieceSpawned,
    PointsEarned,
    Score,
)
from ecs_tetris import Game, Help, Mod, ModError, Rules, Sound, System, single
from ecs_tetris.stacking import award

QUAD = {"board": ["G........."] + ["GGGGG.GGGG"] * 4, "queue": "IO", "seed": 1}


def amender(name, kind, change):
    members = {"amends": (kind,), "amend": lambda self, tick, event: change(tick, event)}
    return Mod(name, [type(name.title(), (System,), members)])


def quad(*mods, revision=2):
    with Game(mods=mods) as made:
        rules = Rules("marathon", made.rules.mods, made.rules.tables, revision=revision)
    with Game(rules, **QUAD) as game:
        game.tap("cw")
        game.tap("hard_drop")
        game.step()
        return game.state()


def test_two_mods_that_amend_points_and_attacks_combine_in_their_order():
    def both(name, change):
        return (
            amender(f"{name}_p", PointsEarned, lambda _, e: setattr(e, "points", change(e.points))),
            amender(f"{name}_a", AttackWanted, lambda _, e: setattr(e, "lines", change(e.lines))),
        )

    plain = quad()
    state = quad(*both("add", lambda n: n + 1), *both("double", lambda n: n * 2))
    assert (plain["sent"], state["sent"], state["attack"]) == (4, 10, 10)
    assert state["score"] == (plain["score"] + 2) * 2


@pytest.mark.parametrize(("kind", "key"), [(PointsEarned, "score"), (AttackWanted, "sent")])
def test_what_is_refused_counts_for_nothing_and_no_later_amender_sees_it(kind, key):
    seen = []
    refuse = amender("refuse", kind, lambda tick, event: tick.refuse(event))
    state = quad(refuse, amender("watch", kind, lambda _, event: seen.append(event)))
    assert (state[key], state["lines"], seen) == (0, 4, [])


def test_a_refused_hold_or_attack_never_happens():
    mods = [amender(k.__name__, k, lambda t, e: t.refuse(e)) for k in (HoldWanted, AttackArrived)]
    with Game(mods=mods) as game:
        game.tap("hold")
        game.send(AttackArrived(3))
        game.step()
        assert (game.state()["hold"], game.state()["pending"]) == (None, 0)


def test_a_move_that_is_refused_for_where_it_lands_is_taken_back():
    def keep_off_the_wall(tick, moved):
        if single(Piece).x < 2 or single(Piece).rotation == 2:
            tick.refuse(moved)

    with Game(mods=[amender("fence", PieceMoved, keep_off_the_wall)], queue="T") as game:
        refused = game.listen(MoveRefused)
        for action in ("left", "left", "left", "flip"):
            game.tap(action)
        game.step()
        assert (single(Piece).x, single(Piece).rotation, single(Piece).kick) == (2, 0, None)
        assert [each.cause for each in refused] == ["shift", "shift", "turn"]


def test_refusing_outside_amend_says_what_to_do(bench):
    class Late(System):
        def process(self, tick):
            tick.refuse(HoldWanted(2))

    with pytest.raises(ModError, match="list it in `amends`"):
        bench(Late).step()


class FlatScoring(System):
    replaces = "scoring"
    reads = (LinesCleared,)

    def process(self, tick):
        for cleared in self.read():
            award(tick, cleared.player, 7, "flat")


def announce(tick, cleared):
    tick.emit(ClearScored(cleared.player, len(cleared.rows)))


class ScoringFromTheFirstManual(System):
    replaces = "scoring"
    reads = (LinesCleared,)

    def process(self, tick):
        for cleared in self.read():
            single(Score).points += 7
            announce(tick, cleared)


def test_a_replacement_of_scoring_leaves_attacks_and_the_last_lock():
    state = quad(Mod("flat", [FlatScoring]))
    assert (state["score"], state["sent"], state["last_lock"]["lines"]) == (7, 4, 4)


def test_a_replacement_that_judges_clears_itself_sends_each_attack_once():
    state = quad(Mod("old", [ScoringFromTheFirstManual]))
    assert (state["score"], state["sent"]) == (7, 4)


def test_a_replay_of_the_first_release_keeps_its_replaced_scoring_as_it_was():
    state = quad(Mod("flat", [FlatScoring]), revision=1)
    assert state["sent"] == 0 and "last_lock" not in state


def test_help_has_no_stock_table_when_scoring_is_replaced():
    with Game(mods=[Mod("flat", [FlatScoring])]) as game:
        assert game.rules.declared(Help)["Scoring"].rows(game.rules) == []


def test_the_first_piece_is_alive_when_a_later_system_hears_of_it():
    kinds = []

    class Note(System):
        reads = (PieceSpawned,)

        def process(self, tick):
            kinds.extend(esper.component_for_entity(e.piece, Piece).kind for e in self.read())

    with Game(mods=[Mod("note", [Note])], queue="TO") as game:
        game.tap("hard_drop")
        game.step()
    assert kinds == ["T", "O"]


def test_hearing_of_the_first_piece_does_not_set_off_a_timer():
    fired = []

    class Timer(System):
        reads = (PieceSpawned,)

        def process(self, tick):
            self.read()
            if tick.number % 10 == 0:
                fired.append(tick.number)

    with Game(mods=[Mod("timer", [Timer])]) as game:
        game.step(25)
    assert fired == [10, 20]


def test_two_mods_can_use_one_sound():
    with Game(mods=["bombs", Mod("laser", declares=[Sound("blast", HoldWanted)])]) as game:
        blasts = [s.on.__name__ for s in game.rules.declared(Sound).values() if s.name == "blast"]
    assert blasts == ["Blasted", "HoldWanted"]


def test_a_component_under_an_alias_survives_a_snapshot(bench):
    @dataclass
    class Weapon:
        pass

    @dataclass
    class Laser(Weapon):
        pass

    game = bench()
    esper.add_component(game.player, Laser(), type_alias=Weapon)
    game.restore(game.snapshot())
    assert single(Weapon) == Laser() and not esper.get_component(Laser)


def raised_floor(tick, moved):
    if moved.bottom < 3:
        tick.refuse(moved)


@pytest.mark.parametrize(("keys", "ticks"), [((), 1200), (("hard_drop",), 1)])
def test_a_piece_that_may_fall_no_further_locks_there(keys, ticks):
    with Game(mods=[amender("floor", PieceMoved, raised_floor)], queue="OI") as game:
        for key in keys:
            game.tap(key)
        game.step(ticks)
        assert game.state()["board"] == ["....OO...."] * 2 + [".........."] * 3


def test_a_hard_drop_that_is_refused_at_any_length_locks_nothing():
    def no_slams(tick, moved):
        if moved.cause == "hard_drop":
            tick.refuse(moved)

    with Game(mods=[amender("gentle", PieceMoved, no_slams)]) as game:
        game.tap("hard_drop")
        game.step(50)
        assert game.state()["pieces"] == 0


@pytest.mark.parametrize(("kind", "field"), [(PointsEarned, "points"), (AttackWanted, "lines")])
def test_a_fraction_of_a_point_or_a_line_is_a_fault(kind, field):
    with pytest.raises(ModError, match="use // or round"):
        quad(amender("boost", kind, lambda _, e: setattr(e, field, getattr(e, field) * 1.33)))


def test_a_frozen_command_is_amended_by_returning_a_copy_and_logged_as_it_came():
    levy = amender("levy", AttackArrived, lambda _, event: replace(event, lines=event.lines + 1))
    with Game(mods=[levy]) as game:
        game.send(AttackArrived(2))
        game.step()
        assert (game.state()["pending"], game.log) == (3, [(0, AttackArrived(2))])


@pytest.mark.parametrize("returns", [lambda event: False, lambda event: replace(event, points=1)])
def test_returning_anything_else_from_amend_says_what_to_do(returns):
    with pytest.raises(ModError, match="change the event in place"):
        quad(amender("odd", PointsEarned, lambda _, event: returns(event)))
