from ecs_tetris import Game
from ecs_tetris.engine import LogRunner


def test_a_log_that_is_run_in_pieces_as_it_grows_gives_the_same_game():
    with Game("sprint", seed=3) as played, Game("sprint", seed=3) as followed:
        runner = LogRunner(followed, played.log)
        for action in ("left", "hard_drop", "cw", "hold", "hard_drop"):
            played.tap(action)
            played.step(7)
            runner.run_to(played.tick - 2)
        runner.run_to(played.tick)
        assert (followed.state(), followed.log) == (played.state(), played.log)


def test_the_entries_after_the_last_tick_wait_until_they_are_asked_for():
    with Game("sprint", seed=3) as played, Game("sprint", seed=3) as followed:
        played.step(5)
        played.tap("left")
        runner = LogRunner(followed, played.log)
        runner.run_to(5)
        assert followed.log == []
        runner.send_due(1)
        assert followed.log == played.log[:1]
        runner.send_due()
        assert followed.log == played.log
