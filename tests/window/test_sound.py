import os
import threading
import time
import wave
from array import array
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from ecs_tetris.app.ui.contract import Audio, Cue
from ecs_tetris.window import sound
from ecs_tetris.window.decoding import Clip, read_clip
from ecs_tetris.window.sound import EffectSource, Speaker


class FakePlayer:
    """Stands in for the driver, so that these tests make no noise on a developer's machine."""

    def __init__(self, living):
        self.playing, self.time, self._living = False, 0.0, living
        living.append(self)

    def queue(self, source):
        self.source = source

    def play(self):
        self.playing = True

    def pause(self):
        self.playing = False

    def delete(self):
        self._living.remove(self)

    def hear(self, seconds):
        """Return the left channel. Silence, which no file here has, means that it came too soon."""
        frames, source = round(seconds * self.source.audio_format.sample_rate), self.source
        start = source.frame_at(self.time)
        self.time += seconds

        def left():
            return array("h", source.playlist.read(start, frames))[::2]

        until(lambda: any(left()[-20:]))
        return array("h", source.get_audio_data(4 * frames).data)[::2]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.fixture
def players(monkeypatch):
    living = []
    monkeypatch.setattr(sound, "Player", lambda: FakePlayer(living))
    return living


@pytest.fixture
def notices():
    return []


@pytest.fixture
def speaker(players, notices):
    speaker = Speaker(notices.append)
    yield speaker
    speaker.close()
    assert not players
    until(lambda: all(thread.name != "music" for thread in threading.enumerate()))


@pytest.fixture
def start(speaker, players):
    def start(audio):
        until(lambda: speaker.play(audio) or players)
        return players[-1]

    return start


def write(path, samples=b"\1\2" * 8000, width=2, channels=1):
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, width, 8000, 0, "NONE", ""))
        file.writeframes(samples)
    return path


def ramp(path):
    """Write a second whose samples count its frames from 1."""
    return write(path, array("h", range(1, 8001)).tobytes())


def tone(path, pitch, rate=44_100):
    soundfile.write(path, 0.5 * np.sin(2 * np.pi * pitch * np.arange(rate) / rate), rate)
    return path


def pitch_of(samples, rate=44_100):
    return round(np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples), -2)


def test_a_short_effect_is_padded_with_silence():
    data = EffectSource(Clip(b"\1\2", 1, 8000)).get_audio_data(10**6).data
    assert data == b"\1\2" + bytes(15998)


@pytest.mark.parametrize(("width", "sample"), [(1, b"\xa0"), (3, b"\0\0\x20"), (4, b"\0\0\0\x20")])
def test_an_effect_of_any_depth_is_played_at_16_bits(tmp_path, width, sample):
    clip = read_clip(write(tmp_path / "fine.wav", sample * 800, width))
    assert array("h", clip.samples)[1000] == pytest.approx(0x2000, abs=80)


def test_an_effect_can_be_compressed(tmp_path):
    clip = read_clip(tone(tmp_path / "ping.ogg", 700))
    assert pitch_of(array("h", clip.samples)[:: clip.channels], clip.rate) == 700


@pytest.mark.parametrize(
    ("channels", "pan", "heard"),
    [(1, -0.5, [100, 50, 40, 20]), (1, 0.5, [50, 100, 20, 40]), (2, -0.5, [100, 20])],
)
def test_an_effect_to_one_side_is_quieter_in_the_other_ear(tmp_path, start, channels, pan, heard):
    click = write(tmp_path / "click.wav", array("h", [100, 40]).tobytes(), channels=channels)
    source = start(Audio(effects=(Cue(click, pan),))).source
    assert source.audio_format.channels == 2
    assert array("h", source.get_audio_data(2 * len(heard)).data).tolist() == heard


def test_a_flood_of_effects_takes_a_bounded_number_of_voices(tmp_path, speaker, players):
    click = Cue(write(tmp_path / "click.wav"))
    for _ in range(300):
        speaker.play(Audio(effects=(click,)))
    assert len(players) == sound.VOICES


def test_music_goes_around_with_no_gap_for_longer_than_is_kept(tmp_path, start):
    player = start(Audio(music=(ramp(tmp_path / "tune.wav"),)))
    heard = [sample for _ in range(12) for sample in player.hear(0.75)]
    assert heard == [*range(1, 8001)] * 9


def test_the_speaker_asks_for_a_turn_when_its_music_is_ready(tmp_path, players):
    woken, audio = threading.Event(), Audio(music=(ramp(tmp_path / "tune.wav"),))
    speaker = Speaker(pytest.fail, woken.set)
    speaker.play(audio)
    assert woken.wait(60)
    speaker.play(audio)
    assert players[0].playing
    speaker.close()


def test_music_pauses_quickens_from_where_it_is_and_stops(tmp_path, speaker, start, players):
    audio = Audio(music=(ramp(tmp_path / "tune.wav"),))
    player = start(audio)
    player.hear(0.75)
    player.time = 0.5
    speaker.play(replace(audio, paused=True, music_volume=0.3))
    assert (player.playing, player.volume) == (False, 0.3)
    speaker.play(replace(audio, hurried=True))
    (player,) = players
    assert player.playing and player.source.audio_format.sample_rate == 8980
    assert player.hear(0.1)[0] == 4001
    speaker.play(Audio())
    assert not players


def test_the_next_game_takes_up_the_music_where_the_last_left_it(tmp_path, start):
    game, menu, other = (Audio(music=(ramp(tmp_path / f"{name}.wav"),)) for name in "abc")
    start(game).hear(0.25)
    assert start(menu).hear(0.5)[0] == 1
    assert start(game).hear(0.1)[0] == 2001
    start(other)
    assert start(menu).hear(0.1)[0] == 1


def test_a_folder_plays_every_kind_of_file_in_turn_and_a_bad_one_costs_only_itself(
    tmp_path, speaker, start, notices
):
    album = tmp_path / "音楽" / "album [1]"
    album.mkdir(parents=True)
    tone(album / "a.ogg", 300), tone(album / "b é.MP3", 500), tone(album / "c.flac", 700, 48_000)
    tone(album.parent / "d.wav", 900, 22_050)
    for name in ("bad.ogg", "._a.ogg", "cover.jpg"):
        (album / name).write_bytes(b"OggS, but not really")
    audio = Audio(music=(album.parent,))
    player = start(audio)
    # An MP3 comes out a little longer than it went in.
    pitches = [pitch_of(player.hear(0.25)) for _ in range(48)][2::4]
    assert all(sorted(pitches[at : at + 4]) == [300, 500, 700, 900] for at in (0, 4, 8))
    assert pitches[3] != pitches[4] and pitches[7] != pitches[8]
    speaker.play(audio)
    (notice,) = notices
    assert "bad.ogg cannot be played" in notice


@pytest.mark.parametrize("content", [None, b"", b"ID3 not a wave", b"RIFF\xff\0\0\0WAVEfmt "])
def test_an_unreadable_effect_gives_one_notice_and_the_rest_plays(
    tmp_path, speaker, players, notices, content
):
    bad = tmp_path / "bad.wav"
    if content is not None:
        bad.write_bytes(content)
    for pan in (0, 0, 0.5):
        speaker.play(Audio(effects=(Cue(bad, pan), Cue(write(tmp_path / "good.wav")))))
    assert len(players) == 3
    (notice,) = notices
    assert "bad.wav cannot be played" in notice


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: None, "Check the sound settings"),
        (lambda path: path.mkdir(), "has no OGG, MP3, FLAC or WAV file"),
        (lambda path: path.write_bytes(b"ID3 no more"), "unknown format"),
        (lambda path: write(path, b"\1\2"), "too short"),
        pytest.param(
            lambda path: os.mkfifo(path),
            "not a file",
            marks=pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes"),
        ),
    ],
)
def test_music_that_cannot_be_played_gives_a_notice(
    tmp_path, speaker, players, notices, make, words
):
    make(path := tmp_path / "tune.wav")
    until(lambda: speaker.play(Audio(music=(path,))) or notices)
    assert "tune.wav" in notices[0] and words in notices[0] and not players


def test_a_device_that_fails_gives_one_notice_and_silence(tmp_path, monkeypatch, speaker, notices):
    def fail():
        raise RuntimeError("unplugged")

    monkeypatch.setattr(sound, "Player", fail)
    for _ in range(2):
        speaker.play(Audio(effects=(Cue(write(tmp_path / "click.wav")),)))
    (notice,) = notices
    assert "unplugged" in notice
