"""What lies over the boards: the pause, the result, and the word that a guest is out."""

from typing import TYPE_CHECKING

from ecs_tetris.app import links
from ecs_tetris.app.ui.items import Button, Entry, Item, Toggle
from ecs_tetris.app.ui.scene import Page, Table
from ecs_tetris.versus import Match, Room
from ecs_tetris.versus.messages import PASSWORD_LENGTH, Goodbye

if TYPE_CHECKING:
    from ecs_tetris.app.screens.versus.room import RoomScreen


class Pause:
    """Also the menu of a match that cannot be paused, and goes on behind it."""

    def __init__(self, screen: "RoomScreen", match: Match) -> None:
        self._screen, self._match = screen, match

    def page(self) -> Page:
        match = self._match
        if match.paused_by is None:
            return Page("The match goes on", style="dialog")
        who = "you" if match.paused_by in match.here else match.names[match.paused_by]
        by = "" if match.is_local else f"By {who}. Either of you can go on."
        return Page("Paused", subtitle=by, style="dialog")

    def items(self) -> list[Item]:
        screen, app = self._screen, self._screen.app
        items: list[Item] = [Button("Continue", screen.resume)]
        if not screen.online:
            items += [Button("Restart", screen.restart), Button("Change set-up", screen.set_up)]
        items.append(Button("Settings", lambda: app.push(links.settings(app, screen.config))))
        items.append(Button("Help", lambda: app.push(links.help_page(app, screen.config))))
        return [*items, screen.leave(screen.quit_label)]


class Results:
    def __init__(self, screen: "RoomScreen", match: Match) -> None:
        self._screen, self._match = screen, match

    def page(self) -> Page:
        match, lobby = self._match, self._screen.side.lobby
        names, wins, sent = match.names, match.tally.wins, match.tally.sent
        winner = match.ended.winner if match.ended else None
        order = sorted(range(len(names)), key=lambda s: (s != winner, -wins[s], -sent[s]))
        rows = tuple((names[seat], str(wins[seat]), str(sent[seat])) for seat in order)
        headings = ("Player", "Rounds", "Lines sent")
        content: list[str | Table] = [Table(rows, headings, "<>>", None if winner is None else 0)]
        for reason in dict.fromkeys(left.reason for left in match.left.values()):
            gone = [names[seat] for seat, left in match.left.items() if left.reason == reason]
            if reason == "left":
                gone = [", ".join(gone)]
            content += [f"{name} {reason}." for name in gone]
        if parted := self._screen.parted:
            content.append(_sentence(parted.reason))
        players = lobby.players if lobby else ()
        if match.terms.balance:
            content += [f"Next, {one.name}: {one.handicap}" for one in players if str(one.handicap)]
        waiting = [player.name for player in players if not player.ready]
        subtitle = ""
        if self._screen.online and self._screen.can_rematch and len(waiting) < len(players):
            subtitle = f"A rematch waits for {', '.join(waiting) or 'more players'}"
        people = [seat for seat, player in match.here.items() if not player.bot]
        title = "Nobody wins" if winner is None else f"{names[winner]} wins"
        title = "YOU WIN" if people == [winner] else title
        return Page(title, content=tuple(content), subtitle=subtitle, style="dialog")

    def items(self) -> list[Item]:
        screen, side = self._screen, self._screen.side
        items: list[Item] = []
        if screen.can_rematch:
            if not screen.online:
                items.append(Button("Rematch", lambda: side.set_ready(True)))
            elif screen.has_seat:
                items.append(Toggle("Rematch", side.ready, side.set_ready))
            label = "Change set-up" if isinstance(side, Room) else "Lobby"
            items.append(Button(label, screen.set_up))
        if self._match.replay:
            items.append(Button("Watch replay", self._watch))
        return [*items, screen.leave(screen.quit_label)]

    def _watch(self) -> None:
        screen = self._screen
        if path := self._match.replay:
            screen.side.set_ready(False)
            screen.app.push(links.replay(screen.app, path))


class Parted:
    def __init__(self, screen: "RoomScreen", goodbye: Goodbye) -> None:
        self._screen, self._goodbye = screen, goodbye

    def page(self) -> Page:
        reason, side = self._goodbye.reason, self._screen.side
        title = "Out of the room" if side.plan else "Cannot join"
        title = "Password needed" if self._goodbye.kind == "password" else title
        content = (_sentence(reason),)
        return Page(title, content=content, style="dialog" if side.match else "page")

    def items(self) -> list[Item]:
        screen = self._screen
        again: Item = Button("Try again", screen.call_again)
        if self._goodbye.kind == "password":
            again = Entry("Password", "", screen.call_again, PASSWORD_LENGTH, secret=True)
        return [again, Button("Back", screen.app.pop)]


def _sentence(words: str) -> str:
    """With no full stop, since it may end in a path."""
    return words[0].upper() + words[1:] if words.split()[0].isalpha() else words
