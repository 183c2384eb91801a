"""Tiles, cards and chips, the results, and the motion of pages."""

from dataclasses import replace

import pytest

from ecs_tetris.app.screens.game.match_results import match_page
from ecs_tetris.app.ui.grid import lines_of
from ecs_tetris.app.ui.scene import OnRow
from ecs_tetris.storage.matches import CURVE_TICKS, Effort, Entrant


def selected(user):
    return user.page.rows[user.page.selected].label


def test_groups_of_cards_share_a_line_only_if_they_fit_whole():
    forms = [form for count in (7, 3, 3) for form in ("heading", *["card"] * count)]
    assert lines_of([*forms, "row", "chip", "chip"]) == [
        [1, 2, 3, 4, 5, 6], [7, 9, 10, 11], [13, 14, 15], [16], [17, 18],
    ]  # fmt: skip


@pytest.mark.parametrize("press", ["tap", "push"])
def test_arrows_cross_the_tiles_and_the_chips(menu, press):
    user, seen = menu(), []
    for key in ("Right", "Right", "Right", "Down", "Left", "Up"):
        getattr(user, press)(key)
        seen.append(selected(user))
    assert seen == ["Versus", "Learn", "Daily", "Quit", "About", "Daily"]
    user.tap("Enter")
    assert user.page.title == "Daily"


@pytest.mark.parametrize(("label", "retry"), [("Practice", "off"), ("Finesse", "on")])
def test_learn_leads_to_practice(menu, label, retry):
    user = menu("Learn", label)
    user.start()
    assert {f.label: f.value for f in user.board.view.figures}["Retry"] == retry


def test_tab_goes_to_the_options_of_a_card_and_back(menu):
    user = menu("Solo")
    user.tap("Right", "Tab", "Right")
    assert (selected(user), user.row("Variant").value) == ("Variant", "100 lines")
    assert user.row("Sprint").chosen
    user.push("Y", "Down")
    assert selected(user) == "Classic"


def test_the_pointer_passes_over_cards_and_a_second_click_starts_one(menu):
    user = menu("Solo")
    ultra = OnRow(user.page.rows.index(user.row("Ultra")))
    user.point(ultra)
    assert user.page.lead.text == "Marathon"
    user.point(ultra, "press")
    assert user.page.lead.text == "Ultra"
    user.point(ultra, "press")
    assert user.board.name == "Ultra"


def test_the_mode_and_its_variant_are_remembered_and_played(menu):
    menu("Solo").tap("Right", "PageUp")
    user = menu()
    user.tap("Enter", "Enter")
    assert user.board.name == "Sprint" and user.game.rules.tables["goal"].lines == 20


def test_every_shipped_variant_starts_under_rules_of_its_own(menu):
    user = menu("Solo")
    for title in ("Marathon", "Sprint", "Ultra", "Dig"):
        user.select(title)
        options, rules = user.row("Variant").options, set()
        for _ in options:
            user.tap("PageDown", "Enter")
            rules.add(user.game.rules.fingerprint)
            user.app.pop()
            user.turn()
        assert len(rules) == len(options) > 1 and not user.scene.notices


def test_an_option_that_a_mode_does_not_offer_does_not_apply_to_it(menu):
    user = menu("Solo", "Filled lines")
    user.select("Sprint")
    assert "Filled lines" not in user.labels
    user.choose("Start")
    assert user.state["board"] == []


def test_a_users_mode_has_a_card_and_a_faulty_variant_is_named(menu, write):
    write('extends = "sprint"\nvariants.Odd = { goal.lnes = 5 }', "modes/mine.toml")
    user = menu("Solo")
    user.select("Mine")
    assert user.row("Mine").picture == user.row("Sprint").picture
    assert user.row("Variant").options == ("Standard", "Odd")
    user.choose("Variant", "Start")
    assert all(part in user.words for part in ("mine.toml", '"Odd"', 'did you mean "lines"'))


def test_the_letters_of_the_cards_stay_as_the_options_change(menu):
    user = menu("Solo")
    marks = [row.mark for row in user.page.rows if row.form == "card"]
    user.select("Beast")
    assert [row.mark for row in user.page.rows if row.form == "card"] == marks


def test_the_result_leads_with_its_gap_to_the_best_before_it(play):
    user = play("--set", "goal.pieces=1", "--set", "player.name=Ana", "--set", "window.countdown=0")
    leads = []
    for drops in (4, 8, 0):
        user.tap(*["Down"] * drops)
        user.lose()
        leads.append(user.page.lead)
        user.choose("Restart")
    first, worse, best = leads
    assert (first.label, first.gap, first.record) == ("Score", "", True)
    assert (worse.gap, worse.record) == (f"−{int(first.text) - int(worse.text)}", False)
    assert (best.gap, best.record) == (f"+{int(best.text) - int(first.text)}", True)


@pytest.mark.parametrize(
    ("words", "leads"),
    [(["sprint"], "Lines"), (["sprint", "--set", "goal.pieces=1"], "Time"), (["master"], "Grade")],
)
def test_the_ranking_chooses_the_lead_and_no_figure_is_lost(play, words, leads):
    user = play(*words)
    user.hold("Down")  # Master has no hard drop.
    user.lose()
    assert user.page.lead.label == leads and len(user.page.figures) == 4
    figures = {figure.label: figure.value for figure in user.board.view.results}
    assert user.figures == figures | ({"Lines": "0 / 40"} if leads == "Lines" else {})


@pytest.mark.parametrize("calm", ["", "look.reduced_motion = true", "look.effects = 'off'"])
def test_pages_slide_and_a_record_throws_confetti_unless_motion_is_reduced(menu, write, calm):
    write(f"{calm}\ngoal.pieces = 1\nwindow.countdown = 0")
    user, still = menu(), bool(calm)
    user.app.attach(replace(user.app.abilities, motion=True))
    user.turn()
    user.choose("Solo")
    assert (user.page.slide == 0) == still
    user.wait(0.2)
    assert user.page.slide == 0 and user.deadline - user.now > 0.5
    user.choose("Marathon")
    user.lose()
    assert user.page.lead.record and (user.page.confetti is None) == still
    user.wait(3)
    assert user.page.confetti is None


@pytest.mark.parametrize("written", ["bots.commands.x = ['no']", "'Bots.Commands' = {x = ['no']}"])
def test_a_variant_cannot_set_what_is_the_players_own(menu, write, written):
    write(f"variants.Odd = {{ {written} }}", "modes/mine.toml")
    user = menu("Solo")
    user.select("Mine")
    user.choose("Variant", "Start")
    assert not user.scene.boards and "is for the player's own config" in user.words


@pytest.mark.parametrize(
    "line", ["variants = 3", "variants.a = 3", "picture = 'X?'", "options = ['speed']"]
)
def test_a_bad_key_of_a_card_costs_only_itself(menu, write, line):
    write(line, "modes/mine.toml")
    user = menu("Solo", "Mine")
    assert user.board.name == "Mine" and "mine.toml:1" in user.words


def test_a_record_in_a_list_throws_no_confetti(menu, write):
    write("goal.pieces = 1\nwindow.countdown = 0")
    menu("Solo", "Marathon").lose()
    user = menu()
    user.app.attach(replace(user.app.abilities, motion=True))
    user.choose("High scores")
    assert user.page.lead.record and user.page.confetti is None


def test_a_page_shows_the_picture_of_the_tile_that_led_to_it(menu):
    user = menu("Settings", "Rules")
    picture = user.row("Gravity").picture
    user.choose("Gravity")
    assert picture and user.page.picture == picture


def test_the_replay_of_a_lost_race_shows_no_time_as_its_result(menu, play):
    play("sprint").lose()
    assert menu("Replays").page.lead.text == "No finish"


@pytest.mark.parametrize(("cards", "lines"), [(6, [6]), (10, [4, 4, 2]), (13, [6, 6, 1])])
def test_a_small_group_of_cards_alone_on_its_page_has_shorter_lines(cards, lines):
    assert [len(line) for line in lines_of(["heading", *["card"] * cards])] == lines


def test_a_line_of_the_match_graph_ends_where_its_player_went_out():
    entrants = [
        Entrant(name, place, 0, (Effort(place, steps * CURVE_TICKS, curve=(1,) * steps),), False)
        for name, place, steps in (("Ana", 1, 5), ("Ben", 2, 5), ("Cy", 3, 2))
    ]
    graph = match_page("", entrants).content[0]
    assert [len(rates) for _, rates in graph.series] == [5, 5, 2]
