"""A system: an esper processor with a place in the order, an inbox and settings."""

import re
import sys
from collections.abc import Sequence
from enum import IntEnum
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, get_args, overload

import esper

from ecs_tetris.engine.settings import Settings
from ecs_tetris.engine.tick import Tick

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from ecs_tetris.engine.rules import Rules

    S = TypeVar("S", bound=Settings, default=Settings)
else:
    from typing import TypeVar

    S = TypeVar("S")
E = TypeVar("E")


class Phase(IntEnum):
    """The parts of a falling-block game's tick, in running order.

    Another game can name its own, in any `IntEnum`: systems run in the order of the numbers.
    Only `Phase.RENDER` draws, and it always comes last.
    """

    INPUT = 1
    GRAVITY = 2
    COLLISION = 3
    LOCK = 4
    CLEAR = 5
    SCORE = 6
    GARBAGE = 7
    SPAWN = 8
    OUTCOME = 9
    RENDER = 10


class System(esper.Processor, Generic[S]):
    """One rule of the game. It keeps no state of its own: that all lives in components.

    Subclass `System[YourSettings]` to declare a table of settings and get it as `self.settings`.
    That and `self.rules` are set before `__init__`, which may work out constants from them.
    """

    name: ClassVar[str] = ""
    """What others call it; by default its class's name, as in `find_full_rows`."""
    phase: ClassVar[IntEnum] = Phase.OUTCOME
    before: ClassVar[Sequence[str]] = ()
    after: ClassVar[Sequence[str]] = ()
    """With `before`, names of systems in the same phase. Absent ones are ignored."""
    replaces: ClassVar[str] = ""
    """The system whose name and place it takes; its phase too, unless it states one."""
    part_of: ClassVar[str] = ""
    """A system that it runs just ahead of, and is switched off with.

    It also stands down for a replacement of that system which sends one of its events itself.
    """
    reads: ClassVar[tuple[type, ...]] = ()
    """The types of event that reach its inbox."""
    amends: ClassVar[tuple[type, ...]] = ()
    """The types of event that `amend` sees before any system reads them."""
    emits: ClassVar[tuple[type, ...]] = ()
    """The types of event that it sends. If it does not say, they are guessed from its code."""
    derived: ClassVar[Sequence[str]] = ()
    """The keys of its `report` that only follow from others, and so stay out of the checksum."""
    reactive: bool = False
    """It only reacts to events, so `process` is skipped while its inbox is empty."""

    rules: "Rules"
    settings: S
    inbox: list[Any]
    """The events not yet read, oldest first."""

    @classmethod
    def check(cls, rules: "Rules") -> None:
        """Raise `SettingError` if the rules cannot work. Runs once, when they are loaded."""

    def start(self, tick: Tick) -> None:
        """Runs once, at tick 0, in the same order as `process`."""

    def process(self, tick: Tick) -> None:
        """Runs on every tick, unless the system is `reactive` and has nothing to read."""

    def amend(self, tick: Tick, event: Any) -> None:
        """Runs as an event in `amends` is emitted. Change it, or call `tick.refuse(event)`."""

    def report(self) -> dict[str, object]:
        """Return its keys of the state object, as JSON values. They count in the checksum."""
        return {}

    @overload
    def read(self) -> Sequence[object]: ...
    @overload
    def read(self, kind: type[E]) -> Sequence[E]: ...
    def read(self, kind: type | None = None) -> Sequence[Any]:
        """Take the events of one type, or of all, out of the inbox, in the order emitted.

        Tell the events of several types apart with `match`.
        """
        if kind is not None and kind not in self.reads:
            raise TypeError(f"add {kind.__name__} to {type(self).__name__}.reads to read it")
        inbox = self.inbox
        if not inbox:
            return ()
        if kind is None or len(self.reads) == 1:
            events = inbox.copy()
            inbox.clear()
            return events
        events = [event for event in inbox if type(event) is kind]
        inbox[:] = [event for event in inbox if type(event) is not kind]
        return events


def name_of(system: type[esper.Processor]) -> str:
    name: str = getattr(system, "replaces", "") or getattr(system, "name", "")
    return name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", system.__name__).lower()


def settings_of(system: type[esper.Processor]) -> type[Settings] | None:
    """Return the `X` of `System[X]`."""
    for ancestor in system.__mro__:
        for base in vars(ancestor).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, Settings):
                    return argument
    return None


def emits_of(system: type[esper.Processor]) -> frozenset[type]:
    """Return the events that a system says it sends, or else all that it might.

    Those are the classes that its methods and their helpers name, apart from the ones it reads.
    """
    own = [cls for cls in system.__mro__ if cls not in System.__mro__]
    if any("emits" in vars(cls) for cls in own):
        return frozenset(getattr(system, "emits", ()))
    named: list[object] = [getattr(v, "__func__", v) for cls in own for v in vars(cls).values()]
    seen: set[FunctionType] = set()
    for value in named:
        if isinstance(value, FunctionType) and value not in seen and not _is_library(value):
            seen.add(value)
            names = _names_in(value.__code__)
            scope = value.__globals__
            found = [scope[name] for name in names if name in scope]
            modules = [vars(each) for each in found if isinstance(each, ModuleType)]
            named += found + [
                module[name] for module in modules for name in names if name in module
            ]
    heard = (*getattr(system, "reads", ()), *getattr(system, "amends", ()))
    return frozenset(value for value in named if isinstance(value, type) and value not in heard)


def _is_library(function: FunctionType) -> bool:
    return (function.__module__ or "").partition(".")[0] in sys.stdlib_module_names


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)
