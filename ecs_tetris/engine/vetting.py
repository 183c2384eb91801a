"""Catches the slips that people make in writing a mod, where it can still say whose they are."""

import inspect
import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any

import esper
import msgspec

from components import PALETTE, Caption, Effect, Figure, Meter, Overlay, Panel, Tile, View
from ecs_tetris.engine.errors import ModError, suggest
from ecs_tetris.engine.mod import Goal, Mod, Sound
from ecs_tetris.engine.shipped import assets
from ecs_tetris.engine.system import Phase, System

_DRAWN: dict[str, Any] = {
    "figures": Figure, "results": Figure, "meters": Meter, "overlays": Overlay,
    "captions": Caption, "effects": Effect, "panels": Panel,
}  # fmt: skip


def vet_mod(mod: Mod) -> None:
    """Raises ModError with every slip that shows before the mod has run."""
    if slips := list(_mod_slips(mod)):
        raise ModError("\n".join(f'mod "{mod.name}": {slip}' for slip in slips))


def _mod_slips(mod: Mod) -> Iterator[str]:
    if not isinstance(mod.version, str):
        yield f'its version must be text; write version="{mod.version}"'
    fields = ("systems", "needs", "off", "settings", "declares", "commands")
    if loose := [name for name in fields if not isinstance(getattr(mod, name), list | tuple)]:
        yield f"{' and '.join(loose)} must be a list; put it in [...]"
        return
    for system in mod.systems:
        if isinstance(system, type) and issubclass(system, esper.Processor):
            yield from (f"{_place(system)}: {slip}" for slip in _system_slips(system))
        else:
            yield f"its systems must be a list of classes that subclass System, not {system!r}"
    for item in mod.declares:
        if isinstance(getattr(item, "name", None), str) and not isinstance(item, type):
            named = f'{type(item).__name__} "{item.name}"'
            yield from (f"{named}: {slip}" for slip in _declaration_slips(item))
        else:
            yield f"it declares {item!r}, which has no name; events need no declaring"


def _system_slips(system: type[esper.Processor]) -> Iterator[str]:
    phase, reads = getattr(system, "phase", System.phase), getattr(system, "reads", ())
    if not isinstance(phase, IntEnum):
        yield f"its phase is {phase!r}; write one such as Phase.SCORE"
    if not isinstance(reads, tuple | list) or not all(isinstance(kind, type) for kind in reads):
        yield "reads must be a tuple of event classes; one alone needs a comma: (PieceLocked,)"
    own = {name for cls in system.__mro__ if cls not in System.__mro__ for name in vars(cls)}
    if not own & {"process", "start", "report", "check"}:
        yield "it would do nothing; give it a method process(self, tick)"
    if phase is Phase.RENDER and own & {"start", "report"}:
        yield "start and report never run in the render phase; move them to another system"


def _declaration_slips(item: object) -> Iterator[str]:
    file = getattr(item, "file", None)
    if file is not None and not isinstance(file, Path):
        yield f"its file must be a Path; write Path(__file__).with_name({file!r})"
    elif file is not None and not file.is_file():
        yield f"there is no file {file}; check its name"
    elif isinstance(item, Sound) and file is None:
        folder = assets() / "sounds"
        if not (folder / f"{item.name}.wav").is_file():
            stock = [path.stem for path in folder.glob("*.wav")]
            yield f"give it a file=, or a stock sound's name; {suggest(item.name, stock)}"
    call = (
        item.measure if isinstance(item, Goal) else item.when if isinstance(item, Sound) else None
    )
    if call is not None:
        try:
            inspect.signature(call).bind(None)
        except TypeError:
            argument = "tick" if isinstance(item, Goal) else "event"
            yield f"its function must take one argument, the {argument}"


def _place(system: type) -> str:
    try:
        return f"{inspect.getfile(system)}:{inspect.getsourcelines(system)[1]}: {system.__name__}"
    except (OSError, TypeError):
        return system.__name__


def vet_view(view: View, mods: Sequence[str], tick: int) -> None:
    """Raises ModError for what a front end could not paint. `mods` are those that drew on it."""
    drawn = [(item, kind) for name, kind in _DRAWN.items() for item in getattr(view, name)]
    for item, kind in (*drawn, *((tile, Tile) for tile in set(view.tiles.values()))):
        if slip := _drawing_slip(item, kind):
            who = " or ".join(f'"{name}"' for name in mods)
            raise ModError(f"mod {who} drew {item!r:.200} on tick {tick}: {slip}")


def _drawing_slip(item: Any, kind: Any) -> str | None:
    if not isinstance(item, kind):
        return f"that list takes a {kind.__name__}"
    try:
        msgspec.convert(tuple(item), kind)
    except msgspec.ValidationError as error:
        return re.sub(
            r"- at `\$\[(\d)\].*", lambda at: f"as its {kind._fields[int(at[1])]}", str(error)
        )
    colour = getattr(item, "colour", "")
    if colour and colour not in PALETTE and not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return f'a colour is "#rrggbb" or one of {", ".join(PALETTE)}'
    return None
