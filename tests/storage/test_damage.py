"""Stored files are damaged in many places, and nothing that a player has made is lost."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ecs_tetris import UserError
from ecs_tetris.engine import Reading
from ecs_tetris.storage import Reason, Store, backup, read_replay, verify
from tests.effort import mostly_slow
from tests.storage.games import MARATHON, begin, lose, play, result

PAGE = 4096
RELEASED = Path(__file__).parents[1] / "samples" / "scores-1.db"


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)


def contents(store):
    scores = store.scores
    return scores.top(MARATHON, 999), scores.recent(999), scores.last_name()


def fill(store, count):
    store.scores.add(
        *(
            result(n, splits=(n,), stats={"grade": Reading(n, "Grade", f"S{n}")})
            for n in range(count - 1)
        )
    )
    store.scores.rename(result(7), "Bo")
    return contents(store)


def flipped(data, at, luck):
    return data[:at] + bytes([data[at] ^ 1 << luck.randrange(8)]) + data[at + 1 :]


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


@pytest.mark.parametrize("stride", mostly_slow([5, 1]))
def test_scores_survive_any_damaged_byte_or_page(store, home, stride):
    expected, path = fill(store, 100), store.scores.path
    data, saved = path.read_bytes(), backup.path_for(path).read_bytes()
    luck = random.Random(1)
    used = [at for at, byte in enumerate(data) if byte]
    versions = [flipped(data, at, luck) for at in (*range(100), *luck.sample(used, 60))][::stride]
    versions += [zeroed(data, page) for page in range(len(data) // PAGE)]
    for number, damaged in enumerate([*versions, data[:-PAGE], b""]):
        path.write_bytes(damaged)
        backup.path_for(path).write_bytes(saved)
        assert contents(again := Store()) == expected, number
        copies = list(home.glob("scores.damaged-*"))
        if path.read_bytes() != damaged:
            assert "100 results came back" in again.take_notices()[0]
            assert [copy.read_bytes() for copy in copies] == ([damaged] if damaged else [])
        for copy in copies:
            copy.unlink()


def test_a_damaged_backup_is_made_again(store):
    expected, path = fill(store, 20), store.scores.path
    saved, luck = backup.path_for(path).read_bytes(), random.Random(2)
    for at in (*range(16), *luck.sample(range(len(saved)), 20), len(saved) - 1):
        backup.path_for(path).write_bytes(flipped(saved, at, luck))
        assert contents(again := Store()) == expected and again.take_notices() == []
        assert backup.read(path) == path.read_bytes()


@pytest.mark.parametrize("older_backup", [False, True])
@pytest.mark.parametrize("damage", [lambda data: b"x" + data[1:], lambda data: zeroed(data, 1)])
def test_results_that_no_backup_has_are_rescued(store, damage, older_backup):
    store.scores.add(result(-1))
    path = store.scores.path
    older = backup.path_for(path).read_bytes() if older_backup else b""
    expected = [(each.id, each.score) for each in fill(store, 499)[0]]
    backup.path_for(path).write_bytes(older)
    path.write_bytes(damage(path.read_bytes()))
    assert [(each.id, each.score) for each in contents(Store())[0]] == expected


def test_a_large_file_is_backed_up_on_quitting(store, monkeypatch):
    monkeypatch.setattr("ecs_tetris.storage.scores._LARGE_BYTES", 0)
    fill(store, 3)
    assert backup.read(path := store.scores.path) != path.read_bytes()
    store.close()
    assert backup.read(path) == path.read_bytes()


@pytest.mark.parametrize("damaged", [False, True])
def test_version_1_gains_codes_for_its_reasons_and_a_place_for_statistics(store, damaged):
    shutil.copyfile(RELEASED, path := store.scores.path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE results SET unranked = 'given up' WHERE unranked = 'seed'")
    if damaged:
        path.write_bytes(b"x" + path.read_bytes()[1:])
    before = store.scores.recent()
    assert sorted(each.unranked for each in before) == ["", "", "", Reason.GIVEN_UP]
    store.scores.add(new := result(stats={"grade": Reading(9, "Grade", "S9")}))
    assert Store().scores.recent() == [new, *before]


def test_continuing_a_damaged_replay_keeps_the_original(store):
    game, recorder = begin(store)
    play(game, recorder, 900)
    recorder.close()
    path, luck, continued = recorder.path, random.Random(3), 0
    data = path.read_bytes()
    for at in luck.sample(range(len(data)), 40):
        path.write_bytes(damaged := flipped(data, at, luck))
        try:
            _, recorder = store.replays.resuming(path).take()
        except UserError:
            assert path.read_bytes() == damaged
            continue
        recorder.close()
        (copy,), (notice,) = path.parent.glob("*.damaged-*"), store.take_notices()
        assert copy.read_bytes() == damaged and copy.name in notice
        assert len(verify(read_replay(path)).problems) == 1, "it is only unfinished"
        copy.unlink()
        continued += 1
    assert continued >= 5


def test_a_new_name_does_not_cut_a_damaged_replay_short(store):
    game, recorder = begin(store, "marathon")
    lose(game, recorder)
    finished = store.finish(recorder)
    data = recorder.path.read_bytes()
    recorder.path.write_bytes(damaged := flipped(data, len(data) - 80, random.Random(1)))
    store.rename(finished, "Bo")
    assert recorder.path.read_bytes() == damaged
