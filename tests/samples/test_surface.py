"""What earlier releases offered to programs. A later one may add to it, and nothing else."""

import importlib
import json
from pathlib import Path

import pytest

from ecs_tetris import Game, Mod, Settings, System
from ecs_tetris.storage import read_replay, verify
from tests.samples import surface

FOLDER = Path(__file__).parent

KEPT = [json.loads(path.read_text("utf-8")) for path in FOLDER.glob("surface-*.json")]


def kept(wanted):
    return [(key, value) for release in KEPT for key, value in release.items() if wanted(key)]


def breaks(old, new):
    """Yields each way in which a caller of `old` would fail with `new`."""
    if old.get("value") != new.get("value"):
        yield f"its value was {old.get('value')}"
    before, after = old.get("parameters", []), new.get("parameters", [])
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(after)}
    for place, (name, kind, default) in enumerate(before):
        new_place, new_kind, new_default = now.pop(name, (None, None, None))
        moved = kind != "KEYWORD_ONLY" and (new_place, new_kind) != (place, kind)
        if new_place is None or moved or default not in (None, new_default):
            yield f"its parameter {name} has changed"
    for name, (_, kind, default) in now.items():
        if default is None and not kind.startswith("VAR"):
            yield f"its new parameter {name} needs a default"
    for name, member in old.get("members", {}).items():
        if name not in new["members"]:
            yield f"its member {name} has gone"
        else:
            yield from (f"{name}: {each}" for each in breaks(member, new["members"][name]))


def test_each_kind_of_break_is_noticed():
    def old(a, b=1, *, c=2): ...
    def grown(a, b=1, more=0, *, d=3, c=2): ...
    def swapped(b, a=1, *, c=2): ...
    def demanding(a, b=1, *, c=2, d): ...
    def other_default(a, b=2, *, c=2): ...

    def found(new):
        return list(breaks(surface.describe(old), surface.describe(new)))

    assert found(grown) == []
    assert found(swapped) and found(demanding) and found(other_default)


def test_every_released_name_is_used_as_before():
    found = []
    for key, old in kept(lambda key: ":" in key):
        module, name = key.split(":")
        new = surface.describe(getattr(importlib.import_module(module), name))
        found += [f"{key}: {each}" for each in breaks(old, new)]
    assert KEPT and found == []


def test_every_released_command_takes_its_flags():
    now = surface.commands()
    for command, flags in kept(lambda key: key.startswith("ecs-tetris")):
        assert {flag: now[command].get(flag, "gone") for flag in flags} == flags, command


@pytest.mark.parametrize(
    "game", kept(lambda key: key.startswith("game ")), ids=lambda game: game[0]
)
def test_a_released_game_keeps_its_systems_in_order_and_its_names(game):
    key, old = game
    new = surface.game(key.removeprefix("game "))
    assert [name for name in new["systems"] if name in old["systems"]] == old["systems"]
    for part in ("commands", "state", "settings"):
        assert set(old[part]) <= set(new[part])


@pytest.mark.parametrize(
    "game", kept(lambda key: key.startswith("game ")), ids=lambda game: game[0]
)
def test_a_released_game_takes_no_new_name_that_a_mod_may_have(game):
    key, old = game
    new = surface.game(key.removeprefix("game "))
    tables = [{key.rpartition(".")[0] for key in each["settings"]} for each in (new, old)]
    added = (set(new["systems"]) - set(old["systems"])) | (tables[0] - tables[1])
    # A table that is named after its mod was never free for another to take.
    assert {name for name in added if "." not in name} <= {key.removeprefix("game ")}


def test_a_mod_may_be_named_after_what_the_game_has_gained():
    class HudSettings(Settings):
        size: int = 1

    class RenderHud(System[HudSettings]):
        def report(self):
            return {"size": self.settings.size}

    with Game("sprint", mods=[Mod("hud", [RenderHud])], settings={"hud.size": 3}) as game:
        assert (game.state()["size"], game.view().hud.lead) == (3, "seconds")


@pytest.mark.parametrize("name", ["bombs", "cascade", "zone"])
def test_a_mod_as_it_was_released_plays_its_kept_replay(name):
    replay = read_replay(FOLDER / "replays-1" / f"with-{name}.replay")
    assert verify(replay, [FOLDER / "mods-1" / f"{name}.py"]).problems == []


def test_the_laser_of_the_released_manual_still_fires():
    options = {"mods": [FOLDER / "mods-1/laser.py"], "settings": {"goal.others.shots": 1}}
    with Game(queue="O", **options) as game:
        for action in ("hard_drop", "fire"):
            game.tap(action)
            game.step(seen=True)
        assert (game.state()["board"], game.over) == (["....OO...."], "goal")
