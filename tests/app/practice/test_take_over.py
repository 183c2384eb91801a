import pytest

from components import AttackArrived
from ecs_tetris import Game, Mod, Rules
from ecs_tetris.app.screens.game.practice import PracticeScreen
from ecs_tetris.app.ui import routes
from ecs_tetris.bots import BotChoice, make_bot
from ecs_tetris.play.practice.take_over import can_take_over
from ecs_tetris.storage import Recorder
from tests.app.driver import Driver

SEEN = ("board", "piece", "hold", "next", "score", "level", "last_lock", "pending", "over")


def seen(game):
    state = game.state()
    return {key: state[key] for key in SEEN}


def played(mode, ticks=400, **options):
    game = Game(mode, seed=3, **options)
    with make_bot(BotChoice(level=9), game) as bot:
        while game.tick < ticks and not game.over:
            bot.act()
            if game.tick % 130 == 0:
                game.send(AttackArrived(1))
            game.step()
    return game


def taking_over(watched):
    user = Driver(lambda _: routes.TakeOver(watched))
    user.until(lambda _: isinstance(user.screen, PracticeScreen))
    return user


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("versus", {}),
        ("classic", {}),
        ("dig", {"mods": ["bombs", "cascade", "zone"]}),
        ("marathon", {"mods": ["pentomino"], "settings": {"playfield.width": 12}}),
        ("coop", {}),
    ],
)
def test_the_game_goes_on_from_the_very_moment_under_that_board_s_rules(mode, options):
    with played(mode, **options) as watched, taking_over(watched) as user:
        game = user.game
        assert seen(game) == seen(watched)
        assert user.board.banner == "3"
        for name in ("playfield", "pieces", "gravity", "lock", "scoring", "garbage"):
            assert game.rules.tables[name] == watched.rules.tables[name]


def test_the_pieces_to_come_are_the_replay_s_and_restart_returns_to_the_moment():
    with played("marathon") as watched, taking_over(watched) as user:
        moment = seen(watched)
        user.start()
        for _ in range(4):
            user.tap("Space")
            watched.tap("hard_drop")
            watched.step()
        assert seen(user.game)["next"] == seen(watched)["next"]
        user.tap("R")
        assert seen(user.game) == moment


def test_undo_reaches_back_before_the_moment_even_from_a_top_out():
    with Game(seed=1) as watched:
        while not watched.over:
            watched.tap("hard_drop")
            watched.step()
        with taking_over(watched) as user:
            user.tap("U", "U")
            state = user.game.state()
            assert (state["over"], state["pieces"]) == (None, watched.state()["pieces"] - 2)


@pytest.mark.parametrize("mode", ["marathon", "classic"])
def test_a_key_that_was_held_in_the_replay_is_let_go(mode):
    with Game(mode, seed=1) as watched:
        watched.press("left")
        watched.step(2)
        with taking_over(watched) as user:
            user.start()
            user.wait(0.5)
            column = seen(user.game)["piece"]["cells"][0][0]
            assert column == seen(watched)["piece"]["cells"][0][0]


def test_a_goal_that_was_met_does_not_stop_the_practice():
    with played("sprint", settings={"goal.pieces": 3}) as watched, taking_over(watched) as user:
        user.start()
        user.tap("Space")
        assert (watched.over, user.game.state()["pieces"]) == ("goal", 4)


def test_a_change_of_settings_keeps_the_board_s_rules_on_screen():
    settings = {"pieces.set": "pivot", "pieces.previews": 1}
    with played("marathon", 10, settings=settings) as watched, taking_over(watched) as user:
        view = user.board.view
        user.app.save({"handling.das_ms": 100})
        user.turn()
        assert user.board.view == view


def test_only_a_stacking_game_can_be_taken_over():
    solitaire = Rules("solitaire", [Mod("solitaire", game="solitaire")], {})
    with Game(solitaire) as other, Game("versus") as versus:
        assert (can_take_over(other), can_take_over(versus)) == (False, True)


def test_a_board_of_a_versus_replay_is_taken_over_from_the_viewer_and_left_again(tmp_path):
    path = tmp_path / "match.replay"
    with played("versus", 200) as first, played("versus", 500) as second:
        recorder = Recorder.to_file(path, "Versus")
        recorder.add("Ana", first)
        recorder.add("Ben", second)
        recorder.finish()
    with Driver(lambda _: routes.Watch(path)) as user:
        viewer = user.screen
        user.tap("End", "Home")
        user.wait(2)
        shown = user.board.view
        user.tap("T")
        user.until(lambda _: isinstance(user.screen, PracticeScreen))
        assert user.board.view.panels == shown.panels
        assert user.board.view.tiles == shown.tiles
        user.start()
        user.tap("Space", "Q")
        user.choose("Quit to replay")
        assert user.screen is viewer


def test_a_game_that_is_taken_over_is_named_so_and_adds_nothing_to_the_totals():
    with played("league") as watched, taking_over(watched) as user:
        user.start()
        user.tap("Space", "R")
        scores = user.app.store.scores
        (result,) = scores.recent()
        assert result.pieces and result.table.variant == "taken over"
        assert not any(scores.totals())
