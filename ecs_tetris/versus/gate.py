"""A room's connections: who may come in, and how much each may say."""

import hashlib
import hmac
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.versus import limits
from ecs_tetris.versus.limits import Allowance
from ecs_tetris.versus.messages import (
    PROTOCOL,
    Delivery,
    FromGuest,
    Goodbye,
    Hello,
    Parting,
    WireMessage,
    differing_protocols,
    encode,
    from_guest,
    other_protocol,
)
from ecs_tetris.versus.reasons import ProtocolError, Reason, Why
from ecs_tetris.versus.wire import Closed, Opened, Received, Wire

Heard = tuple[int, FromGuest | Reason | None]
"""An admitted link yields a message, a breach of the protocol, or None when it is lost."""


@dataclass(slots=True)
class _Link:
    address: str
    opened: int
    messages: Allowance
    bytes: Allowance
    hello: Hello | None = None
    admitted: bool = False


class ConnectionGate:
    """Checks passwords and rates. `knows` says whether a token is of this room."""

    def __init__(self, wire: Wire, password: str, knows: Callable[[str], bool]) -> None:
        self.wire = wire
        self._password = _digest(password) if password else None
        self._knows = knows
        self.turned_away: deque[str] = deque(maxlen=8)
        """These lines say who has lately been refused, and why."""
        self._links: dict[int, _Link] = {}
        self._dials: dict[str, Allowance] = {}
        self._next_guess: dict[str, int] = {}

    def listen(self, now: int) -> Iterator[Heard]:
        """Yield what has come in. A link's first message is a Hello with the right password."""
        for event in self.wire.poll():
            match event:
                case Opened():
                    self._open(event, now)
                case Received() if event.link in self._links:
                    yield from self._receive(event, now)
                case Closed() if link := self._links.pop(event.link, None):
                    if link.admitted:
                        yield event.link, event.violation
                    elif event.violation:
                        self.turned_away.append(format(event.violation, link.address))
        for number, link in [item for item in self._links.items() if not item[1].admitted]:
            if self._vet(number, link, now):
                link.admitted = True
                hello, link.hello = link.hello, None
                yield number, hello

    def send(self, link: int, message: WireMessage) -> None:
        self.broadcast([link], message)

    def broadcast(self, links: Iterable[int], message: WireMessage) -> None:
        data = encode(message)
        for link in links:
            self.wire.send(link, data)
            if isinstance(message, Delivery) and link in self._links:
                # The guest must repeat it in its log, which is not to count as flooding.
                self._links[link].bytes.credit += len(data)

    def dismiss(self, link: int, reason: Reason, kind: Parting) -> None:
        self.send(link, Goodbye.because(reason, kind))
        self.wire.hang_up(link)
        self._links.pop(link, None)

    def refuse(self, link: int, reason: Reason, kind: Parting = "refused") -> None:
        self.turned_away.append(f"{self._links[link].address} was turned away: {reason}")
        self.dismiss(link, reason, kind)

    def _open(self, event: Opened, now: int) -> None:
        address = event.address
        self._dials = {key: rate for key, rate in self._dials.items() if rate.spent(now)}
        self._next_guess = {key: at for key, at in self._next_guess.items() if at > now}
        dials = self._dials.setdefault(address, Allowance(limits.DIAL_RATE, now))
        strangers = sum(not k.admitted and k.address == address for k in self._links.values())
        if strangers >= limits.STRANGERS or not dials.spend(1, now):
            self.dismiss(event.link, Why.TOO_MANY_DIALS(), "refused")
        else:
            rates = Allowance(limits.MESSAGE_RATE, now), Allowance(limits.BYTE_RATE, now)
            self._links[event.link] = _Link(address, now, *rates)

    def _receive(self, event: Received, now: int) -> Iterator[Heard]:
        link, data = self._links[event.link], event.data
        try:
            if len(data) > limits.GUEST_BYTES:
                raise ProtocolError(Why.TOO_LARGE(bytes=limits.GUEST_BYTES))
            if not (link.messages.spend(1, now) and link.bytes.spend(len(data), now)):
                raise ProtocolError(Why.FLOOD())
            if not link.admitted and (version := other_protocol(data)) is not None:
                self.refuse(event.link, differing_protocols(PROTOCOL, version))
                return
            message = from_guest(data)
            if isinstance(message, Hello) == bool(link.admitted or link.hello):
                raise ProtocolError(Why.BAD_HELLO())
        except ProtocolError as error:
            if link.admitted:
                yield event.link, error.reason
            else:
                self.refuse(event.link, Why.BAD_GUEST(error.reason))
            return
        if link.admitted:
            yield event.link, message
        elif isinstance(message, Hello):
            link.hello = message

    def _vet(self, number: int, link: _Link, now: int) -> bool:
        hello = link.hello
        if hello and (self._password is None or self._knows(hello.token)):
            return True
        if hello and not hello.password:
            self.dismiss(number, Why.PASSWORD_NEEDED(), "password")
        # Even a right guess waits its turn, or silence would give a wrong one away.
        elif hello and self._password and now >= self._next_guess.get(link.address, 0):
            if hmac.compare_digest(_digest(hello.password), self._password):
                return True
            self._next_guess[link.address] = now + limits.WRONG_GUESS
            self.refuse(number, Why.PASSWORD_WRONG(), "password")
        elif now - link.opened > limits.HELLO:
            silent = Why.NO_HELLO(seconds=limits.HELLO // TICKS_PER_SECOND)
            self.refuse(number, Why.TOO_MANY_GUESSES() if hello else silent)
        return False


def _digest(secret: str) -> bytes:
    """Digests are all of one length, so comparing them does not reveal the secret's length."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
