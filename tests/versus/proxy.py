"""A TCP proxy on loopback that delays, splits and joins bytes, and can cut its links."""

import queue
import random
import socket
import threading
import time
from contextlib import suppress


class Proxy:
    def __init__(self, port, *, delay=0.0, shred=False):
        self._port, self._delay, self._shred = port, delay, shred
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.connections = 0
        self.bytes = {"up": 0, "down": 0}
        self._sockets = []
        _spawn(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _shut(self._listener)
        self._listener.close()
        self.cut()

    def cut(self):
        while self._sockets:
            _shut(each := self._sockets.pop())
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                guest, _ = self._listener.accept()
                host = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += guest, host
                self.connections += 1
                for way, source, sink in (("up", guest, host), ("down", host, guest)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    on_the_way = queue.SimpleQueue()
                    _spawn(self._read, way, source, on_the_way)
                    _spawn(self._write, on_the_way, sink)

    def _read(self, way, source, on_the_way):
        with suppress(OSError):
            while data := source.recv(65536):
                self.bytes[way] += len(data)
                on_the_way.put((time.monotonic() + self._delay, data))
                # Whatever comes in meanwhile is joined.
                time.sleep(0.15 * self._shred)
        on_the_way.put(None)

    def _write(self, on_the_way, sink):
        chance = random.Random(1)
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                while data:
                    size = chance.choice((1, 2, 30, 300)) if self._shred else len(data)
                    sink.sendall(data[:size])
                    data = data[size:]
                    time.sleep(0.001 * self._shred)
            sink.shutdown(socket.SHUT_WR)


def _spawn(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _shut(each):
    with suppress(OSError):
        each.shutdown(socket.SHUT_RDWR)
