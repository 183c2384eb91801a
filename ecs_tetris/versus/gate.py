"""A room's connections: who may come in, and how much each may say."""

import hashlib
import hmac
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.versus import limits
from ecs_tetris.versus.limits import Allowance
from ecs_tetris.versus.messages import (
    PROTOCOL,
    FromGuest,
    Goodbye,
    Hello,
    Message,
    Parting,
    ProtocolError,
    differing_protocols,
    encode,
    from_guest,
    one_line,
    other_protocol,
)
from ecs_tetris.versus.wire import Closed, Opened, Received, Wire

Heard = tuple[int, FromGuest | ProtocolError | None]
"""From a link that has been let in: a message, a breach, or None when it is lost."""


@dataclass(slots=True)
class _Link:
    address: str
    opened: int
    messages: Allowance
    bytes: Allowance
    hello: Hello | None = None
    admitted: bool = False


class ConnectionGate:
    """`knows` says whether a token is of this room."""

    def __init__(self, wire: Wire, password: str, knows: Callable[[str], bool]) -> None:
        self.wire = wire
        self._password = _digest(password) if password else None
        self._knows = knows
        self.turned_away: deque[str] = deque(maxlen=8)
        """Who has lately been refused, and why."""
        self._links: dict[int, _Link] = {}
        self._dials: dict[str, Allowance] = {}
        self._next_guess: dict[str, int] = {}

    def listen(self, now: int) -> Iterator[Heard]:
        """What has come in. A link's first message is a Hello with the right password."""
        for event in self.wire.poll():
            match event:
                case Opened():
                    self._open(event, now)
                case Received() if event.link in self._links:
                    yield from self._receive(event, now)
                case Closed() if link := self._links.pop(event.link, None):
                    if link.admitted:
                        yield (
                            event.link,
                            ProtocolError(event.reason) if event.cause == "breach" else None,
                        )
                    elif event.cause == "breach":
                        self.turned_away.append(f"{link.address} {event.reason}")
        for number, link in [item for item in self._links.items() if not item[1].admitted]:
            if self._vet(number, link, now):
                link.admitted = True
                hello, link.hello = link.hello, None
                yield number, hello

    def send(self, link: int, message: Message) -> None:
        self.wire.send(link, encode(message))

    def dismiss(self, link: int, reason: str, kind: Parting) -> None:
        self.send(link, Goodbye(one_line(reason), kind))
        self.wire.hang_up(link)
        self._links.pop(link, None)

    def refuse(self, link: int, reason: str, kind: Parting = "refused") -> None:
        self.turned_away.append(f"{self._links[link].address} was turned away: {reason}")
        self.dismiss(link, reason, kind)

    def _open(self, event: Opened, now: int) -> None:
        address = event.address
        self._dials = {key: rate for key, rate in self._dials.items() if rate.spent(now)}
        self._next_guess = {key: at for key, at in self._next_guess.items() if at > now}
        dials = self._dials.setdefault(address, Allowance(limits.DIAL_RATE, now))
        strangers = sum(not k.admitted and k.address == address for k in self._links.values())
        if strangers >= limits.STRANGERS or not dials.spend(1, now):
            reason = "too many connections come from your address; wait a little and try again"
            self.dismiss(event.link, reason, "refused")
        else:
            rates = Allowance(limits.MESSAGE_RATE, now), Allowance(limits.BYTE_RATE, now)
            self._links[event.link] = _Link(address, now, *rates)

    def _receive(self, event: Received, now: int) -> Iterator[Heard]:
        link, data = self._links[event.link], event.data
        try:
            if len(data) > limits.GUEST_BYTES:
                raise ProtocolError(f"sent a message of more than {limits.GUEST_BYTES} bytes")
            if not (link.messages.spend(1, now) and link.bytes.spend(len(data), now)):
                raise ProtocolError("flooded the room with messages")
            if not link.admitted and (version := other_protocol(data)) is not None:
                self.refuse(event.link, differing_protocols(PROTOCOL, version))
                return
            message = from_guest(data)
            if isinstance(message, Hello) == bool(link.admitted or link.hello):
                raise ProtocolError("did not say hello once, and first")
        except ProtocolError as breach:
            if link.admitted:
                yield event.link, breach
            else:
                self.refuse(event.link, f"your game {breach}")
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
            self.dismiss(number, "the room has a password; ask the host for it", "password")
        # Even a right guess waits its turn, or silence would give a wrong one away.
        elif hello and self._password and now >= self._next_guess.get(link.address, 0):
            if hmac.compare_digest(_digest(hello.password), self._password):
                return True
            self._next_guess[link.address] = now + limits.WRONG_GUESS
            self.refuse(number, "wrong password; ask the host for the right one", "password")
        elif now - link.opened > limits.HELLO:
            silent = f"your game said nothing for {limits.HELLO // TICKS_PER_SECOND} s"
            guessing = "too many wrong passwords come from your address; wait and try again"
            self.refuse(number, guessing if hello else silent)
        return False


def _digest(secret: str) -> bytes:
    """Of one length, so that comparing does not give the secret's away."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
