import wave
from dataclasses import replace

import pytest

from ecs_tetris.app.ui.contract import Audio
from ecs_tetris.window import sound
from ecs_tetris.window.sound import Clip, Playing, Speaker, read_clip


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


@pytest.fixture
def players(monkeypatch):
    living = []
    monkeypatch.setattr(sound, "Player", lambda: FakePlayer(living))
    return living


def write(path, samples=b"\1\2" * 8000, width=2, channels=1):
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, width, 8000, 0, "NONE", ""))
        file.writeframes(samples)
    return path


def test_a_short_effect_is_padded_with_silence():
    data = Playing(Clip(b"\1\2", 1, 2, 8000), looped=False).get_audio_data(10**6).data
    assert data == b"\1\2" + bytes(15998)


def test_music_goes_around_with_no_gap():
    tune = Playing(Clip(b"aabbcc", 1, 2, 8000), looped=True, start=4)
    assert tune.get_audio_data(14).data == b"bbccaabbccaabb"


def test_a_24_bit_file_is_played_at_16(tmp_path):
    clip = read_clip(write(tmp_path / "fine.wav", b"\1\2\3\4\5\6", width=3))
    assert (clip.samples, clip.width) == (b"\2\3\5\6", 2)


def test_a_flood_of_effects_takes_a_bounded_number_of_voices(tmp_path, players):
    speaker, click = Speaker(pytest.fail), write(tmp_path / "click.wav")
    for _ in range(300):
        speaker.play(Audio(effects=(click,)))
    assert len(players) == sound.VOICES
    speaker.close()
    assert not players


def test_music_pauses_quickens_from_where_it_is_and_stops(tmp_path, players):
    speaker, audio = Speaker(pytest.fail), Audio(music=write(tmp_path / "tune.wav"))
    speaker.play(audio)
    players[0].time = 0.5
    speaker.play(replace(audio, paused=True, music_volume=0.3))
    assert (players[0].playing, players[0].volume) == (False, 0.3)
    speaker.play(replace(audio, hurried=True))
    (player,) = players
    assert (player.playing, player.source.start) == (True, 4000)
    assert player.source.audio_format.sample_rate > 8000
    speaker.play(Audio())
    assert not players


@pytest.mark.parametrize("content", [None, b"", b"ID3 not a wave", b"RIFF\xff\0\0\0WAVEfmt "])
def test_an_unreadable_file_gives_one_notice_and_the_rest_plays(tmp_path, players, content):
    bad, notices = tmp_path / "bad.wav", []
    if content is not None:
        bad.write_bytes(content)
    speaker = Speaker(notices.append)
    for _ in range(2):
        speaker.play(Audio(effects=(bad, write(tmp_path / "good.wav")), music=bad))
    assert len(players) == 2
    (notice,) = notices
    assert "bad.wav cannot be played" in notice


def test_a_device_that_fails_gives_one_notice_and_silence(tmp_path, monkeypatch):
    def fail():
        raise RuntimeError("unplugged")

    monkeypatch.setattr(sound, "Player", fail)
    notices = []
    speaker = Speaker(notices.append)
    for _ in range(2):
        speaker.play(Audio(effects=(write(tmp_path / "click.wav"),)))
    (notice,) = notices
    assert "unplugged" in notice
