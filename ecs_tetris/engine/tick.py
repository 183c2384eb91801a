"""The argument of every system's `process`: the time, and the ways to act on the game."""

from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager

from components import GameEnded, MessageSent, Opponent, Position, View
from ecs_tetris.engine.messages import Contacts, Message, Recipients, checked
from ecs_tetris.engine.random import Stream

Routes = dict[type, list[list[object]]]
"""The inboxes that each type of event goes to."""


class Tick:
    """The tick being run. One object serves a whole game, so do not keep it."""

    __slots__ = (
        "_amenders",
        "_contacts",
        "_messages",
        "_recorders",
        "_refused",
        "_routes",
        "_seed",
        "_streams",
        "micros",
        "number",
        "over",
        "position",
        "view",
    )

    number: int
    """0 in `start`, then 1, 2, 3..."""
    micros: int
    """This tick's length: 16,666 or 16,667, so that any 60 make exactly a second."""
    over: str | None
    """Why the game has ended, if it has."""
    position: Position
    """How the game was to start."""
    view: View
    """The frame being drawn. For systems of the render phase only."""

    def __init__(self, seed: int, position: Position, routes: Routes) -> None:
        self.number = 0
        self.micros = 0
        self.over = None
        self.position = position
        self._seed = seed
        self._routes = routes
        self._streams: dict[str, Stream] = {}
        self._recorders: list[list[object]] = []
        self._amenders: dict[type, list[Callable[[Tick, object], object]]] = {}
        self._refused: list[object] = []
        self._messages: Container[type] = ()
        self._contacts: Contacts | None = None

    def emit(self, event: object) -> bool:
        """Send an event to every system that reads its type. Return False if it was refused.

        Systems that amend its type see it first, at once.
        Those later in the order get it in this tick; the others, in the next.
        """
        kind = type(event)
        if kind is type:
            raise TypeError(f"emit an event, not its class: {event.__name__}(...)")  # type: ignore[attr-defined]
        if kind in self._amenders:
            for amend in self._amenders[kind]:
                event = _amended(event, amend(self, event))
                if self._refused and any(refused is event for refused in self._refused):
                    self._refused = [other for other in self._refused if other is not event]
                    return False
        for inbox in self._routes.get(kind, ()):
            inbox.append(event)
        if self._recorders:
            for events in self._recorders:
                events.append(event)
        return True

    def refuse(self, event: object) -> None:
        """Stop an event from counting. Call it in `amend`, with the event that was given there."""
        if type(event) not in self._amenders:
            raise TypeError(
                f"only `amend` can refuse a {type(event).__name__}; list it in `amends`"
            )
        self._refused.append(event)

    @property
    def opponents(self) -> Mapping[int, Opponent]:
        """The other players, by seat, as the log has told of them. A solo game has none."""
        return self._known().opponents

    @property
    def target(self) -> int | None:
        """The seat that this board is aiming at, if there is one."""
        return self._known().target

    def _known(self) -> Contacts:
        if self._contacts is None:
            raise TypeError(
                "to know the opponents, give Mod messages or commands=[OpponentsChanged]"
            )
        return self._contacts

    def send(self, message: Message, to: Recipients = "target") -> bool:
        """Send a message to the target, to a seat, or to `"all"` who are still in.

        Return False if nobody is there to get it, it was refused, or it would be over the rate.
        """
        message, contacts = checked(message, self._messages), self._known()
        seats = contacts.seats(to)
        if not (contacts.has_room(self.number) and self.emit(MessageSent(message, seats))):
            return False
        contacts.sent_at.append(self.number)
        return bool(seats)

    def random(self, name: str) -> Stream:
        """Return the stream of that name. With a name of your own, no other stream is disturbed."""
        stream = self._streams.get(name)
        if stream is None:
            stream = self._streams[name] = Stream(self._seed, name)
        return stream

    def end(self, reason: str) -> None:
        """End the game after this tick. The first reason given stands."""
        if self.over is None:
            self.over = reason
            self.emit(GameEnded(reason))

    @contextmanager
    def _recording(self, events: list[object]) -> Iterator[list[object]]:
        """Add every event that is emitted meanwhile to the list. Tracing and the bench use it."""
        self._recorders.append(events)
        try:
            yield events
        finally:
            self._recorders.pop()


def _amended(event: object, returned: object) -> object:
    """Return the event that goes on, given what an amender returned for it."""
    if returned is None or returned is event:
        return event
    # Whoever emitted an event that can be changed reads the outcome from that same object.
    if type(returned) is not type(event) or type(event).__hash__ is None:
        raise TypeError(
            f"amend returned {returned!r:.40}; change the event in place, call tick.refuse(event), "
            "or return a changed copy of one that is frozen"
        )
    return returned
