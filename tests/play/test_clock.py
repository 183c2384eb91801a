import random
from pathlib import Path

import pytest

from ecs_tetris.app.ui.sound import Sounds
from ecs_tetris.play.clock import Countdown, TickClock


@pytest.mark.parametrize("hertz", [30, 59.94, 60, 144])
def test_speed_is_the_same_on_any_screen(hertz):
    clock = TickClock()
    ticks = sum(clock.due(5 + frame / hertz) for frame in range(int(30 * hertz)))
    assert ticks + clock.due(35) == 1800


def test_late_calls_and_keys_never_move_the_deadlines():
    clock, chance, now = TickClock(), random.Random(1), 0.0
    ticks = clock.due(now)
    while now < 30:
        if chance.random() < 0.5:
            clock.hurry()
        now += chance.random() / 50
        ticks += clock.due(now)
        assert 0 <= ticks - int(now * 60) <= 1


def test_a_call_at_the_deadline_always_has_a_tick():
    clock = TickClock()
    clock.due(123_456.789)
    assert all(clock.due(clock.deadline) == 1 for _ in range(5000))


def test_a_key_runs_the_next_tick_early_but_not_the_one_after():
    clock = TickClock()
    clock.due(0)
    clock.hurry()
    assert clock.due(0.001) == 1
    clock.hurry()
    assert clock.due(0.002) == 0
    assert clock.deadline == pytest.approx(1 / 60)


def test_a_stall_is_not_made_up_for_beyond_the_cap():
    clock = TickClock(catch_up=15)
    clock.due(0)
    assert (clock.due(10), clock.due(10 + 1 / 60)) == (15, 1)


def test_time_does_not_count_while_stopped():
    clock = TickClock()
    clock.due(0)
    clock.stop()
    assert (clock.due(0.2), clock.due(0.3)) == (0, 6)


def test_a_countdown_counts_then_says_go_then_goes():
    countdown, seen, now = Countdown(Sounds(Path()), 3), [], 7.0
    while countdown.banner:
        now = countdown.advance(now)
        seen.append((countdown.banner, countdown.done))
    assert seen == [("3", False), ("2", False), ("1", False), ("GO", True), ("", True)]
