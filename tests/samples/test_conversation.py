"""Today's host and guest each take their half of a conversation that version 1 had."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from ecs_tetris.versus import Guest, Visitor
from ecs_tetris.versus.wire import Opened, Received
from tests.samples.conversation import VISITORS, act, open_room
from tests.versus.network import End, config_of

RECORDED = Path(__file__).with_name("conversation-1.jsonl").read_text("utf-8")
LINES = [json.loads(line) for line in RECORDED.splitlines()]


def recorded(name, field):
    return [line[field] for line in LINES if line["guest"] == name and field in line]


def as_version_1_reads(today, released):
    """It ignores the fields that it does not know."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: as_version_1_reads(today.get(key), released[key]) for key in released}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return [as_version_1_reads(*pair) for pair in zip(today, released, strict=True)]
    return today


def test_the_conversation_has_every_type_of_message():
    kinds = {line[field]["type"] for line in LINES for field in ("said", "told") if field in line}
    assert kinds == {
        *("Hello", "Welcome", "Lobby", "Ready", "Ping", "Pong", "MatchBegan", "RoundBegan", "Log"),
        *("Attack", "PauseWanted", "Paused", "Left", "RoundEnded", "MatchEnded", "Goodbye"),
        "Resend",
    }


def test_todays_host_serves_the_released_guests():
    with open_room() as network:
        ends = {}
        for line in LINES:
            network.run(line["tick"] - network.now)
            name = line["guest"]
            if line.get("did") == "dial":
                end = End(network, name)
                ends[name] = end, end.dial()
            elif line.get("did") == "close":
                network.room.close()
            elif "said" in line:
                end, link = ends[name]
                end.send(link, json.dumps(line["said"]).encode())
        for name, (end, _) in ends.items():
            told = [json.loads(event.data) for event in end.poll() if isinstance(event, Received)]
            released = recorded(name, "told")
            if "token" in released[0]:
                told[0]["token"] = released[0]["token"]  # It is random.
            assert as_version_1_reads(told, released) == released


class RecordedHost:
    """A guest's wire, on which the test puts what the host said."""

    def __init__(self):
        self.events, self.sent = [], []

    def dial(self):
        self.events.append(Opened(1, "host"))
        return 1

    def poll(self):
        events, self.events = self.events, []
        return events

    def send(self, link, data):
        self.sent.append(json.loads(data))

    def hang_up(self, link=None):
        pass

    close = hang_up


@pytest.mark.parametrize(
    ("name", "parting"),
    [
        ("Ana", "the host has closed the room"),
        ("Ben", "you left"),
        ("Sam", "the host has closed the room"),
        ("Cy", "the room is full; join as a spectator, or try later"),
        ("Eve", "wrong password; ask the host for the right one"),
    ],
)
def test_todays_guest_follows_the_released_host(name, parting):
    wire, results = RecordedHost(), {}
    lines = [line for line in LINES if line["guest"] == name]
    with closing(Guest(wire, config_of(), Visitor(name, **VISITORS[name]))) as guest:
        for tick in range(lines[0]["tick"] + 1, lines[-1]["tick"] + 3):
            for line in lines[1:]:
                if "did" in line and line["tick"] == tick - 1:
                    act(guest, line["did"])
                elif "told" in line and line["tick"] == tick:
                    wire.events.append(Received(1, json.dumps(line["told"]).encode()))
            guest.advance(1)
            if guest.match and guest.match.ended:
                results[guest.match.began.match] = guest.match.result()["wins"]
            if guest.match and guest.match.round:
                assert not any(board.fault for board in guest.match.round.boards.values())
        assert guest.parted.reason == parting
    released = recorded(name, "said")
    assert as_version_1_reads(wire.sent, released) == released
    if name in ("Ana", "Sam"):
        assert results == {1: {"Ana": 2, "Ben": 1}, 2: {"Ana": 1, "Ben": 0}}
        assert "Ben left" in guest.notices
