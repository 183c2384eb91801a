"""A bad peer is dropped with a reason, and the match goes on."""

import json
from contextlib import closing
from dataclasses import replace

import esper
import msgspec
import pytest

from components import AttackArrived, AttackSent, KeyChanged, Score
from ecs_tetris.formats.log import pack_log
from ecs_tetris.stacking import HandlingSettings
from ecs_tetris.storage import Store, read_replay
from ecs_tetris.versus import EVEN, limits
from ecs_tetris.versus import messages as m
from ecs_tetris.versus.boards import LiveBoard
from ecs_tetris.versus.wire import Received
from tests.versus.network import DOUBLE, Network, Raw, own_game, top_out


@pytest.fixture
def network():
    with Network(players=3) as network:
        yield network


def seat_eve(network):
    """A raw peer in seat 0, in a match with two honest guests."""
    eve = Raw(network).hello().say(m.Ready(True))
    return eve, network.seat("Ana", "Ben")


def check_it_goes_on(network, ana, ben):
    top_out(own_game(ana))
    network.until(lambda: ben.match.round.ended)
    assert ben.match.names[ben.match.round.ended.winner] == "Ben" and not ana.parted


def log(*entries, start=0, end=5, seat=0, checksums=()):
    return m.Log(1, seat, start, end, pack_log(entries, start), checksums)


KEY = KeyChanged("left", True)
BAD = {
    "junk": ([b"\xff\x00"], "not a message"),
    "a host's message": ([m.Left(1, "left")], "not a message"),
    "deep nesting": ([b'{"type":"Pong","x":' + b"[" * 10_000], "not a message"),
    "too large": ([b" " * (limits.GUEST_BYTES + 1)], "more than 16384 bytes"),
    "a flood": ([m.Pong(0)] * 400, "flooded"),
    "a flood of bytes": ([m.encode(m.Pong(0)).ljust(16_000)] * 5, "flooded"),
    "a second hello": ([m.Hello(m.PROTOCOL)], "hello once"),
    "ahead of the clock": ([log(end=600, checksums=("",) * 10)], "ahead of the clock"),
    "a gap": ([log(start=3)], "gap"),
    "another's board": ([log(seat=1)], "not theirs"),
    "no checksum": ([log(end=60)], "without its checksums"),
    "a wrong checksum": ([log(end=60, checksums=("0",))], "checksum differs at tick 60"),
    "an entry after its end": ([log((5, KEY))], "cannot be read"),
    "an unknown action": ([log((0, KeyChanged("win", True)))], "cannot be read"),
    "a storm of keys": ([log(*[(n // 900, KEY) for n in range(2700)])], "more keys"),
    "garbage of its own": ([log((0, AttackArrived(1, 0)))], "other than what they were sent"),
}


@pytest.mark.parametrize(("sayings", "reason"), BAD.values(), ids=BAD)
def test_a_player_who_breaks_the_protocol_is_dropped(network, sayings, reason):
    eve, (ana, ben) = seat_eve(network)
    eve.say(*sayings)
    network.run(65)
    assert reason in eve.reason and reason in ana.match.left[0].reason
    check_it_goes_on(network, ana, ben)


@pytest.mark.parametrize("locked", HandlingSettings.__struct_fields__)
@pytest.mark.parametrize("changed", ["arr_ms", "soft_drop"])
def test_a_player_may_change_only_the_handling_that_the_mode_leaves_free(network, locked, changed):
    network.room.plan = replace(network.room.plan, locked=(locked,))
    eve, _ = seat_eve(network)
    eve.say(log((0, HandlingSettings(**{changed: 1}).command())))
    if changed == locked:
        assert f"changed handling.{locked}, which the mode locks" in eve.reason
    else:
        assert eve.reason is None


def test_a_dropped_player_cannot_come_back_with_their_token(network):
    eve, _ = seat_eve(network)
    token = eve.heard(m.Welcome)[0].token
    eve.say(b"junk")
    assert "not a message" in Raw(network).hello(token=token).reason


def test_a_guessed_token_takes_nobodys_seat(network):
    network.seat("Ana", "Ben", "Cy")
    assert "room is full" in Raw(network).hello("Ana", token="0" * 32).reason


def test_a_player_who_answers_pings_but_sends_no_log_is_dropped(network):
    eve, (ana, ben) = seat_eve(network)
    for _ in range(22):
        network.run(60)
        eve.say(m.Pong(eve.heard(m.Ping)[-1].stamp))
    assert "stood frozen" in eve.reason
    check_it_goes_on(network, ana, ben)


def test_a_spectator_who_never_reads_is_dropped(network):
    eve = Raw(network).hello(spectate=True)
    network.run(17 * 60)
    assert "did not answer" in eve.reason


def test_a_spectator_cannot_play_a_board(network):
    network.seat("Ana", "Ben", "Cy")
    Raw(network).hello(spectate=True).say(log((0, KEY), end=50))
    network.run(70)
    assert not network.room.match.round.boards[0].entries and not network.room.match.left


@pytest.mark.parametrize("cheat", ["ignores", "moves the hole"])
def test_a_player_who_dodges_garbage_is_dropped(network, monkeypatch, cheat):
    receive = LiveBoard.receive

    def dodge(board, attack):
        if cheat == "moves the hole":
            receive(board, msgspec.structs.replace(attack, hole=attack.hole + 1))

    monkeypatch.setattr(LiveBoard, "receive", dodge)
    network.start_from(DOUBLE)
    ana, eve, ben = network.seat("Ana", "Eve", "Ben")
    own_game(ana).tap("hard_drop")
    assert network.until(lambda: eve.parted) < 5
    assert "garbage" in eve.parted.reason
    check_it_goes_on(network, ana, ben)


def test_a_board_that_differs_is_dropped_and_both_sides_keep_their_logs(tmp_path):
    hosts, guests = Store(tmp_path / "host"), Store(tmp_path / "guest")
    with closing(hosts), closing(guests), Network(players=3, store=hosts) as network:
        eve = network.join("Eve", store=guests)
        ana, ben = network.seat("Ana", "Ben")
        own_game(eve).tap("hard_drop")
        own_game(eve).enter()
        esper.get_component(Score)[0][1].points += 1000
        network.until(lambda: eve.parted)
        for store, told in ((hosts, network.room.notices), (guests, [eve.parted.reason])):
            (kept,) = [each.path for each in store.replays.all() if each.kind == "kept"]
            assert read_replay(kept).rounds[0].boards[0].ticks >= 60
            assert any(kept.name in words for words in told)
        check_it_goes_on(network, ana, ben)


def test_a_connection_that_says_nothing_is_closed(network):
    eve = Raw(network)
    network.run(limits.HELLO + 2)
    assert "said nothing" in eve.reason


def test_only_the_right_password_lets_anyone_in():
    with Network(password="sésame") as network:
        tries = {word: network.join(word or "none", password=word) for word in ("", "s", "sésame")}
        watcher = network.join("W", spectate=True)
        network.run(5)
        assert "has a password" in tries[""].parted.reason and watcher.parted.kind == "password"
        assert "wrong password" in tries["s"].parted.reason and tries["sésame"].plan


def test_guesses_are_slowed_for_their_address_alone():
    with Network(password="right") as network:
        guesses = [Raw(network).hello(password=f"guess {n}") for n in range(10)]
        right, ana = Raw(network).hello(password="right"), network.join("Ana", password="right")
        network.run(4 * 60 + 10)
        assert sum("wrong" in (guess.reason or "") for guess in guesses) == 3
        assert ana.plan and not right.heard(m.Welcome)


def test_no_password_or_token_reaches_a_notice_or_a_replay(home):
    with closing(Store()) as store, Network(password="hunter2", store=store) as network:
        Raw(network).say(b'{"type":"Hello","protocol":1,"password":"hunter2","spectate":1}')
        Raw(network, "other").hello(password="hunter22")
        ana, ben = network.seat("Ana", "Ben", password="hunter2", store=store)
        network.ends[ana].cut(10)
        network.run(120)
        secrets = ["hunter2", *(member.token for member in network.room.members)]
        said = [*network.room.notices, *network.gate.turned_away, *ana.notices, *ben.notices]
        said += [repr(network.room.members), repr(ana.visitor)]
        for member in network.room.members:
            assert member.token.encode() not in b"".join(
                data for data in network.host.sent if b"Welcome" not in data
            )
    replays = list((home / "replays").glob("*.replay"))
    written = repr([said, *map(read_replay, replays)]).encode()
    written += b"".join(path.read_bytes() for path in replays)
    assert len(replays) == 3 and not any(secret.encode() in written for secret in secrets)


def test_a_guests_name_and_parting_words_are_made_safe(network):
    eve = Raw(network).hello("\x1b[2J\u202eEve" + "e" * 30)
    assert network.room.members[0].name == "[2JEve" + "e" * 10
    eve.say(m.Goodbye("bye\x1b[0m\nall"))
    assert network.room.notices[-1].endswith("left: bye[0m all")


def change(kind, path, value):
    """Alters one field of a host's messages of that kind."""

    def alter(data):
        message = json.loads(data)
        if message["type"] == kind:
            *parents, last = path
            holder = message
            for key in parents:
                holder = holder[key]
            holder[last] = value
        return json.dumps(message).encode()

    return alter


BAD_HOSTS = {
    "a huge board": (
        change("Welcome", ["rules", "settings", "playfield", "width"], 10**6),
        "width",
    ),
    "a mod by path": (change("Welcome", ["rules", "mods"], [["../x.py", "1"]]), "not a message"),
    "other rules": (change("Welcome", ["rules", "mods"], [["stacking", "99"]]), "version '99'"),
    "another protocol": (change("Welcome", ["protocol"], 7), "protocol version 7"),
    "an escape in a name": (change("MatchBegan", ["names", 0], "\x1b[2J"), "names"),
    "a seat too far": (change("MatchBegan", ["seat"], 7), "seat"),
    "too few handicaps": (change("RoundBegan", ["handicaps"], [{}] * 3), "seats"),
    "no board at all": (change("RoundBegan", ["handicaps"], [None] * 2), "seats"),
    "an impossible board": (change("RoundBegan", ["position"], {"queue": "?"}), "unknown piece"),
}


@pytest.mark.parametrize(("alter", "reason"), BAD_HOSTS.values(), ids=BAD_HOSTS)
def test_what_a_host_says_is_checked_like_any_input(alter, reason):
    with Network() as network:
        ana, _ = network.join("Ana"), network.join("Ben")
        end = network.ends[ana]
        post = end.post
        end.post = lambda link, event: post(
            link, Received(link, alter(event.data)) if isinstance(event, Received) else event
        )
        network.until(lambda: ana.parted, seconds=1)
        assert reason in ana.parted.reason


@pytest.mark.parametrize(
    ("news", "reason"),
    [
        (lambda n: m.RoundBegan(2 + n, 1, (EVEN, EVEN), m.Tally((0, 0), (0, 0))), "rounds faster"),
        (lambda n: m.Attack(1, 0, n, 1, 1, 0), "more attacks"),
    ],
    ids=["rounds", "attacks"],
)
def test_a_guest_leaves_a_host_that_floods_it(news, reason):
    with Network() as network:
        ana, _ = network.seat("Ana", "Ben")
        for count in range(limits.QUEUED_ATTACKS + 1):
            network.gate.send(network.room.members[0].link, news(count))
        network.run()
        assert reason in ana.parted.reason


def test_an_empty_attack_from_a_mod_is_not_sent_and_parts_nobody():
    with Network() as network:
        ana, ben = network.seat("Ana", "Ben")
        network.room.match.round.boards[0]._sent += [AttackSent(0, 0), AttackSent(0, 2)]
        network.run(10)
        arrived = [entry for _, entry in own_game(ben).log if isinstance(entry, AttackArrived)]
        assert [attack.lines for attack in arrived] == [2] and not (ana.parted or ben.parted)


def test_a_hole_beyond_the_wall_does_not_break_the_guests_board():
    with Network() as network:
        ana, _ = network.seat("Ana", "Ben")
        network.gate.send(network.room.members[0].link, m.Attack(1, 0, 0, 1, 1, 63))
        network.run(2)
        assert own_game(ana).state()["pending"] == 1


def test_a_goodbye_of_only_control_characters_still_gives_words_to_show():
    with Network() as network:
        ana, _ = network.seat("Ana", "Ben")
        network.gate.send(network.room.members[0].link, m.Goodbye("\x01 \x01"))
        network.run()
        assert ana.parted.reason == "the host has closed the room"
