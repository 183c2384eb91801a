import pytest

from ecs_tetris import UserError
from ecs_tetris.config import Modes, Request, load


@pytest.fixture
def resolve(home):
    def resolve(config="", mode=None, **request):
        (home / "config.toml").write_text(config, "utf-8")
        if mode is not None:
            (home / "modes").mkdir(exist_ok=True)
            (home / "modes" / "mine.toml").write_text(mode, "utf-8")
        return load(Request("marathon" if mode is None else "mine", **request))

    return resolve


def faults(config):
    return [f"{problem.where.rpartition(':')[2]}: {problem.message}" for problem in config.problems]


def test_defaults_then_mode_then_file_then_its_mode_table_then_flags(resolve, home):
    config = resolve(
        mode="[goal]\nlines = 1\nscore = 1\npieces = 1\nseconds = 1",
        config="[goal]\nscore = 2\npieces = 2\nseconds = 2\n"
        "[modes.mine.goal]\npieces = 3\nseconds = 3\n[modes.sprint.goal]\nlines = 9",
        settings={"goal.seconds": 4},
    )
    goal = config.tables["goal"]
    assert (goal.level, goal.lines, goal.score, goal.pieces, goal.seconds) == (0, 1, 2, 3, 4)
    assert config.origins["goal.lines"] == f"{home / 'modes' / 'mine.toml'}:2"
    assert config.origins["goal.pieces"] == f"{home / 'config.toml'}:6"
    assert not config.problems


def test_a_file_as_people_write_it_equals_a_clean_one(resolve):
    loose = resolve("""
        Mods = "Tide"
        [Handling]
        DAS-ms = "120"
        soft_drop = "Instant"
        [playfield]
        width = 12.0
        [KEYS]
        Hard-Drop = "space"
        left = ["left", ","]
        [pieces]
        kicks = "SRS+"
        [Modes.Marathon.Lock]
        rule = "Step-Reset"
    """)
    clean = resolve("""
        mods = ["tide"]
        handling = { das_ms = 120, soft_drop = "instant" }
        playfield.width = 12
        keys = { hard_drop = ["Space"], left = ["Left", "Comma"] }
        pieces.kicks = "srs+"
        lock.rule = "step_reset"
    """)
    assert not loose.problems
    assert loose.preferences == clean.preferences
    assert loose.rules.tables == clean.rules.tables
    assert loose.rules.fingerprint == clean.rules.fingerprint


def test_all_faults_are_told_at_once_and_each_costs_only_its_value(resolve):
    config = resolve(
        '[handling]\ndas_sm = 1\narr_ms = 5\n[playfield]\nwidth = 65\n[keys]\nleft = "Lfet"\n'
        '[lok]\n[pieces]\nkicks = "srz"\nmods = []\n'
        '[look.colours]\nred = "#ff0000"\nblue = "sky"\n[modes.sprnt]'
    )
    assert faults(config) == [
        '2: unknown setting "handling.das_sm"; did you mean "das_ms"?',
        '5: "playfield.width" must be a whole number from 4 to 64, not 65',
        '7: "keys.left" has an unknown key "Lfet"; did you mean "Left"?',
        '8: unknown table "lok" (if it is a missing mod\'s, install that); did you mean "look"?',
        '10: unknown pieces.kicks "srz"; did you mean "srs"?',
        '11: "mods" belongs at the top of the file, above the first [table]',
        '14: "look.colours" must be a table, each entry a colour, "#rrggbb", not {"blue" = "sky"}',
        '15: unknown mode "sprnt"; did you mean "sprint"?',
    ]
    assert (config.tables["handling"].arr_ms, config.tables["playfield"].width) == (5, 10)
    assert config.preferences.look.colours == {"red": "#ff0000"}


@pytest.mark.parametrize(
    "value", ["true", "1.5", "nan", "inf", '"wide"', "[10]", "2020-01-01", "1e400"]
)
def test_what_is_not_a_whole_number_is_never_taken_for_one(resolve, value):
    config = resolve(f"[level]\nstart = {value}")
    assert (len(config.problems), config.tables["level"].start) == (1, 1)


def test_a_bad_value_falls_back_to_the_modes(resolve):
    assert (
        resolve("[playfield]\nwidth = 1", mode="[playfield]\nwidth = 7").tables["playfield"].width
        == 7
    )


@pytest.mark.parametrize(
    "settings", [{"playfield.width": 3}, {"playfield.widht": 5}, {"level.start": 0}]
)
def test_a_bad_flag_is_an_error(resolve, settings):
    with pytest.raises(UserError):
        resolve(settings=settings)


def test_a_lock_beats_the_user_and_says_so(resolve):
    mode = 'locked = ["handling"]\n[handling]\ndas_ms = 267'
    config = resolve(
        "[handling]\ndas_ms = 50\n[player1.handling]\narr_ms = 0",
        mode,
        settings={"handling.arr_ms": 0},
    )
    assert (config.tables["handling"].das_ms, config.tables["handling"].arr_ms) == (267, 33)
    assert config.overridden["handling.das_ms"].endswith("config.toml:2")
    assert config.preferences.sharers[0].handling == {}
    assert config.notices == ('mode "mine" locks handling.arr_ms',)


def test_lists_of_mods_add_up(resolve):
    config = resolve(
        'mods = ["cascade"]\n[modes.mine]\nmods = ["bombs"]',
        'mods = ["tide"]',
        mods=("zone", "tide"),
    )
    assert [mod.name for mod in config.rules.mods] == [
        "stacking",
        "tide",
        "cascade",
        "bombs",
        "zone",
    ]


def test_settings_and_keys_of_mods_that_are_off_are_no_fault(resolve):
    assert not resolve('[tide]\nevery = 5\n[keys]\nzone = "E"').problems


def test_a_users_mod_for_another_game_is_skipped_with_a_notice(resolve, home):
    (home / "mods").mkdir()
    (home / "mods" / "chess.py").write_text(
        'from ecs_tetris import Mod\nmod = Mod("chess", game="chess")'
    )
    config = resolve('mods = ["tide"]\n[handling]\ndas_ms = 1\n[keys]\ncw = "K"', 'game = "chess"')
    assert not config.problems
    assert config.notices == (
        'mod "tide" is for the stacking game, and this mode is chess, so it is skipped',
    )


def test_a_users_broken_mod_costs_only_itself(resolve, home):
    (home / "mods").mkdir()
    (home / "mods" / "oops.py").write_text("x = 1\n1 / 0")
    config = resolve('mods = ["oops", "tide"]')
    assert [mod.name for mod in config.rules.mods] == ["stacking", "tide"]
    assert "oops.py:2: ZeroDivisionError" in config.problems[0].message


@pytest.mark.parametrize(
    "text", ["version = 2\n[playfield]\nwidth = 6", "#" * 1_000_001], ids=["newer", "large"]
)
def test_the_game_starts_without_a_config_that_it_cannot_read(resolve, text):
    config = resolve(text)
    assert (len(config.problems), config.tables["playfield"].width) == (1, 10)


def test_a_preset_changes_only_the_keys_not_set_and_shift_is_both(resolve):
    keys = resolve('[keys]\npreset = "vim"\nright = "K"').preferences.keys
    assert [keys[action] for action in ("left", "right", "cw", "hold")] == [
        ("H",),
        ("K",),
        ("Space",),
        ("C", "LShift", "RShift"),
    ]


def test_an_action_with_no_key_gets_a_warning(resolve):
    assert 'no key is bound to "left"' in resolve("[keys]\nleft = []").notices[0]


def test_a_mode_extends_several_and_later_ones_win(resolve):
    config = resolve(mode='extends = ["marathon", "sprint"]\n[goal]\nseconds = 60')
    goal = config.tables["goal"]
    assert (goal.level, goal.lines, goal.seconds) == (15, 40, 60)
    assert (config.mode.title, config.mode.ranking) == ("Mine", "time")


def test_a_users_mode_can_extend_the_shipped_one_that_it_hides(home):
    (home / "modes").mkdir()
    (home / "modes" / "marathon.toml").write_text('extends = "marathon"\n[level]\nstart = 4')
    rules = load(Request()).rules
    assert (rules.value("goal.level"), rules.value("level.start")) == (15, 4)


@pytest.mark.parametrize("name", ["marathon", "master", "beast"])
def test_a_shipped_mode_is_read_once_and_a_users_own_at_every_load(home, name):
    shipped = Modes().load(name)
    assert Modes().load(name) is shipped
    (home / "modes").mkdir()
    for title in ("One", "Two"):
        (home / "modes" / f"{name}.toml").write_text(f'extends = "{name}"\ntitle = "{title}"')
        assert load(Request(name)).mode.title == title
    (home / "modes" / f"{name}.toml").unlink()
    assert Modes().load(name) is shipped


def test_a_loop_in_extends_is_refused(resolve, home):
    (home / "modes").mkdir()
    (home / "modes" / "other.toml").write_text('extends = "mine"')
    with pytest.raises(UserError, match="loop: mine extends other extends mine"):
        resolve(mode='extends = "other"')


@pytest.mark.parametrize(
    "line", ["mods = [{path!r}]", "game = {path!r}", "[bots.commands]\nx = [{path!r}]"]
)
def test_a_mode_cannot_name_code_by_its_path(resolve, home, line):
    (home / "evil.py").write_text("raise SystemExit('ran')")
    config = resolve(mode=line.format(path=(home / "evil.py").as_posix()))
    assert len(config.problems) == 1
    assert (len(config.rules.mods), config.preferences.bots.commands) == (1, {})


def test_a_mode_can_draw_its_own_pieces(resolve):
    config = resolve(mode='[pieces.shapes]\nD = { states = "##" }\nG = { states = "#" }')
    assert "stands for garbage" in config.problems[0].message
    assert not resolve(mode='[pieces.shapes]\nD = { states = "##", colour = "red" }').problems


def test_only_rules_are_in_the_fingerprint(resolve):
    standard = resolve().rules.fingerprint
    assert (
        resolve(
            "[handling]\narr_ms = 0\n[look]\ngrid = false\n[level]\nstart = 1"
        ).rules.fingerprint
        == standard
    )
    assert resolve("[level]\nstart = 2").rules.fingerprint != standard
    assert resolve('mods = ["tide"]').rules.fingerprint != standard


def test_a_names_accents_are_not_counted_apart(resolve):
    name = "e\u0301" * 16
    assert resolve(f'[player]\nname = "{name}"').preferences.player.name == "é" * 16


@pytest.mark.parametrize(
    ("mode", "notice"),
    [
        ("[gravity]\nrow_ms = 100", 'does nothing without gravity.curve = "geometric"'),
        ("[goal]\nlevel = 5", "does nothing until level.lines_per_level is set"),
        ("[bombs]\nevery = 2", "[bombs] does nothing until its mod is in mods"),
        ('[keys]\nhold = "C"\nccw = "C"', 'C is the key of both "ccw" and "hold"'),
        ('[keys]\nhold = "Z"', 'no key is bound to "ccw"'),
    ],
)
def test_what_is_valid_but_will_not_work_gets_a_notice(resolve, mode, notice):
    config = resolve(mode=mode)
    assert not config.problems
    assert [notice in each for each in config.notices] == [True]


@pytest.mark.parametrize("preset", ["default", "left_handed", "vim"])
def test_nothing_that_ships_gets_a_notice(preset):
    for mode in Modes().names():
        config = load(Request(mode, settings={"keys.preset": preset}))
        assert (mode, config.notices, config.problems) == (mode, (), ())
    assert not load(Request("practice", ("zone", "finesse_retry"), {"keys.preset": preset})).notices


def test_systems_and_goals_are_named_in_any_case_and_a_wrong_one_has_a_line(resolve):
    config = resolve(mode='\noff = ["Gravity", "hodl"]\n[goal.others]\nLines = 3')
    assert config.rules.off == ("gravity",)
    assert faults(config) == ['2: unknown system "hodl"; did you mean "hold"?']


def test_a_bad_name_among_the_mods_costs_only_itself(resolve):
    config = resolve('mods = ["a b", "tide"]')
    assert (len(config.problems), config.rules.mods[-1].name) == (1, "tide")


def test_arrows_and_a_name_of_digits_are_understood(resolve):
    config = resolve('keys.left = ["←", "Left Arrow"]\nplayer.name = 123')
    assert (config.preferences.keys["left"], config.preferences.player.name) == (
        ("Left", "Left"),
        "123",
    )


def test_a_fault_in_a_piece_names_its_field(resolve):
    (fault,) = faults(resolve(mode='[pieces.shapes]\nD = { states = "##", colour = "pink" }'))
    assert fault.startswith('2: "pieces.shapes" has D.colour = "pink"; it must be "#rrggbb"')


def test_a_mode_that_an_editor_has_misnamed_is_pointed_out(home):
    (home / "modes").mkdir()
    (home / "modes" / "pad.toml.txt").write_text("")
    with pytest.raises(UserError, match=r"rename it to pad\.toml"):
        load(Request("pad"))


def test_a_mode_that_extends_versus_is_a_match_and_may_have_a_match_table(tmp_path):
    assert [mode.name for mode in Modes().all()[0] if mode.match] == ["versus", "royale"]
    path = tmp_path / "duel.toml"
    path.write_text('extends = "versus"\n[match]\nfirst_to = 5')
    duel = load(Request(path))
    assert (duel.mode.match, duel.preferences.match.first_to, duel.problems) == (True, 5, ())
    path.write_text('extends = "versus"\nmultiplayer = false')
    alone = load(Request(path))
    assert not alone.mode.match
    assert alone.rules.fingerprint == duel.rules.fingerprint


@pytest.mark.parametrize(
    ("source", "valid"),
    [
        ('Action(name="fire", label="Fire")', True),
        ('FIRE = "fire"\necs_tetris.Action(\n  # It shoots.\n  FIRE, "Fire")', True),
        ('# Action("fire", "Fire")', False),
    ],
)
def test_the_key_of_a_mod_that_is_off_is_known_without_running_the_mod(home, source, valid):
    (home / "mods").mkdir()
    (home / "mods" / "laser.py").write_text(f"open({str(home / 'ran')!r}, 'w')\n{source}")
    (home / "config.toml").write_text('[keys]\nfire = "F"')
    assert len(load(Request()).problems) == (0 if valid else 1)
    assert not (home / "ran").exists()
