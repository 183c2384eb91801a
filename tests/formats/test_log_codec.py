from dataclasses import dataclass

import msgspec
import pytest

from components import AttackArrived, HandlingChanged, KeyChanged
from ecs_tetris import Action, Mod, UserError
from ecs_tetris.formats.log import pack_log, unpack_log
from ecs_tetris.game import rules_for


@dataclass(frozen=True)
class Painted:
    cells: tuple[tuple[int, int], ...]


RULES = rules_for("coop", [Mod("paint", commands=[Painted], declares=[Action("wipe", "Wipe")])], {})


def test_every_kind_of_command_comes_back_as_it_was():
    log = [
        (100, KeyChanged("left", True)),
        (100, KeyChanged("hold", False, seat=1)),
        (103, KeyChanged("right", True, held=12)),
        (103, KeyChanged("wipe", True)),
        (900, AttackArrived(4, 2)),
        (70_000, HandlingChanged(1, 2, 3, 4, seat=1)),
        (70_000, Painted(((1, 2), (3, 4)))),
    ]
    assert unpack_log(pack_log(log, 90), RULES, 90) == log


def test_a_stock_key_takes_two_bytes_that_never_change():
    log = [(3, KeyChanged("left", True)), (5, KeyChanged("hold", False, seat=1))]
    assert pack_log(log) == bytes([0x94, 3, 1, 2, 30])


@pytest.mark.parametrize(
    ("items", "words"),
    [
        ([1], "no command"),
        ([-1, 0], "out of order"),
        ([11, 0], "later than tick 10"),
        ([["KeyChanged", {}], 0], "out of order"),
        ([0, 128], "no key 128"),
        ([0, -1], "no key -1"),
        ([0, 32], "no seat 2"),
        (
            [
                0,
                [
                    "HandlingChanged",
                    {"das": 0, "arr": 0, "soft_drop": 0, "drop_guard": 0, "seat": 5},
                ],
            ],
            "no seat 5",
        ),
        ([0, ["KeyChanged", {"action": "fly", "down": True}]], "no action 'fly'"),
        ([0, ["AttackArrived", {"lines": 10**6}]], "<= 1000"),
        ([0, ["os.system", {}]], "no command 'os.system'"),
        ([0, 1] * 1001, "more than 1000"),
        ({"a": 1}, "Expected `array`"),
    ],
)
def test_what_a_game_could_not_take_is_refused(items, words):
    with pytest.raises(UserError, match=words):
        unpack_log(msgspec.msgpack.encode(items), RULES, until=10)


def test_handling_that_the_first_release_had_is_written_as_it_wrote_it():
    fields = {"das": 1, "arr": 2, "soft_drop": 3, "drop_guard": 4, "seat": 0}
    written = msgspec.msgpack.encode([0, ("HandlingChanged", fields)])
    assert pack_log([(0, HandlingChanged(1, 2, 3, 4))]) == written


def test_later_handling_travels_in_the_log():
    entries = [(0, HandlingChanged(1, 2, 3, 4, 0, 5, True, "off", "hold", True, 6))]
    assert unpack_log(pack_log(entries), RULES) == entries
