"""What pairs draws."""

from itertools import combinations

import pytest
from PIL import Image

from components import AttackArrived
from ecs_tetris import Game
from systems.mods.pairs.components import Dropped, GroupsPopped
from systems.mods.pairs.looks import KINDS
from systems.mods.pairs.render import captions


@pytest.fixture
def start():
    games = []

    def start(board, queue, *keys):
        games.append(game := Game("pairs", seed=1, board=board, queue=queue))
        game.view()
        for key in keys:
            game.tap(key)
            game.step(seen=True)
        return game

    yield start
    for game in games:
        game.close()


def images(game, name):
    return [image for image in game.view().images if image.sprite.name == f"pairs {name}"]


def test_the_ghost_shows_where_each_blob_will_land_by_itself(start):
    tiles = start("..G.../..G...", "a", "cw").view().tiles
    assert {at: tile.kind for at, tile in tiles.items() if tile.ghost} == {(2, 2): "R", (3, 0): "Y"}


def test_blobs_of_a_colour_are_joined_but_garbage_is_not(start):
    game = start("R...GG/RRB.GG", "Y")
    joints = [(i.sprite.name, i.x, i.y) for i in game.view().images if "_" in i.sprite.name]
    assert sorted(joints) == [("pairs red_across", 0.5, 0), ("pairs red_up", 0, 0.5)]


def test_blobs_that_the_pair_would_pop_are_startled(start):
    assert [image.x for image in images(start("RR..BB", "R"), "red_popping")] == [0, 1]


def test_a_blob_gathers_speed_as_it_falls_and_a_terminal_sees_it_in_every_frame(start):
    game, heights = start("..G.../" * 8, "a", "cw", "hard_drop"), []
    for _ in range(10):
        (image,) = images(game, "yellow")
        heights.append(image.y)
        view = game.view()
        assert view.kinds[view.tiles[3, round(image.y)].kind].glyph == KINDS["Y"].glyph
        game.step(seen=True)
    assert heights[0] == 8 and heights[8] - heights[9] > heights[0] - heights[1] > 0


def test_a_chain_is_counted_aloud_and_its_blobs_burst_in_their_colours(start):
    game = start("Y...../R...../RY..../YY...G", "R")
    said, bursts = set(), set()
    for key in "left", "hard_drop":
        game.tap(key)
    for _ in range(100):
        game.step(seen=True)
        said |= {caption.text for caption in game.view().captions}
        bursts |= {(effect.name, effect.colour) for effect in game.view().effects}
    assert said == {"2-chain"}
    assert bursts == {("trail", "red"), ("burst", "red"), ("burst", "yellow")}


@pytest.mark.parametrize(("blobs", "danger"), [(48, False), (54, True)])
def test_garbage_and_danger_are_measured_in_blobs(start, blobs, danger):
    game = start(None, "R")
    game.send(AttackArrived(blobs))
    game.step()
    view = game.view()
    figures = {figure.label: figure.value for figure in view.figures}
    assert (view.danger, view.meters[0].maximum, view.texts[-1].text) == (danger, 72, f"+{blobs}")
    assert "Groups" in figures and "Lines" not in figures


def test_each_kind_has_a_glyph_and_an_outline_of_its_own():
    outlines = []
    for kind in KINDS.values():
        with Image.open(kind.sprite.file) as picture:
            outlines.append([alpha > 127 for alpha in picture.getchannel("A").tobytes()])
    for one, other in combinations(outlines, 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) > len(one) / 12
    assert len({kind.glyph for kind in KINDS.values()}) == len(KINDS)


def test_a_blob_spreads_as_it_lands(start):
    game = start("..G.../", "a", "cw", "hard_drop")
    game.step(Dropped(1, 0).ticks + 3)
    (image,) = images(game, "yellow")
    assert image.y == 0 and image.width > 1 > image.height


@pytest.mark.parametrize(("link", "colour"), [(2, "green"), (6, "purple"), (19, "purple")])
def test_a_chain_changes_colour_until_the_colours_run_out(link, colour):
    assert [each[:2] for each in captions(GroupsPopped(2, link, ()))] == [(f"{link}-chain", colour)]
