import pytest

from ecs_tetris import assets
from ecs_tetris.config import Request, load


@pytest.fixture
def notices(home):
    def notices(text):
        (home / "mine.toml").write_text(text, "utf-8")
        found = load(Request(home / "mine.toml")).notices
        return [each.removeprefix(f"{home / 'mine.toml'}:") for each in found]

    return notices


@pytest.mark.parametrize(
    ("mode", "line", "wrong", "nearest"),
    [
        ("sprint", 'figures = ["pps", "lnes"]', "lnes", "lines"),
        ("sprint", 'lead = "Score"', "Score", "score"),
        ("sprint", 'remaining = "peices"', "peices", "pieces"),
        ("master", 'lead = "grad"', "grad", "grade"),
        ("master", 'lead = "nextgrade"', "nextgrade", "next_grade"),
    ],
)
def test_a_mistyped_id_in_the_hud_gets_the_nearest_one(notices, mode, line, wrong, nearest):
    key = line.split()[0]
    assert notices(f'extends = "{mode}"\n[look.hud]\n{line}') == [
        f'3: unknown id "{wrong}" in "look.hud.{key}"; did you mean "{nearest}"?'
    ]


def test_an_id_like_no_other_gets_the_choices(notices):
    [notice] = notices('[look.hud]\nlead = "time"')
    assert notice.endswith("choose from garbage, level, lines, pieces, pps, score, seconds")


@pytest.mark.parametrize(
    ("mode", "lead"), [("sprint", "grade"), ("classic", "count_I"), ("versus", "knockouts")]
)
def test_an_id_that_a_mod_or_a_match_may_draw_gets_no_notice(notices, mode, lead):
    assert notices(f'extends = "{mode}"\n[look.hud]\nlead = "{lead}"') == []


@pytest.mark.parametrize("mode", ["four_wide", "perfect_clears", "survival", "dig"])
def test_a_copy_of_a_shipped_mode_gets_no_notice(notices, mode):
    assert notices((assets() / "modes" / f"{mode}.toml").read_text("utf-8")) == []
