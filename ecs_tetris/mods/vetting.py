"""Catches the mistakes that show in a mod before it has run, and says whose they are."""

import inspect
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from pathlib import Path
from types import FunctionType
from weakref import WeakSet

import esper
import msgspec

from ecs_tetris.engine import Mod, ModError, Phase, Settings, System
from ecs_tetris.engine.messages import message_faults
from ecs_tetris.engine.traits import own_classes
from ecs_tetris.mods.declarations import declaration_faults
from ecs_tetris.mods.outline import outline
from ecs_tetris.mods.provenance import is_shipped
from ecs_tetris.settings.values import BadValue, declared

HOME_LENGTH = 200
"""The address of a mod's home page has this many characters at most."""
_METHODS = {
    "process": ("self", "tick"),
    "start": ("self", "tick"),
    "amend": ("self", "tick", "event"),
    "report": ("self",),
    "check": ("rules",),
}
_passed: WeakSet[Mod] = WeakSet()
"""A shipped mod is vetted once. Anyone else's is vetted at each use, since its files may go."""


def vet_mod(mod: Mod) -> None:
    """Raise a ModError that lists every fault of the mod, if it has any."""
    if mod in _passed:
        return
    if faults := list(_mod_faults(mod)):
        raise ModError("\n".join(f'mod "{mod.name}": {fault}' for fault in faults))
    if is_shipped(mod):
        _passed.add(mod)


def _mod_faults(mod: Mod) -> Iterator[str]:
    _, file, line = mod.source
    here = f"{file}:{line}"
    if not isinstance(mod.version, str):
        yield f'{here}: its version must be text; write version="{mod.version}"'
    if not isinstance(mod.home, str) or len(mod.home) > HOME_LENGTH:
        yield f"{here}: its home must be a page's address, of at most {HOME_LENGTH} characters"
    fields = ("systems", "needs", "off", "settings", "declares", "commands", "messages")
    if loose := [name for name in fields if not isinstance(getattr(mod, name), list | tuple)]:
        yield f"{here}: {' and '.join(loose)} must be a list; put it in [...]"
        return
    for message in mod.messages:
        yield from (f"{here}: {fault}" for fault in message_faults(message))
    if mod.messages and mod.look_only:
        yield f"{here}: a look-only mod cannot send messages; take look_only=True away"
    for system in mod.systems:
        if isinstance(system, type) and issubclass(system, esper.Processor):
            yield from (f"{source_line(system)}: {fault}" for fault in _system_faults(system))
        elif isinstance(system, esper.Processor):
            name = type(system).__name__
            yield f"{here}: its systems must be classes; write {name}, not {name}()"
        else:
            yield f"{here}: its systems must be classes that subclass System, not {system!r}"
    for item in mod.declares:
        if not isinstance(getattr(item, "name", None), str) or isinstance(item, type):
            yield f"{here}: it declares {item!r}, which has no name; events need no declaring"
            continue
        for fault in declaration_faults(item):
            kind = type(item).__name__
            where = _declared_at(Path(file), kind, item.name) or here
            yield f'{where}: {kind} "{item.name}": {fault}'


def _system_faults(system: type[esper.Processor]) -> Iterator[str]:
    phase = getattr(system, "phase", System.phase)
    if not isinstance(phase, IntEnum):
        yield f"its phase is {phase!r}; write one such as Phase.SCORE"
    for name in ("reads", "amends", "emits") if issubclass(system, System) else ():
        kinds = getattr(system, name)
        if not isinstance(kinds, tuple | list) or not all(isinstance(kind, type) for kind in kinds):
            yield f"{name} must be a tuple of event classes; one needs a comma: (PieceLocked,)"
    own = {name for cls in own_classes(system) for name in vars(cls)}
    if not own & _METHODS.keys():
        yield "it would do nothing; give it a method process(self, tick)"
    if phase is Phase.RENDER and own & {"start", "report"}:
        yield "start and report never run in the render phase; move them to another system"
    for name in sorted(own & (_METHODS.keys() if issubclass(system, System) else {"process"})):
        if isinstance(method := inspect.getattr_static(system, name), FunctionType):
            try:
                inspect.signature(method).bind(*_METHODS[name])
            except TypeError:
                yield f"write its method as def {name}({', '.join(_METHODS[name])})"


def _declared_at(file: Path, kind: str, name: str) -> str:
    """Return the file and line of a declaration in a mod's file or package, if it is found."""
    for each in (file, *(file.parent.rglob("*.py") if file.name == "__init__.py" else ())):
        if line := outline(each).lines.get((kind, name)):
            return f"{each}:{line}"
    return ""


def source_line(system: type) -> str:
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
