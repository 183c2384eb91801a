"""TETR.IO's keys, timing and garbage, as they come out in a game of ours."""

import pytest

from components import PieceLocked
from ecs_tetris import Game, UserError
from ecs_tetris.formats import tetrio
from ecs_tetris.formats.tetrio.generator import Generator
from tests.formats.tetrio_files import T_SPIN_DOUBLE, attack, game, held, key, match, taps


def replay(events, **options):
    """Return the final state of the first board of a duel, with the tick of each lock."""
    document = match([game(events, **options), game()])
    recorded = tetrio.parse_recording(document).rounds[0][0]
    settings, queue = tetrio.settings_for(recorded), tetrio.deal(1, 70)
    with Game(tetrio.MODE, mods=tetrio.MODS, settings=settings, queue=queue, seed=1) as ours:
        locked, locks = ours.listen(PieceLocked), []
        for _ in tetrio.Replayer(ours, recorded).run():
            locks += [ours.tick] * (len(locked) - len(locks))
        return ours.state() | {"locks": locks}


def left(state):
    return min(x for x, _ in state["piece"]["cells"])


def bottom(state):
    return min(y for _, y in state["piece"]["cells"])


def test_the_generator_is_park_and_millers():
    generator = Generator(1)
    for _ in range(10_000):
        generator.below(7)
    assert generator.state == 1_043_618_065
    assert Generator(0) == Generator(2**31 - 1) == Generator(2**31 - 2)


def test_pieces_come_in_whole_bags_and_no_szo_changes_only_the_first():
    assert tetrio.deal(1, 8) == "OJILSTZ" + "TOLJSIZ"
    assert tetrio.deal(1, 8, no_szo=True) == "JILSTZO" + "TOLJSIZ"


@pytest.mark.parametrize(("until", "column"), [(11.4, 3), (11.6, 2), (13.4, 2), (13.6, 1)])
def test_auto_shift_is_timed_to_a_tenth_of_a_frame(until, column):
    assert left(replay(held("<", 1.5, until))) == column


def test_an_arr_of_0_goes_to_the_wall_and_a_hoisted_key_is_already_charged():
    assert left(replay(held("<", 0, 0.5), handling={"arr": 0})) == 3
    assert left(replay(held("<", 0, 0.5, hoisted=True), handling={"arr": 0})) == 0


@pytest.mark.parametrize(("dcd", "column"), [(0, 0), (3, 3)])
def test_the_das_cut_holds_up_a_new_piece(dcd, column):
    events = [*held("<", 1, 22), key("D", 20)]
    assert left(replay(events, handling={"arr": 0, "dcd": dcd})) == column


@pytest.mark.parametrize(("cancel", "column"), [(False, 0), (True, 1)])
def test_cancel_empties_the_other_directions_charge(cancel, column):
    events = [*held("<", 1, 24), *held(">", 20, 22)]
    assert left(replay(events, handling={"arr": 0, "cancel": cancel})) == column


def test_a_piece_falls_by_the_gravity_of_the_options_and_its_increase():
    assert bottom(replay([], frames=100)) == 19
    assert bottom(replay([], frames=100, g=0.1)) == 11
    assert bottom(replay([], frames=100, g=0, gincrease=0.6, gmargin=70)) == 16


def test_soft_drop_falls_a_twentieth_of_its_factor_in_each_slice():
    assert bottom(replay(held("v", 1, 5), handling={"sdf": 20}, g=0)) == 17
    assert bottom(replay(held("v", 1, 1.1), frames=5)) == 0


@pytest.mark.parametrize(("may20g", "row"), [(False, 21), (True, 2)])
def test_with_may20g_a_held_soft_drop_lands_a_piece_before_it_can_shift(may20g, row):
    events = [key("v", 1), key("D", 2), key("v", 2, down=False)]
    assert bottom(replay(events, g=0, handling={"may20g": may20g})) == row


def test_a_piece_locks_after_resting_more_than_30_frames():
    assert replay(held("v", 1, 2))["locks"] == [32]
    assert replay([*held("v", 1, 2), *held("<", 20, 21)])["locks"] == [51]


def test_the_15th_reset_locks_a_resting_piece():
    assert replay([*held("v", 1, 2), *taps("<>" * 7 + "<", 5)], frames=25)["locks"] == [20]


@pytest.mark.parametrize(("safelock", "pieces"), [(False, 2), (True, 1)])
def test_safelock_ignores_a_hard_drop_just_after_a_lock(safelock, pieces):
    events = [*held("v", 1, 2), key("D", 35)]
    assert replay(events, handling={"safelock": safelock})["pieces"] == pieces


def test_held_keys_act_on_a_new_piece_only_if_the_handling_says_so():
    events = [key("R", 1), key("D", 2)]
    assert replay(events)["piece"]["rotation"] == 0
    assert replay(events, handling={"irs": "hold"})["piece"]["rotation"] == 1
    events = [key("H", 1), key("D", 2)]
    assert replay(events)["hold"] == "O"
    assert replay(events, handling={"ihs": "hold"})["hold"] == "I"


def test_several_pieces_in_one_frame_cost_no_time_in_the_end():
    state = replay([key("D", 5.1), key("H", 5.2), key("<", 5.3), key("D", 5.4)])
    assert state["board"] == ["..IIII....", "....OO....", "....OO...."]
    assert state["tick"] == 60


@pytest.mark.parametrize(("frame", "risen"), [(29, 0), (30, 3)])
def test_garbage_rises_20_frames_after_its_confirmation(frame, risen):
    state = replay([*attack(2, 3, confirmed=10), key("D", frame)])
    assert (len(state["board"]) - 2, state["pending"]) == (risen, 3 - risen)


def test_each_attack_has_one_hole_even_where_the_cap_splits_it():
    events = [*attack(1, 3), *attack(1, 7, number=2), *taps("DD", 30)]
    holes = [row.index(".") for row in replay(events)["board"] if "G" in row]
    draws = Generator(1)
    columns = [draws.below(10) for _ in range(5)]
    assert holes == [columns[0]] * 3 + [columns[4]] * 7 and columns[0] != columns[4]


@pytest.mark.parametrize(("seen", "pending"), [(0, 2), (1, 6)])
def test_attacks_that_cross_in_flight_cancel(seen, pending):
    state = replay([*taps(T_SPIN_DOUBLE), *attack(40, 6, seen=seen)])
    assert (state["lines"], state["attack"], state["pending"]) == (2, 4, pending)


def test_the_options_set_the_attack():
    late = {"garbagemargin": 0, "garbageincrease": 1}
    assert replay(taps(T_SPIN_DOUBLE, start=1), **late)["attack"] == 6
    assert replay(taps(T_SPIN_DOUBLE), spinbonuses="none")["attack"] == 1


def test_a_flood_of_attacks_is_refused():
    with pytest.raises(UserError, match="more than 100 attacks"):
        replay([event for number in range(101) for event in attack(1, 1, number=number)])
