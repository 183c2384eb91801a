"""A system: an esper processor with a place in the order, an inbox and settings."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, overload

import esper

from ecs_tetris.engine.rules import Rules
from ecs_tetris.engine.settings import Settings
from ecs_tetris.engine.tick import Tick
from ecs_tetris.engine.traits import DEFAULT_PHASE

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    S = TypeVar("S", bound=Settings, default=Settings)
else:
    from typing import TypeVar

    S = TypeVar("S")
E = TypeVar("E")


class System(esper.Processor, Generic[S]):
    """One rule of the game. It keeps no state of its own: that all lives in components.

    Subclass `System[YourSettings]` to declare a table of settings and get it as `self.settings`.
    That and `self.rules` are set before `__init__`, which may work out constants from them.
    """

    name: ClassVar[str] = ""
    """What others call it; by default its class's name, as in `find_full_rows`."""
    phase: ClassVar[IntEnum] = DEFAULT_PHASE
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

    rules: Rules
    settings: S
    inbox: list[Any]
    """The events not yet read, oldest first."""

    @classmethod
    def check(cls, rules: Rules) -> None:
        """Raise `SettingError` if the rules cannot work. Runs once, when they are loaded."""

    def start(self, tick: Tick) -> None:
        """Runs once, at tick 0, in the same order as `process`."""

    def process(self, tick: Tick) -> None:
        """Runs on every tick, unless the system is `reactive` and has nothing to read."""

    def amend(self, tick: Tick, event: Any) -> object:
        """Runs as an event in `amends` is emitted. Change it, or call `tick.refuse(event)`.

        A frozen event, such as a command, is changed by returning a copy.
        """
        return None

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
