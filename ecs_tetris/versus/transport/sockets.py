"""What both ends share. One thread moves bytes through queues, and never touches esper."""

import asyncio
import itertools
import logging
import threading
from collections import deque
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.connection import Connection

from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.text import printable
from ecs_tetris.versus import limits
from ecs_tetris.versus.reasons import Reason, Why
from ecs_tetris.versus.wire import Closed, Event, Opened, Received

CHALLENGE = "ECS-Tetris-Challenge"
"""The host's answer to the handshake has this header, which the first release ignores."""
_OPEN_SECONDS = limits.HELLO / TICKS_PER_SECOND
_CLOSE_SECONDS = 1.0
_UNREAD = 1024 * 1024
_OVERHEAD = 4096
"""This much is counted for each message, so that a flood of small ones fills the queue too."""

# The library's own log would quote messages, and so passwords.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)
OPTIONS: dict[str, Any] = {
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
    violation: Reason | None = None


class Sockets:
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
                    link.hung_up, link.violation = True, Why.NOT_READING()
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

    async def _carry(self, number: int, connection: Connection, address: str = "") -> None:
        assert connection.request and connection.response
        challenge = printable("".join(connection.response.headers.get_all(CHALLENGE)))
        link = self._links[number] = _Link(connection)
        self._inbox.append(Opened(number, address, connection.request.path, challenge))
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
                link.violation = Why.TOO_LARGE(bytes=self._largest)
            elif code == CloseCode.PROTOCOL_ERROR:
                link.violation = Why.NOT_WEBSOCKET()
        finally:
            writing.cancel()
            del self._links[number]
            self._inbox.append(Closed(number, violation=link.violation))

    async def _write(self, link: _Link) -> None:
        with suppress(ConnectionClosed):
            while (data := await link.unsent.get()) is not None:
                await link.connection.send(data, text=True)
                link.unsent_bytes -= len(data)
            await link.connection.close()
