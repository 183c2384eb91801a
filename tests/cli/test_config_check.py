import pytest

from ecs_tetris.cli import main


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        ('keys.zone = "Nope"', 1, 'unknown key "Nope"'),
        ('sound.files.musik = "a.wav"', 1, 'did you mean "music"'),
        ('sound.files.music = "a.wav"', 1, 'no file "a.wav"'),
        ('sound.music_folder = "tunes"', 1, 'no folder "tunes"'),
        ("[mine]\nevery = 1", 0, "add --mod mine"),
    ],
)
def test_it_looks_beyond_the_default_game(home, capsys, text, status, message):
    (home / "mods").mkdir()
    (home / "mods" / "mine.py").write_text("raise SystemExit")
    (home / "config.toml").write_text(text)
    assert main(["config", "check"]) == status
    assert message in capsys.readouterr().out


@pytest.mark.parametrize("folder", ["", "modes", "puzzles", "rivals", "themes", "backdrops"])
def test_it_points_out_a_file_that_an_editor_has_misnamed(home, capsys, folder):
    (home / folder).mkdir(exist_ok=True)
    (home / folder / "config.toml.txt").write_text("")
    main(["config", "check"])
    assert "rename it to config.toml" in capsys.readouterr().out
