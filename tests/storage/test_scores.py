import pytest
from msgspec.structs import replace

from ecs_tetris import Game, Mod, Phase, System
from ecs_tetris.config import Request, load
from ecs_tetris.storage import Reason, Store, Totals, clean_name, table_for
from tests.storage.games import MARATHON, begin, lose, result

SPRINT = replace(MARATHON, mode="sprint", ranking="time")


def test_the_top_ten_are_the_highest_scores_and_a_tie_goes_to_the_earlier(store):
    results = [result(score) for score in (5, 9, 1, 9, 7, 3, 12, 2, 8, 4, 6, 0)]
    store.scores.add(*results)
    top = Store().scores.top(MARATHON)
    assert [each.score for each in top] == [12, 9, 9, 8, 7, 6, 5, 4, 3, 2]
    assert top[1:3] == [results[1], results[3]]
    assert [store.scores.place(each) for each in (*top, results[-1])] == [*range(1, 11), 12]


@pytest.mark.parametrize(
    ("ranking", "names"), [("score", "ABC"), ("time", "BCA"), ("lines", "CAB")]
)
def test_a_table_is_ranked_as_its_mode_says(store, ranking, names):
    table = replace(MARATHON, ranking=ranking)
    for name, score, ticks, lines in [("A", 3, 30, 2), ("B", 2, 10, 1), ("C", 1, 20, 3)]:
        store.scores.add(result(score, name, table, ticks=ticks, lines=lines))
    assert "".join(each.name for each in store.scores.top(table)) == names


def test_a_race_ranks_only_games_that_reach_the_goal(store):
    game, recorder = begin(store, "sprint")
    lose(game, recorder)
    lost = store.finish(recorder)
    game, recorder = begin(store, "sprint")
    game.step(5)
    retired = store.finish(recorder, retire=True)
    assert lost.unranked == retired.unranked == "goal_not_reached"
    assert store.scores.top(lost.table) == [] and store.scores.recent() == [retired, lost]


def test_a_race_that_is_won_keeps_its_time_and_splits(store):
    settings = {"playfield.width": 4, "pieces.randomizer": "bag"}
    config = load(Request("sprint", settings=settings))
    game = Game(config.rules, seed=1, queue="I" * 40)
    recorder = store.replays.begin("Sprint", table_for(config))
    recorder.add("Ana", game)
    while not game.over:
        game.tap("hard_drop")
        game.step(3)
    won = store.finish(recorder)
    assert (won.over, won.lines, won.splits, won.figure) == (
        "goal",
        40,
        (28, 58, 88, 118),
        "0:01.966",
    )
    assert Store().scores.best(won.table, "Ana") == won


@pytest.mark.parametrize("reason", [Reason.BOT, "seed", "undo", "set_position", "given_up"])
def test_games_with_help_are_kept_but_unranked(store, reason):
    given = reason if reason in (Reason.BOT, "seed") else ""
    game, recorder = begin(
        store, "marathon", unranked=given, queue="I" * (reason == "set_position")
    )
    if reason == "undo":
        saved = game.snapshot()
        game.step(5)
        game.restore(saved)
    if reason != "given_up":
        lose(game, recorder)
    stored = store.finish(recorder)
    assert (stored.unranked, store.scores.place(stored)) == (reason, None)
    assert store.scores.recent() == [stored] and store.scores.top(stored.table) == []
    assert store.replays.path_of(stored).name.endswith(".unranked.replay")


def test_an_endless_game_is_ranked_when_its_player_ends_it(store):
    game, recorder = begin(store, "plain")
    game.step(5)
    assert store.scores.place(store.finish(recorder, retire=True)) == 1


def test_rules_and_rule_mods_have_tables_of_their_own_and_looks_and_handling_do_not(home):
    def table(mode="marathon", mods=(), **settings):
        return table_for(load(Request(mode, mods, settings)))

    standard = table()
    assert standard.variant == table("classic").variant == table("zen").variant == ""
    assert table(mods=(Mod("sparkle", look_only=True),)) == standard
    assert table(handling={"das_ms": 50}, level={"start": 1}) == standard
    others = [
        table(level={"start": 5}),
        table(mods=("tide",), tide={"every": 9}),
        table(mods=("pentomino",)),
    ]
    assert [each.variant for each in others] == [
        "level.start = 5",
        "tide, tide.every = 9",
        "pentomino",
    ]
    assert len({each.rules for each in (standard, *others)}) == 4
    (home / "config.toml").write_text("[level]\nstart = 5\n")
    assert table() == others[0]


def test_a_game_need_not_have_lines_or_even_a_score(store, home):
    class Odd(System):
        def process(self, tick):
            tick.end("done")

        def report(self):
            return {"score": 10**30, "level": "high"}

    (home / "modes").mkdir()
    for name, ranking in [("odd", "score"), ("odder", "lines")]:
        (home / "modes" / f"{name}.toml").write_text(f'game = "odd"\nranking = "{ranking}"')
        game, recorder = begin(store, name, mods=[Mod("odd", [Odd], game="odd")])
        game.step()
        store.finish(recorder)
    unranked, ranked = Store().scores.recent()
    assert (ranked.score, ranked.lines, ranked.level, ranked.unranked) == (
        2**63 - 1,
        None,
        None,
        "",
    )
    assert unranked.unranked == "no_ranking"
    assert store.scores.totals().games == 2


def test_a_fault_in_drawing_does_not_lose_the_score(store):
    class Crash(System):
        phase = Phase.RENDER

        def process(self, tick):
            raise ValueError

    game, recorder = begin(store, "marathon", mods=[Mod("bad", [Crash], look_only=True)])
    lose(game, recorder)
    assert store.finish(recorder).score == game.state()["score"] > 0


def test_personal_bests_are_by_name(store):
    old, new, bo = result(5), result(9), result(7, "Bo")
    store.scores.add(old, new, bo, result(99, unranked="seed"), result(1, "Bo"))
    assert store.scores.bests(MARATHON) == [new, bo]
    assert store.scores.best(MARATHON, "Ana") == new
    assert store.scores.best(MARATHON, "Cy") is store.scores.best(SPRINT, "Ana") is None


def test_a_result_is_stored_before_its_name_and_keeps_its_place_when_named(store):
    first, second = result(5, "Player"), result(5, "Player")
    store.scores.add(first, second)
    assert Store().scores.top(MARATHON) == [first, second] and store.scores.last_name() is None
    named = store.scores.rename(first, "  Zoë ")
    assert Store().scores.top(MARATHON) == [replace(first, name="Zoë"), second]
    assert store.scores.rename(named, " ").name == Store().scores.last_name() == "Zoë"


@pytest.mark.parametrize(
    "name", ["'); DROP TABLE--", "%_\\", "李小龍" * 5 + "龍", "می\u200cخواهم", "007"]
)
def test_names_stay_text(store, name):
    store.scores.rename(result(5), name)
    assert store.scores.best(MARATHON, name).name == name
    assert store.scores.totals(name).games == 1


def test_names_are_sixteen_printable_characters_with_one_spelling():
    assert clean_name("e\u0301" * 20) == "é" * 16
    assert clean_name("\x1b[1mA\n\u202eB\0\ud800") == "[1mAB"


def test_totals_count_every_game_that_a_person_played(store):
    store.scores.add(
        result(10, lines=1, pieces=5),
        result(20, "Bo", SPRINT, lines=2, unranked="seed"),
        result(40, lines=4, unranked=Reason.BOT),
    )
    assert store.scores.totals() == Totals(games=2, ticks=120, score=30, lines=3, pieces=5)
    assert store.scores.totals("Bo").score == 20
    assert [each.score for each in store.scores.recent(mode="sprint")] == [20]


def test_looking_at_scores_writes_nothing(store, home):
    assert store.scores.tables() == [] and store.scores.totals().games == 0
    assert list(home.iterdir()) == []


def test_any_game_that_shows_splits_has_them_stored(store):
    class Laps(System):
        phase = Phase.RENDER

        def process(self, tick):
            tick.view.splits = (60, 150)

    game, recorder = begin(store, "marathon", mods=[Mod("laps", [Laps])])
    lose(game, recorder)
    store.finish(recorder)
    assert Store().scores.recent()[0].splits == (60, 150)
