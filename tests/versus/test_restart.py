"""A player whose program was killed starts it again, and plays on."""

import os
import random
import shutil
import sys
from contextlib import ExitStack, closing

import pytest

from components import KeyChanged
from ecs_tetris.bots import BotChoice
from ecs_tetris.storage import Store, read_replay, verify
from ecs_tetris.versus import limits
from ecs_tetris.versus.guest.tickets import Ticket
from ecs_tetris.versus.host.referee import Referee
from tests.versus.network import Network, config_of, own_game, top_out
from tests.versus.programs import Programs, until
from tests.versus.test_fairness import ATTACKS, STILL, attack, pending


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "first")) as store:
        yield store


@pytest.fixture
def kill(store, tmp_path):
    """Stops a guest dead. Returns a store as the next program finds it: the same files, unheld."""
    stores = [store]

    def kill(network, guest, silently=False):
        network.stall(guest, float("inf"))
        network.ends[guest].cut(0, silently)
        folder = tmp_path / str(len(stores))
        shutil.copytree(stores[-1].replays.folder.with_name("seats"), folder / "seats")
        stores.append(stack.enter_context(closing(Store(folder))))
        return stores[-1]

    with ExitStack() as stack:
        yield kill


def rejoin(network, store, **options):
    guest = network.join("Ben", store=store, **options)
    network.until(lambda: guest.playing and guest.match.round and guest.match.round.live, 2)
    return guest


@pytest.mark.parametrize("silently", [False, True])
def test_the_seat_and_the_board_come_back_and_the_match_is_finished(store, kill, silently):
    with Network({"match.first_to": 1}, password="word", delay=(2, 5)) as network:
        ana, ben = network.seat("Ana", "Ben", store=store, password="word")
        own_game(ben).tap("hard_drop")
        own_game(ben).press("left")
        network.run(200)
        board = own_game(ben).state()["board"]
        found = kill(network, ben, silently)
        network.run(10 * 60)
        ben = rejoin(network, found)
        assert (ben.name, list(ben.match.here)) == ("Ben", [1])
        assert own_game(ben).state()["board"] == board
        assert own_game(ben).log[-1][1] == KeyChanged("left", False)
        network.run(300)
        top_out(own_game(ana))
        network.until(lambda: ben.match.ended)
        assert ben.match.result()["winner"] == "Ben" and not network.room.match.left
        assert verify(read_replay(ben.match.replay)).ok


@pytest.mark.parametrize("seed", range(4))
def test_every_line_counts_once_through_restarts(store, kill, seed):
    chance, config = random.Random(seed), config_of(mods=[ATTACKS])
    with Network(STILL, delay=(2, 12), seed=seed, mods=[ATTACKS]) as network:
        ana, ben = network.seat("Ana", "Ben", store=store, config=config)
        for turn in range(1, 40):
            attack(own_game(chance.choice((ana, ben))), chance.randint(1, 4))
            network.run(chance.choice((0, 1, 5, 20)))
            if turn % 10 == 0:
                ben = rejoin(network, kill(network, ben), config=config)
        network.run(240)
        lead = own_game(ben).state()["attack"] - own_game(ana).state()["attack"]
        assert pending(ana, ben) == [max(lead, 0), max(-lead, 0)]
        assert not network.room.match.left


def test_a_bot_plays_on_after_a_restart_and_is_not_told_anything_twice(store, kill):
    with Network(players=3, mods=["items"], delay=(2, 5)) as network:
        *_, ben = network.seat("Ana", "Cy", "Ben", store=store, bot=BotChoice(6))
        for _ in range(2):
            network.run(100)
            ben = rejoin(network, kill(network, ben), bot=BotChoice(6))
        pieces = own_game(ben).state()["pieces"]
        network.run(150)
        assert own_game(ben).state()["pieces"] > pieces > 0 and not network.room.match.left


def test_a_restart_between_two_rounds_keeps_the_tally(store, kill):
    with Network() as network:
        ana, ben = network.seat("Ana", "Ben", store=store)
        top_out(own_game(ana))
        network.until(lambda: ben.match.round.ended)
        ben = rejoin(network, kill(network, ben))
        network.run(limits.REST + 70)
        assert ben.match.tally.wins == (0, 1) and network.room.match.round.boards[1].known > 60


def test_whoever_is_back_too_late_comes_in_as_a_newcomer(store, kill):
    with Network() as network:
        ana, ben = network.seat("Ana", "Ben", store=store)
        found = kill(network, ben)
        network.until(lambda: ana.match.ended)
        ana.set_ready(True)
        ben = rejoin(network, found)
        assert ben.match.began.match == 2 and "away too long" in ben.notices[0]


def test_a_host_that_sends_no_log_back_is_left_with_the_reason(store, kill, monkeypatch):
    recap = Referee.recap
    monkeypatch.setattr(
        Referee, "recap", lambda self, seat, last, _: recap(self, seat, last, False)
    )
    with Network() as network:
        ana, ben = network.seat("Ana", "Ben", store=store)
        network.run(30)
        ben = network.join("Ben", store=kill(network, ben))
        network.until(lambda: ana.match.ended, 1)
        assert "cannot give a restarted game its board back" in ben.parted.reason


def test_a_second_program_does_not_take_the_seat_of_one_that_runs(store):
    with Network() as network:
        first, second = network.seat("Ben", "Ben", store=store)
        assert (first.name, second.name) == ("Ben", "Ben (2)") and not first.parted
    assert not list(store.replays.folder.with_name("seats").iterdir())


def test_a_token_is_private_and_goes_only_to_its_own_room(tmp_path):
    with closing(Ticket(tmp_path, "ws://a", "Ben")) as ticket:
        ticket.keep("secret")
    [path] = tmp_path.glob("*.token")
    assert sys.platform == "win32" or not path.stat().st_mode & 0o077
    for room, name, token in (("b", "Ben", ""), ("a", "Ana", ""), ("a", "Ben", "secret")):
        with closing(Ticket(tmp_path, f"ws://{room}", name)) as ticket:
            assert ticket.token == token
    os.utime(path, (0, 0))
    assert not Ticket(tmp_path, "ws://b", "Ben").token and not path.exists()


def test_a_disk_that_refuses_the_token_keeps_nobody_from_playing(store):
    store.replays.folder.parent.mkdir(exist_ok=True)
    store.replays.folder.with_name("seats").write_text("in the way")
    with Network() as network:
        assert all(guest.playing for guest in network.seat("Ana", "Ben", store=store))


@pytest.mark.process
def test_a_killed_join_is_started_again_and_has_its_seat():
    with Programs() as programs:
        host = programs.host("--bot", 1, "--set", "window.countdown=0")
        words = "join", host.address, "--headless", "--bot", 1, "--name", "Ben"
        first = programs.start(*words)
        first.wait_for("The match begins")
        until(lambda: list(first.home.rglob("*.token")))
        first.process.kill()
        first.process.wait()
        (first.home / "out").unlink()
        programs.start(*words, home=first.home).wait_for("The match begins: Bot 1, Ben")
        assert host.out.count(" joined\n") == 1 and "Match:" not in host.out
