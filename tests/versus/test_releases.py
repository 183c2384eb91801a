"""Peers of the first release, and peers whose mods are not the host's."""

import json
import shutil
from pathlib import Path

import pytest

from ecs_tetris import Action, Mod
from ecs_tetris.config import Request, load
from ecs_tetris.engine import REVISION
from ecs_tetris.mods import ModCode, forget_mods
from ecs_tetris.versus import Controller, messages, plan_from
from tests.samples.test_conversation import recorded
from tests.versus.network import Network, Raw, config_of, own_game, top_out

RELEASED_SETTINGS = recorded("Ana", "told")[0]["rules"]["settings"]
MODES = ("versus", "marathon", "sprint", "ultra", "tetrio", "classic", "retro", "old_school", "zen")


def released(network, **fields):
    """Its Hello has no revision."""
    return Raw(network).say(json.dumps({"type": "Hello", "protocol": 1, **fields}).encode())


def host(network, mode="versus", mods=(), settings=()):
    network.room.plan = plan_from(load(Request(mode, tuple(mods), dict(settings), user=False)))


@pytest.mark.parametrize("mode", MODES)
def test_a_released_guest_is_told_just_the_settings_that_it_knows(mode):
    with Network() as network:
        host(network, mode)
        [welcome] = released(network).heard(messages.Welcome)
        told = {table: set(values) for table, values in welcome.rules.settings.items()}
        assert told == {table: set(values) for table, values in RELEASED_SETTINGS.items()}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"settings": {"pieces.all_spins": True}}, "the setting pieces.all_spins"),
        ({"settings": {"pieces.spawn": "high"}}, 'the setting pieces.spawn = "high"'),
        ({"mods": ["items"]}, 'the mod "items"'),
        ({"mode": "league"}, 'the mod "league"'),
    ],
)
def test_a_released_guest_is_told_what_the_room_has_that_is_newer(options, words):
    with Network() as network:
        host(network, **options)
        assert f"this room uses {words}, which your release does not" in released(network).reason
        assert Raw(network).hello().heard(messages.Welcome)


def test_a_released_guest_can_read_every_key_that_its_modes_have():
    actions = {"left", "right", "soft_drop", "hard_drop", "cw", "ccw", "flip", "hold"}
    for mode in MODES:
        rules = load(Request(mode, user=False)).rules.without_looks()
        assert set(rules.declared(Action)) == actions, mode


def test_a_match_has_the_newest_rules_that_everyone_in_the_room_can_play():
    with Network({"match.first_to": 1}) as network:
        old = released(network, spectate=True)
        ana, ben = network.seat("Ana", "Ben")
        boards = [*network.room.match.round.boards.values(), *ana.match.round.boards.values()]
        assert {board.game.rules.revision for board in boards} == {1}
        assert any("older release" in notice for notice in ana.notices)
        old.say(messages.Goodbye())
        top_out(own_game(ben))
        network.until(lambda: ana.match.ended and ben.match.ended)
        ana.set_ready(True)
        ben.set_ready(True)
        network.until(lambda: ana.playing and ana.match.round)
        assert own_game(ana).rules.revision == REVISION


def test_a_released_peer_that_comes_during_a_newer_match_waits_or_is_told_why():
    with Network(players=None) as network:
        network.seat("Ana", "Ben")
        player, watcher = released(network, name="Cy"), released(network, spectate=True)
        network.run(30)
        assert player.heard(messages.Lobby) and not player.reason
        assert not player.heard((messages.MatchBegan, messages.Log))
        assert "newer rules" in watcher.reason and "update ECS Tetris" in watcher.reason


def test_a_released_guest_is_told_a_users_mod_as_it_is():
    with Network() as network:
        host(network, mods=[Mod("glue")])
        [welcome] = released(network).heard(messages.Welcome)
        assert ("glue", "1") in welcome.rules.mods


def test_a_guest_is_told_the_name_version_and_home_of_every_mod_that_it_lacks():
    mods = [Mod("glue", version="2.1", home="https://example.org/\x1b[2Jglue"), Mod("tar")]
    with Network() as network:
        host(network, mods=mods)
        guest = network.join("Ana")
        network.until(lambda: guest.parted)
        reason = guest.parted.reason
        assert '"glue" is installed (version 2.1, from https://example.org/[2Jglue)' in reason
        assert '"tar" is installed (version 1)' in reason


GLUE = 'from ecs_tetris import Mod\n\nmod = Mod("glue", home="https://example.org/glue")\n'


def meet(hosts, guests):
    """Returns why the guest was refused, if it was, and what the host was told."""
    with Network() as network:
        host(network, mods=[hosts])
        network.room.add("Host", Controller())
        guest = network.join("Ana", config=load(Request("versus", (guests,), user=False)))
        network.run(10)
        forget_mods(packaged=False)
        return guest.parted and guest.parted.reason, " ".join(network.room.notices)


def copy(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode())
    return folder / name


def test_an_edited_copy_of_a_mod_is_told_to_both_in_the_lobby(tmp_path):
    reason, notices = meet(
        copy(tmp_path, "a/glue.py", GLUE), copy(tmp_path, "b/glue.py", GLUE + "x=1")
    )
    words = 'copies of mod "glue" differ, though both claim its version 1, from https://example.org'
    assert words in reason and words in notices


def test_line_ends_tests_and_modes_do_not_make_a_mod_another(tmp_path):
    ours = copy(tmp_path, "a/glue/__init__.py", GLUE)
    theirs = copy(tmp_path, "b/glue/__init__.py", "\ufeff" + GLUE.replace("\n", "\r\n"))
    copy(tmp_path, "b/glue/test_glue.py", "")
    copy(tmp_path, "b/glue/modes/sticky.toml", "")
    assert meet(ours, theirs)[0] is None
    copy(tmp_path, "b/glue/pieces.toml", "")
    assert "differ" in meet(ours, theirs)[0]


def test_a_shipped_mod_plays_with_any_releases_but_not_with_an_edited_copy(tmp_path):
    assert ModCode("old", shipped=True).matches(ModCode("new", shipped=True))
    shipped = Path(__file__).parents[2] / "systems/mods/tide.py"
    same = Path(shutil.copy(shipped, tmp_path))
    assert meet("tide", same)[0] is None
    edited = copy(tmp_path, "b/tide.py", 'from ecs_tetris import Mod\nmod = Mod("tide")')
    assert 'mod "tide" differ' in meet(edited, "tide")[0]


def test_newer_handling_is_left_off_in_a_match_with_a_released_peer():
    newer = {"handling.das_cut_ms": 50, "handling.das_ms": 100}
    with Network(newer | {"handling.arr_ms": 0}) as network:
        old = released(network, spectate=True)
        ana, _ = network.seat("Ana", "Ben", config=config_of(newer))
        network.run(10)
        [welcome] = old.heard(messages.Welcome)
        assert set(welcome.rules.settings["handling"]) == set(RELEASED_SETTINGS["handling"])
        [(_, changed)] = own_game(ana).log
        assert (changed.das, changed.das_cut) == (6000, 0)
        assert own_game(ana).rules.value("handling.das_cut_ms") == 0
