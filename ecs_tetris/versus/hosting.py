"""Opens a room to the network."""

from ecs_tetris.engine import UserError
from ecs_tetris.versus.addresses import spell
from ecs_tetris.versus.discovery import Advert, Announcer
from ecs_tetris.versus.host.room import Room
from ecs_tetris.versus.messages import check_password
from ecs_tetris.versus.transport import Listener


class Hosting:
    """A room's port, and its advert on the LAN. Raises UserError if the port cannot be had."""

    def __init__(self, room: Room, host: str, bind: str | None, port: int, password: str) -> None:
        check_password(password)
        listener = Listener(bind, port)
        self.turned_away = room.open(listener, password).turned_away
        self.addresses = [spell(address, listener.port) for address in listener.addresses]
        """These are the addresses to give out, the likeliest first."""
        self.unlisted = ""
        """This says why the room is not announced, if it is not."""
        self.has_password = bool(password)
        self._room, self._host = room, host
        self._announcer: Announcer | None = None
        try:
            self._announcer = Announcer(listener.addresses, listener.port)
        except UserError as error:
            self.unlisted = str(error)

    def advertise(self) -> None:
        """Keep the advert up to date."""
        if self._announcer:
            room = self._room
            players = f"{len(room.players)}/{room.capacity}"
            advert = Advert(self._host, room.plan.title, players, self.has_password, room.playing)
            self._announcer.announce(advert)

    def close(self) -> None:
        """The room closes its own port."""
        if self._announcer:
            self._announcer.close()
            self._announcer = None
