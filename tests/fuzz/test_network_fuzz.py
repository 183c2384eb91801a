"""Whatever a peer says, it is obeyed or dropped with a reason, and nobody else is harmed."""

import json
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from ecs_tetris import UserError
from ecs_tetris.versus.addresses import url_of
from ecs_tetris.versus.wire import Received
from tests.versus.network import QUICK, Network, Raw, own_game

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | st.text(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)
small = st.integers(0, 8)
edits = st.lists(
    st.tuples(
        st.integers(0, 400),
        st.just("drop")
        | st.just("repeat")
        | st.binary(max_size=20)
        | st.tuples(st.lists(st.integers(0, 30), min_size=1, max_size=4), small | values),
    ),
    min_size=1,
    max_size=4,
)


@cache
def transcripts():
    """What an honest guest says and hears in a match with garbage, a pause and a result."""
    with Network(QUICK | {"match.first_to": 1}) as network:
        ana = network.join("Ana")
        end, heard = network.ends[ana], []
        post = end.post
        end.post = lambda link, event: (heard.append(event), post(link, event))
        (ben,) = network.seat("Ben")
        ana.pause(True)
        ana.pause(False)
        while not ana.match.ended:
            own_game(ana).tap("hard_drop")
            own_game(ben).tap("hard_drop" if network.now % 3 else "left")
            network.run(10)
        return list(end.sent), [event.data for event in heard if isinstance(event, Received)]


def edited(transcript, changes):
    messages = list(transcript)
    for index, change in changes:
        index %= len(messages)
        if change == "drop":
            del messages[index]
        elif change == "repeat":
            messages.append(messages[index])
        elif isinstance(change, bytes):
            messages.insert(index, change)
        elif messages[index] in transcript:
            message = json.loads(messages[index])
            messages[index] = json.dumps(with_value(message, *change)).encode()
    return messages


def with_value(data, path, value):
    if not (path and data and isinstance(data, dict | list)):
        return value
    key = list(data if isinstance(data, dict) else range(len(data)))[path[0] % len(data)]
    data[key] = with_value(data[key], path[1:], value)
    return data


@given(edits)
def test_no_guest_can_harm_a_room(changes):
    with Network(QUICK | {"match.first_to": 1}) as network:
        eve, ben = Raw(network), network.join("Ben")
        for message in edited(transcripts()[0], changes):
            eve.say(message)
            network.run(2)
        assert not ben.parted and eve.reason != ""
        json.dumps(network.room.match.result() if network.room.match else None)


@given(edits)
def test_no_host_can_harm_a_guest(changes):
    with Network() as network:
        network.stall(network.room, 10**9)
        ana = network.join("Ana")
        (link,) = (end := network.ends[ana]).queues
        for message in edited(transcripts()[1], changes):
            end.post(link, Received(link, message))
            network.run(2)
        shown = [*ana.notices, ana.name, ana.parted.reason if ana.parted else ""]
        assert not any("\x1b" in text or "\n" in text for text in shown)
        json.dumps(ana.match.result() if ana.match else None)


@given(st.text(max_size=20) | st.text("[]:/@.%#ws01a ", max_size=20))
def test_an_address_is_read_or_refused(text):
    try:
        assert url_of(text).lower().startswith(("ws://", "wss://"))
    except UserError as error:
        assert "write it as" in str(error)
