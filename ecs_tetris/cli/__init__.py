"""The `ecs-tetris` command. A subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import gc
import importlib
import os
import sys
from collections.abc import Sequence

from ecs_tetris.cli.common.output import choose_encodings, is_closed_pipe, text_only, warn
from ecs_tetris.config.saving import remove_config_litter
from ecs_tetris.engine import UserError, locate, suggest

COMMANDS = {
    "play": "go straight into a game",
    "simulate": "run a game with no display",
    "solve": "find a perfect clear",
    "puzzles": "list the lessons, puzzles and openers",
    "host": "open a room for a match",
    "join": "join a room, or look for one on the LAN",
    "serve": "run a server of many rooms",
    "scores": "list the best results",
    "replay": "watch or verify a replay",
    "review": "have a bot judge every piece of a replay",
    "import": "bring in a file from TETR.IO",
    "modes": "list the modes",
    "systems": "list a mode's systems in running order",
    "mods": "list, start, check and test mods",
    "config": "check, show and start the config file",
    "tbp": "be a Tetris Bot Protocol bot on standard input and output",
}
MENU = "menu"
"""The module that runs when no subcommand is given."""


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        # The modules last as long as the process, which ends sooner if it need not search them.
        gc.freeze()
    words = list(sys.argv[1:] if argv is None else argv)
    debug = "--debug" in words
    choose_encodings()
    try:
        status = _run([word for word in words if word != "--debug"])
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if is_closed_pipe(error):
            # Python would complain at exit of the output that is still unwritten.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        if debug:
            raise
        unexpected = f"unexpected fault at {locate(error)}; run with --debug and report it"
        message = error if isinstance(error, UserError) else unexpected
        with text_only():
            warn(message)
        return 2
    return status


def _run(words: list[str]) -> int:
    name = _take_command(words)
    if name == MENU:
        listing = "\n".join(f"  {command:<9} {about}" for command, about in COMMANDS.items())
        parser = argparse.ArgumentParser(
            "ecs-tetris",
            usage="ecs-tetris [COMMAND] [options]",
            description="A falling-block game. With no command, it opens at the menu.",
            epilog=f"commands:\n{listing}\n\nEach has its own --help.",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("--version", action="store_true", help="print the version")
    else:
        parser = argparse.ArgumentParser(
            f"ecs-tetris {name}", description=COMMANDS[name][0].upper() + COMMANDS[name][1:]
        )
    parser.add_argument("--debug", action="store_true", help="show a traceback with an error")
    command = importlib.import_module(f"{__name__}.{name}")
    command.configure(parser)
    if "--keys" in words[:-1]:
        # argparse would take a script such as "-left" for an option.
        at = words.index("--keys")
        words[at : at + 2] = [f"--keys={words[at + 1]}"]
    args = parser.parse_args(words)
    if getattr(args, "version", False):
        from importlib.metadata import version

        print(f"ecs-tetris {version('ecs-tetris')}")
        return 0
    remove_config_litter(getattr(args, "config", None))
    with text_only():
        status: int = command.run(args)
    return status


def _take_command(words: list[str]) -> str:
    """Remove the subcommand from the words. Options that every one has may come before it."""
    index = 0
    while index < len(words) and words[index] in ("--config", "--set", "--mod"):
        index += 2
    if index >= len(words) or words[index].startswith("-"):
        return MENU
    if words[index] not in COMMANDS:
        raise UserError(f'unknown command "{words[index]}"; {suggest(words[index], COMMANDS)}')
    return words.pop(index)
