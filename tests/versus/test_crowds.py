"""Whatever strangers do, and from whichever address, honest players come in and stay in."""

from contextlib import closing

import pytest

from ecs_tetris.storage import Store
from ecs_tetris.versus import Controller, limits
from ecs_tetris.versus import messages as m
from tests.versus.network import Network, Raw


@pytest.mark.parametrize("crowd", ["silent", "says hello", "guesses"])
def test_a_crowd_at_a_players_address_does_not_keep_them_from_their_seat(crowd):
    with Network(password="right") as network:
        ana, _ = network.seat("Ana", "Ben", password="right", address="proxy")
        network.ends[ana].cut(10)
        for _ in range(120):
            stranger = Raw(network, "proxy")
            if crowd == "silent":
                network.run()
            else:
                stranger.hello(password="wrong" if crowd == "guesses" else "")
        assert not (ana.parted or ana.away) and network.room.members[0].link in network.links


@pytest.mark.parametrize(("addresses", "kept"), [(1, limits.STRANGERS), (10, limits.ALL_STRANGERS)])
def test_the_oldest_silent_connections_make_way_for_new_ones(addresses, kept):
    with Network() as network:
        crowd = [Raw(network, f"at {n % addresses}") for n in range(100)]
        ana = network.join("Ana", address="at 0")
        network.run(3)
        assert ana.plan and crowd[0].link not in network.links
        assert crowd[-1].link in network.links and len(network.links) <= kept + 1


@pytest.mark.parametrize("guessers", [4, limits.STRANGERS - 1])
def test_the_right_password_gets_in_among_guesses_from_its_address(guessers):
    with Network(password="right", players=8) as network:
        guessing = [Raw(network).hello(password="wrong") for _ in range(guessers)]
        for name in "ABC":
            guest = network.join(name, address="raw", password="right")
            while not (guest.plan or guest.parted):
                network.run(7)
                guessing = [
                    Raw(network).hello(password="wrong") if each.reason else each
                    for each in guessing
                ]
            assert guest.plan


def test_a_client_that_begins_and_leaves_match_after_match_drives_nobody_out():
    with Network() as network:
        network.room.add("Host", Controller())
        watcher = network.join("Sam", spectate=True)
        for _ in range(40):
            network.room.set_ready(True)
            Raw(network).hello().say(m.Ready(True)).say(m.Goodbye())
        assert watcher.match.began.match > 1 and not watcher.parted


def test_a_link_that_breaks_again_and_again_is_not_blamed_on_the_host():
    with Network({"gravity.enabled": False}) as network:
        ana, _ = network.seat("Ana", "Ben")
        for _ in range(15):
            network.ends[ana].cut(0)
            network.run(30)
        assert not ana.parted


def test_a_server_keeps_the_latest_evidence_only_and_prunes_as_it_goes(tmp_path):
    with closing(Store(tmp_path)) as store, Network(store=store) as network:
        pruned = []
        prune, store.replays.prune = store.replays.prune, lambda: pruned.append(prune())
        network.room.add("Host", Controller())
        for _ in range(limits.EVIDENCE + 2):
            network.room.set_ready(True)
            eve = Raw(network).hello().say(m.Ready(True))
            network.until(lambda: network.room.playing)
            eve.say(m.Log(1, 1, 0, 60, checksums=("0",)))
            network.until(lambda eve=eve: eve.reason)
        kept = [each.path for each in store.replays.all() if each.kind == "kept"]
        assert len(kept) == limits.EVIDENCE and len(pruned) == limits.EVIDENCE + 1
        assert any(path.name in network.room.notices[-1] for path in kept)


@pytest.mark.parametrize(
    "name", ["\u200d", "\u200c \u200d", "\u3164", "\u2800", "\ufe0f", "\u0301"]
)
def test_a_name_that_cannot_be_seen_is_refused(name):
    with Network() as network:
        assert "nothing that can be seen" in Raw(network).hello(name).reason
        assert network.room.add(name, Controller()).name == "Player"


@pytest.mark.parametrize("unseen", ["\u200d", "\u3164", "\ufe0f"])
def test_a_name_that_only_looks_like_anothers_is_numbered(unseen):
    with Network() as network:
        Raw(network).hello("Ana")
        assert Raw(network).hello(f"Ana{unseen}").heard(m.Welcome)[0].name.endswith(" (2)")


@pytest.mark.parametrize("protocol", [10**30, -(10**30), 2**31, 0, "true", 1.5])
def test_no_other_protocol_is_welcomed(protocol):
    with Network() as network:
        peer = Raw(network).say(f'{{"type": "Hello", "protocol": {protocol}}}'.encode())
        assert peer.reason and not network.room.members
