"""The rules of a game as resolved: its mods, their systems in order, and every setting."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import Any, TypeVar

import msgspec

from components import KeyChanged, OpponentsChanged
from ecs_tetris.engine.errors import ModError, UserError, locate
from ecs_tetris.engine.mod import Adjustment, Help, Mod, Sound
from ecs_tetris.engine.schedule import schedule
from ecs_tetris.engine.settings import Scope, Settings
from ecs_tetris.engine.traits import name_of, settings_of

S = TypeVar("S", bound=Settings)
T = TypeVar("T")

REVISION = 2
"""It rises with each release that corrects a rule. A replay keeps the one it was played under."""


def tables_of(mod: Mod) -> dict[str, type[Settings]]:
    """Return a mod's tables of settings, by name."""
    tables: dict[str, type[Settings]] = {}
    for kind in (*mod.settings, *filter(None, map(settings_of, mod.systems))):
        name = kind.table or mod.name
        if tables.setdefault(name, kind) is not kind:
            raise ModError(
                f'mod "{mod.name}" has two tables "{name}"; give {kind.__name__} a table = "..."'
            )
    return tables


class Rules:
    """Immutable, and shared by every game that is played under them."""

    def __init__(
        self,
        mode: str,
        mods: Sequence[Mod],
        tables: Mapping[str, Settings],
        off: Iterable[str] = (),
        revision: int = REVISION,
    ) -> None:
        self.revision = revision
        """A corrected rule acts as it used to below the revision that corrected it."""
        self.mode = mode
        self.mods = tuple(mods)
        """The game's own mod comes first."""
        self.tables = dict(tables)
        """The settings as they were configured, before any mod's `Adjustment`."""
        self.off = tuple(off)
        self.schedule = schedule(self.mods, self.off, revision)
        self.looks = _looks(self.mods)
        """The look-only mods that no other mod's rules need. They can change no result."""
        self.messages = frozenset(kind for mod in mods for kind in mod.messages)
        self.knows_opponents = any(
            mod.messages or OpponentsChanged in mod.commands
            for mod in mods
            if mod not in self.looks
        )
        """A match logs who the opponents are only for rules that have a use for them."""
        self.commands = _commands(self.mods)
        """The types of entry that its log may hold, by name."""
        self._by_type = {type(table): table for table in tables.values()}
        self._declared = _gather(self.mods)
        self._derived: dict[object, Any] = {}
        for mod in self.mods if tables else ():
            for item in mod.declares:
                if isinstance(item, Adjustment) and mod not in self.looks:
                    self._adjust(mod, item)

    def _adjust(self, mod: Mod, adjustment: Adjustment) -> None:
        try:
            table = adjustment.change(self)
        except UserError:
            raise
        except Exception as error:
            raise ModError(f'mod "{mod.name}" failed: {locate(error)}') from error
        if type(table) not in self._by_type:
            raise ModError(
                f'mod "{mod.name}": Adjustment "{adjustment.name}" returned {table!r:.40}; '
                "return a changed copy of a table, such as of rules[PlayfieldSettings]"
            )
        self._by_type[type(table)] = table
        self._derived.clear()

    def __getitem__(self, kind: type[S]) -> S:
        """Return a table of settings, such as `rules[PlayfieldSettings]`."""
        return self._by_type[kind]  # type: ignore[return-value]

    def get(self, kind: type[S]) -> S | None:
        """Return a table of settings, or None if no mod here has it."""
        return self._by_type.get(kind)  # type: ignore[return-value]

    def configured(self, kind: type[S]) -> S:
        """Return a table of settings as it was before any mod's `Adjustment`."""
        return next(table for table in self.tables.values() if type(table) is kind)

    def value(self, key: str, default: Any = None) -> Any:
        """Return a setting by its name, such as `"lock.delay_ms"`, or else `default`."""
        table, _, name = key.rpartition(".")
        if table not in self.tables:
            return default
        return getattr(self[type(self.tables[table])], name, default)

    def declared(self, kind: type[T]) -> Mapping[str, T]:
        """Return all that the mods declare of one type, by name."""
        return self._declared.get(kind, {})

    def derive(self, build: Callable[["Rules"], T]) -> T:
        """Return `build(rules)`, worked out once and shared. It must never be changed."""
        try:
            result: T = self._derived[build]
        except KeyError:
            result = self._derived[build] = build(self)
        return result

    def check(self) -> None:
        """Let each system refuse settings that cannot work together."""
        for place in self.schedule:
            # A plain esper processor has no inbox, and a `check` of its own is not ours to call.
            if hasattr(place.system, "reads") and (check := getattr(place.system, "check", None)):
                try:
                    check(self)
                except UserError:
                    raise
                except Exception as error:
                    raise ModError(f'mod "{place.mod.name}" failed: {locate(error)}') from error

    def values(self, *scopes: Scope) -> dict[str, dict[str, Any]]:
        """Return the settings of those scopes that bear on a result, as JSON values by table."""
        names = {name for mod in self.mods if not mod.look_only for name in tables_of(mod)}
        chosen = {n: t for n, t in self.tables.items() if n in names and t.scope in scopes}
        plain: dict[str, dict[str, Any]] = msgspec.json.decode(msgspec.json.encode(chosen))
        return plain

    def without_looks(self) -> "Rules":
        """Return these rules with only the mods that can change a result."""
        mods = [mod for mod in self.mods if mod not in self.looks]
        theirs = {name_of(system) for mod in self.looks for system in mod.systems}
        off = [name for name in self.off if name not in theirs]
        return Rules(self.mode, mods, self.tables, off, self.revision)

    def with_looks_of(self, other: "Rules") -> "Rules":
        """Return these rules, with `other`'s values for the tables that bear on no result."""
        fixed = self.values(Scope.RULES, Scope.HANDLING)
        theirs = {type(table): table for table in other.tables.values()}
        tables = {
            name: table if name in fixed else theirs.get(type(table), table)
            for name, table in self.tables.items()
        }
        return Rules(self.mode, self.mods, tables, self.off, self.revision)

    @cached_property
    def fingerprint(self) -> str:
        """This is equal for two sets of rules under which results can be compared.

        Only values apart from their defaults count, so a new setting leaves it as it was.
        """
        changed = {
            f"{table}.{name}": value
            for table, values in self.values(Scope.RULES).items()
            for name, value in values.items()
            if getattr(self.tables[table], name) != getattr(type(self.tables[table])(), name)
        }
        mods = [(mod.name, mod.version) for mod in self.mods if not mod.look_only]
        text = json.dumps([mods, sorted(self.off), changed], sort_keys=True)
        return blake2b(text.encode(), digest_size=8).hexdigest()


def _looks(mods: Sequence[Mod]) -> tuple[Mod, ...]:
    needed: set[str] = set()
    for mod in reversed(mods):
        if not mod.look_only or mod.name in needed:
            needed |= {mod.name, *mod.needs}
    return tuple(mod for mod in mods if mod.name not in needed)


def _commands(mods: Sequence[Mod]) -> dict[str, type]:
    found: dict[str, type] = {KeyChanged.__name__: KeyChanged}
    for mod in mods:
        found |= {kind.__name__: kind for kind in mod.commands}
    for mod in mods:
        kinds: Sequence[type] = (OpponentsChanged, *mod.messages) if mod.messages else ()
        for kind in kinds:
            if found.setdefault(kind.__name__, kind) is not kind:
                raise ModError(
                    f'mod "{mod.name}" has a message {kind.__name__}, and another mod has taken '
                    "that name; rename one, or use only one"
                )
    return found


def _gather(mods: Sequence[Mod]) -> dict[type, dict[str, Any]]:
    found: dict[type, dict[str, Any]] = {}
    owners: dict[tuple[type, str], Mod] = {}
    for mod in mods:
        for item in mod.declares:
            owner = owners.setdefault((type(item), item.name), mod)
            name = item.name
            clashes = owner is not mod and owner.name not in (*mod.needs, mod.game)
            if clashes and isinstance(item, Sound | Help):
                # Nothing chooses one of these by its name, so both can be used.
                name = f"{mod.name}.{name}"
            elif clashes:
                raise ModError(
                    f'mods "{owner.name}" and "{mod.name}" both declare the '
                    f'{type(item).__name__} "{item.name}"; rename one, or use only one'
                )
            found.setdefault(type(item), {})[name] = item
    return found
