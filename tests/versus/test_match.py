"""The rules of a match, on one machine."""

from contextlib import closing

import pytest

from components import AttackArrived
from ecs_tetris import Adjustment, Mod, UserError
from ecs_tetris.bots import BotChoice
from ecs_tetris.config import Modes, Request, load
from ecs_tetris.game import rules_for
from ecs_tetris.stacking import GravitySettings
from ecs_tetris.storage import Store, read_replay, verify
from ecs_tetris.versus import EASY, Controller, Handicap, Room, limits, plan_from
from ecs_tetris.versus.handicaps import MOST_EDGE, balanced, handicapped
from tests.versus.network import DOUBLE, config_of, own_game, top_out


@pytest.fixture
def start():
    rooms = []

    def start(seats=2, settings=(), position=None, store=None, mode=None, handicaps=()):
        config = config_of(settings)
        if mode:
            config = load(Request(mode, settings=config.request.settings, user=False))
        room = Room(plan_from(config, 1, position), store)
        rooms.append(room)
        for seat in range(seats):
            room.add("ABCDEFGH"[seat], Controller())
        for member, handicap in zip(room.members, handicaps, strict=False):
            member.odds.handicap = handicap
        room.set_ready(True)
        room.advance(0)
        return room

    yield start
    for room in rooms:
        room.close()


def run(room, ticks):
    for _ in range(ticks):
        room.advance(1)


def lose(room, *seats):
    for seat in seats:
        top_out(own_game(room, seat))
    run(room, 30)


def arrived(room, seat):
    return [c.lines for _, c in own_game(room, seat).log if isinstance(c, AttackArrived)]


def test_everyone_gets_the_same_pieces_and_each_round_others(start):
    room = start(3)
    first = {own_game(room, seat).state()["next"] for seat in range(3)}
    lose(room, 0, 1)
    run(room, limits.REST)
    second = {own_game(room, seat).state()["next"] for seat in range(3)}
    assert len(first) == len(second) == 1 and first != second


def test_no_board_runs_before_the_countdown_ends(start):
    room = start(settings={"window.countdown": 2})
    run(room, 2 * limits.COUNT)
    assert own_game(room).tick == 0
    run(room, 1)
    assert own_game(room, 0).tick == own_game(room, 1).tick == 1


def test_a_clear_sends_garbage_to_the_other_board(start):
    room = start(position=DOUBLE)
    own_game(room, 0).tap("hard_drop")
    run(room, 2)
    assert (arrived(room, 0), arrived(room, 1)) == ([], [1])


def test_a_clear_cancels_garbage_before_it_attacks(start):
    room = start(position=DOUBLE)
    for seat in (0, 1):
        own_game(room, seat).tap("hard_drop")
        run(room, 2)
    assert arrived(room, 0) == [] and own_game(room, 1).state()["pending"] == 0


def test_the_round_ends_when_one_is_left(start):
    room = start(3)
    lose(room, 0)
    assert not room.match.round.ended
    lose(room, 2)
    assert room.match.round.ended.winner == 1


def test_a_player_who_is_out_is_not_attacked(start):
    room = start(3, position=DOUBLE)
    own_game(room, 1).tap("left")
    lose(room, 1)
    own_game(room, 0).tap("hard_drop")
    run(room, 2)
    assert arrived(room, 2) == [1]


def test_the_first_to_n_rounds_wins_and_a_rematch_starts_afresh(start):
    room = start(settings={"match.first_to": 2})
    for loser in (0, 1, 0):
        assert not room.match.ended
        lose(room, loser)
        run(room, limits.REST)
    assert room.match.result()["winner"] == "B"
    assert room.match.result()["wins"] == {"A": 1, "B": 2}
    room.set_ready(True)
    run(room, 1)
    assert room.playing and room.match.tally.wins == (0, 0)


def test_topping_out_on_one_tick_is_a_draw_and_three_draws_end_the_match(start):
    room = start()
    for _ in range(limits.DRAWS):
        assert room.playing
        lose(room, 0, 1)
        assert room.match.round.ended.winner is None
        run(room, limits.REST)
    assert room.match.ended and room.match.result()["winner"] is None


def test_the_first_to_a_goal_wins(start):
    room = start(3, {"goal.lines": 2}, DOUBLE)
    own_game(room, 2).tap("hard_drop")
    run(room, 1)
    assert room.match.round.ended.winner == 2


def test_of_those_who_finish_together_the_higher_score_wins(start):
    room = start(settings={"goal.seconds": 1})
    own_game(room, 1).tap("hard_drop")
    run(room, 60)
    assert room.match.round.ended.winner == 1


def test_a_round_in_which_nobody_can_lose_still_ends(start, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_ROUND", 100)
    room = start(settings={"gravity.enabled": False})
    own_game(room, 0).tap("hard_drop")
    run(room, 100)
    assert room.match.round.ended.winner == 0


def test_a_pause_stops_every_board_and_resumes_with_a_countdown(start):
    room = start(3, {"window.countdown": 1})
    run(room, limits.COUNT + 5)
    room.pause(True)
    run(room, 50)
    room.pause(False)
    run(room, limits.COUNT)
    assert [own_game(room, seat).tick for seat in range(3)] == [5, 5, 5]
    run(room, 1)
    assert own_game(room).tick == 6


def test_speed_quickens_only_with_opponents():
    config = config_of({"match.quicken_after_s": 90})
    assert config.rules.value("gravity.quicken_after_s") == 0
    assert plan_from(config).rules.value("gravity.quicken_after_s") == 90


@pytest.mark.parametrize("mode", Modes(user=False).names())
def test_every_mode_is_played_or_else_refused_with_a_reason(start, mode):
    if mode.startswith("beast") or mode == "coop":
        with pytest.raises(UserError, match="cannot be played as a match"):
            start(mode=mode)
    else:
        room = start(mode=mode, handicaps=[EASY, balanced(EASY, -MOST_EDGE)])
        run(room, 5)
        assert own_game(room, 1).tick == 5


def test_a_handicap_changes_only_its_own_seat(start):
    handicap = Handicap(speed=50, lock_delay=200, sent=300, taken=0, rows=4)
    room = start(handicaps=[handicap])
    keys = "gravity.speed_percent lock.delay_ms garbage.sent_percent garbage.taken_percent"
    values = [[own_game(room, seat).rules.value(key) for key in keys.split()] for seat in (0, 1)]
    assert values == [[50, 1000, 300, 0], [100, 500, 100, 100]]
    assert [len(own_game(room, seat).state()["board"]) for seat in (0, 1)] == [4, 0]


def test_the_largest_handicap_still_gives_valid_rules():
    rules = config_of({"playfield.height": 4, "garbage.sent_percent": 900}).rules
    for edge in (-MOST_EDGE, MOST_EDGE):
        for handicap in (Handicap(1000, 1000, 1000, 1000, 99), Handicap(1, 0, 0, 0, 0)):
            assert handicapped(rules, balanced(handicap, edge)).value("playfield.filled_lines") < 4


@pytest.mark.parametrize("balance", [True, False])
def test_balancing_helps_the_loser_and_hinders_the_winner(start, balance):
    room = start(settings={"match.balance": balance})
    lose(room, 0)
    run(room, limits.REST)
    loser, winner = room.match.round.began.handicaps
    assert (loser.sent > 100 > loser.taken and winner.sent < 100 and winner.rows > 0) == balance


def test_a_match_is_one_replay_with_every_board_of_every_round(start):
    with closing(Store()) as store:
        room = start(3, position=DOUBLE, store=store, handicaps=[EASY])
        for _ in range(2):
            own_game(room, 0).tap("hard_drop")
            for seat in (1, 2):
                own_game(room, seat).tap("left")
            lose(room, 1, 2)
            run(room, limits.REST)
        replay = read_replay(room.match.replay)
    assert [[board.name for board in r.boards] for r in replay.rounds] == [["A", "B", "C"]] * 2
    assert [r.winner for r in replay.rounds] == ["A", "A"] and verify(replay).ok


def test_a_bot_beats_a_player_who_does_nothing():
    config = config_of({"match.first_to": 1, "playfield.filled_lines": 10, "level.start": 10})
    with closing(Room(plan_from(config, 1))) as room:
        room.add("Idle", Controller())
        room.add("Bot", Controller(BotChoice(10)))
        room.set_ready(True)
        run(room, 600)
        assert room.match.result()["winner"] == "Bot"


def test_players_with_one_name_are_told_apart():
    room = Room(plan_from(config_of()))
    names = [room.add(name, Controller()).name for name in ("é" * 20, "É" * 20, "", "\x1b")]
    assert names == ["é" * 16, "É" * 12 + " (2)", "Player", "Player (2)"]


def test_a_handicap_scales_the_configured_value_so_that_an_adjustment_applies_once():
    def faster(rules):
        return GravitySettings(speed_percent=rules[GravitySettings].speed_percent * 2)

    rules = rules_for("versus", [Mod("fast", declares=[Adjustment("fast", faster)])], {})
    assert handicapped(rules, Handicap(speed=50))[GravitySettings].speed_percent == 100
