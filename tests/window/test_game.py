"""The real game in the real window, played from outside."""

import wave
from array import array
from ctypes.util import find_library
from math import dist, hypot
from operator import mul

import numpy as np
import soundfile

from ecs_tetris.config.themes import load_theme
from ecs_tetris.engine import assets
from ecs_tetris.settings.preferences import LookSettings
from tests.window.desk import need, until

THEME = load_theme(LookSettings())
QUICK = (
    *("--set", "window.countdown=0", "--set", "window.width=640", "--set", "window.height=480"),
    *("--set", "handling.das_ms=1000"),
)
NEARLY_FULL = ("--board", "G........./GGGGGG....", "--queue", "IOT")


def settled(scene):
    view = scene.boards[0].view
    return {cell: tile.kind for cell, tile in view.tiles.items() if not tile.ghost and cell[1] < 4}


def figure(scene, label):
    return next(figure.value for figure in scene.boards[0].view.figures if figure.label == label)


def colours_at(game, spots):
    picture, known = game.picture(), {**THEME.palette, "well": THEME.well}
    pixels = map(picture.getpixel, spots)
    return [min(known, key=lambda name: dist(known[name], pixel)) for pixel in pixels]


def title_is(title):
    return lambda scene: scene.page and scene.page.title == title


def test_keys_play_the_game_and_the_window_shows_it(desk):
    game = desk.launch("play", *QUICK, *NEARLY_FULL)
    floor = [game.cell(x, 0) for x in (0, 1, 3, 9)]
    assert colours_at(game, floor) == ["grey", "grey", "grey", "well"]

    game.tap("Right", "Right", "Right", "space")
    game.wait(lambda scene: figure(scene, "Lines") == "1")
    game.tap("Left", "space")
    scene = game.wait(lambda scene: len(settled(scene)) == 5 and not scene.boards[0].view.effects)
    assert settled(scene) == {(0, 0): "G", (3, 0): "O", (4, 0): "O", (3, 1): "O", (4, 1): "O"}
    assert colours_at(game, floor) == ["grey", "well", "yellow", "well"]
    assert figure(scene, "Score") in game.title

    # The pause's hints lie over the floor.
    above = [game.cell(x, 1) for x in (1, 3)]
    assert colours_at(game, above) == ["well", "yellow"]
    desk.blur()
    game.wait(title_is("Paused"))
    assert len({game.picture().getpixel(spot) for spot in above}) == 1
    game.focus()
    game.tap("Escape")
    game.wait(lambda scene: not scene.page)
    assert colours_at(game, floor) == ["grey", "well", "yellow", "well"]


def samples(path):
    with wave.open(str(path)) as file:
        return array("h", file.readframes(file.getnframes())), file.getframerate()


def likeness(recording, name):
    """From 0 to 1: how closely any stretch of the recording follows a part of that sound."""
    part = samples(assets() / "sounds" / f"{name}.wav")[0][4200:4600]
    onset = next(at for at, sample in enumerate(recording) if abs(sample) > 200)
    stretches = (recording[at : at + len(part)] for at in range(onset + 3800, onset + 5400))
    return max(
        sum(map(mul, part, stretch)) / (hypot(*part) * hypot(*stretch) or 1)
        for stretch in stretches
    )


def test_a_line_clear_is_heard(desk, tmp_path):
    need(find_library("openal"), "libopenal1 is needed to record the sound")
    rate = samples(assets() / "sounds" / "clear1.wav")[1]
    output, settings = tmp_path / "heard.wav", tmp_path / "openal.conf"
    settings.write_text(
        f"[general]\nfrequency={rate}\nchannels=mono\nsample-type=int16\n[wave]\nfile={output}\n"
    )
    game = desk.launch(
        *("play", *QUICK, "--board", "G........./GGG....GGG", "--queue", "I"),
        *("--set", "sound.music_volume=0"),
        env={"ALSOFT_CONF": settings, "ALSOFT_DRIVERS": "wave"},
    )
    until(output.exists)
    game.tap("space")
    game.wait(lambda scene: figure(scene, "Lines") == "1")
    so_far = output.stat().st_size
    until(lambda: output.stat().st_size > so_far + 2 * rate)
    game.close()
    recording = array("h", output.read_bytes().partition(b"data")[2][4:])
    assert likeness(recording, "clear1") > 0.95 > likeness(recording, "game_over")


def test_the_music_is_heard_in_stereo(desk, tmp_path):
    need(find_library("openal"), "libopenal1 is needed to record the sound")
    piece, rate = soundfile.read(assets() / "music" / "undertow.ogg", frames=2000, start=10_000)
    output, settings = tmp_path / "heard.wav", tmp_path / "openal.conf"
    settings.write_text(
        f"[general]\nfrequency={rate}\nchannels=stereo\nstereo-encoding=basic\n"
        f"sample-type=int16\n[wave]\nfile={output}\n"
    )
    game = desk.launch(
        *("play", *QUICK, "--set", 'sound.music="undertow"', "--set", "sound.effects_volume=0"),
        env={"ALSOFT_CONF": settings, "ALSOFT_DRIVERS": "wave"},
    )

    def since_the_music_began():
        data = output.read_bytes().partition(b"data")[2][4:] if output.exists() else b""
        frames = np.frombuffer(data, np.int16, len(data) // 4 * 2).reshape(-1, 2).astype(float)
        return frames[np.cumsum(abs(frames[:, 0]) > 100) > 0]

    until(lambda: len(since_the_music_began()) > 20_000)
    game.close()
    heard = since_the_music_began()[9_000:13_000]
    at = np.correlate(heard[:, 0], piece[:, 0]).argmax()
    (left, right), (own_left, own_right) = heard[at : at + 2000].T, piece.T
    assert np.corrcoef(left, own_left)[0, 1] > 0.95
    assert np.corrcoef(left - right, own_left - own_right)[0, 1] > 0.95


def test_with_no_sound_device_the_game_plays_on_and_says_nothing(desk):
    nowhere = {"ALSOFT_DRIVERS": "absent", "PULSE_SERVER": f"unix:{desk.folder}/absent"}
    game = desk.launch("play", *QUICK, *NEARLY_FULL, env=nowhere)
    game.tap("Right", "Right", "Right", "space")
    assert not game.wait(lambda scene: figure(scene, "Lines") == "1").notices
    game.close()
    assert (game.ended(), game.output) == (0, "")
