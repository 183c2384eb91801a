import os
import time

import pytest

from components import KeyChanged
from ecs_tetris import Mod, System, UserError
from ecs_tetris.storage import Store, read_replay, verify
from tests.storage.games import begin, lose, play, recorded, result

DAY = 24 * 60 * 60


def quit_after(store, ticks, **options):
    game, recorder = begin(store, **options)
    play(game, recorder, ticks)
    recorder.close()
    with game:
        return recorder.path, game.state()


def test_a_game_that_was_quit_goes_on_from_the_same_tick_in_the_same_replay(store):
    path, state = quit_after(store, 333, mode="marathon")
    (listed,) = Store().replays.unfinished()
    assert (listed.path, listed.mode, listed.names, listed.ticks) == (
        path,
        "marathon",
        ("Ana",),
        333,
    )
    game, recorder = store.replays.resuming(path).take()
    assert game.state() == state
    lose(game, recorder)
    finished = store.finish(recorder)
    assert (finished.name, store.scores.place(finished)) == ("Ana", 1)
    verdict = verify(read_replay(store.replays.path_of(finished)))
    assert (verdict.problems, verdict.states) == ([], [[game.state()]])
    assert store.replays.unfinished() == []


def test_keys_that_were_down_are_released_on_continuing(store):
    game, recorder = begin(store)
    game.press("left")
    game.tap("cw")
    game.step(5)
    recorder.close()
    again, recorder = store.replays.resuming(recorder.path).take()
    assert again.log == [*game.log, (5, KeyChanged("left", False))]
    recorder.close()


def test_a_half_written_frame_is_dropped_on_continuing(store):
    path, _ = quit_after(store, 300)
    path.write_bytes(path.read_bytes()[:-3])
    game, recorder = store.replays.resuming(path).take()
    assert game.tick == 240
    play(game, recorder, 100)
    assert verify(read_replay(recorder.finish())).ok


def test_continuing_does_not_make_a_game_ranked(store):
    path, _ = quit_after(store, 10, mode="marathon", unranked="seed")
    game, recorder = store.replays.resuming(path).take()
    lose(game, recorder)
    assert store.finish(recorder).unranked == "seed"


def test_a_long_game_is_run_again_in_slices_and_can_be_let_go(store):
    path, _ = quit_after(store, 200)
    resuming = store.replays.resuming(path)
    assert not resuming.advance(0) and resuming.progress == 0.1
    assert store.replays.unfinished() == []
    resuming.close()
    assert [each.path for each in store.replays.unfinished()] == [path]


def test_a_live_game_is_not_offered_taken_or_deleted(store):
    _, recorder = begin(store)
    other = Store().replays
    assert other.unfinished() == []
    for use in (other.resuming, other.delete):
        with pytest.raises(UserError, match=r"playing it|being played"):
            use(recorder.path)
    assert [each.kind for each in other.all()] == ["unfinished"]
    recorder.close()
    assert len(other.unfinished()) == 1


def test_a_game_whose_mod_is_gone_or_changed_waits_untouched(store):
    class Changed(System):
        def process(self, tick):
            tick.random("new").below(2)

    path, _ = quit_after(store, 200, mods=[Mod("quake")])
    data = path.read_bytes()
    with pytest.raises(UserError, match='no mod "quake"'):
        store.replays.resuming(path).take()
    with pytest.raises(UserError, match="cannot be continued"):
        store.replays.resuming(path, [Mod("quake", [Changed])]).take()
    assert path.read_bytes() == data
    store.replays.resuming(path, [Mod("quake")]).take()[1].close()


def test_a_finished_file_that_was_not_yet_renamed_is_put_right(store):
    game, recorder = begin(store, "marathon")
    live = recorder.path
    lose(game, recorder)
    finished = store.finish(recorder)
    kept = store.replays.path_of(finished)
    kept.rename(live)
    assert store.replays.unfinished() == []
    assert store.replays.path_of(finished) == kept


def test_the_name_typed_for_a_record_is_its_replays_too(store):
    game, recorder = begin(store, "marathon", name="Player")
    lose(game, recorder)
    named = store.rename(store.finish(recorder), "Zoë")
    (listed,) = store.replays.all()
    replay = read_replay(listed.path)
    assert listed.names == replay.names == (store.scores.top(named.table)[0].name,) == ("Zoë",)
    assert verify(replay).ok


def test_the_listing_has_the_latest_first_and_tells_of_bad_files(store):
    game, recorder = begin(store, "marathon")
    lose(game, recorder)
    finished = store.finish(recorder)
    folder = store.replays.folder
    (folder / "junk.replay").write_text("junk")
    (folder / "folder.replay").mkdir()
    (folder / "cut.replay").write_bytes(recorder.path.read_bytes()[:-1])
    for age, name in enumerate(["cut", "junk", "folder"], 1):
        os.utime(folder / f"{name}.replay", (0, time.time() - age * DAY))
    whole, cut, junk, _ = store.replays.all()
    assert (whole.title, whole.figure, whole.problem) == ("Marathon", finished.figure, "")
    assert (cut.ticks, cut.problem) == (whole.ticks, "cut off")
    assert "not a replay" in junk.problem
    assert store.replays.all(1) == [whole]


def test_only_unranked_replays_that_are_both_old_and_past_the_newest_200_are_pruned(store, path):
    recorded(path, 1)
    store.replays.folder.mkdir()

    def add(name, days):
        (file := store.replays.folder / name).write_bytes(path.read_bytes())
        os.utime(file, (0, time.time() - days * DAY))
        return file

    safe = [add("ranked.replay", 999), add("notes.txt", 999), add("old.unfinished.replay", 999)]
    safe.append(store.replays.keep(add("liked.unranked.replay", 999)))
    old = [add(f"old{n}.unranked.replay", 31 + n) for n in range(203)]
    store.replays.prune()
    assert [file for file in old if not file.exists()] == old[200:]
    safe += [add(f"new{n}.unranked.replay", 29) for n in range(203)]
    store.close()
    assert sorted(store.replays.folder.iterdir()) == sorted(safe)


def test_no_name_reaches_a_path(store, home):
    (home / "modes").mkdir()
    (home / "modes" / "Ünï .. ;x.toml").write_text('title = "../../x"')
    _, recorder = begin(store, "Ünï .. ;x", name="../../evil")
    path = recorder.finish()
    assert path.parent == store.replays.folder and "_n-x_" in path.name and "evil" not in path.name
    (home / "outside.replay").touch()
    assert store.replays.path_of(result(id="../outside")) is None


@pytest.mark.parametrize(("early", "words"), [(True, "none of it"), (False, "damaged after 0:0")])
def test_damage_in_an_unfinished_game_is_told_once_before_it_is_continued(store, early, words):
    path, _ = quit_after(store, 600, mode="marathon")
    data = bytearray(path.read_bytes())
    data[286 if early else -100] ^= 1
    path.write_bytes(data)
    assert len(store.replays.unfinished()) == (0 if early else 1)
    (notice,) = store.take_notices()
    assert words in notice and words in store.replays.all()[0].problem
    store.replays.unfinished()
    assert not store.take_notices() and path.read_bytes() == data
