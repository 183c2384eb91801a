import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from ecs_tetris.cli import main
from ecs_tetris.storage import Store
from tests.storage.games import MARATHON, begin, lose, result

SPRINT = replace(MARATHON, mode="sprint", title="Sprint", ranking="time")


@pytest.fixture
def scores(capsys):
    def scores(*words, status=0):
        assert main(["scores", *words]) == status
        return capsys.readouterr()

    return scores


def test_with_no_games_it_says_so(scores):
    assert scores().out == "No ranked results yet.\n"
    assert json.loads(scores("sprint", "--json").out) == []


def test_each_table_is_listed_in_columns_that_line_up_in_any_script(scores):
    noon = {"date": 1_800_014_400}
    Store().scores.add(
        result(12_300, "李小龍", lines=40, **noon),
        result(900, "Ana", lines=4, **noon),
        result(5, table=replace(MARATHON, rules="1", variant="cascade")),
    )
    lines = scores("marathon").out.splitlines()
    assert [line[:35] for line in lines[:2]] == ["Marathon", "  #  Name     Score  Lines      Tim"]
    assert lines[2].startswith("  1  李小龍  12,300     40  0:01.000  2027-01-1")
    assert lines[3].startswith("  2  Ana        900      4  0:01.000  2027-01-1")
    assert lines[5] == "Marathon (cascade)"


def test_json_has_each_result_with_its_place_and_a_replay_that_verifies(scores):
    store = Store()
    game, recorder = begin(store, "marathon")
    lose(game, recorder)
    store.finish(recorder)
    store.scores.add(result(table=SPRINT))
    (row,) = json.loads(scores("Marathon", "--json").out)
    assert (row["mode"], row["place"], row["name"]) == ("marathon", 1, "Ana")
    assert row["score"] == game.state()["score"]
    assert main(["replay", row["replay"], "--verify"]) == 0


def test_bests_recent_games_totals_and_a_limit(scores):
    Store().scores.add(result(3), result(2), result(1, "Bo"), result(9, unranked="seed"))

    def listed(*words):
        return [row["score"] for row in json.loads(scores("--json", *words).out)]

    assert listed("--bests") == [3, 1]
    assert listed("--recent") == [9, 1, 2, 3]
    assert listed("--limit", "2") == [3, 2]
    assert "seed" in scores("--recent").out
    assert json.loads(scores("--totals", "--json").out)["score"] == 15
    assert "games 4" in scores().out


def test_an_unknown_mode_is_an_error_but_one_whose_file_is_gone_is_not(scores):
    assert 'did you mean "sprint"' in scores("sprnt", status=2).err
    Store().scores.add(result(77, table=replace(MARATHON, mode="gone")))
    assert "77" in scores("gone").out


def test_nothing_in_the_file_can_act_on_the_terminal(scores):
    Store().scores.add(result(1, "\x1b[2J", replace(MARATHON, title="\x1b]0;x\x07")))
    assert "\x1b" not in scores().out + scores("--recent").out + scores("--json").out


def test_a_newer_file_is_an_error_and_a_damaged_one_a_notice(scores, home):
    Store().scores.add(result())
    with closing(sqlite3.connect(home / "scores.db")) as db:
        db.execute("PRAGMA user_version = 3")
    output = scores(status=2)
    assert "newer version" in output.err and not output.out
    (home / "scores.db").write_bytes(b"junk" * 99)
    assert "set aside" in scores().err
