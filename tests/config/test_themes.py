import io
from itertools import combinations
from math import dist
from pathlib import Path

import pytest
from PIL import Image

from components import PALETTE
from ecs_tetris.config.themes import ThemeWatch, load_theme, mix, theme_names
from ecs_tetris.settings import paths
from ecs_tetris.settings.preferences import LookSettings
from ecs_tetris.window.paint.geometry import contrast

SHIPPED = ["midnight", "arcade", "daylight", "graphite"]
# Viénot, Brettel and Mollon's simulation of the two common kinds, on linear RGB.
DICHROMATS = {
    "protanopia": ((0.11238, 0.88762, 0), (0.11238, 0.88762, 0), (0.00401, -0.00401, 1)),
    "deuteranopia": ((0.29275, 0.70725, 0), (0.29275, 0.70725, 0), (-0.02234, 0.02234, 1)),
}


def theme(name="midnight", **look):
    return load_theme(LookSettings(theme=name, **look))


def own(text, name="mine"):
    paths.themes_folder().mkdir(parents=True, exist_ok=True)
    data = text if isinstance(text, bytes) else text.encode()
    (paths.themes_folder() / f"{name}.toml").write_bytes(data)
    return theme(name)


def seen(colour, matrix):
    linear = [(part / 255) ** 2.2 for part in colour]
    mixed = (sum(a * b for a, b in zip(row, linear, strict=True)) for row in matrix)
    return [255 * max(part, 0) ** (1 / 2.2) for part in mixed]


def test_the_default_is_listed_first_and_own_themes_appear_by_themselves():
    own("")
    assert theme_names() == [*SHIPPED, "mine"]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_theme_is_whole_and_its_text_can_be_read(name):
    loaded = theme(name)
    assert (loaded.name, loaded.problems, tuple(loaded.palette)) == (name, (), PALETTE)
    for ink in (loaded.text, loaded.muted, loaded.accent, loaded.warning):
        for paper in (loaded.background, loaded.horizon, loaded.panel):
            assert contrast(ink, paper) >= 4.5, (ink, paper)
    assert contrast(loaded.colour("white"), loaded.well) > 7


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("kind", DICHROMATS)
def test_the_colour_blind_palette_keeps_pieces_further_apart(name, kind):
    def closest(loaded):
        colours = [seen(loaded.colour(colour), DICHROMATS[kind]) for colour in PALETTE[:8]]
        return min(dist(*pair) for pair in combinations(colours, 2))

    assert closest(theme(name, colour_blind=True)) > max(closest(theme(name)), 50)


def test_an_own_theme_takes_what_it_leaves_out_from_the_one_it_extends():
    mine = own('extends = "daylight"\n[palette]\nred = "#FF0000"')
    assert (mine.colour("red"), mine.well) == ((255, 0, 0), theme("daylight").well)


def test_names_may_be_written_in_any_case():
    own('Extends = "Daylight"\n[Colour-Blind]\nRED = "#010203"', "My-Theme")
    mine = theme("MY_theme", colour_blind=True, colours={"Cyan": "#040506"})
    assert (mine.colour("red"), mine.colour("cyan"), mine.problems) == ((1, 2, 3), (4, 5, 6), ())
    assert mine.well == theme("DAYLIGHT").well != theme().well


def test_a_number_in_quotes_is_read_as_in_a_config():
    mine = own('[squares]\nrounding = "30"')
    assert (mine.rounding, mine.problems) == (30, ())


def test_an_own_theme_with_a_shipped_name_adjusts_that_theme():
    assert own("[squares]\nrounding = 30", "arcade").finish == "bevel"
    assert own('version = "1"\n[squares]\nfinish = "Flat"', "arcade").finish == "flat"


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ('[palette]\nred = "reddish"', '"palette.red" must be a colour, "#rrggbb"'),
        ("[palette]\nred = 5", '"palette.red" must be a colour'),
        ('[palette]\ngray = "#000000"', 'did you mean "grey"?'),
        ('[colors]\ntext = "#000000"', 'did you mean "colours"?'),
        ("[palette]\nred = #ff0000", "mine.toml:2: "),
        ("palette = 3", '"palette" is a table'),
        ("[squares]\nrounding = 51", "from 0 to 50"),
        ("[squares]\nfinish = []", '"bevel" or "flat" or "gloss"'),
    ],
)
def test_one_bad_value_costs_that_value_alone(bad, said):
    mine = own(f'{bad}\n[colours]\nwell = "#010203"')
    assert (mine.well, mine.palette) == ((1, 2, 3), theme().palette)
    (problem,) = mine.problems
    assert "mine.toml:" in problem
    assert said in problem


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        (b"\x89PNG\0\xff", "mine.toml"),
        ('version = 3\n[colours]\nwell = "#010203"', "update the game"),
        ('extends = "daylite"', 'did you mean "daylight"?'),
    ],
)
def test_a_theme_that_cannot_be_read_gives_the_default_and_says_why(bad, said):
    mine = own(bad)
    assert (mine.name, mine.well) == ("midnight", theme().well)
    assert said in mine.problems[0]


def test_an_unknown_theme_gives_the_default_and_the_nearest_name():
    assert theme("arcad").problems == ('There is no theme "arcad"; did you mean "arcade"?',)


def test_the_players_own_colours_come_last():
    colours = {"cyan": "#000001", "accent": "#000002", "pink": "#000003"}
    loaded = theme(colour_blind=True, colours=colours)
    assert (loaded.colour("cyan"), loaded.accent) == ((0, 0, 1), (0, 0, 2))
    assert '"pink"' in loaded.problems[0]


def test_a_mods_colour_is_a_name_or_hex_and_otherwise_grey():
    assert theme().colour("#102030") == (16, 32, 48)
    assert theme().colour("mauve") == theme().colour("grey")


def test_a_watch_follows_the_file_and_the_look_and_tells_each_problem_once():
    own("squares.rounding = 99")
    look, told = LookSettings(theme="mine"), []
    watch = ThemeWatch(look, told.append)
    assert not watch.changed(look, 10) and not watch.changed(look, 11) and len(told) == 1
    own("squares.rounding = 7")
    assert not watch.changed(look, 11.5) and watch.changed(look, 12)
    assert watch.theme.rounding == 7
    assert watch.changed(LookSettings(), 12.1) and watch.theme.name == "midnight"


def png(width, height):
    file = io.BytesIO()
    Image.effect_noise((width, height), 50).save(file, "PNG")
    return file.getvalue()


def skinned(data):
    own("")
    if data is not None:
        (paths.themes_folder() / "skin.png").write_bytes(data)
    return own('version = 2\n[colours]\nwell = "#010203"\n[squares]\nskin = "skin.png"')


@pytest.mark.parametrize("width", [16, 128])
def test_a_skin_is_one_square_or_a_row_of_eight(width):
    mine = skinned(data := png(width, 16))
    assert (mine.skin, mine.problems) == (data, ())


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (None, "no such skin"),
        (b"", "not a PNG"),
        (png(16, 16)[:90], "damaged"),
        (png(40, 16), "row of eight"),
        (png(1, 600), "too large"),
    ],
    ids=["missing", "empty", "cut", "shape", "large"],
)
def test_a_bad_skin_costs_only_itself(data, said):
    mine = skinned(data)
    assert (mine.skin, mine.well) == (b"", (1, 2, 3))
    assert "skin.png" in mine.problems[0] and said in mine.problems[0]


def test_a_released_theme_takes_the_newer_keys_from_the_one_that_it_extends():
    mine = own('version = 1\nextends = "arcade"\n[squares]\nrounding = 30')
    assert (mine.problems, mine.rounding, mine.scenes) == ((), 30, theme("arcade").scenes)


def test_a_bad_backdrop_costs_only_its_line():
    mine = own('[backdrop]\nscenes = ["peeks"]\ntints = ["red"]')
    assert (mine.scenes, mine.tints) == (theme().scenes, ("red",))
    assert "peaks" in mine.problems[0]


def own_backdrop(text):
    folder = paths.home() / "backdrops"
    folder.mkdir(parents=True)
    Image.new("RGB", (4, 4)).save(folder / "sea.png")
    (folder / "notes.png").write_text("no picture")
    (folder / "sea.toml").write_text(text)
    return own('[backdrop]\nscenes = ["sea"]')


def test_a_backdrop_takes_its_own_pictures_and_shipped_ones_and_may_differ_in_the_light():
    mine = own_backdrop('[sea]\npicture = "sea.png"\nlight.y = 5\n[moon]\npicture = "moon.png"')
    ((dark, light, problems),) = mine.scenes
    assert not problems and [layer.y for layer in (dark[0], light[0])] == [0, 5]
    assert [Path(layer.picture).is_file() for layer in dark] == [True, True]


@pytest.mark.parametrize(
    ("line", "layers", "words"),
    [
        ('picture = "gone.png"', 1, "there is no gone.png"),
        ('picture = "notes.png"', 1, "is not a PNG"),
        ("colour = { tnit = 1 }", 2, '"tint"'),
        ("heigth = 3", 2, '"height"'),
        ("copies = 1000", 2, "60"),
    ],
)
def test_a_fault_in_a_backdrop_costs_only_its_value_or_its_layer(line, layers, words):
    mine = own_backdrop(f"[bad]\n{line}\n[good]\ny = 50")
    (problem,) = mine.problems
    assert "sea.toml:2" in problem and words in problem
    assert len(mine.scenes[0].dark) == layers


@pytest.mark.parametrize(("share", "grey"), [(-1, 100), (0.25, 125), (2, 200)])
def test_a_mix_lies_between_its_two_colours(share, grey):
    assert mix((100,) * 3, (200,) * 3, share) == (grey,) * 3
