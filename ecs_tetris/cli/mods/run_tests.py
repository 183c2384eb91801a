"""`ecs-tetris mods test`: runs a mod's tests with pytest."""

import argparse
import importlib.util
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from traceback import walk_tb
from typing import Any

from ecs_tetris.engine import UserError
from ecs_tetris.mods import Catalogue, ModSource


def run_tests(args: argparse.Namespace) -> int:
    source = Catalogue(args.mod).find(args.name)
    if source.origin == "shipped" and Path(f"{source.name}.py").is_file():
        raise UserError(
            f'"{source.name}" is a shipped mod; for the one here, give ./{source.name}.py'
        )
    if not (tests := _tests_of(source)):
        if source.origin == "shipped":
            raise UserError(
                f'the tests of "{source.name}" are in the game\'s repository; run them there'
            )
        raise UserError(
            f'mod "{source.name}" has no tests here; '
            f"write them in {source.path.with_name(f'test_{source.name}.py')}"
        )
    if importlib.util.find_spec("pytest") is None:
        raise UserError(f"pytest is not installed; add it with: {command_line(_installer())}")
    # Cached bytecode is checked by size and whole seconds, so it would hide a quick edit.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    if not source.module:
        folders = (str(source.path.parent), os.environ.get("PYTHONPATH"))
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", __name__]
    command += [*map(str, tests), *args.options]
    sys.stdout.flush()
    return 1 if subprocess.run(command, env=environment, check=False).returncode else 0


def pytest_exception_interact(call: Any, report: Any) -> None:
    """Show a fault in loading as its message alone. This module is a plugin of the run above."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(call.excinfo.tb))
    loading = any(name.startswith(("ecs_tetris.mods.", "ecs_tetris.config.")) for name in modules)
    if loading and isinstance(call.excinfo.value, UserError):
        report.longrepr = str(call.excinfo.value)


def command_line(words: Sequence[str]) -> str:
    """Return the command as it would be typed."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _tests_of(source: ModSource) -> list[Path]:
    """Beside the mod, in a `tests` folder beside it, inside its package, or in the checkout."""
    folder, file = source.path.parent, f"test_{source.name}.py"
    places = [folder / file, folder / "tests" / file]
    if source.path.is_dir():
        places += sorted(source.path.rglob("test_*.py"))
    if source.origin == "shipped":
        parts = source.module.split(".")
        mirror = source.path.parents[len(parts) - 1].joinpath("tests", *parts[:-1])
        places += [mirror / file, mirror / source.name]
    return [place for place in places if place.exists()]


def _installer() -> list[str]:
    """Return the one command that adds pytest to this kind of install."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return ["pipx", "inject", "ecs-tetris", "pytest"]
    if Path(sys.prefix, "uv-receipt.toml").exists() or not importlib.util.find_spec("pip"):
        return ["uv", "pip", "install", "--python", sys.executable, "pytest"]
    return [sys.executable, "-m", "pip", "install", "pytest"]
