"""Reads any of TETR.IO's files, which are all one JSON object, within limits."""

import json
import os
import re
from pathlib import Path
from typing import Any

from ecs_tetris.engine import UserError
from ecs_tetris.formats.frames import past_limit
from ecs_tetris.settings.files import read_text
from ecs_tetris.settings.limits import nests_deeper

MAX_BYTES = 32_000_000
MAX_VALUES = 4_000_000
"""Values are counted by the commas and opening brackets of the text, before any is built."""
MAX_DEPTH = 32
_HALF_A_VALUE = re.compile(r"[-+.\w\\]{0,6}\s*")

Document = dict[str, Any]


def read_document(path: Path) -> Document:
    """Read a file's JSON object. Raises UserError, which names the file."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (never raise)
        # Opening a pipe would wait for ever.
        raise UserError(f"{path}: not a file; give one that TETR.IO has saved")
    if is_font(path):
        raise UserError(f"{path}: a font, not a file of TETR.IO's; give one that TETR.IO has saved")
    text = read_text(path, MAX_BYTES)
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise UserError(f"{path}: {past_limit(f'{MAX_VALUES:,} values')}")
    try:
        document = json.loads(text)
        if nests_deeper(document, MAX_DEPTH):
            raise RecursionError
    except RecursionError:
        raise UserError(f"{path}: {past_limit(f'{MAX_DEPTH} levels of nesting')}") from None
    except ValueError as error:
        if isinstance(error, json.JSONDecodeError) and _stops_short(error):
            raise UserError(
                f"{path}: the file is incomplete; download or save it again from TETR.IO"
            ) from None
        reason = str(error).partition(";")[0][:100]
        raise UserError(
            f"{path}: not a file of TETR.IO's, or a damaged one ({reason}); save it again there"
        ) from None
    if not isinstance(document, dict):
        raise UserError(f"{path}: not a file of TETR.IO's; is it the right file?")
    return document


def is_font(path: Path) -> bool:
    """Tell whether this is a TrueType collection, whose name also ends in `.ttc`."""
    try:
        with path.open("rb") as file:
            return file.read(4) == b"ttcf"
    except (OSError, ValueError):
        return False


def is_replay(document: Document) -> bool:
    """Tell a `.ttr` or a `.ttrm` by its content, whatever the file is called."""
    return "replay" in document or "data" in document


def _stops_short(error: json.JSONDecodeError) -> bool:
    """Tell whether the text is right as far as it goes: at most half a value follows the fault."""
    if not error.doc.lstrip().startswith("{") or error.msg.startswith("Extra"):
        return False
    return error.msg.startswith("Unterminated") or bool(
        _HALF_A_VALUE.fullmatch(error.doc, error.pos)
    )
