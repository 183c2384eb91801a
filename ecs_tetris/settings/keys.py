"""The tables of bindings, built from the actions that the mods and the application declare."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any

import msgspec

from ecs_tetris.engine import Action, Meta, ModError, Scope, Settings
from ecs_tetris.settings.keynames import PAIRS, button_name, key_name
from ecs_tetris.settings.preferences import Bindings, KeyPreset, Name
from ecs_tetris.stacking import HandlingSettings

APP_ACTIONS = (
    Action("pause", "Pause", ["P", "Escape"], pad=["Start"]),
    Action("restart", "Restart", ["R"], pad=["Back"]),
    Action("quit", "Quit", ["Q"]),
    Action("mute", "Mute", ["M"]),
    Action("fullscreen", "Full screen", ["F11"]),
    Action("inspect", "Inspector", ["F3"]),
    Action("step", "Step one tick, in the inspector", ["F4"]),
    Action("reload", "Reload mods", ["F5"]),
    Action("filter_events", "Filter events, in the inspector", ["F6"]),
)
TARGETING = Action(
    "change_targeting", "Change targeting", ["Tab"], pad=["X"], shared=(["Tab"], ["Backspace"])
)
"""It works only in a match, and gives way to any key of the game's."""
PRESETS: Mapping[str, Bindings] = {
    "default": {},
    "left_handed": {
        "left": ("A",), "right": ("D",), "soft_drop": ("S",), "hard_drop": ("W", "Space"),
        "cw": ("Right", "L"), "ccw": ("Left", "J"), "flip": ("Up", "I"),
        "hold": ("Down", "K", "Shift"), "up": ("W",), "down": ("S",),
    },
    "vim": {
        "left": ("H",), "right": ("L",), "soft_drop": ("S",), "hard_drop": ("J",), "cw": ("Space",),
        "up": ("K",), "down": ("J",),
    },
}  # fmt: skip
SHARERS = ("player1", "player2")
MAX_KEYS = 8
"""An action has this many keys at most."""

Keys = Annotated[
    tuple[Annotated[str, Meta(extra={"names": "key"})], ...], Meta(max_length=MAX_KEYS)
]
Buttons = Annotated[
    tuple[Annotated[str, Meta(extra={"names": "button"})], ...], Meta(max_length=MAX_KEYS)
]


def binding_tables(
    actions: Sequence[Action], preset: str, handling: bool
) -> dict[str, type[Settings]]:
    """Return `keys`, `pad` and the tables of two players at one keyboard.

    The keys' defaults are the preset's. With `handling`, each of the two has a table for that too.
    """
    own = {action.name for action in APP_ACTIONS} | {"preset", "table", "scope"}
    for action in actions:
        if action.name in own or not action.name.isidentifier():
            raise ModError(f'a mod cannot call an action "{action.name}"; give it another name')
    if all(action.name != TARGETING.name for action in actions):
        actions = (*actions, TARGETING)
    everything = (*actions, *APP_ACTIONS)
    about = Meta(description="The keys of every action that is not set here")
    keys = [_field(a, Keys, PRESETS[preset].get(a.name, a.keys)) for a in everything]
    tables = [
        _table(
            "keys", "Keys, by action.", ("preset", Annotated[KeyPreset, about], "default"), *keys
        ),
        _table("pad", "Pad buttons, by action.", *(_field(a, Buttons, a.pad) for a in everything)),
    ]
    for side, name in enumerate(SHARERS):
        who = f"the {('left', 'right')[side]} one of two players at one keyboard"
        easy = Annotated[bool, Meta(description="Start a match with the Easy handicap")]
        tables.append(
            _table(name, f"{who.capitalize()}.", ("name", Name, ""), ("easy", easy, False))
        )
        shared = [_field(action, Keys, action.shared[side]) for action in actions]
        tables.append(_table(f"{name}.keys", f"The keys of {who}.", *shared))
        if handling:
            fields = [(f.name, f.type, f.default) for f in msgspec.structs.fields(HandlingSettings)]
            tables.append(_table(f"{name}.handling", f"Replaces [handling] for {who}.", *fields))
    return {table.table: table for table in tables}


def bindings(table: Settings) -> Bindings:
    """Return the table as a mapping, with Shift spelt out as both its keys."""
    return {
        action: tuple(key for name in names for key in PAIRS.get(name, (name,)))
        for action, names in msgspec.structs.asdict(table).items()
        if action != "preset"
    }


def _field(action: Action, kind: Any, names: Sequence[str]) -> tuple[str, Any, tuple[str, ...]]:
    spell = key_name if kind is Keys else button_name
    default = []
    for name in [names] if isinstance(names, str) else names:
        if (known := spell(name)) is None:
            raise ModError(
                f'action "{action.name}" has an unknown key or button "{name}"; rename it'
            )
        default.append(known)
    return action.name, Annotated[kind, Meta(description=action.label)], tuple(default)


@cache
def _table(name: str, about: str, *fields: tuple[str, Any, Any]) -> Any:
    """Define a table once, as doing so afresh would be most of the time that a load takes."""
    namespace = {"table": name, "scope": Scope.LOOK, "__doc__": about}
    title = name.title().replace(".", "")
    return msgspec.defstruct(title, fields, bases=(Settings,), namespace=namespace)
