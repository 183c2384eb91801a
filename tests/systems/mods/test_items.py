from contextlib import closing

import pytest
from PIL import Image

from components import (
    FullRows,
    FullRowsFound,
    MessageSent,
    Opponent,
    OpponentsChanged,
    RiseWanted,
    Speed,
    TurnEnded,
)
from ecs_tetris import Game
from ecs_tetris.bots import BotChoice
from ecs_tetris.config import Request, load
from ecs_tetris.storage import Store, read_replay, verify
from ecs_tetris.versus import EASY, Controller, Room, plan_from
from systems.mods.items.data import (
    ITEMS,
    Incoming,
    Inventory,
    ItemCollected,
    ItemLanded,
    ItemThrown,
    StackChanged,
    UseItem,
)
from tools import make_sprites

KINDS = {item.kind for item in ITEMS.values()}


@pytest.fixture
def items(bench):
    def make(*systems, holding=(), opponents=("Ana", "Ben"), **options):
        game = bench("use_items", *systems, mods=["items"], opponents=opponents, **options)
        game.get(Inventory).items += holding
        return game

    return make


def planted(game, pieces):
    found = []
    for _ in range(pieces):
        game.tap("hard_drop")
        game.step()
        found += [kind for kind in "".join(game.state()["board"]) if kind in KINDS][len(found) :]
    return found


DEALING = ("input", "collision", "lock", "end_turn", "spawn", "plant_items")


def test_every_few_pieces_one_square_is_an_item(items):
    game = items(*DEALING, settings={"items.every": 3})
    assert [len(planted(game, count)) for count in (2, 1, 2, 1)] == [0, 1, 1, 2]


@pytest.mark.parametrize(("opponents", "kinds"), [(["Ana"], KINDS), ([], {"-", "$"})])
def test_alone_you_get_only_the_items_that_are_of_use(items, opponents, kinds):
    settings = {"items.every": 1, "playfield.height": 100}
    game = items(*DEALING, opponents=opponents, settings=settings, queue="I" * 70)
    planted(game, 70)
    assert set("".join(game.board)) & KINDS == kinds


def test_the_items_in_full_rows_are_collected_while_there_is_room(items):
    game = items("collect_items", board="$...  G~=G  G!G+", settings={"items.slots": 3})
    game.get(FullRows).rows = [0, 1]
    game.emit(FullRowsFound(game.player))
    game.step(2)
    assert game.state()["items"] == ["rush", "junk", "quake"]
    assert [each.kept for each in game.emitted(ItemCollected)] == [True, True, True, False]


def test_one_key_throws_the_oldest_item_and_one_uses_it_on_yourself(items):
    game = items(holding=["quake", "sweep", "rush"])
    game.tap("throw_item")
    game.tap("use_item")
    game.step()
    assert game.emitted(MessageSent) == [MessageSent(UseItem("quake"), (1,))]
    assert game.emitted(UseItem) == [UseItem("sweep")] and game.state()["items"] == ["rush"]


def test_with_nobody_to_throw_at_the_item_is_kept(items):
    game = items(holding=["quake"], opponents=())
    game.tap("throw_item")
    game.step()
    assert game.state()["items"] == ["quake"]
    assert game.emitted(ItemThrown) == [ItemThrown("quake", None)]


def test_help_lands_at_once_and_harm_when_the_turn_ends(items):
    game = items("land_items")
    game.send(UseItem("junk", sender=2))
    game.send(UseItem("sweep", sender=1))
    game.step(5)
    assert game.emitted(ItemLanded) == [ItemLanded("sweep", 1)]
    assert game.state()["incoming"] == ["junk"]
    game.emit(TurnEnded(game.player, 0))
    game.step()
    assert game.emitted(ItemLanded)[1:] == [ItemLanded("junk", 2)]


def test_nothing_lands_while_time_stands_still(items):
    game = items("land_items")
    game.get(Speed).rising = False
    game.send(UseItem("sweep", sender=1))
    game.step()
    assert not game.emitted(ItemLanded)
    game.get(Speed).rising = True
    game.step()
    assert game.emitted(ItemLanded)


def test_a_mirror_put_up_in_time_sends_one_item_back_to_its_sender(items):
    game = items("land_items", holding=["mirror"])
    game.send(UseItem("junk", sender=2))
    game.send(UseItem("rush", sender=1))
    game.step(3)
    game.tap("use_item")
    game.step(3)
    assert game.emitted(MessageSent) == [MessageSent(UseItem("junk", reflected=True), (2,))]
    assert game.get(Incoming) == Incoming([UseItem("rush", sender=1)], mirrors=0)


def landed(items, item, board, *others, **options):
    game = items("reshape_stack", *others, board=board, **options)
    game.emit(ItemLanded(item))
    game.step()
    return game


def test_a_quake_shifts_the_top_four_rows_in_turns_and_loses_no_square(items):
    board = landed(items, "quake", "T....  TT...  S....  ...ZZ  GG.GG").board
    assert board in (
        ["....T", ".TT..", "....S", "Z...Z", "GG.GG"],
        [".T...", "T...T", ".S...", "..ZZ.", "GG.GG"],
    )


@pytest.mark.parametrize("seed", range(4))
def test_rubble_lands_on_top_but_fills_no_row_and_stays_inside(items, seed):
    game = landed(
        items, "rubble", "T....  T....  TTT..  TTTT.", seed=seed, settings={"playfield.height": 4}
    )
    assert game.board == "T....  TGG..  TTTG.  TTTT."


def test_a_sweep_takes_three_rows_and_lifts_a_piece_that_is_in_the_way(items):
    board = "TTT..  .....  @@...  @@...  GGGG."
    game = landed(items, "sweep", board, "lift", piece="O")
    assert game.picture == "@@...  @@...  TTT..  ....."


def test_a_landslide_closes_the_holes_and_takes_the_full_rows_for_no_credit(items):
    game = landed(items, "landslide", "S....  GG.GG  .GGGG", "count")
    assert game.board == "SG.GG" and game.state()["lines"] == 0


def test_junk_asks_for_two_rows_with_one_hole(items):
    [wanted] = landed(items, "junk", "GG.GG").emitted(RiseWanted)
    assert wanted.rows == 2 and wanted.hole in range(5)


def test_a_rush_lasts_eight_seconds(items):
    game = items("speed", "rush_pieces")
    game.emit(ItemLanded("rush"))
    game.step(480)
    assert game.get(Speed).micros_per_row == 50_000
    game.step()
    assert game.get(Speed).micros_per_row == 1_000_000


@pytest.mark.parametrize(
    "settings",
    [{}, {"garbage.taken_percent": 0}, {"garbage.taken_percent": 1000, "garbage.rises": "at_once"}],
    ids=str,
)
def test_an_item_does_the_same_under_any_garbage_rules(settings):
    with Game("versus", mods=["items"], settings=settings, queue="I") as game:
        game.send(UseItem("junk", sender=1))
        game.tap("hard_drop")
        game.step(60)
        assert [row.count("G") for row in game.state()["board"]] == [0, 9, 9]


@pytest.mark.parametrize("name", ITEMS)
def test_each_item_says_who_sent_it_and_leaves_every_square_in_sight(name):
    with Game("versus", mods=["items"], board=["GGG.GGGG.."] * 5, seed=1) as game:
        game.send(OpponentsChanged((Opponent(1, "Ana"),), 1))
        game.send(UseItem(name, sender=1))
        game.tap("hard_drop")
        game.step(seen=True)
        view = game.view()
        assert f"{name.capitalize()} from Ana" in [caption.text for caption in view.captions]
        shown = [tile for (_, y), tile in view.tiles.items() if y < 15 and not tile.ghost]
        assert len(shown) == len("".join(game.state()["board"]).replace(".", ""))
        assert all(tile.opacity == 1 for tile in shown)
        assert all(overlay.shape == "frame" for overlay in view.overlays)


def test_an_item_about_to_land_shows_in_a_free_cell_of_the_top_row():
    with Game("versus", mods=["items"], board=["G........."] * 20) as game:
        game.send(UseItem("rush", sender=1))
        game.step(seen=True)
        assert [(each.sprite.name, each.x, each.y) for each in game.view().images] == [
            ("rush", 1, 19)
        ]


@pytest.mark.parametrize(("opponents", "targets"), [(["Ana"], []), (["Ana", "Ben"], ["Ana"])])
def test_the_inventory_and_a_mirror_show_and_so_does_one_target_of_many(items, opponents, targets):
    systems = "land_items", "rush_pieces", "render_inventory"
    game = items(*systems, holding=["quake", "sweep"], opponents=opponents)
    game.get(Incoming).mirrors = 1
    game.step()
    view = game.view()
    [panel] = view.panels
    assert (panel.title, [tile.kind for *_, tile in panel.pieces[0].tiles]) == ("Quake", ["~", "-"])
    assert [figure.value for figure in view.figures] == targets
    assert [overlay.shape for overlay in view.overlays] == ["frame"]


@pytest.mark.parametrize(("item", "effects"), [("sweep", ["clear"]), ("quake", ["flash", "shake"])])
def test_the_cells_that_an_item_changes_are_shown(items, item, effects):
    game = items("render_item_events")
    game.view()
    game.emit(StackChanged(item, ((0, 0),)))
    game.step(seen=True)
    assert [effect.name for effect in game.view().effects] == effects


def test_an_item_that_is_kept_bursts_and_a_caption_is_not_said_twice(items):
    game = items("render_item_events")
    game.view()
    game.emit(ItemLanded("rush"), *[ItemCollected("junk", (0, 0), n == 0) for n in range(3)])
    game.step(seen=True)
    assert [effect.name for effect in game.view().effects] == ["burst"]
    assert [caption.text for caption in game.view().captions] == ["Rush", "Items full"]


def test_bots_trade_items_in_a_match_with_a_handicap_and_its_replay_holds():
    settings = {"items.every": 2, "window.countdown": 0}
    plan = plan_from(load(Request("versus", ("items",), settings, user=False)), seed=2)
    with closing(Store()) as store:
        with closing(Room(plan, store)) as room:
            room.add("A", Controller(BotChoice(8))).odds.handicap = EASY
            room.add("B", Controller(BotChoice(8)))
            room.set_ready(True)
            room.advance(0)
            hits = [board.game.listen(ItemLanded) for board in room.match.round.boards.values()]
            while [{hit.sender for hit in each} for each in hits] != [{1, None}, {0, None}]:
                assert not room.match.round.ended
                room.advance(10)
        assert verify(read_replay(room.match.replay)).ok


def test_the_sprites_are_what_the_script_draws(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["make_sprites", str(tmp_path)])
    make_sprites.main()
    for item in ITEMS.values():
        with (
            Image.open(item.sprite.file) as shipped,
            Image.open(tmp_path / f"{item.name}.png") as made,
        ):
            # Another release of Pillow may round an edge the other way.
            gaps = [abs(a - b) for a, b in zip(shipped.tobytes(), made.tobytes(), strict=True)]
            assert sum(gaps) < len(gaps)
