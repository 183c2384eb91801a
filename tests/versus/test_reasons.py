import json
from string import Formatter

import pytest

from ecs_tetris.versus import Why, messages
from ecs_tetris.versus.reasons import Reason, understand
from tests.versus.network import Network


@pytest.mark.parametrize("why", Why)
def test_every_reason_crosses_the_wire_as_a_code_and_is_worded_alike(why):
    fields = {field for _, field, _, _ in Formatter().parse(why.value) if field}
    data = dict.fromkeys(fields - {"who", "cause"}, 7) | {"name": "Ana"}
    reason = why(Why.FLOOD() if "cause" in fields else None, **data)
    heard = messages.from_host(messages.encode(messages.Goodbye.because(reason)))
    assert understand(heard.why, "other words") == reason
    assert heard.reason == str(reason) and "{" not in heard.reason


@pytest.mark.parametrize(
    "why",
    [
        None,
        Reason("from_a_later_version"),
        Reason("silent"),
        Reason("text", {"text": "\x01"}),
        Why.GAVE_UP(Reason("from_a_later_version")),
        Why.GAVE_UP(Why.GAVE_UP(Why.GAVE_UP(Why.GAVE_UP(Why.LEFT())))),
    ],
)
def test_a_reason_that_cannot_be_worded_gives_way_to_the_peers_words(why):
    assert f"{understand(why, 'went home'):Ana}" == "Ana went home"


def test_a_guest_words_a_forfeit_from_its_code():
    with Network() as network:
        ana, _ = network.seat("Ana", "Ben")
        left = {"type": "Left", "seat": 1, "reason": "?", "why": {"code": "disconnected"}}
        network.host.send(network.room.members[0].link, json.dumps(left).encode())
        network.run()
        assert ana.notices[-1] == "Ben lost the connection"
