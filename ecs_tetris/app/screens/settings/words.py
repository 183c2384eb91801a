"""Writes the names and values of settings as a player reads them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ecs_tetris.engine import MILLITICKS, Settings, assets, milliticks
from ecs_tetris.settings.files import read_toml
from ecs_tetris.settings.values import show

_SUFFIXES = {"ms": "ms", "s": "s", "percent": "%"}
_CAPITALS = ("das", "arr", "irs", "ihs", "nes", "hud", "srs", "srs+", "pps", "apm", "kpp")
_LONGEST_IN_FRAMES = 2000
"""A time of more milliseconds than this is written in seconds."""


class Words(NamedTuple):
    """A setting has this label, this unit after its number, and this word for 0 or nothing."""

    label: str
    unit: str = ""
    none: str = ""

    def text(self, value: object) -> str:
        if not value and self.none:
            return self.none
        match value:
            case str():
                return _in_words(value)
            case int() | float():
                return self._number(value)
            case tuple() | list() if value and all(isinstance(v, str | int | float) for v in value):
                listed = ", ".join(_in_words(v) if isinstance(v, str) else show(v) for v in value)
                return f"{listed} {self.unit}".rstrip()
            case tuple() | list() | Mapping():
                return f"{len(value)} defined" if value else "none"
        return "none" if value is None else show(value)

    def _number(self, number: float) -> str:
        if self.unit == "%":
            return f"{show(number)}%"
        one = number == 1 and len(self.unit) > 2
        return f"{show(number)} {self.unit.removesuffix('s') if one else self.unit}".rstrip()


def words_for(table: str, name: str) -> Words:
    _, _, suffix = name.rpartition("_")
    usual = Words(title_of(name), _SUFFIXES.get(suffix, ""))
    return usual._replace(**written_words().get(table, {}).get(name, {}))


@cache
def written_words() -> Mapping[str, Mapping[str, Mapping[str, str]]]:
    return read_toml(assets() / "setting_words.toml").data


def title_of(name: str) -> str:
    """Turn a setting's name into its label: `drop_guard_ms` becomes "Drop guard"."""
    rest, _, suffix = name.replace(".", "_").rpartition("_")
    text = _in_words(rest if rest and suffix in _SUFFIXES else name.replace(".", "_"))
    return text[:1].upper() + text[1:]


def about(table: type[Settings]) -> str:
    return (table.__doc__ or "").partition("\n")[0]


def time_text(ms: float) -> str:
    if ms > _LONGEST_IN_FRAMES:
        return f"{ms / 1000:g} s"
    ms, frames = _in_both_units(ms)
    return f"{ms:g} ms, {frames:g} frame{'' if frames == 1 else 's'}"


def handling_text(name: str, value: object) -> str:
    """Write a value of the handling briefly, for a table."""
    match value:
        case bool():
            return "on" if value else "off"
        case int() | float() if name.endswith("_ms"):
            return "{:g} ms ({:g} f)".format(*_in_both_units(value))
        case int() | float():
            return f"{value} × gravity"
    return str(value)


def _in_words(name: str) -> str:
    return " ".join(word.upper() if word in _CAPITALS else word for word in name.split("_"))


def _in_both_units(ms: float) -> tuple[float, float]:
    """Return milliseconds and frames. Whole frames look the same however they were written."""
    frames = milliticks(ms) / MILLITICKS
    return round(ms, 0 if frames and frames.is_integer() else 2), round(frames, 1)
