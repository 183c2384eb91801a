"""A mod, and the things that it can declare beside its systems."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, Protocol

import esper

from ecs_tetris.engine.messages import Message
from ecs_tetris.engine.settings import Settings
from ecs_tetris.engine.tick import Tick

STOCK_GAME = "stacking"


class Declaration(Protocol):
    """Anything with a name that is unique among the declarations of its type."""

    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class Action:
    """Something that a key does. It reaches systems as `KeyChanged`."""

    name: str
    label: str
    keys: Sequence[str] = ()
    _: KW_ONLY
    pad: Sequence[str] = ()
    shared: tuple[Sequence[str], Sequence[str]] = ((), ())
    """Its keys for the left and the right player at one keyboard."""
    early: bool = False
    """A key held through the countdown is pressed as the game starts."""
    setting: str = ""
    """While this setting is false, such as `"pieces.hold"`, the action is ignored and unlisted."""


@dataclass(frozen=True)
class Sound:
    """An effect that plays on each event of type `on` for which `when` holds."""

    name: str
    on: type
    when: Callable[[Any], bool] | None = None
    file: Path | None = None
    """A WAV, OGG, MP3 or FLAC file; the game's own sound of the same name if None."""


@dataclass(frozen=True)
class Goal:
    """A count that a mode can play up to. `measure` reads it from the world."""

    name: str
    label: str
    measure: Callable[[Tick], int]


@dataclass(frozen=True)
class Adjustment:
    """`change(rules)` returns a table of settings that systems get in place of the one configured.

    It serves where a value depends on another, as half of whatever width the mode has does.
    """

    name: str
    change: Callable[[Any], Settings]


@dataclass(frozen=True)
class Help:
    """A section of the help page. `rows` gives its table under the rules in force."""

    name: str
    text: str = ""
    rows: Callable[[Any], Sequence[tuple[str, ...]]] | None = None


@dataclass(frozen=True)
class Mode:
    """A mode that a mod brings with it, written as a mode file would be. It turns the mod on.

    Write both arguments as plain text in the source: modes are listed without running any mod.
    """

    name: str
    toml: str


@dataclass(frozen=True, eq=False)
class Mod:
    """What a mod's file offers, under the name `mod`."""

    name: str
    systems: Sequence[type[esper.Processor]] = ()
    _: KW_ONLY
    version: str = "1"
    """Change it when the same input would give another result: replays and peers compare it."""
    home: str = ""
    """The address of its home page, which is shown as text to whoever lacks it."""
    game: str | None = STOCK_GAME
    """The game that it applies to: its own name if it is a whole game, or None for any."""
    needs: Sequence[str] = ()
    """Mods that are loaded with it, and before it."""
    look_only: bool = False
    """It changes no rule, so scores made with it stay standard and peers need not have it."""
    off: Sequence[str] = ()
    """Systems that it switches off."""
    settings: Sequence[type[Settings]] = ()
    """Tables beyond those of its systems."""
    sets: Mapping[str, object] = field(default_factory=dict)
    """Values for other mods' settings, such as `{"pieces.set": "pentomino"}`."""
    declares: Sequence[Declaration] = ()
    """Actions, sounds, goals, statistics, modes, help, kinds of square and the like."""
    commands: Sequence[type] = ()
    """Frozen dataclasses that may be sent into its games from outside, and so into replays."""
    messages: Sequence[type[Message]] = ()
    """The types of message that its systems may send to other boards."""
    source: tuple[str, str, int] = field(init=False, repr=False)
    """The module, file and line where it was made."""

    def __post_init__(self) -> None:
        caller = sys._getframe(2)
        made = caller.f_globals.get("__name__", ""), caller.f_code.co_filename, caller.f_lineno
        object.__setattr__(self, "source", made)
