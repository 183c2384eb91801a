"""Rooms on the LAN, by multicast DNS."""

import asyncio
import itertools
import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

from zeroconf import Error, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from ecs_tetris.engine import UserError
from ecs_tetris.storage import clean_name
from ecs_tetris.versus.addresses import Interface, interfaces, nearest, spell
from ecs_tetris.versus.messages import PROTOCOL
from ecs_tetris.versus.reasons import one_line

SERVICE = "_ecs-tetris._tcp.local."
SWITCH = "ECS_TETRIS_DISCOVERY"
NO_ROOMS = (
    "No room has been found. A firewall on either machine may block discovery (UDP port 5353), "
    "and many guest and office networks do. Join by the address on the host's screen instead."
)
_MOST_ROOMS = 32
_ANSWER_MS = 1000
_SETTLE_SECONDS = 1.2
"""In multicast DNS, a record replaces another only if that one is over a second old."""


@dataclass(frozen=True, slots=True)
class Advert:
    """What a room says of itself."""

    host: str
    mode: str
    players: str
    """Such as "1/8"."""
    password: bool = False
    playing: bool = False
    protocol: str = str(PROTOCOL)

    def __str__(self) -> str:
        other = self.protocol != str(PROTOCOL)
        notes = {"password": self.password, "playing": self.playing, "another version": other}
        return ", ".join([self.mode, self.players, *(note for note in notes if notes[note])])


class _OnLink(asyncio.DatagramProtocol):
    """Drops what comes from any other network.

    zeroconf listens on every interface, whichever it is given, and would answer there too.
    """

    def __init__(self, heard: Any, networks: Sequence[Interface]) -> None:
        self._heard, self._networks = heard, networks

    def datagram_received(self, data: bytes, addr: tuple[str | Any, int]) -> None:
        if any(ip_address(addr[0]) in each.network for each in self._networks):
            self._heard.datagram_received(data, addr)


def _open(own: Sequence[Interface]) -> Zeroconf:
    if os.environ.get(SWITCH, "").strip().lower() in ("off", "0", "no", "false"):
        raise UserError(f"discovery is switched off by {SWITCH}; rooms are joined by address")
    if not (own := [each for each in own if each.version == 4]):
        raise UserError("discovery needs an IPv4 interface; rooms are joined by address")
    try:
        zeroconf = Zeroconf(interfaces=[str(each.ip) for each in own])
    except (OSError, RuntimeError, Error) as error:
        raise UserError(f"discovery cannot start ({error}); rooms are joined by address") from None
    for reader in zeroconf.engine.readers:
        reader.transport.set_protocol(_OnLink(reader.transport.get_protocol(), own))
    return zeroconf


class Announcer:
    """Announces a room, only on the interfaces that it listens on. Raises UserError."""

    def __init__(self, addresses: Sequence[str], port: int) -> None:
        self._addresses, self._port = list(addresses), port
        self._zeroconf = _open([each for each in interfaces() if str(each.ip) in addresses])
        self._id = f"room-{secrets.token_hex(4)}"
        self._advert: Advert | None = None
        self._changed = asyncio.Event()
        assert self._zeroconf.loop
        self._loop = self._zeroconf.loop
        self._publishing = asyncio.run_coroutine_threadsafe(self._publish(), self._loop)

    def announce(self, advert: Advert) -> None:
        """Announce the advert if it has changed, without waiting."""
        if advert != self._advert:
            self._advert = advert
            self._loop.call_soon_threadsafe(self._changed.set)

    async def _publish(self) -> None:
        for revision in itertools.count():
            await self._changed.wait()
            self._changed.clear()
            assert self._advert
            info = self._describe(self._advert, revision)
            if revision:
                sent = await self._zeroconf.async_update_service(info)
            else:
                # The name is random, so there is no clash to probe for.
                sent = await self._zeroconf.async_register_service(
                    info, cooperating_responders=True
                )
            await sent
            await asyncio.sleep(_SETTLE_SECONDS)

    def _describe(self, advert: Advert, revision: int) -> ServiceInfo:
        properties = {
            "revision": str(revision),
            "protocol": advert.protocol,
            "host": advert.host,
            "mode": advert.mode[:32],
            "players": advert.players,
            "password": str(int(advert.password)),
            "playing": str(int(advert.playing)),
        }
        return ServiceInfo(
            SERVICE,
            f"{self._id}.{SERVICE}",
            self._port,
            properties=properties,
            server=f"ecs-tetris-{self._id}.local.",
            parsed_addresses=self._addresses,
            # A host that is killed says no goodbye, so its room should not be remembered long.
            other_ttl=120,
        )

    def close(self) -> None:
        self._publishing.cancel()
        self._zeroconf.close()


class Browser:
    """Keeps the list of rooms up to date, and calls `changed` from its own thread.

    Raises UserError.
    """

    def __init__(self, changed: Callable[[], object] = lambda: None) -> None:
        self._own = interfaces()
        self._changed = changed
        self._found: dict[str, tuple[str, Advert]] = {}
        self._zeroconf = _open(self._own)
        self._browser = ServiceBrowser(self._zeroconf, SERVICE, handlers=[self._hear])

    @property
    def rooms(self) -> list[tuple[str, Advert]]:
        """Return each room's address and advert, in the order found."""
        return list(self._found.values())

    def _hear(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self._found.pop(name, None)
        elif name in self._found or len(self._found) < _MOST_ROOMS:
            with suppress(Error, ValueError):
                info = zeroconf.get_service_info(service_type, name, _ANSWER_MS)
                if info and info.port and (host := nearest(info.parsed_addresses(), self._own)):
                    self._found[name] = spell(host, info.port), read_advert(info.properties)
        self._changed()

    def close(self) -> None:
        self._browser.cancel()
        self._zeroconf.close()


def read_advert(properties: dict[bytes, bytes | None]) -> Advert:
    """Anyone on the LAN can say anything, so it is cut short and made printable."""

    def text(key: bytes, most: int) -> str:
        return one_line((properties.get(key) or b"").decode(errors="replace"))[:most]

    return Advert(
        clean_name(text(b"host", 64)) or "Room",
        text(b"mode", 32),
        text(b"players", 5),
        text(b"password", 1) == "1",
        text(b"playing", 1) == "1",
        text(b"protocol", 8),
    )
