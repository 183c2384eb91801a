"""The wire over WebSockets. One thread moves bytes through queues, and never touches esper."""

import asyncio
import errno
import itertools
import logging
import socket
import ssl
import threading
from collections import deque
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets import CloseCode, ConnectionClosed, Request, Response, State, WebSocketException
from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import Server, ServerConnection, serve

from ecs_tetris.engine import TICKS_PER_SECOND, UserError
from ecs_tetris.versus import limits
from ecs_tetris.versus.addresses import interfaces, is_confined, reachable_at, url_of
from ecs_tetris.versus.wire import Closed, Event, Opened, Received

_OPEN_SECONDS = limits.HELLO / TICKS_PER_SECOND
_CLOSE_SECONDS = 1.0
_UNREAD = 1024 * 1024
_OVERHEAD = 4096
"""Counted for each message, so that a flood of small ones fills the queue too."""
_RAW_BYTES_A_SECOND = 1024 * 1024

# The library's own log would quote messages, and so passwords.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)
_OPTIONS: dict[str, Any] = {
    "compression": None,
    "ping_interval": None,
    "open_timeout": _OPEN_SECONDS,
    "close_timeout": _CLOSE_SECONDS,
    "logger": _SILENT,
}


@dataclass(slots=True)
class _Link:
    connection: Connection
    unsent: "asyncio.Queue[bytes | None]" = field(default_factory=asyncio.Queue)
    unsent_bytes: int = 0
    received: int = 0
    polled: int = 0
    """With `received`, counts bytes. Each is written by one thread only."""
    hung_up: bool = False
    breach: str = ""


class _Sockets:
    """A `Wire`. Its two kinds differ in how their links begin."""

    def __init__(self, largest: int) -> None:
        self._largest = largest
        self._numbers = itertools.count(1)
        self._links: dict[int, _Link] = {}
        self._inbox: deque[Event] = deque()
        self._outbox: deque[tuple[int, bytes | None]] = deque()
        self._flush_due = False
        # Windows' usual loop closes the port for good if a peer resets while being accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda loop, context: None)
        self._thread = threading.Thread(target=self._loop.run_forever, name="wire", daemon=True)
        self._thread.start()

    def poll(self) -> Iterator[Event]:
        for _ in range(len(self._inbox)):
            event = self._inbox.popleft()
            if isinstance(event, Received) and (link := self._links.get(event.link)):
                link.polled += len(event.data) + _OVERHEAD
            yield event

    def send(self, link: int, data: bytes | None) -> None:
        self._outbox.append((link, data))
        if not (self._flush_due or self._loop.is_closed()):
            self._flush_due = True
            self._loop.call_soon_threadsafe(self._flush)

    def hang_up(self, link: int) -> None:
        self.send(link, None)

    def close(self) -> None:
        if not self._loop.is_closed():
            self._run(self._finish())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _flush(self) -> None:
        self._flush_due = False
        while self._outbox:
            number, data = self._outbox.popleft()
            if (link := self._links.get(number)) is None or link.hung_up:
                continue
            link.unsent.put_nowait(data)
            if data is None:
                link.hung_up = True
                self._loop.call_later(_CLOSE_SECONDS, link.connection.transport.abort)
            else:
                link.unsent_bytes += len(data)
                if link.unsent_bytes > limits.UNSENT_BYTES:
                    link.hung_up, link.breach = True, "did not read what they were sent"
                    link.connection.transport.abort()

    async def _finish(self) -> None:
        self._outbox.extend((number, None) for number in self._links)
        self._flush()
        closing = [link.connection.wait_closed() for link in self._links.values()]
        await asyncio.gather(*closing)
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _carry(self, number: int, connection: Connection) -> None:
        link = self._links[number] = _Link(connection)
        self._inbox.append(Opened(number, _address_of(connection)))
        writing = asyncio.create_task(self._write(link))
        try:
            while True:
                data = await connection.recv(decode=False)
                if not link.hung_up:
                    link.received += len(data) + _OVERHEAD
                    self._inbox.append(Received(number, data))
                while link.received - link.polled > _UNREAD and not link.hung_up:
                    await asyncio.sleep(0.01)
        except ConnectionClosed as closed:
            code = closed.sent.code if closed.sent and not closed.rcvd_then_sent else None
            if code == CloseCode.MESSAGE_TOO_BIG:
                link.breach = f"sent a message of more than {self._largest} bytes"
            elif code == CloseCode.PROTOCOL_ERROR:
                link.breach = "sent something that is not WebSocket"
        finally:
            writing.cancel()
            del self._links[number]
            self._inbox.append(Closed(number, "breach" if link.breach else "lost", link.breach))

    async def _write(self, link: _Link) -> None:
        with suppress(ConnectionClosed):
            while (data := await link.unsent.get()) is not None:
                await link.connection.send(data, text=True)
                link.unsent_bytes -= len(data)
            await link.connection.close()


class Listener(_Sockets):
    """A room's end. Raises UserError if the port cannot be had; 0 picks a free one."""

    def __init__(self, bind: str | None, port: int) -> None:
        with ExitStack() as on_failure:
            sockets = []
            for host in [bind.strip("[]")] if bind else _default_binds():
                sockets.append(on_failure.enter_context(_listen(host, port)))
                port = sockets[0].getsockname()[1]
            self.port = port
            self.addresses = reachable_at([each.getsockname()[0] for each in sockets])
            """Where others can reach it, the likeliest first."""
            on_failure.pop_all()
        super().__init__(limits.GUEST_BYTES)
        self._servers: list[Server] = []
        self._open: set[asyncio.BaseTransport] = set()
        self._run(self._serve(sockets))

    async def _serve(self, sockets: list[socket.socket]) -> None:
        metered: Any = partial(_Metered, self._open)
        for each in sockets:
            server = await serve(
                lambda connection: self._carry(next(self._numbers), connection),
                sock=each,
                max_size=self._largest,
                process_request=self._screen,
                create_connection=metered,
                server_header=None,
                **_OPTIONS,
            )
            self._servers.append(server)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        """Any page in a browser can open a WebSocket, but none can leave out its origin."""
        if "Origin" not in request.headers:
            return None
        return connection.respond(HTTPStatus.FORBIDDEN, "A web page cannot join a room.\n")

    async def _finish(self) -> None:
        for server in self._servers:
            server.server.close()
        await super()._finish()
        for transport in list(self._open):
            transport.close()


class _Metered(ServerConnection):
    """Holds to the limits that apply below whole messages."""

    def __init__(self, others: set[asyncio.BaseTransport], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._others = others
        self._second = self._bytes = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._others.add(transport)
        peers = [(other.get_extra_info("peername") or [""])[0] for other in self._others]
        same = peers.count((self.remote_address or [""])[0])
        if len(peers) > limits.CONNECTIONS or same > limits.CONNECTIONS_AN_ADDRESS:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._others.discard(self.transport)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        second = int(self.loop.time())
        self._bytes = len(data) + self._bytes * (second == self._second)
        self._second = second
        flooded = self._bytes > _RAW_BYTES_A_SECOND and self.state is State.OPEN
        if flooded or self.transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            self.transport.abort()


class Dialler(_Sockets):
    """A guest's end. Raises UserError for an address that is not one."""

    def __init__(self, address: str) -> None:
        self._url = url_of(address)
        self._name = self._url.removeprefix("ws://")[:100]
        super().__init__(limits.HOST_BYTES)

    def dial(self) -> int:
        number = next(self._numbers)
        asyncio.run_coroutine_threadsafe(self._dial(number), self._loop)
        return number

    async def _dial(self, number: int) -> None:
        try:
            # Without proxy=None, the library would send LAN traffic to the system's web proxy.
            connection = await _Direct(self._url, max_size=self._largest, proxy=None, **_OPTIONS)
        except (OSError, EOFError, ValueError, WebSocketException) as error:
            reason = _explain(self._name, error)
            self._inbox.append(Closed(number, "refused" if _refused(error) else "failed", reason))
        else:
            await self._carry(number, connection)


class _Direct(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The password goes to the address that the player gave, and no other."""
        return exc


def _refused(error: Exception) -> bool:
    # For a name with several addresses, asyncio joins their errors into the text of one.
    return isinstance(error, ConnectionRefusedError) or f"Errno {errno.ECONNREFUSED}]" in str(error)


def _explain(name: str, error: Exception) -> str:
    if _refused(error):
        return f"{name} refused the connection; check that the room is open, and its port"
    if isinstance(error, TimeoutError):
        return f"timed out reaching {name}; check the address, and the host's firewall"
    if isinstance(error, socket.gaierror):
        return f"cannot find {name}; check its spelling, or give the address that the host shows"
    if isinstance(error, ssl.SSLError):
        return f"{name} has no valid TLS ({error.reason}); check its certificate, or use ws://"
    if isinstance(error, OSError) and not isinstance(error, ConnectionError):
        why = error.strerror or "none of its addresses answers"
        return f"cannot reach {name}: {why}; check that you are on the host's network"
    return f"{name} did not answer as a room does; check the address and port, or try later"


def _default_binds() -> list[str]:
    if is_confined():
        return [str(each.ip) for each in interfaces()]
    return ["::" if socket.has_dualstack_ipv6() else "0.0.0.0"]


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            problem = f"port {port} is in use; close the other room, or choose another port"
        elif number == errno.EACCES:
            # Windows reserves whole ranges of high ports too.
            problem = f"port {port} is not allowed; choose another, above 1023"
        else:
            problem = f"cannot listen on {host[:80]!r}; bind to one of this machine's addresses"
        raise UserError(problem) from None


def _address_of(connection: Connection) -> str:
    host: str = (connection.remote_address or ["?"])[0]
    return host.removeprefix("::ffff:")
