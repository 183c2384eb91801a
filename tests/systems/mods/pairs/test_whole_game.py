"""Pairs with the stock systems, the bot and other mods."""

import random

import pytest

from components import AttackArrived, Playfield
from ecs_tetris import Game, single
from ecs_tetris.bots import BotChoice, make_bot
from systems.mods.pairs.bot import play_out
from systems.mods.pairs.components import GroupsPopped
from systems.mods.pairs.stack import columns_of, every_cell
from tests.bots.playing import play
from tests.test_properties import check_entities, mash


def test_a_chain_cancels_garbage_and_the_rest_falls_after_the_next_pair():
    with Game("pairs", seed=1, board="Y...../R...../RY..../YY...B", queue="RL") as game:
        game.send(AttackArrived(11))
        for key in "left", "hard_drop":
            game.tap(key)
        game.step(120)
        assert (game.state()["pending"], game.state()["board"]) == (6, [".....B"])
        game.tap("hard_drop")
        game.step(40)
        assert game.state()["board"] == ["..G...", "..L..G", "GGLGGB"]


def test_the_bot_builds_chains_and_plays_the_same_game_twice():
    def game_of_bot():
        with Game("pairs", seed=3) as game, make_bot(BotChoice(9), game) as bot:
            play(game, [bot], 40)
            return game.state()

    state = game_of_bot()
    assert state["longest_chain"] >= 4 and not state["over"]
    assert state == game_of_bot()


@pytest.mark.parametrize("seed", range(5))
def test_the_bot_foresees_what_the_rules_do(seed):
    dice = random.Random(seed)
    board = ["".join(dice.choices("RRYYBG", k=6)) for _ in range(8)]
    with Game("pairs", seed=1, board=board, queue="L", settings={"pairs.pop_ms": 0}) as game:
        columns = columns_of(single(Playfield))
        columns[2] += "LL"
        links = game.listen(GroupsPopped)
        game.tap("hard_drop")
        game.step(120)
        assert links
        foreseen = play_out(columns, every_cell(columns), 4)
        assert foreseen == (columns_of(single(Playfield)), len(links))


@pytest.mark.parametrize("mod", ["tide", "cascade", "bombs", "zone", "invisible", "dig"])
def test_the_world_stays_sound_with_another_mod_under_random_keys(mod):
    dice = random.Random(1)
    with Game("zen", mods=["pairs", mod], seed=1) as game:
        for _ in range(60):
            mash(game, dice, 20)
            game.view()
            check_entities(game)
        assert game.state()["pieces"] > 10
