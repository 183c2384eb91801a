"""A layer is one source of settings: a mode, a mod, the user's file, the flags."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from ecs_tetris.engine import Settings, UserError, suggest
from ecs_tetris.settings.files import Document, Problem, plain
from ecs_tetris.settings.limits import MAX_FAULTS
from ecs_tetris.settings.values import BadValue, Declared, declared, show, unwrap

VERSION = 1
"""This is the format of config and mode files. A file that states none is of version 1."""
_MAX_MESSAGE = 1000
_AT_THE_TOP = ("mods", "extends", "title", "description", "ranking", "locked", "off", "version")

Tables = Mapping[str, type[Settings]]


@dataclass(eq=False)
class Layer:
    data: Mapping[str, Any]
    """It is nested by table, with the keys as they were written."""
    where: Callable[..., str]
    """Names the place of a key, given its parts."""
    strict: bool = False
    """A fault is an error: the user has just asked for this, so a default would not do."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def full(self) -> bool:
        """Say whether it has so many faults that no more are reported."""
        return len(self.problems) > MAX_FAULTS

    def fault(self, message: str, *keys: str) -> None:
        if self.full:
            return
        if len(self.problems) == MAX_FAULTS:
            message = f"more than {MAX_FAULTS} faults; mend these to see the rest"
        problem = Problem(self.where(*keys), message[:_MAX_MESSAGE])
        if problem not in self.problems:
            self.problems.append(problem)

    def unknown(self, key: str, known: Iterable[str]) -> None:
        self.fault(f'unknown key "{key[:60]}"; {suggest(plain(key)[:60], known)}', key)

    def take(self, header: type[msgspec.Struct]) -> dict[str, Any]:
        """Remove the top-level keys that `header` declares, and return the good ones."""
        fields, found, rest = declared(header), {}, {}
        for key, value in self.data.items():
            name = plain(key)
            if name not in fields:
                rest[key] = value
                continue
            try:
                found[name] = self._convert(name, fields[name], value)
            except BadValue as error:
                self.fault(f'"{name}" {error}', name)
        self.data = rest
        return found

    def settings(
        self, tables: Tables, elsewhere: Callable[[str], bool] = lambda _: False
    ) -> dict[str, Any]:
        """Return the good values by dotted name. A file may hold names that apply `elsewhere`."""
        found: dict[str, Any] = {}
        seen = set()
        for table, name, value in _flatten(self.data, tables):
            key = f"{table}.{name}" if table else name
            if key in seen:
                self.fault(f'"{key}" is given twice, in two spellings; keep one', key)
            elif table in tables and name in declared(tables[table]):
                try:
                    found[key] = self._convert(key, declared(tables[table])[name], value)
                except BadValue as error:
                    self.fault(f'"{key}" {error}', key)
            elif not self.full and (self.strict or not elsewhere(key)):
                self.fault(_unknown(key, value, tables), key)
            seen.add(key)
        return found

    def _convert(self, key: str, setting: Declared, value: Any) -> Any:
        """In a table, or in the list of mods, a bad entry costs only itself."""
        if key == "mods" and isinstance(value, list):
            value = [name for name in value if self._is_good(key, setting, [name])]
        if isinstance(value, dict) and isinstance(unwrap(setting.info), msgspec.inspect.DictType):
            value = {k: v for k, v in value.items() if self._is_good(key, setting, {k: v}, k)}
        return setting.convert(value)

    def _is_good(self, key: str, setting: Declared, part: object, *deeper: str) -> bool:
        try:
            setting.convert(part)
        except BadValue as error:
            self.fault(f'"{key}" {error}', key, *deeper)
            return False
        return True


def from_document(document: Document, newest: int = VERSION) -> Layer:
    """Make a layer of a file. One of a later version cannot be trusted, and raises UserError."""
    data = dict(document.data)
    layer = Layer(data, document.where, problems=list(document.problems))
    for key in [key for key in data if plain(key) == "version"]:
        written = show(data.pop(key)).strip('"')
        if written.isdecimal() and len(written) < 10 and int(written) > newest:
            raise UserError(
                f"{document.where(key)}: written for a newer game (format {written}; "
                f"this one reads {newest}); update the game"
            )
        if written not in (known := [str(number) for number in range(1, newest + 1)]):
            layer.fault(f'"version" must be {" or ".join(known)}', key)
    return layer


def from_dotted(values: Mapping[str, object], where: str) -> Layer:
    """Return a strict layer of such keys as `"handling.arr_ms"`."""
    return Layer(values, lambda *_: where, strict=True)


def _flatten(
    data: Mapping[str, Any], tables: Tables, table: str = ""
) -> Iterator[tuple[str, str, Any]]:
    for written, value in data.items():
        key = f"{table}.{plain(written)}" if table else plain(written)
        if key in tables and isinstance(value, Mapping):
            yield from _flatten(value, tables, key)
            continue
        owner, _, name = key.rpartition(".")
        parent, _, setting = owner.rpartition(".")
        if owner not in tables and parent in tables and setting in declared(tables[parent]):
            yield parent, setting, {written.rpartition(".")[2]: value}
        else:
            yield owner, name, value


def _unknown(key: str, value: object, tables: Tables) -> str:
    table, _, name = key.rpartition(".")
    if key in tables:
        return f'"{key}" is a table; write [{key}] on a line of its own, with its settings below'
    if not table and isinstance(value, Mapping):
        remedy = suggest(key[:60], tables)
        return f'unknown table "{key[:60]}" (if it is a missing mod\'s, install that); {remedy}'
    if table and name in _AT_THE_TOP:
        return f'"{name}" belongs at the top of the file, above the first [table]'
    if homes := [other for other, kind in tables.items() if name in declared(kind)]:
        return f'unknown setting "{key[:60]}"; did you mean "{homes[0]}.{name}"?'
    if table in tables:
        return f'unknown setting "{key[:60]}"; {suggest(name[:60], declared(tables[table]))}'
    known = [f"{other}.{each}" for other, kind in tables.items() for each in declared(kind)]
    nearest = suggest(key[:60], [*known, "mods"])
    remedy = nearest if nearest.endswith("?") else "`ecs-tetris config show` lists them all"
    return f'unknown setting "{key[:60]}"; {remedy}'
