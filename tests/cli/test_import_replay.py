import json
import os

import pytest

from ecs_tetris import UserError
from ecs_tetris.app.ui import routes
from ecs_tetris.cli import main
from ecs_tetris.formats.tetrio import document, read_document, recording
from ecs_tetris.storage import Playback, Store, import_replay, read_replay, replays
from tests.app.driver import Driver
from tests.formats.tetrio_files import (
    T_SPIN_DOUBLE,
    attack,
    game,
    match,
    old_solo,
    save,
    solo,
    taps,
)

SPIN = game(taps(T_SPIN_DOUBLE), pieces=7, lines=2, attack=4, frames=300)
SPIN_ALONE = game(taps(T_SPIN_DOUBLE), pieces=7, lines=2, frames=300)
HIT = game([*attack(35, 4), *taps("D", 60), *attack(70, 2, number=2)], pieces=1, frames=290)


@pytest.fixture
def run(capsys, tmp_path):
    def run(document, *words, status=0):
        source = tmp_path / "game.any"
        source.write_bytes(document) if isinstance(document, bytes) else save(source, document)
        assert main(["import", str(source), *map(str, words)]) == status
        return capsys.readouterr()

    return run


def verified(path, capsys):
    assert main(["replay", str(path), "--verify", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_match_keeps_its_rounds_names_speed_garbage_and_attacks(run, capsys):
    path = json.loads(run(match([SPIN, HIT], [HIT, SPIN]), "--json").out)["replay"]
    first, second = verified(path, capsys)["rounds"]
    assert [(b["name"], b["state"]["attack"]) for b in first["boards"]] == [("ana", 4), ("bo", 0)]
    assert [board["state"]["tick"] for board in second["boards"]] == [290, 300]
    hit = first["boards"][1]["state"]
    assert (len(hit["board"]), hit["pending"], first["winner"]) == (6, 2, "ana")
    (listed,) = Store().replays.all()
    assert (listed.title, listed.date) == ("TETR.IO match", 1_767_323_045)


@pytest.mark.parametrize("layout", [solo, old_solo])
def test_a_game_played_alone_counts_no_attack(run, capsys, tmp_path, layout):
    run(layout(SPIN_ALONE), "--output", path := tmp_path / "new" / "a.replay")
    state = verified(path, capsys)
    assert (state["pieces"], state["lines"], state["attack"]) == (7, 2, 0)
    assert not Store().replays.all()


def test_an_import_is_never_ranked_pruned_or_doubled(run, monkeypatch):
    run(solo(SPIN_ALONE))
    run(solo(SPIN_ALONE))
    monkeypatch.setattr(replays, "KEEP_NEWEST", 0)
    store = Store()
    (listed,) = store.replays.all()
    os.utime(listed.path, (0, 0))
    store.replays.prune()
    assert listed.path.exists() and not store.scores.recent()


def test_seeking_back_shows_what_playing_showed(run, tmp_path):
    run(match([SPIN, HIT]), "--output", path := tmp_path / "a.replay")
    with Playback(read_replay(path)) as playback:
        playback.step(250)
        played = [board.state() for board in playback.games]
        for tick in (300, 20, 250):
            playback.seek(tick)
        assert [board.state() for board in playback.games] == played and not playback.problem


def test_a_board_can_be_taken_over_with_the_players_own_keys(run, tmp_path):
    run(match([SPIN, HIT]), "--output", path := tmp_path / "a.replay")
    with Driver(lambda _: routes.Watch(path)) as user:
        user.wait(1)
        user.tap("T")
        user.until(lambda scene: scene.boards and not scene.timeline)
        user.start()
        user.tap("Space")
        user.wait(0.1)
        state = user.game.state()
        assert (state["pieces"], state["lines"], state["next"]) == (8, 2, "JSIZL")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (game(taps("D"), pieces=2), "it gives pieces 1 where the file states 2"),
        (game(lines=1), "lines 0 where the file states 1"),
        (game(attack=3), "attack 0 where the file states 3"),
        (game(bagtype="14-bag"), 'rules that this game lacks (bagtype = "14-bag")'),
        (game(taps("U")), "lacks (undo)"),
    ],
)
def test_a_game_that_may_be_wrong_is_reported_by_round_and_marked(run, wrong, cause):
    (line,) = run(match([SPIN, HIT], [HIT, wrong]), status=1).err.splitlines()
    assert line.startswith("ecs-tetris: round 2, bo: ") and cause in line
    assert Store().replays.all()[0].title == "TETR.IO match (inexact in round 2)"


def test_three_players_and_the_old_holes_are_rules_that_we_lack(run):
    assert "more than two players" in run(match([game()] * 3), status=1).err
    err = run(match([SPIN, HIT]) | {"ts": "2025-01-01T00:00:00Z"}, status=1).err
    assert "bo: " in err and "6 May 2025" in err and "ana" not in err


def test_names_and_options_stay_text(run):
    out = run(solo(game(bagtype="\x1b[2J"), name="../\x1b]0;x\x07\ud800" + "é" * 99), status=1)
    assert "\x1b" not in out.out + out.err
    assert Store().replays.all()[0].names == ("../]0;x" + "é" * 9,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"replay": {"fra', "incomplete"),
        (b"[]", "not a file of TETR.IO's"),
        (b"[" * 100_000, "32 levels of nesting"),
        (b"[" * 33 + b"]" * 33, "32 levels of nesting"),
        (b'{"replay": {"frames": NaN}}', "$.replay.frames"),
        ({"data": []}, "layout of 2024"),
        (solo(game(taps("D", 70))), "frame 70 is out of order"),
        (solo(game(handling={"das": "fast"})), "$.handling.das"),
        (solo(game(frames=recording.MAX_FRAMES + 1)), "6 hours"),
        (solo(game(pieces=20_001)), "20000"),
        (match(*[[game()] * 2] * 101), "200 games"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause(run, content, message):
    err = run(content, status=2).err
    assert "game.any: " in err and message in err and not Store().replays.all()


@pytest.mark.parametrize(
    ("module", "limit"),
    [(document, "MAX_BYTES"), (document, "MAX_VALUES"), (recording, "MAX_EVENTS")],
)
def test_a_file_past_a_limit_is_refused(run, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 50)
    assert "the limit of" in run(solo(SPIN_ALONE), status=2).err


def test_the_output_is_never_the_source_or_a_folder(run, tmp_path):
    source = tmp_path / "game.any"
    assert "being imported" in run(solo(game()), "--output", source, status=2).err
    assert json.loads(source.read_text()) == solo(game())
    assert "not a file" in run(solo(game()), "--output", tmp_path, status=2).err


def test_progress_only_rises_and_giving_up_leaves_nothing(tmp_path):
    source, folder = save(tmp_path / "a.ttrm", match([SPIN, HIT])), tmp_path / "replays"
    steps = import_replay(source, read_document(source), folder)
    next(share for share in steps if share > 0.7)
    steps.close()
    assert not folder.exists()
    shares = list(import_replay(source, read_document(source), folder))
    assert shares == sorted(shares) and shares[0] == 0 and 0.99 < shares[-1] <= 1


def test_a_file_that_stops_anywhere_is_called_incomplete(tmp_path):
    text = json.dumps({"replay": [True, None, -1.5e-30, "aé\n", {"b": False}]})
    for length in range(1, len(text)):
        (path := tmp_path / "cut.ttrm").write_text(text[:length])
        with pytest.raises(UserError, match="is incomplete"):
            read_document(path)


def test_of_several_files_a_bad_one_costs_only_itself(tmp_path, capsys):
    files = [tmp_path / name for name in ("a.ttrm", "missing.ttr", "b.ttrm")]
    save(files[0], match([SPIN, HIT]))
    save(files[2], match([HIT, SPIN]))
    assert main(["import", *map(str, files), "--json"]) == 2
    output = capsys.readouterr()
    saved = {json.loads(line)["replay"] for line in output.out.splitlines()}
    assert len(saved) == 2 and "missing.ttr" in output.err
    assert main(["import", *map(str, files), "--output", str(tmp_path / "one.replay")]) == 2
    assert not (tmp_path / "one.replay").exists()
