"""Reads TOML files as people save them, and reports every line that is not TOML."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ecs_tetris.engine import UserError
from ecs_tetris.settings.limits import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_FAULTS,
    MAX_VALUES,
    TooDeep,
    count_values,
    parse_shallow,
)
from ecs_tetris.settings.paths import toml_files

_MAX_HEADER = 500
_SHORT_TEXT = 20_000
_HEADER = re.compile(r"\s*\[\[?\s*([A-Za-z_][^\]]*|\"[^\],]*(?=\]\s*$))")
_KEY = re.compile(r"""\s*([\w"'][\w"' .+*-]{0,200}?)\s*=""")
_UNDECODED = re.compile("[\udc80-\udcff]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_HINTS = (
    (_CONTROL.pattern, "there is a control character, perhaps from damage; type the line again"),
    (r"[“”‘’„]", 'curly quotes are not TOML; use straight ones, as in "Ana"'),
    (r"^\s*(```|~~~)", "a code fence was pasted along with the text; delete this line"),
    (
        r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o|[Oo]n|[Oo]ff)\s*(#|$)",
        "write true or false, in lower case",
    ),
    (r"[\u00a0\u200b\u202f\ufeff]", "there is an invisible special space; type the line again"),
    (r'=\s*"[^"]*\\', "a backslash in \"...\" starts an escape; use '...' or forward slashes"),
    (r"=\s*[\d.,]+ ?[fF](rames?)?\s*(#|$)", 'put a time in frames in quotes, as in "7f"'),
    (r"=\s*[\d.]+ ?[a-z%]+\s*(#|$)", "write the number alone, without its unit"),
    (r"=\s*\d+,\d", "write numbers with a point and no separators, as in 16.7 or 1000"),
    (r"=\s*\[?\s*[^\W\d]", 'text needs quotes, as in name = "Ana"'),
    (r"^\s*(//|;)", "comments start with #"),
    (r"^[^=\[]*$", "expected name = value, or [table]"),
)


@dataclass(frozen=True)
class Problem:
    """A fault in the user's input that the game can start without."""

    where: str
    """This is `file:line`, or the flag."""
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


def plain(name: str) -> str:
    """Return the one spelling of a key or a name: lower case, with underscores."""
    return name.strip().casefold().replace("-", "_")


@dataclass
class Document:
    """A document holds what could be read of a file."""

    path: Path
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def where(self, *keys: str) -> str:
        """Return the `file:line` of a key, or of the nearest table around it."""
        path = tuple(plain(part) for key in keys for part in key.split("."))
        for end in range(len(path), 0, -1):
            if line := self._lines.get(path[:end]):
                return f"{self.path}:{line}"
        return str(self.path)

    @cached_property
    def _lines(self) -> dict[tuple[str, ...], int]:
        found: dict[tuple[str, ...], int] = {}
        table: tuple[str, ...] = ()
        lines = self.text.split("\n")
        for first, _ in _statements(lines):
            if header := _HEADER.match(lines[first]):
                path = table = _parts(header[1])
            elif key := _KEY.match(lines[first]):
                path = table + _parts(key[1])
            else:
                continue
            for end in range(1, min(len(path), 8) + 1):
                found.setdefault(path[:end], first + 1)
        return found


def read_text(path: Path, limit: int = MAX_BYTES, errors: str = "strict") -> str:
    """Read UTF-8 or UTF-16 text, with or without a byte-order mark, with any line ends."""
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UserError(f"{path}: cannot be read ({reason}); check its name and rights") from error
    if len(raw) > limit:
        raise UserError(
            f"{path}: larger than the limit of {limit // 1_000_000} MB; is it the right file?"
        )
    return decode(raw, str(path), errors)


def decode(raw: bytes, source: str, errors: str = "strict") -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in raw[:2] and raw.count(0) >= max(raw.count(b"\n"), len(raw) // 16):
        # One damaged byte must not turn a whole file of UTF-8 into a single line of nonsense.
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        text = raw.decode(encoding, errors if encoding == "utf-8-sig" else "strict")
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        raise UserError(f"{source}:{line}: not UTF-8 text; save the file as UTF-8") from error
    return re.sub(r"\r\r?\n|\r", "\n", text)


def read_toml(path: Path) -> Document:
    """Read a file, in which a bad line costs only that line. Raises UserError if none can be used.

    A text that was parsed lately is not parsed again, so the result must not be changed.
    """
    text = read_text(path, errors="surrogateescape")
    return (_parse_short if len(text) <= _SHORT_TEXT else _parse_long)(text, path)


def toml_by_name(*folders: Path) -> dict[str, Path]:
    """Return the folders' TOML files by their plain names. A later folder's hides an earlier's."""
    return {plain(path.stem): path for folder in folders for path in toml_files(folder)}


def _parse_decoded(text: str, path: Path) -> Document:
    """Report the lines that were not UTF-8, and parse the others."""
    lines, problems = text.split("\n"), []
    for index, line in enumerate(lines):
        if _UNDECODED.search(line):
            lines[index] = ""
            problems.append(
                Problem(f"{path}:{index + 1}", "not UTF-8 text; save the file as UTF-8")
            )
    if len(problems) > MAX_FAULTS or (problems and "\0" in text):
        raise UserError(str(problems[0]))
    document = parse_toml("\n".join(lines), path)
    document.problems += problems
    return document


_parse_short = lru_cache(maxsize=128)(_parse_decoded)
_parse_long = lru_cache(maxsize=1)(_parse_decoded)


def parse_toml(text: str, path: Path) -> Document:
    if count_values(text) > MAX_VALUES:
        raise UserError(f"{path}: more than {MAX_VALUES:,} keys and values; is it the right file?")
    document = Document(path, text)
    try:
        document.data = parse_shallow(text)
    except ValueError:
        _salvage(document)
    return document


def _salvage(document: Document) -> None:
    """Read the file statement by statement, each under its header."""
    lines = document.text.split("\n")
    header: str | None = ""
    opened = set()
    for first, end in _statements(lines):
        statement, fault = "\n".join(lines[first:end]), None
        is_header = statement.lstrip().startswith("[")
        try:
            if is_header:
                # If it is broken, its keys are skipped: they would land in the table before.
                header = None
                parsed = parse_shallow(statement)
                if len(statement) > _MAX_HEADER:
                    raise ValueError(f"a header is longer than {_MAX_HEADER} characters")
                header, repeats = statement, statement.lstrip().startswith("[[")
                if not _merge(document.data, parsed, repeats) or (
                    repr(parsed) in opened and not repeats
                ):
                    fault = f"{statement.strip()[:60]} is given twice; put its settings under one"
                opened.add(repr(parsed))
            elif not _merge(
                document.data if header is not None else {},
                parse_shallow(f"{header or ''}\n{statement}"),
            ):
                fault = f"{statement.split('=')[0].strip()[:60]} is given twice; keep one"
        except (ValueError, RecursionError) as error:
            fault = _explain(statement, error)
        if fault:
            document.problems.append(Problem(f"{document.path}:{first + 1}", fault))
        if len(document.problems) > MAX_FAULTS:
            raise UserError(
                f"{document.problems[0].where}: more than {MAX_FAULTS} lines from here on "
                "are not TOML; is it the right file?"
            )


def _merge(data: Any, new: Any, append: bool = False) -> bool:
    """Add what is new. Return False if it is there already."""
    if isinstance(data, list) and data and isinstance(data[-1], dict):
        if append and new == [{}]:
            data.append({})
            return True
        return _merge(data[-1], new[-1] if isinstance(new, list) and new else new, append)
    if not (isinstance(data, dict) and isinstance(new, dict)):
        return False
    for key, value in new.items():
        if key not in data:
            data[key] = value
        elif not _merge(data[key], value, append):
            return False
    return True


def _statements(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Return the first line of each header or assignment, and the line after its last."""
    first = 0
    while first < len(lines):
        line, end = lines[first].strip(), first + 1
        if line.startswith("#"):
            if _CONTROL.search(line):
                # Damage may have joined the next line to this comment.
                yield first, end
        elif line:
            quote = next((q for q in ('"""', "'''") if line.count(q) == 1), None)
            if quote:
                while end < len(lines) and quote not in lines[end]:
                    end += 1
                end = min(end + 1, len(lines))
            elif _KEY.match(line) and line.count("[") > line.split("#")[0].count("]"):
                while end < len(lines) and not (
                    _HEADER.match(lines[end]) or _KEY.match(lines[end])
                ):
                    end += 1
            yield first, end
        first = end


def _parts(dotted: str) -> tuple[str, ...]:
    return tuple(plain(part.strip().strip("\"'")) for part in dotted.split("."))


def _explain(statement: str, error: Exception) -> str:
    if isinstance(error, TooDeep):
        return f"nested more than {MAX_DEPTH} deep; use fewer dots and brackets"
    for pattern, hint in _HINTS:
        if re.search(pattern, statement[:2000]):
            return hint
    if "integer string conversion" in str(error):
        return "the number is far too large; write a smaller one"
    reason = re.sub(r" \(at .*\)$", "", str(error))[:100]
    return f"not valid TOML ({reason}); check its quotes, brackets and commas"
