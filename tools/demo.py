"""Shows the game at work with no display, through its own commands, and fails if it is not."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

COMMAND = [sys.executable, "-m", "ecs_tetris"]
PATIENCE_SECONDS = 50


def start(*words: str) -> subprocess.Popen[str]:
    print("$ ecs-tetris", *(f'"{word}"' if " " in word else word for word in words), flush=True)
    return subprocess.Popen(
        [*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def output(process: subprocess.Popen[str]) -> str:
    printed, errors = process.communicate(timeout=PATIENCE_SECONDS)
    check(process.returncode == 0, f"it ended with status {process.returncode}: {errors}")
    return printed.rstrip()


def check(condition: object, otherwise: str) -> None:
    if not condition:
        sys.exit(f"The demo has failed: {otherwise}")


def figure(picture: str, name: str) -> str:
    return next(line.split()[1] for line in picture.splitlines() if line.startswith(f"{name} "))


def side_by_side(*pictures: str) -> None:
    """The boards, and a few of their figures."""
    shown = ("|", "+", "score ", "lines ", "pieces ")
    columns = [[line for line in each.splitlines() if line.startswith(shown)] for each in pictures]
    height = min(map(len, columns))
    for lines in zip(*(column[-height:] for column in columns), strict=True):
        print("  ", *(f"{line:<20}" for line in lines))


def bot_game() -> None:
    print("1. A bot plays: the same game after 10, 40 and 100 pieces.\n")
    words = "simulate", "versus", "--seed", "1", "--bot", "8", "--pieces"
    pictures = [output(start(*words, pieces)) for pieces in ("10", "40", "100")]
    side_by_side(*pictures)
    check(int(figure(pictures[-1], "lines")) >= 30, "the bot has cleared too few lines")


def mod() -> None:
    print("\n2. A mod changes the result: the same keys, without and with the rising tide.\n")
    words = "simulate", "--seed", "1", "--keys", "left left hard_drop 400 right right hard_drop 400"
    plain, tidal = output(start(*words)), output(start(*words, "--mod", "tide"))
    side_by_side(plain, tidal)
    check("G" in tidal and "G" not in plain, "the mod has raised no rows")


def match(home: Path) -> Path:
    print("\n3. Two bots play a match over loopback.\n")
    room = "--bind", "127.0.0.1", "--port", "0", "--first-to", "1", "--seed", "1", "-n", "8"
    with ExitStack() as running:
        host = start("host", "--headless", "--once", "--json", *room)
        running.callback(host.kill)
        assert host.stdout
        check(opening := host.stdout.readline(), "the room has not opened")
        guests = []
        for name, level in (("Ana", "10"), ("Ben", "4")):
            words = "--headless", "--once", "--json", "--name", name, "--bot", level
            guests.append(start("join", opening.split()[-1], *words))
            running.callback(guests[-1].kill)
        results = [json.loads(output(side).splitlines()[-1]) for side in (host, *guests)]
    print("  ", json.dumps(results[0]))
    check(results[0] == results[1] == results[2], f"the sides disagree: {results}")
    check(results[0]["winner"] and sum(results[0]["sent"].values()), "no garbage has decided it")
    return min((home / "replays").glob("*.replay"))


def replay(path: Path) -> None:
    print("\n4. Its replay is run again, and checked against the record.\n")
    printed = output(start("replay", str(path), "--verify"))
    print(printed)
    check(printed.endswith("Verified."), "the replay has not been verified")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ECS_TETRIS_HOME=home, ECS_TETRIS_DISCOVERY="off")
        bot_game()
        mod()
        replay(match(Path(home)))


if __name__ == "__main__":
    main()
