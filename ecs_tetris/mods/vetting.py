"""Catches the mistakes that show in a mod before it has run, and says whose they are."""

import inspect
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from pathlib import Path

import esper
import msgspec

from ecs_tetris.engine import Goal, Mod, ModError, Phase, Settings, Sound, System, assets, suggest
from ecs_tetris.settings.values import BadValue, declared

HOME_LENGTH = 200


def vet_mod(mod: Mod) -> None:
    """Raise a ModError that lists every fault of the mod, if it has any."""
    if faults := list(_mod_faults(mod)):
        raise ModError("\n".join(f'mod "{mod.name}": {fault}' for fault in faults))


def _mod_faults(mod: Mod) -> Iterator[str]:
    if not isinstance(mod.version, str):
        yield f'its version must be text; write version="{mod.version}"'
    if not isinstance(mod.home, str) or len(mod.home) > HOME_LENGTH:
        yield f"its home must be the address of a page, of at most {HOME_LENGTH} characters"
    fields = ("systems", "needs", "off", "settings", "declares", "commands")
    if loose := [name for name in fields if not isinstance(getattr(mod, name), list | tuple)]:
        yield f"{' and '.join(loose)} must be a list; put it in [...]"
        return
    for system in mod.systems:
        if isinstance(system, type) and issubclass(system, esper.Processor):
            yield from (f"{_source_line(system)}: {fault}" for fault in _system_faults(system))
        else:
            yield f"its systems must be a list of classes that subclass System, not {system!r}"
    for item in mod.declares:
        if isinstance(getattr(item, "name", None), str) and not isinstance(item, type):
            named = f'{type(item).__name__} "{item.name}"'
            yield from (f"{named}: {fault}" for fault in _declaration_faults(item))
        else:
            yield f"it declares {item!r}, which has no name; events need no declaring"


def _system_faults(system: type[esper.Processor]) -> Iterator[str]:
    phase, reads = getattr(system, "phase", System.phase), getattr(system, "reads", ())
    if not isinstance(phase, IntEnum):
        yield f"its phase is {phase!r}; write one such as Phase.SCORE"
    if not isinstance(reads, tuple | list) or not all(isinstance(kind, type) for kind in reads):
        yield "reads must be a tuple of event classes; one alone needs a comma: (PieceLocked,)"
    own = {name for cls in system.__mro__ if cls not in System.__mro__ for name in vars(cls)}
    if not own & {"process", "start", "report", "check", "amend"}:
        yield "it would do nothing; give it a method process(self, tick)"
    if phase is Phase.RENDER and own & {"start", "report"}:
        yield "start and report never run in the render phase; move them to another system"


def _declaration_faults(item: object) -> Iterator[str]:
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


def _source_line(system: type) -> str:
    try:
        return f"{inspect.getfile(system)}:{inspect.getsourcelines(system)[1]}: {system.__name__}"
    except (OSError, TypeError):
        return system.__name__


@cache
def table_fault(table: type[Settings]) -> str | None:
    """Return the first mistake in the declaration of a table of settings, if it has one."""
    settings = declared(table)
    for name, value in vars(table).items():
        is_value = isinstance(value, int | float | str | tuple | list)
        if is_value and not name.startswith("_") and name not in ("table", "scope"):
            return f'"{name}" needs a type to be a setting, as in {name}: int = 3'
    for name, setting in settings.items():
        try:
            setting.convert(msgspec.to_builtins(setting.default))
        except BadValue as error:
            return f'the default of "{name}" {error}'
    return None
