"""The choices that the menus remember between runs, in a file apart from the settings."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from ecs_tetris.config import write_atomically
from ecs_tetris.engine import Meta
from ecs_tetris.settings.paths import data_folder

HIGHEST_START_LEVEL = 29
MOST_FILLED_LINES = 15
MOST_OPPONENTS = 7


class Choices(msgspec.Struct, frozen=True, omit_defaults=True):
    """A bot is named as on the command line: by its level, or its name in the config."""

    start_level: Annotated[int, Meta(ge=1, le=HIGHEST_START_LEVEL)] | None = None
    filled_lines: Annotated[int, Meta(ge=0, le=MOST_FILLED_LINES)] = 0
    mode: str = ""
    variants: tuple[tuple[str, str], ...] = ()
    """Each pair is the name of a mode and the label of its chosen variant."""
    opponents: Annotated[tuple[str, ...], Meta(max_length=MOST_OPPONENTS)] = ()
    partner: str = ""
    match_mode: str = ""
    port: Annotated[int, Meta(ge=0, le=65_535)] | None = None
    address: str = ""
    server: str = ""
    person: Annotated[str, Meta(pattern=r"^([0-9a-f]{8})?\Z")] = ""
    """This is the id of the person who is playing."""


def read_choices() -> Choices:
    """Return the usual choices if the file is missing or damaged."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Choices)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return Choices()


def write_choices(choices: Choices) -> None:
    """Save the choices. If the disk refuses, they last for this run, which needs no notice."""
    with suppress(OSError):
        write_atomically(_path(), msgspec.json.encode(choices))


def _path() -> Path:
    return data_folder() / "menus.json"
