"""Checks one value against its declaration, after forgiving the ways in which people write it."""

import json
import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import inspect as types

from ecs_tetris.engine import TICKS_PER_SECOND, ModError, suggest
from ecs_tetris.settings.files import plain
from ecs_tetris.settings.keynames import BUTTON_NAMES, KEY_NAMES, PAIRS, button_name, key_name
from ecs_tetris.settings.limits import MAX_NUMBER

TIME = r"^\s*(\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20})\s*([mM][sS]|[fF]|[fF]rames?)?\s*$"
"""A number of milliseconds or of frames, with a decimal point or a decimal comma."""
_TIME_FORMS = 'write milliseconds as 117 or "117ms", or frames as "7f" or "6.5f"'
_UNIT_LETTERS = str.maketrans("афφכмсьыμσצד", "ffffmsmsmsms")
"""Cyrillic, Greek and Hebrew keyboards have these on the keys F, M and S, or for their sounds."""


class BadValue(ValueError):
    """Its message follows the setting's name."""


@dataclass(frozen=True)
class Declared:
    """One setting, as its table declares it."""

    name: str
    annotation: Any
    info: types.Type
    """Its type and limits, as `msgspec.inspect` gives them."""
    default: Any
    description: str

    @property
    def allowed(self) -> str:
        """Describe the valid values, as in "a whole number from 4 to 64"."""
        return describe(self.info)

    @property
    def needs(self) -> Mapping[str, object]:
        """Return the values of other settings that it needs to act. True stands for any but 0."""
        return dict(_extra(self.info).get("needs", {}))

    @property
    def is_time(self) -> bool:
        """Say whether it is a number of milliseconds, and so may also be written in frames."""
        number = isinstance(unwrap(self.info), types.IntType | types.FloatType)
        return number and self.name.endswith("_ms")

    def convert(self, value: object) -> Any:
        """Return the value in its declared type. Raises BadValue."""
        tidied = _tidy(_time(value, self.info) if self.is_time else value, self.info)
        try:
            return msgspec.convert(tidied, self.annotation)
        except (msgspec.ValidationError, OverflowError):
            if inner := _bad_field(tidied, self.info):
                raise BadValue(inner) from None
            message = f"must be {self.allowed}, not {show(value, 60)}"
            bare = unwrap(self.info)
            if self.is_time and isinstance(value, str):
                known = isinstance(tidied, int | float)
                message += f", which is {show(tidied)} ms" if known else f"; {_TIME_FORMS}"
            if isinstance(value, str) and isinstance(bare, types.LiteralType):
                nearest = suggest(value, map(str, bare.values))
                message += f"; {nearest}" if nearest.endswith("?") else ""
            raise BadValue(message) from None


@lru_cache(maxsize=256)
def declared(table: type[msgspec.Struct]) -> Mapping[str, Declared]:
    """Return the settings of a table, by name."""
    try:
        fields = [(f, types.type_info(f.type)) for f in msgspec.structs.fields(table)]
        defaults = table()
    except (TypeError, NameError) as error:
        raise ModError(
            f"the settings {table.__name__} of {table.__module__} are not usable ({error}); "
            "give every field a plain type and a default"
        ) from error
    return {
        f.name: Declared(
            f.name, f.type, info, getattr(defaults, f.name), _meta(info, "description")
        )
        for f, info in fields
    }


def unwrap(info: types.Type) -> types.Type:
    """Return the type without its description."""
    return info.type if isinstance(info, types.Metadata) else info


def show(value: object, limit: int | None = None) -> str:
    """Return a value as it is written in TOML."""
    text = _toml(msgspec.to_builtins(value), depth=8)
    return text if limit is None or len(text) <= limit else text[: limit - 3] + "..."


def _toml(value: object, depth: int) -> str:
    if not depth:
        return "..."
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {_toml(item, depth - 1)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_toml(item, depth - 1) for item in value) + "]"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return json.dumps(value, ensure_ascii=False)


def describe(info: types.Type) -> str:
    if title := _meta(info, "title"):
        return title
    if names := _extra(info).get("names"):
        return "a name" if names == "any" else f"a {names}'s name"
    match unwrap(info):
        case types.BoolType():
            return "true or false"
        case types.IntType() | types.FloatType() as number:
            kind = "a whole number" if isinstance(number, types.IntType) else "a number"
            limits = (
                ("from", number.ge),
                ("above", number.gt),
                ("up to" if number.ge is None else "to", number.le),
                ("below", number.lt),
            )
            return " ".join(
                [kind, *(f"{word} {show(at)}" for word, at in limits if at is not None)]
            )
        case types.StrType(max_length=most):
            return f"text of at most {most} characters" if most else "text"
        case types.LiteralType(values=values):
            return " or ".join(map(show, values))
        case types.EnumType(cls=enum):
            return " or ".join(show(member.value) for member in enum)
        case types.UnionType(types=members):
            return " or ".join(describe(m) for m in members if not isinstance(m, types.NoneType))
        case types.CollectionType(item_type=item, min_length=least, max_length=most):
            size = f" of {least or 0} to {most}" if most else ""
            return f"a list{size}, each {describe(item)}"
        case types.TupleType(item_types=items):
            return f"a list of {len(items)}"
        case types.DictType(value_type=item):
            return f"a table, each entry {describe(item)}"
        case types.StructType(fields=fields):
            return "a table of " + ", ".join(f"{f.name} ({describe(f.type)})" for f in fields)
    return "a value of its declared type"


def _bad_field(value: object, info: types.Type) -> str | None:
    """Name the first wrong field of a table of tables. The whole would be too long to read."""
    outer = unwrap(info)
    inner = unwrap(outer.value_type) if isinstance(outer, types.DictType) else None
    if not (isinstance(inner, types.StructType) and isinstance(value, dict)):
        return None
    for entry, fields in value.items():
        for field in msgspec.structs.fields(inner.cls) if isinstance(fields, dict) else ():
            allowed = describe(types.type_info(field.type))
            if field.name not in fields and field.required:
                return f"lacks {entry}.{field.name}, which is {allowed}"
            try:
                if field.name in fields:
                    msgspec.convert(fields[field.name], field.type)
            except msgspec.ValidationError:
                written = show(fields[field.name], 40)
                return f"has {entry}.{field.name} = {written}; it must be {allowed}"
    return None


def _meta(info: types.Type, key: str) -> str:
    schema = info.extra_json_schema if isinstance(info, types.Metadata) else None
    return str((schema or {}).get(key, ""))


def _extra(info: types.Type) -> Mapping[str, Any]:
    return (info.extra if isinstance(info, types.Metadata) else None) or {}


def _tidy(value: Any, info: types.Type) -> Any:
    """Forgive the usual ways of writing a value, and leave the rest for the strict check."""
    if type(value) is int and abs(value) > MAX_NUMBER:
        raise BadValue("has a huge number; write one of at most 18 digits")
    if (names := _extra(info).get("names")) and type(value) in (str, int):
        return _name(str(value), names)
    match unwrap(info):
        case types.BoolType() if isinstance(value, str):
            return {"true": True, "false": False}.get(plain(value), value)
        case types.StrType(max_length=int()) if type(value) is int and abs(value) < 10**18:
            return str(value)
        case types.StrType(max_length=int()) if isinstance(value, str):
            # An accent that was pasted apart from its letter must not count as a character.
            return unicodedata.normalize("NFC", value)
        case types.IntType() | types.FloatType():
            return _number(value)
        case types.LiteralType(values=values) if isinstance(value, str):
            return next((known for known in values if plain(str(known)) == plain(value)), value)
        case types.UnionType(types=members):
            for member in members:
                if type(tidied := _tidy(value, member)) is not type(value) or tidied != value:
                    return tidied
        case types.CollectionType(item_type=item):
            if isinstance(value, str) and isinstance(unwrap(item), types.StrType):
                value = [value]
            if isinstance(value, list | tuple):
                return [_tidy(each, item) for each in value]
        case types.TupleType(item_types=items) if isinstance(value, list):
            return list(map(_tidy, value, items)) if len(value) == len(items) else value
        case types.DictType(value_type=item) if isinstance(value, dict):
            return {key: _tidy(each, item) for key, each in value.items()}
        case types.StructType(fields=fields) if isinstance(value, dict):
            known = {field.name: field.type for field in fields}
            if unknown := next((key for key in value if plain(key) not in known), None):
                raise BadValue(
                    f'has an unknown key "{unknown[:60]}"; {suggest(plain(unknown), known)}'
                )
            return {plain(key): _tidy(each, known[plain(key)]) for key, each in value.items()}
    return value


def _time(value: object, info: types.Type) -> object:
    """Return the milliseconds that text such as "117ms" or "6,5 f" stands for."""
    text = unicodedata.normalize("NFKC", value).lower() if isinstance(value, str) else ""
    if not (found := re.match(TIME, text.translate(_UNIT_LETTERS))):
        return value
    digits, unit = found.groups("ms")
    number = float(digits.replace(",", "."))
    if unit == "ms" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        raise BadValue(
            f"has {show(value, 60)}, whose comma may or may not mark thousands; "
            f"write {digits.replace(',', '')} or {show(number)}"
        )
    if unit == "ms":
        return number
    decimals = 3 if isinstance(unwrap(info), types.FloatType) else 0
    return round(number * 1000 / TICKS_PER_SECOND, decimals)


def _number(value: Any) -> Any:
    number = value
    if isinstance(value, str):
        try:
            number = float(value)
        except ValueError:
            return value
    if not isinstance(number, float):
        return number
    if not math.isfinite(number):
        return str(value)
    return int(number) if number.is_integer() and abs(number) <= MAX_NUMBER else number


def _name(written: str, kind: str) -> str:
    if kind == "any":
        return written.strip().lower()
    spell, known = (
        (key_name, (*KEY_NAMES, *PAIRS)) if kind == "key" else (button_name, BUTTON_NAMES)
    )
    if name := spell(written):
        return name
    nearest = suggest(written.capitalize(), known)
    if kind == "key" and not nearest.endswith("?"):
        nearest = 'use a letter, a digit or a name such as "Left", "Space" or "LShift"'
    raise BadValue(f"has an unknown {kind} {show(written, 40)}; {nearest}")
