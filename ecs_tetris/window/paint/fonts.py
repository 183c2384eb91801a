"""Measures and renders text, in Manrope where it has the character and else in a system font."""

import os
import re
import string
import subprocess
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

Weight = Literal["Medium", "Bold", "ExtraBold"]

CAP_HEIGHT = 0.72
_DIGIT_WIDTH = 0.93
"""Tabular digits get this share of the width of 0, the widest, or they would look loose."""
_LONGEST = 400
_FIGURE = re.compile(r"[-+]?[0-9][0-9:.,/ %]*")
_SYSTEM_FONTS = {
    "win32": (
        *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc"),
        *("LeelawUI.ttf", "ebrima.ttf", "seguisym.ttf", "seguiemj.ttf"),
    ),
    "darwin": (
        *("Supplemental/Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
        *("GeezaPro.ttc", "Kohinoor.ttc", "Apple Symbols.ttf"),
    ),
}


class Run(NamedTuple):
    """A run of characters is drawn as one picture, `x` pixels along the line."""

    x: int
    text: str
    file: str


class Font(NamedTuple):
    size: int
    weight: Weight = "Medium"
    spacing: int = 0
    """This many extra pixels go between letters."""
    tabular: bool = False
    """All digits have one width, so that figures line up and a running clock holds still."""

    def width(self, text: str) -> int:
        return split_runs(self, text)[1]

    def shorten(self, text: str, width: float) -> str:
        """Returns as much of the text as fits, with an ellipsis if that is not all."""
        if self.width(text) <= width:
            return text
        kept = self._fitting(text, width, "…")
        return text[:kept].rstrip() + "…" if kept else ""

    def shrink(self, text: str, width: float, least: float = 0.6) -> "Font":
        """Returns this font, or one down to `least` of its size in which the text fits."""
        font = self
        # Steps of a tenth keep the number of sizes small.
        while font.width(text) > width and font.size * 0.9 >= max(self.size * least, 9):
            font = font._replace(size=int(font.size * 0.9))
        return font

    def wrap(self, text: str, width: float) -> tuple[str, ...]:
        return _wrap(self, text, int(width))

    def _fitting(self, text: str, width: float, ending: str = "") -> int:
        low, high = 0, min(len(text), _LONGEST)
        while low < high:
            middle = (low + high + 1) // 2
            if self.width(text[:middle] + ending) <= width:
                low = middle
            else:
                high = middle - 1
        return low


def font(
    size: float, weight: Weight = "Medium", spacing: float = 0.0, tabular: bool = False
) -> Font:
    """Returns a font that is never too small to read. `spacing` is a share of the size."""
    return Font(max(round(size), 9), weight, round(size * spacing), tabular)


@lru_cache(maxsize=512)
def _wrap(font: Font, text: str, width: int) -> tuple[str, ...]:
    lines = []
    space = font.width(" ")
    for paragraph in text.split("\n"):
        words: list[str] = []
        used = 0
        for word in paragraph.split(" "):
            if words and used + font.width(word) > width:
                lines.append(" ".join(words))
                words, used = [], 0
            while len(word) > 1 and font.width(word) > width:
                cut = max(font._fitting(word, width), 1)
                lines.append(word[:cut])
                word = word[cut:]
            words.append(word)
            used += font.width(word) + space
        lines.append(" ".join(words))
    return tuple(lines)


@lru_cache(maxsize=8192)
def split_runs(font: Font, text: str) -> tuple[tuple[Run, ...], int]:
    """Returns the runs of one line, and its width."""
    text = unicodedata.normalize("NFC", text[:_LONGEST])
    text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text)
    runs, x = [], 0
    # Set whole, each value of a figure would take a picture of its own in the atlas.
    by_letter = bool(font.spacing or font.tabular or _FIGURE.fullmatch(text))
    for part, file in _parts(font, text, by_letter):
        own = room = _advance(file, font.size, part)
        if font.tabular and part in string.digits:
            room = round(_advance(file, font.size, "0") * _DIGIT_WIDTH)
        if not part.isspace():
            runs.append(Run(x + (room - own) // 2, part, file))
        x += room + font.spacing
    return tuple(runs), max(x - font.spacing, 0)


def _parts(font: Font, text: str, by_letter: bool) -> Iterator[tuple[str, str]]:
    own = _own_file(font.weight)
    chosen: list[tuple[str, str]] = []
    file = own
    for character in text:
        # Spaces and marks stay in their run, so that a right-to-left phrase is shaped whole.
        if unicodedata.category(character)[0] not in "ZMC":
            # Manrope draws some Greek letters just like Latin ones.
            ours = character.isascii() or (
                _has_glyph(own, character) and not "Ά" <= character <= "ώ"
            )
            file = own if ours else _fallback_file(character) or own
        chosen.append((character, file))
    for file, group in groupby(chosen, key=lambda pair: pair[1]):
        run = "".join(character for character, _ in group)
        if file != own:
            yield run, file
        else:
            for part in run if by_letter else re.findall(r" |[^ ]+", run):
                yield part, file


def render_run(file: str, size: int, text: str) -> Image.Image:
    """Renders a run as a mask. `origin` says where its baseline starts."""
    left, baseline = origin(size)
    mask = Image.new("L", (_advance(file, size, text) + 2 * left, baseline + size // 3 + 1))
    face = _face(file, size)
    ImageDraw.Draw(mask).text((left, baseline), text, 255, face, "ls", features=_features(face))
    return mask


def origin(size: int) -> tuple[int, int]:
    return size // 8 + 1, size + size // 16


@lru_cache(maxsize=8192)
def _advance(file: str, size: int, text: str) -> int:
    face = _face(file, size)
    width = face.getlength(text, features=_features(face))
    # Manrope's own space is too tight for small sizes on a screen.
    return round(max(width, size * 0.27) if text == " " else width)


def _features(face: ImageFont.FreeTypeFont) -> list[str] | None:
    """Switches off ligatures, which would turn a name with "->" or "(c)" in it into signs."""
    return ["-liga", "-calt"] if face.layout_engine == ImageFont.Layout.RAQM else None


@lru_cache(maxsize=64)
def _face(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


@cache
def _own_file(weight: Weight) -> str:
    return str(files("font_manrope") / "files" / f"Manrope-{weight}.ttf")


@lru_cache(maxsize=8192)
def _has_glyph(file: str, character: str) -> bool:
    """Says whether the font draws something other than its sign for a missing character."""
    try:
        drawn, missing = (render_run(file, 17, text) for text in (character, "\uffff"))
    except OSError:  # The file is gone, or has only bitmaps of fixed sizes.
        return False
    return drawn != missing


_found: list[str] = []


@lru_cache(maxsize=4096)
def _fallback_file(character: str) -> str | None:
    """Finds a system font that has the character."""
    for file in _found:
        if _has_glyph(file, character):
            return file
    for file in _candidates(character):
        if _has_glyph(file, character):
            _found.append(file)
            return file
    return None


def _candidates(character: str) -> list[str]:
    if sys.platform in _SYSTEM_FONTS:
        windows = os.environ.get("WINDIR")
        folder = Path(windows, "Fonts") if windows else Path("/System/Library/Fonts")
        paths = (folder / name for name in _SYSTEM_FONTS[sys.platform])
        return [str(path) for path in paths if path.exists()]
    pattern = f"sans-serif:color=false:charset={ord(character):x}"
    try:
        match = subprocess.run(
            ["fc-match", "--format=%{file}", pattern], capture_output=True, timeout=2, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return []
    return [os.fsdecode(match.stdout)]
