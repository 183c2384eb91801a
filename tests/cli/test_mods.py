import os
import subprocess
import sys
import textwrap

import pytest

from ecs_tetris.cli import main
from tests.docs.samples import sample

HEAD = """\
import random
import esper
from components import *
from ecs_tetris import *
from ecs_tetris.stacking import *

def score():
    return esper.get_component(Score)[0][1]
"""


@pytest.fixture
def run(capfd):
    def run(*words):
        status = main(list(map(str, words)))
        return status, "".join(capfd.readouterr())

    return run


@pytest.fixture
def check(run, tmp_path):
    def check(code, options="", ticks=120):
        path = tmp_path / "odd.py"
        path.write_text(f'{HEAD}{textwrap.dedent(code)}\nmod = Mod("odd", [Odd], {options})\n')
        return run("mods", "check", path, "--ticks", ticks)

    return check


def test_mods_and_their_modes_are_listed_without_running_them(run, home):
    (package := home / "mods" / "trap" / "modes").mkdir(parents=True)
    (package.parent / "__init__.py").write_text('"""A \x1b[2Jtrap."""\nraise SystemExit(7)')
    (package / "pit.toml").write_text('description = "Deep."\nmods = ["trap"]')
    (home / "mods" / "test_trap.py").touch()
    (home / "config.toml").write_text('mods = ["trap"]')
    status, listed = run("mods", "list")
    assert status == 0
    assert "trap user yes A [2Jtrap. Modes: pit" in " ".join(listed.split())
    assert "test_trap" not in listed and "\x1b" not in listed
    assert "pit mod trap Deep." in " ".join(run("modes")[1].split())


def test_a_mode_that_one_file_declares_is_listed_under_that_mod(run, home):
    (home / "mods").mkdir()
    (home / "mods" / "pearls.py").write_text('mod = Mod("pearls", declares=[Mode("diver", "")])')
    assert "diver mod pearls Diver" in " ".join(run("modes")[1].split())


def test_a_broken_mode_is_named_and_the_rest_are_listed(run, home):
    (home / "modes").mkdir()
    (home / "modes" / "odd.toml").write_text('extends = "nothing"')
    status, listed = run("modes")
    assert status == 0
    assert "odd.toml:1" in listed and "marathon" in listed


def test_systems_are_listed_in_running_order_with_phase_and_mod(run):
    rows = [line.split()[:3] for line in run("systems", "--mod", "bombs")[1].splitlines()]
    at = rows.index(["detonate", "clear", "bombs"])
    assert [rows[at - 1][0], rows[at + 1][0]] == ["find_full_rows", "remove_full_rows"]


@pytest.mark.process
def test_a_new_mod_plays_and_passes_its_tests_and_the_check(run, home):
    assert run("mods", "new", "lucky")[0] == 0
    assert run("mods", "test", "lucky")[0] == 0
    assert run("mods", "check", "lucky", "--ticks", 100)[0] == 0
    settings = ("--set", "lucky.every=1", "--set", "scoring.hard_drop=0")
    played = run("simulate", "--mod", "lucky", *settings, "--keys", "hard_drop", "--json")
    assert '"score": 100' in played[1]


@pytest.mark.process
def test_a_failing_test_is_a_fault(run, tmp_path):
    run("mods", "new", "lucky", "--dir", tmp_path / "my mods")
    path = tmp_path / "my mods" / "lucky.py"
    path.write_text(path.read_text().replace("self.settings.points", "7"))
    status, said = run("mods", "test", path)
    assert status == 1 and "assert 7 == 50" in said


@pytest.mark.process
def test_a_mod_that_cannot_load_fails_its_tests_without_a_traceback(run, tmp_path):
    run("mods", "new", "lucky", "--dir", tmp_path)
    path = tmp_path / "lucky.py"
    path.write_text(path.read_text().replace("systems=", "version=2, systems="))
    status, said = run("mods", "test", path)
    assert status == 1 and "its version must be text" in said and "vetting.py" not in said


def test_new_overwrites_nothing(run, home):
    (home / "mods").mkdir()
    (home / "mods" / "test_lucky.py").write_text("mine")
    assert run("mods", "new", "lucky")[0] == 2
    assert [path.read_text() for path in (home / "mods").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "name", ["My-Mod", "../up", "", "test_x", "class", "random", "gravity", "keys", "systems"]
)
def test_a_name_that_could_not_work_is_refused_with_one_that_would(run, home, name):
    status, said = run("mods", "new", name)
    assert (status, list(home.iterdir())) == (2, [])
    assert run("mods", "new", said.split('"')[-2])[0] == 0


@pytest.mark.parametrize(
    ("marker", "command"),
    [("pipx_metadata.json", "pipx inject"), ("uv-receipt.toml", "uv pip install"), ("x", "-m pip")],
)
def test_without_pytest_the_command_for_this_install_is_given(
    run, monkeypatch, tmp_path, marker, command
):
    run("mods", "new", "lucky")
    (tmp_path / marker).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(
        "importlib.util.find_spec", lambda name: object() if name == "pip" else None
    )
    status, said = run("mods", "test", "lucky")
    assert status == 2
    assert command in said


def test_an_unknown_mod_is_bad_usage(run):
    assert [run("mods", command, "nothing")[0] for command in ("check", "test")] == [2, 2]


@pytest.mark.parametrize(
    ("code", "claim", "tick"),
    [
        (
            """
            class Odd(System):
                def process(self, tick):
                    if tick.number >= 30:
                        score().points += random.getrandbits(40)
            """,
            "played twice",
            30,
        ),
        (
            """
            class Odd(System):
                phase = Phase.GARBAGE
                def process(self, tick):
                    if tick.number == 9:
                        for _ in range(12):
                            tick.emit(RiseWanted(1, random.randrange(10)))
            """,
            "played twice",
            9,
        ),
        (
            """
            seen = []
            class Odd(System):
                def process(self, tick):
                    seen.append(tick.number)
                    score().points = len(seen)
            """,
            "played twice",
            1,
        ),
        (
            """
            class Odd(System):
                count = 0
                def process(self, tick):
                    self.count += 1
                    score().points += self.count == 70
            """,
            "across a snapshot",
            70,
        ),
        (
            """
            seen = []
            class Odd(System):
                def start(self, tick):
                    seen.clear()
                def process(self, tick):
                    seen.append(tick.number)
                    score().points += len(seen) == 50
            """,
            "across a snapshot",
            50,
        ),
        (
            """
            class Odd(System):
                phase = Phase.RENDER
                def process(self, tick):
                    score().points += 1
            """,
            "when drawn",
            1,
        ),
        pytest.param(
            """
            class Odd(System):
                def process(self, tick):
                    score().points += hash("text") % 2**40
            """,
            "in another process",
            1,
            marks=pytest.mark.process,
        ),
    ],
    ids=["random", "event", "module", "system", "module reset at the start", "render", "hash"],
)
def test_check_names_the_first_system_and_tick_that_differ(check, code, claim, tick):
    status, said = check(code)
    assert status == 1
    assert f'{claim}: system "odd" of mod "odd" first differs on tick {tick} ' in said


def test_check_sees_a_difference_in_a_component_that_no_result_shows(check):
    status, said = check("""
        class Note:
            def __init__(self):
                self.value = random.random()
        class Odd(System):
            def start(self, tick):
                esper.create_entity(Note())
    """)
    assert status == 1
    assert 'system "odd"' in said and "component Note" in said


@pytest.mark.process
def test_check_catches_a_look_only_mod_that_changes_results(check):
    code = """
        class Odd(System):
            def process(self, tick):
                score().points += tick.number == 5
    """
    status, said = check(code, "look_only=True")
    assert status == 1
    assert 'look-only: system "odd" of mod "odd" first differs on tick 5 ' in said


@pytest.mark.process
def test_check_passes_a_look_only_mod_with_entities_sets_and_plain_classes(check):
    code = """
        class Note:
            def __init__(self):
                self.words = set()
        class Odd(esper.Processor):
            def process(self, tick):
                if tick.number == 1:
                    esper.create_entity(Note())
                for _, note in esper.get_component(Note):
                    note.words ^= {str(tick.number % 17)}
    """
    assert check(code, "look_only=True")[0] == 0


@pytest.mark.parametrize("phase", ["SCORE", "RENDER"])
def test_check_names_the_line_of_a_system_that_raises(check, phase):
    status, said = check(f"""
        class Odd(System):
            phase = Phase.{phase}
            def process(self, tick):
                1 / (tick.number - 4)
    """)
    assert status == 1
    assert 'system "odd" of mod "odd" failed on tick 4' in said and "odd.py:13" in said


def test_check_reaches_cleared_lines(check):
    code = """
        class Odd(System):
            reads = (LinesCleared,)
            def process(self, tick):
                assert not self.read()
    """
    assert "AssertionError" in check(code, ticks=2000)[1]


@pytest.mark.process
def test_a_mod_installed_as_a_package_brings_its_mode_and_plays(tmp_path):
    project, site = tmp_path / "project", tmp_path / "site"
    (project / "flood" / "modes").mkdir(parents=True)
    (project / "pyproject.toml").write_text(sample("modding.md", "project/pyproject.toml"))
    (project / "flood" / "modes" / "deluge.toml").write_text(
        sample("modding.md", "modes/deluge.toml")
    )
    (project / "flood" / "__init__.py").write_text(sample("modding.md", "mods/flood.py"))
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--no-build-isolation", "--target", site, project], check=True)

    def ecs_tetris(*words):
        command = [sys.executable, "-m", "ecs_tetris", *words]
        environment = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.check_output(command, env=environment, cwd=tmp_path, text=True)

    assert "flood installed The floor" in " ".join(ecs_tetris("mods", "list").split())
    assert ecs_tetris("simulate", "deluge", "--keys", "240", "--json").count("G") == 2 * 9
