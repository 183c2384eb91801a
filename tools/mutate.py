"""Breaks each system on purpose, one small change at a time, and sees whether its tests notice.

It works on a copy of the project. Give it files under systems/ to try only those. Its list is for
reading, not a check: some breaks change nothing, such as mirroring a blast.
"""

import ast
import compileall
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parents[1]
BREAKS_A_FILE = 6
CPU_SECONDS = 60
OPPOSITES = {
    ast.Lt: ast.GtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq, ast.Add: ast.Sub, ast.Sub: ast.Add, ast.And: ast.Or, ast.Or: ast.And,
}  # fmt: skip


def breaks(source: str) -> Iterator[tuple[str, str]]:
    """Each way of breaking a function in the source: a description, and the broken source."""
    tree = ast.parse(source)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for node in (inner for function in functions for inner in ast.walk(function)):
        if isinstance(node, ast.Compare) and type(node.ops[0]) in OPPOSITES:
            field, broken = "ops", [OPPOSITES[type(node.ops[0])](), *node.ops[1:]]
        elif (
            isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign) and type(node.op) in OPPOSITES
        ):
            field, broken = "op", OPPOSITES[type(node.op)]()
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            field, broken = "value", ast.Constant(None)
        else:
            continue
        before, whole = ast.unparse(node), getattr(node, field)
        setattr(node, field, broken)
        yield f"{node.lineno}: {before[:70]}  ->  {ast.unparse(node)[:70]}", ast.unparse(tree)
        setattr(node, field, whole)


def own_tests(file: Path) -> list[Path]:
    """Those named after the file, or else after the nearest thing that it is part of."""
    folder = Path("tests", file.parent)
    parent = folder.with_name(f"test_{folder.name}.py")
    prefix = file.stem.split("_")[0]
    for place, pattern in [(folder, f"test_{file.stem}.py"), (folder, f"test_{prefix}*.py")]:
        if found := sorted(place.glob(pattern)):
            return found
    return [parent] if parent.exists() else sorted(folder.glob("test_*.py"))


def noticed(tests: list[Path]) -> bool:
    command = [sys.executable, "-B", "-m", "pytest", "-x", "-p", "no:hypothesispytest", *tests]
    # A break may loop for ever. Only CPU time counts, or a busy machine would "notice" them all.
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    return subprocess.run(command, capture_output=True, preexec_fn=limit).returncode != 0


def main(names: list[str]) -> None:
    files = [Path(name) for name in names] or sorted(Path("systems").rglob("*.py"))
    tried = missed = 0
    for file in files:
        source, tests = file.read_text("utf-8"), own_tests(file)
        if "def process(" not in source:
            continue
        if not tests or noticed(tests):
            sys.exit(f"{file}: its tests are missing, or fail with nothing broken")
        found = list(breaks(source))
        for change, broken in random.Random(1).sample(found, min(BREAKS_A_FILE, len(found))):
            file.write_text(broken, "utf-8")
            tried += 1
            if not noticed(tests):
                missed += 1
                print(f"unnoticed  {file}:{change}", flush=True)
        file.write_text(source, "utf-8")
    print(f"{tried - missed} of {tried} breaks noticed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as copy:
        ignored = shutil.ignore_patterns(".*", "__pycache__")
        shutil.copytree(ROOT, copy, ignore=ignored, dirs_exist_ok=True)
        os.chdir(copy)
        # The tests then write no bytecode, which could hide a break made within the same second.
        compileall.compile_dir(".", quiet=1)
        main(sys.argv[1:])
        os.chdir(ROOT)
