"""Messages, opponents and targets in a match."""

from contextlib import closing

import pytest

from components import AttackArrived, AttackWanted, KeyChanged, OpponentsChanged, Player
from ecs_tetris import Message, Mod, ModError, System, UserError, query
from ecs_tetris.config import Request, load
from ecs_tetris.formats.log import pack_log
from ecs_tetris.stacking import Targeting
from ecs_tetris.versus import Controller, Room, limits, messages, plan_from
from tests.versus.network import Network, Raw, config_of, own_game, top_out


class Note(Message):
    tick: int
    padding: str = ""


class Keys(System):
    """Left attacks, right sends a note to the target, and a turn sends large ones to all."""

    reads = (KeyChanged,)

    def process(self, tick):
        for key in self.read(KeyChanged):
            if key.down and key.action == "left":
                tick.emit(AttackWanted(query(Player)[0][0], 1, None))
            elif key.down and key.action == "right":
                tick.send(Note(tick.number))
            elif key.down and key.action == "cw":
                tick.send(Note(tick.number, "x" * 220), "all")


def tallest(attacker, others, stream):
    return max(others, key=lambda other: len(other.state()["board"]))


NOTES = Mod("notes", [Keys], messages=[Note], declares=[Targeting("Tall", "Tallest", tallest)])


def local(targets="even", mod=NOTES):
    room = Room(plan_from(config_of({"match.targets": targets}, [mod]), 1))
    for name in "ABCD":
        room.add(name, Controller())
    room.set_ready(True)
    room.advance(0)
    return closing(room)


def logged(game, kind):
    return [command for _, command in game.log if isinstance(command, kind)]


def attack(room, seat):
    """Returns the target that the board had been told of, which must be the seat that is hit."""
    games = [own_game(room, each) for each in range(4)]
    room.advance(limits.AIM_EVERY)
    room.advance(1)
    before = [len(logged(game, AttackArrived)) for game in games]
    target = logged(games[seat], OpponentsChanged)[-1].target
    for _ in range(1 + games[seat].state()["pending"]):
        games[seat].tap("left")
    room.advance(3)
    before[target] += 1
    assert [len(logged(game, AttackArrived)) for game in games] == before
    return target


@pytest.mark.parametrize(("rule", "expected"), [("even", [2, 3, 0, 2]), ("payback", [0, 0, 0, 0])])
def test_targets_follow_their_rule(rule, expected):
    with local(rule) as room:
        assert attack(room, 0) == 1
        assert [attack(room, 1) for _ in range(4)] == expected


def test_random_targets_reach_everyone_else():
    with local("random") as room:
        chosen = [attack(room, 1) for _ in range(20)]
        assert set(chosen) == {0, 2, 3} and chosen[:6] != chosen[3:9]


def test_a_mods_targeting_rule_sees_the_boards():
    with local("tall") as room:
        own_game(room, 2).tap("hard_drop")
        assert [attack(room, 0), attack(room, 3)] == [2, 2]


def test_a_targeting_rule_that_fails_is_named():
    broken = Mod("b", messages=[Note], declares=[Targeting("b", "B", lambda *_: 1)])
    with pytest.raises(ModError, match='rule "b" returned 1; return one of the others'):
        local("b", broken)


def test_an_unknown_targeting_rule_is_refused_or_costs_only_its_line(tmp_path):
    with pytest.raises(UserError, match='did you mean "payback"'):
        load(Request("versus", settings={"match.targets": "paybak"}))
    (file := tmp_path / "config.toml").write_text('[match]\ntargets = "paybak"\nfirst_to = 5')
    config = load(Request("versus", file=file))
    assert (config.preferences.match.targets, config.preferences.match.first_to) == ("even", 5)
    assert [problem.where for problem in config.problems] == [f"{file}:2"]


def test_a_board_learns_of_a_knockout_and_its_messages_follow_the_new_target():
    with local() as room:
        top_out(own_game(room, 1))
        room.advance(30)
        told = logged(own_game(room, 0), OpponentsChanged)
        assert [[o.name for o in each.opponents if o.standing] for each in told] == [
            ["B", "C", "D"],
            ["C", "D"],
        ]
        own_game(room, 0).tap("right")
        room.advance(2)
        notes = [logged(own_game(room, seat), Note) for seat in range(4)]
        assert notes == [[], [], [Note(31, sender=0)], []]


def test_rules_with_no_use_for_opponents_log_none():
    with local(mod=Mod("quiet")) as room:
        room.advance(40)
        assert not own_game(room, 0).log


def test_messages_at_their_limits_all_arrive_once_after_a_long_absence():
    with Network(mods=[NOTES], players=8) as network:
        away, *others = network.seat(*"ABCDEFGH", config=config_of(mods=[NOTES]))
        network.ends[away].cut(5 * 60)
        for _ in range(50):
            for guest in others:
                own_game(guest).tap("cw")
            network.run(6)
        hosts = network.room.match.round.boards[0].game
        network.until(lambda: len(logged(hosts, Note)) >= 350 or network.room.match.left)
        notes = logged(hosts, Note)
        assert len(notes) == len(set(notes)) == 350 and not network.room.match.left


@pytest.mark.parametrize("forged", [Note(1, sender=1), OpponentsChanged(())], ids=repr)
def test_a_guest_that_logs_what_it_was_not_sent_forfeits(forged):
    with Network(mods=[NOTES]) as network:
        ana, _ = network.seat("Ana", "Ben", config=config_of(mods=[NOTES]))
        own_game(ana).send(forged)
        network.until(lambda: ana.parted)
        assert "other than what they were sent" in ana.parted.reason


def test_a_host_cannot_press_a_guests_keys():
    with Network(mods=[NOTES]) as network:
        ana, _ = network.seat("Ana", "Ben", config=config_of(mods=[NOTES]))
        key = messages.Delivery(1, 0, 1, pack_log([(0, KeyChanged("hard_drop", True))]))
        network.gate.send(network.room.members[0].link, key)
        network.until(lambda: ana.parted)
        assert "the host sent a KeyChanged" in ana.parted.reason


def test_a_released_guest_is_told_that_messages_need_a_newer_release():
    with Network(mods=[NOTES]) as network:
        reason = Raw(network).hello(revision=1).reason
        assert 'uses the mod "notes"' in reason and "update ECS Tetris" in reason
