"""Two applications and a server in this process, joined over loopback."""

import time
from contextlib import closing
from http import HTTPStatus

import pytest

from ecs_tetris.app.ui.scene import OnRow
from ecs_tetris.config import Request, load
from ecs_tetris.storage import Store
from ecs_tetris.versus import plan_from
from ecs_tetris.versus.guest.tickets import Ticket, seats_folder
from ecs_tetris.versus.server.rooms import House
from ecs_tetris.versus.server.server import Server
from ecs_tetris.versus.transport import Listener, PortOptions
from tests.app.driver import Driver
from tests.app.versus.test_online import enter
from tests.versus.programs import PATIENCE


class Trio:
    def __init__(self, ana, ben):
        self.ana, self.ben, self.listing = ana, ben, ""
        pages = {"/rooms": lambda: (HTTPStatus.OK, self.listing)}
        listener = Listener("127.0.0.1", 0, PortOptions(9, 9, pages=pages))
        plans = {name: plan_from(load(Request(name, user=False))) for name in ("versus", "sprint")}
        self.server = Server(listener, House(plans), lambda *line: None)
        self.address = f"127.0.0.1:{listener.port}"

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, (self.ana.words, self.ben.words)
            self.server.advance(1)
            self.listing = self.server.listing()
            for user in (self.ana, self.ben):
                user.wait(1 / 60)
            time.sleep(0.002)

    def make(self):
        """Ana, who has named no server yet, makes a room."""
        self.ana.choose("Versus", "Online", "Make a room")
        self.ana.type(self.address)
        self.ana.tap("Enter")
        self.until(lambda: self.ana.page.title == "Your room")
        self.ben.choose("Versus", "Online")
        return self.ana.page.lead.text

    def meet(self):
        self.make()
        self.ana.choose("Copy link")
        self.ben.clipboard = self.ana.clipboard
        self.ben.tap("V", modifiers=["ctrl"])
        self.ben.tap("Enter")
        self.until(lambda: all({"Ana", "Ben"} < set(u.labels) for u in (self.ana, self.ben)))


@pytest.fixture
def trio(tmp_path):
    def user(name):
        (file := tmp_path / f"{name}.toml").write_text(f'player.name = "{name}"')
        return Driver(request=Request(file=file))

    with user("Ana") as ana, user("Ben") as ben, closing((trio := Trio(ana, ben)).server):
        yield trio


def test_a_pasted_link_leads_to_the_room_where_people_talk_mute_and_are_removed(trio):
    trio.meet()
    ana, ben = trio.ana, trio.ben
    assert ben.page.lead == ana.page.lead and not ben.row("Change room").enabled
    enter(ben, "Talk", "hello")
    ben.type("let's go")
    ben.point(OnRow(0), "press")
    assert not ben.screen.typing and "Not ready" in ben.labels
    trio.until(lambda: ana.tables[0].rows == (("Ben", "hello"), ("Ben", "let's go")))
    ana.choose("Ben", "Mute", "Back")
    assert not ana.tables[0].rows and "muted" in ana.row("Ben").detail
    ana.choose("Ben", "Remove")
    trio.until(lambda: "removed" in ben.words)


def test_a_maker_arranges_a_public_room_which_another_finds_in_the_list(trio):
    code, ana, ben = trio.make(), trio.ana, trio.ben
    ana.choose("Change room")
    ana.select("Sprint")
    enter(ana, "Seats", "99")
    enter(ana, "Password", "word")
    ana.choose("Teams", "Bots", "Public", "Back")
    trio.until(lambda: "Sprint" in ana.page.subtitle and "2 teams" in ana.page.subtitle)
    assert ana.page.vacant == ("Bot",) * 98
    enter(ben, "Server", trio.address)
    ben.choose("Public rooms")
    trio.until(lambda: ben.entries)
    assert list(ben.entries[0].values()) == ["Ana's", "1/99", "Sprint", "waiting, locked"]
    ben.choose(code)
    trio.until(lambda: ben.page.title == "Password needed")
    ben.type("word")
    ben.tap("Enter")
    trio.until(lambda: "Ben" in ben.labels and "Blue team" in ben.row("Ben").detail)
    ben.choose("Ben", "Team", "Back")
    trio.until(lambda: "Red team" in ben.row("Ben").detail)


def test_a_room_that_was_given_up_is_not_made_when_a_server_is_named_later(trio):
    ana = trio.ana
    ana.choose("Versus", "Online", "Make a room")
    ana.tap("Escape")
    ana.choose("Server")
    ana.type(trio.address)
    ana.tap("Enter")
    assert ana.page.title == "Online" and trio.address in ana.page.subtitle


def test_the_server_is_remembered_so_that_a_bare_code_is_enough(trio):
    code = trio.make()
    with Driver() as later:
        later.choose("Versus", "Online", "Enter a code")
        later.type(code.lower())
        later.tap("Enter")
        assert f"ws://{trio.address}/{code}" in later.words


def test_rejoin_is_offered_only_for_the_seat_of_a_killed_program(trio):
    code, ben = trio.make(), trio.ben
    ben.choose("Back")
    assert "Rejoin" not in ben.labels, "Ana's program is running"
    with closing(Store()) as store:
        ticket = Ticket(seats_folder(store), f"ws://{trio.address}/{code}", "Old name")
    ticket.keep("token")
    ticket.close()
    ben.choose("Back", "Versus")
    ben.tap("Enter")
    trio.until(lambda: "Old name" in trio.ana.labels and ben.page.style == "lobby")
    ben.choose("Leave")
    assert "Rejoin" not in ben.labels


def test_a_mistyped_code_is_refused_and_leads_to_no_empty_room(trio):
    trio.make()
    enter(trio.ben, "Code", f"{trio.address}/WRONG0")
    trio.until(lambda: trio.ben.page.title != "Joining")
    assert "No room here has the code WRONG0" in trio.ben.words


def test_rejoin_is_offered_no_longer_once_the_room_is_found_to_have_closed(trio):
    ticket = Ticket(seats_folder(Store()), f"ws://{trio.address}/GONE", "Ben")
    ticket.keep("token")
    ticket.close()
    trio.ben.choose("Versus", "Rejoin")
    trio.until(lambda: "No room here has the code GONE" in trio.ben.words)
    trio.ben.choose("Back")
    assert "Rejoin" not in trio.ben.labels
