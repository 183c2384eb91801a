"""The screen of a room, from its lobby through each match to the result."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ecs_tetris.app.application import App
from ecs_tetris.app.clock import TickClock
from ecs_tetris.app.screens.versus.arena import Arena
from ecs_tetris.app.screens.versus.dialogs import Parted, Pause, Results
from ecs_tetris.app.screens.versus.lobby import Lobby
from ecs_tetris.app.screens.versus.people import humans, people
from ecs_tetris.app.ui.items import Button
from ecs_tetris.app.ui.keys import Key, shortcut
from ecs_tetris.app.ui.menu import Menu
from ecs_tetris.app.ui.scene import Scene
from ecs_tetris.app.ui.screen import TITLE, Screen
from ecs_tetris.app.ui.sound import Music
from ecs_tetris.config import Config
from ecs_tetris.engine import TICKS_PER_SECOND
from ecs_tetris.versus import (
    EASY,
    EVEN,
    Controller,
    Guest,
    Member,
    Room,
    Visitor,
    limits,
    plan_from,
)
from ecs_tetris.versus.messages import Goodbye

if TYPE_CHECKING:
    from ecs_tetris.versus.hosting import Hosting

_LINGER_TICKS = 3 * TICKS_PER_SECOND // 2
"""From the end to the result: the banners can be read, and late keys choose nothing."""
_ONCE_TICKS = _LINGER_TICKS + 5 * TICKS_PER_SECOND

Sheet = Lobby | Pause | Results | Parted


class Call(NamedTuple):
    """Where a guest has called, and how to try again."""

    address: str
    again: Callable[[Config, Visitor], Screen]


class RoomScreen(Screen):
    """The `side` is this screen's to close."""

    def __init__(
        self,
        app: App,
        config: Config,
        side: Room | Guest,
        hosting: "Hosting | None" = None,
        call: Call | None = None,
    ) -> None:
        super().__init__(app, config)
        self.side, self.hosting, self.call = side, hosting, call
        self.online = isinstance(side, Guest) or hosting is not None
        self._clock = TickClock(catch_up=limits.LEAD)
        self._arena: Arena | None = None
        self._lobby = Lobby(self)
        self._sheet: Sheet | None = None
        self._asked = False
        """For the menu of a match that is not paused."""
        self._since_end = 0
        self._seated: object = None
        self._easy: set[Member] = set()
        """Those whose place gave them the Easy handicap, which they may since have adjusted."""
        self._seat_people()
        self._show(self._lobby)

    @property
    def has_seat(self) -> bool:
        return isinstance(self.side, Room) or not self.side.visitor.spectate

    @property
    def parted(self) -> Goodbye | None:
        return self.side.parted if isinstance(self.side, Guest) else None

    @property
    def can_rematch(self) -> bool:
        return not (self.side.done or self.parted)

    def leave(self, label: str) -> Button:
        """The row that leaves, with what that costs."""
        match, note = self.side.match, ""
        if self.hosting:
            note = "Closes the room, for everyone"
        elif self.online and match and match.here and not match.ended:
            note = "You forfeit the match"
        return Button(label, self.app.pop, note=note)

    def resume(self) -> None:
        self._asked = False
        self.side.pause(False)

    def restart(self) -> None:
        self.set_up()
        self.side.set_ready(True)

    def set_up(self) -> None:
        """Back to the lobby."""
        if isinstance(self.side, Room):
            self.side.abandon()
        self._since_end, self._asked = 0, False
        self._show(self._lobby)

    def call_again(self, password: str | None = None) -> None:
        assert self.call and isinstance(self.side, Guest)
        visitor = self.side.visitor
        visitor = visitor if password is None else replace(visitor, password=password)
        self.app.replace(self.call.again(self.config, visitor))

    def use(self, config: Config) -> None:
        """Guests have been told the rules, so in an open room only the terms change."""
        self.config, self._seated = config, None
        if isinstance(room := self.side, Room):
            plan = plan_from(config, room.plan.seed, room.plan.position)
            room.plan = replace(room.plan, terms=plan.terms) if self.online else plan
        if self._arena:
            self._arena.reconfigure(config)

    def reconfigure(self) -> None:
        self.use(self.app.load(self.config.request))

    def _seat_people(self) -> None:
        """Give each person here the name, handling and handicap that go with their place."""
        room = self.side
        if isinstance(room, Room) and not room.playing and (here := humans(room)) != self._seated:
            self._seated = here
            found = people(self.app, self.config, room.plan, len(here))
            for member, person in zip(here, found, strict=True):
                member.player = Controller(handling=person.handling)
                if not member.named:
                    room.rename(member, person.name)
                if person.easy != (member in self._easy):
                    self._easy ^= {member}
                    if member.odds.handicap == (EVEN if person.easy else EASY):
                        member.odds.handicap = EASY if person.easy else EVEN

    def press(self, key: Key) -> bool:
        action = None if self.typing else shortcut(key, self.config.preferences)
        if self.menu:
            if self.menu.press(key) or key.pad is not None:
                return True
            if action == "pause" and isinstance(self._sheet, Pause):
                self.resume()
            return action == "pause"
        if self._arena is None:
            return False
        if (reached := self._arena.press(key)) is not None:
            if reached:
                self._clock.hurry()
        elif action in ("restart", "quit") and self._arena.sharing:
            pass
        elif action == "restart" and not self.online:
            self.restart()
        elif action in ("pause", "quit"):
            self._asked = self.side.playing
            if self._arena.match.may_pause:
                self.side.pause(True)
        else:
            return False
        return True

    def interrupt(self) -> None:
        super().interrupt()
        if arena := self._arena:
            arena.release()
            if arena.has_people and not self.online:
                self.side.pause(True)

    def advance(self, now: float) -> float:
        deadline = min(super().advance(now), self.advance_covered(now))
        if self.side.done and self._since_end >= _ONCE_TICKS and self.app.screens[-1] is self:
            self.app.pop()
        return deadline

    def advance_covered(self, now: float) -> float:
        side, ticks = self.side, self._clock.due(now)
        self._seat_people()
        on_top = self.app.screens[-1] is self
        if self.online and on_top and not side.playing and self._only_bots_here():
            side.set_ready(True)
        side.advance(ticks * self._arena.speed if self._arena and not self.online else ticks)
        while side.notices:
            self.app.notify(side.notices.popleft())
        if self.hosting:
            self.hosting.advertise()
            # A stranger at the door must not be able to disturb a match.
            while self.hosting.turned_away and not side.playing:
                self.app.notify(self.hosting.turned_away.popleft())
        if side.match and side.plan and not (self._arena and self._arena.match is side.match):
            self._arena = Arena(self.app, self.config, side.plan, side.match)
            self._since_end, self._asked = 0, False
            self._show(None)
        self._choose_sheet(ticks)
        if self._arena:
            self._arena.update(ticks, attending=on_top and not self.menu)
        if self.menu and (self.parted or not self.online) and not side.done:
            self._clock.stop()
            return math.inf
        return self._clock.deadline

    def _only_bots_here(self) -> bool:
        """With nobody to say so, they are ready once the result has been shown."""
        side = self.side
        bots = not humans(side) if isinstance(side, Room) else side.visitor.bot is not None
        return bots and (side.match is None or self._since_end >= _ONCE_TICKS)

    def _choose_sheet(self, ticks: int) -> None:
        match, sheet, parted = self.side.match, self._sheet, self.parted
        if match and match.ended:
            self._since_end += ticks
        if match and match.ended and sheet is not self._lobby:
            if self._since_end < _LINGER_TICKS:
                self._show(None)
            elif not isinstance(sheet, Results):
                self._show(Results(self, match))
        elif parted:
            if not isinstance(sheet, Parted):
                self._show(Parted(self, parted))
                if parted.kind == "password" and self.menu:
                    self.menu.edit()
        elif match and not match.ended:
            paused = match.paused_by is not None
            self._asked &= not paused
            if (paused or self._asked) != isinstance(sheet, Pause):
                self._show(Pause(self, match) if paused or self._asked else None)

    def _show(self, sheet: Sheet | None) -> None:
        self._sheet = sheet
        self.menu = Menu(self.app, sheet.items, self._back) if sheet else None

    def _back(self) -> None:
        if isinstance(self._sheet, Pause):
            self.resume()
        elif isinstance(self._sheet, Results) and self.online and self.can_rematch:
            self.set_up()
        else:
            self.app.pop()

    @property
    def music(self) -> Music:
        return self._arena.music if self._arena and not self.parted else "off"

    def scene(self) -> Scene:
        side, arena = self.side, self._arena
        page = self.menu.fill(self._sheet.page()) if self.menu and self._sheet else None
        title = f"{TITLE} · {side.plan.title}" if side.plan else TITLE
        lost = isinstance(side, Guest) and side.away and not side.parted
        notices = ("The host is not answering; trying to get back in…",) * lost
        if arena is None or self._sheet is self._lobby:
            return Scene(title, page=page, notices=notices)
        players = side.lobby.players if side.lobby and self.online else ()
        boards = arena.boards(players, arena.match.paused_by is not None, quiet=bool(page))
        return Scene(title, boards, page, arena.status(), notices)

    def close(self) -> None:
        try:
            self.side.close()
        finally:
            if self.hosting:
                self.hosting.close()
