"""Messages between boards, as one board sees them."""

from dataclasses import dataclass
from typing import Annotated

import pytest

from components import KeyChanged, MessageSent, Opponent, OpponentsChanged
from ecs_tetris import Game, Message, Meta, Mod, ModError, Phase, System
from ecs_tetris.formats.log import pack_log, unpack_log

TABLE = OpponentsChanged((Opponent(0, "Ana"), Opponent(2, "Ben", False), Opponent(3, "Cy")), 3)


class Poke(Message):
    seat: Annotated[int, Meta(le=9)] = 0
    words: str = ""


def game_that(deed, phase=Phase.OUTCOME, **options):
    """Returns a game that does the deed on every tick, and the list of what that returned."""
    results = []

    class Doer(System):
        def process(self, tick):
            results.append(deed(tick))

    Doer.phase = phase
    return Game(seed=1, mods=[Mod("poke", [Doer], **(options or {"messages": [Poke]}))]), results


@pytest.mark.parametrize(("to", "seats"), [("target", (3,)), ("all", (0, 3)), (0, (0,)), (2, ())])
def test_a_message_goes_to_those_it_names_who_are_still_in(to, seats):
    game, results = game_that(lambda tick: tick.send(Poke(), to))
    with game:
        sent = game.listen(MessageSent)
        game.send(TABLE)
        game.step()
        assert sent == [MessageSent(Poke(), seats)] and results == [bool(seats)]


def test_a_solo_game_has_nobody_to_send_to():
    game, results = game_that(lambda tick: (tick.send(Poke()), tick.target, dict(tick.opponents)))
    with game:
        game.step()
        assert results == [(False, None, {})] and not game.log


def test_a_board_sends_ten_messages_in_any_second_and_a_snapshot_remembers():
    game, results = game_that(lambda tick: tick.send(Poke()))
    with game:
        game.send(TABLE)
        game.step(5)
        saved = game.snapshot()
        game.step(70)
        assert results == [True] * 10 + [False] * 50 + [True] * 10 + [False] * 5
        game.send(OpponentsChanged(()))
        game.restore(saved)
        game.step(70)
        assert results[75:] == results[5:75]


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        (lambda tick: tick.send(Poke(words="x" * 300)), "keep it within 256"),
        (lambda tick: tick.send(Poke(10)), "does not fit its declared fields"),
        (lambda tick: tick.send(Poke(words=3)), "does not fit its declared fields"),
        (lambda tick: tick.send(KeyChanged("left", True)), r"list it in Mod\(messages"),
        (lambda tick: tick.send(Poke(), "Ana"), 'to "target" or to "all"'),
    ],
)
def test_a_bad_message_is_blamed_on_its_mod(deed, words):
    game, _ = game_that(deed)
    with game, pytest.raises(ModError, match=f'mod "poke".*test_messages.py.*{words}'):
        game.step()


def test_a_mod_must_ask_to_know_the_opponents():
    game, _ = game_that(lambda tick: tick.target, version="1")
    with game, pytest.raises(ModError, match=r"commands=\[OpponentsChanged\]"):
        game.step()
    game, results = game_that(lambda tick: tick.opponents[3].name, commands=[OpponentsChanged])
    with game:
        game.send(TABLE)
        game.step()
        assert results == ["Cy"]


def test_a_render_system_knows_the_target_and_cannot_send():
    def deed(tick):
        tick.emit(MessageSent(Poke(), (3,)))
        return tick.target, tick.send(Poke())

    game, results = game_that(deed, Phase.RENDER)
    with game:
        sent = game.listen(MessageSent)
        game.send(TABLE)
        game.step(seen=True)
        assert results == [(3, False)] and not sent


class Loose(Message):
    rows: list[int]
    odds: tuple[float, ...]


@dataclass(frozen=True)
class Plain:
    pass


@pytest.mark.parametrize(
    ("mods", "words"),
    [
        ([Mod("a", messages=[Poke], look_only=True)], "look-only mod cannot send"),
        ([Mod("a", messages=[Loose])], "(?s)Loose.rows cannot travel.*Loose.odds cannot travel"),
        ([Mod("a", messages=[Plain])], "subclass Message"),
        ([Mod("a", messages=[Poke]), Mod("b", messages=[type("Poke", (Message,), {})])], "rename"),
    ],
)
def test_a_bad_declaration_is_refused_when_the_mod_loads(mods, words):
    with pytest.raises(ModError, match=words):
        Game(mods=mods)


def test_messages_and_opponents_are_entries_of_the_log():
    game, _ = game_that(lambda tick: None)
    with game:
        game.send(TABLE)
        game.step(3)
        game.send(Poke(7, "李", sender=3))
        assert unpack_log(pack_log(game.log), game.rules) == [
            (0, TABLE),
            (3, Poke(7, "李", sender=3)),
        ]
