import pytest

from components import AttackArrived
from ecs_tetris.app.ui.sound import SHUFFLED

WELL = "/".join(["GGGGGGGGG."] * 10)


def pieces(user):
    return tuple(path.stem for path in user.audio.music)


@pytest.mark.parametrize(
    ("config", "mode", "heard"),
    [
        ("", "marathon", SHUFFLED),
        ("", "zen", ("still_water",)),
        ("", "calm", ("still_water",)),
        ('sound.music = "undertow"', "zen", ("undertow",)),
        ('modes.sprint.sound.music = "undertow"', "sprint", ("undertow",)),
        ('sound.music_folder = "mine"', "marathon", ("mine",)),
        ('sound.music_folder = "mine"', "zen", ("still_water",)),
        ('sound = { music_folder = "mine", files.music = "tune.wav" }', "zen", ("tune",)),
        ("sound.music_volume = 0", "marathon", ()),
    ],
)
def test_the_player_chooses_the_music_or_else_the_mode_does(play, write, config, mode, heard):
    write(config)
    user = play(mode)
    user.tap("Left")
    assert pieces(user) == heard and not user.scene.notices


def test_a_mode_cannot_name_a_folder_of_music(play, write):
    write('extends = "marathon"\n[sound]\nmusic_folder = "/"', "modes/nosy.toml")
    user = play("nosy")
    user.tap("Left")
    assert pieces(user) == SHUFFLED
    assert "player's own config" in user.screen.config.problems[0].message


def test_menus_have_a_piece_of_their_own_and_the_settings_play_the_one_that_is_chosen(menu):
    user = menu("Settings")
    assert pieces(user) == ("foyer",)
    user.choose("Sound")
    assert pieces(user) == SHUFFLED
    user.choose("Music", step=1)
    assert pieces(user) == ("still_water",)
    user.choose("Menu music", "Back")
    assert pieces(user) == ()


def test_a_folder_can_be_pasted_as_a_file_manager_copies_it(menu, tmp_path):
    user = menu("Settings", "Sound", "Music folder")
    user.type(f'"{tmp_path}"')
    user.tap("Enter")
    assert user.audio.music == (tmp_path,)


def test_a_menu_over_a_paused_game_leaves_the_music_paused(play):
    user = play()
    user.tap("Left", "Escape")
    user.choose("Settings")
    assert pieces(user) == SHUFFLED and user.audio.paused


def test_a_combo_climbs_and_back_to_back_is_gained_and_broken(play):
    user = play("--board", WELL, "--queue", "IIII")
    heard = []
    for _ in range(3):
        user.tap("Up", *["Right"] * 5)
        user.heard.clear()
        user.tap("Space")
        heard.append({name for name in user.heard if name.startswith(("combo", "back"))})
    assert heard == [set(), {"combo1", "back_to_back"}, {"combo2", "back_to_back_broken"}]


def test_an_attack_warns_and_a_clear_cancels_it(play):
    user = play("versus", "--opponent", "human", "--board", WELL, "--queue", "I")
    user.game.send(AttackArrived(2, hole=0))
    user.wait(0.1)
    assert "warning" in user.heard and "cancel" not in user.heard
    keys = user.app.preferences.sharers[0].keys
    user.tap(keys["cw"][0], *keys["right"][:1] * 5, keys["hard_drop"][0])
    assert "cancel" in user.heard


def test_each_of_two_boards_is_heard_from_its_side_and_one_alone_from_the_middle(play):
    def pan_of_drop(user, key):
        user.wait(0.1)
        user.app.key(key, True)
        for _ in range(3):
            user.now += 1 / 60
            user.turn()
            if found := [cue.pan for cue in user.audio.effects if cue.file.stem == "drop"]:
                return found
        return None

    assert pan_of_drop(play(), "Space") == [0]
    user = play("versus", "--opponent", "human")
    drops = [sharer.keys["hard_drop"][0] for sharer in user.app.preferences.sharers]
    assert [pan_of_drop(user, key) for key in drops] == [[-0.5], [0.5]]
