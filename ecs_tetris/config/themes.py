"""Themes: the colours of everything on screen, read from TOML."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs_tetris.config import paths
from ecs_tetris.config.files import Document, Problem, plain, read_toml
from ecs_tetris.config.preferences import LookSettings
from ecs_tetris.engine import UserError, suggest

VERSION = 1
DEFAULT = "midnight"
FINISHES = ("gloss", "bevel", "flat")
WATCH_SECONDS = 1.0
"""Between two looks at the file of the theme in use."""

Rgb = tuple[int, int, int]
Tables = dict[str, dict[str, Any]]

_HEX = re.compile("#[0-9a-fA-F]{6}")


@dataclass(frozen=True, slots=True)
class Theme:
    """A theme with the player's own colours and the colour-blind palette already applied."""

    name: str
    background: Rgb
    horizon: Rgb
    panel: Rgb
    well: Rgb
    grid: Rgb
    frame: Rgb
    text: Rgb
    muted: Rgb
    accent: Rgb
    warning: Rgb
    danger: Rgb
    palette: Mapping[str, Rgb] = field(hash=False)
    finish: str
    rounding: int
    problems: tuple[str, ...] = ()
    """What was wrong with the file, each as a notice for the player."""

    def colour(self, name: str) -> Rgb:
        """The colour for a palette name or `"#rrggbb"`, and grey for anything else."""
        if name in self.palette:
            return self.palette[name]
        return _rgb(name) if _HEX.fullmatch(name) else self.palette["grey"]


def theme_names() -> list[str]:
    """The shipped themes and the player's own, the default first."""
    names = _shipped().keys() | _files(paths.themes_folder()).keys()
    return sorted(names, key=lambda name: (name != DEFAULT, name))


def load_theme(look: LookSettings) -> Theme:
    """The theme that `look` names. It never fails: a bad value costs that value alone."""
    shipped, own = _shipped(), _files(paths.themes_folder())
    tables: Tables = read_toml(shipped[DEFAULT]).data
    del tables["version"]
    problems: list[str] = []
    name = plain(look.theme)
    try:
        if name in own:
            layers = _own_layers(own[name], shipped)
        elif name in shipped:
            layers = [read_toml(shipped[name])]
        else:
            raise UserError(f'There is no theme "{look.theme}"; {suggest(name, theme_names())}')
        for layer in layers:
            problems += map(str, layer.problems + _lay_over(tables, layer))
    except UserError as error:
        problems.append(str(error))
        name = DEFAULT

    colours, palette = tables["colours"], tables["palette"]
    if look.colour_blind:
        palette |= tables["colour_blind"]
    for key, value in _spelled_plainly(look.colours).items():
        if key in palette or key in colours:
            (palette if key in palette else colours)[key] = value
        else:
            problems.append(f'look.colours has no "{key}"; {suggest(key, palette | colours)}')
    return Theme(
        name=name,
        palette={key: _rgb(value) for key, value in palette.items()},
        finish=plain(tables["squares"]["finish"]),
        rounding=tables["squares"]["rounding"],
        problems=tuple(problems),
        **{key: _rgb(value) for key, value in colours.items()},
    )


class ThemeWatch:
    """The theme in use, as the look or the theme's file changes. Each problem is told once."""

    def __init__(self, look: LookSettings, notify: Callable[[str], None]) -> None:
        self.look, self.theme = look, load_theme(look)
        self.due = 0.0
        """When to call `changed` at the latest."""
        self._notify = notify
        self._told: tuple[str, ...] = ()

    def changed(self, look: LookSettings, now: float) -> bool:
        """Whether the screen must be painted again."""
        if look == self.look and now < self.due:
            return False
        before = self.look, self.theme
        # The first call comes straight after the first load, and before the first frame.
        if self.due or look != self.look:
            self.look, self.theme = look, load_theme(look)
        self.due = now + WATCH_SECONDS
        for problem in self.theme.problems:
            if problem not in self._told:
                self._notify(problem)
        self._told = self.theme.problems
        return (self.look, self.theme) != before


def _own_layers(path: Path, shipped: Mapping[str, Path]) -> list[Document]:
    """The shipped theme that a player's file extends, then the file."""
    own = read_toml(path)
    own.data = _spelled_plainly(own.data)
    if str(version := own.data.get("version", VERSION)) != str(VERSION):
        raise UserError(
            f"{path}: this game reads themes of version {VERSION}, not {version!r}; "
            "update the game or choose another theme"
        )
    name = plain(path.stem)
    base = plain(str(own.data.pop("extends", name if name in shipped else DEFAULT)))
    if base not in shipped:
        raise UserError(f'{path}: cannot extend "{base}"; {suggest(base, shipped)}')
    return [read_toml(shipped[base]), own]


def _lay_over(tables: Tables, layer: Document) -> list[Problem]:
    """Copies the good values of `layer` into `tables`, and says what is wrong with the rest."""
    problems = []

    def refuse(message: str, *keys: str) -> None:
        problems.append(Problem(layer.where(*keys), message))

    for table, values in _spelled_plainly(layer.data).items():
        if table == "version":
            continue
        if table not in tables:
            refuse(f'unknown table "{table}"; {suggest(table, tables)}', table)
        elif not isinstance(values, dict):
            refuse(f"{table} must be a table: write [{table}] above its values", table)
        else:
            for key, value in _spelled_plainly(values).items():
                if key not in tables[table]:
                    refuse(f'unknown "{table}.{key}"; {suggest(key, tables[table])}', table, key)
                elif wanted := _wanted_instead(key, value):
                    refuse(f"{table}.{key} must be {wanted}", table, key)
                else:
                    tables[table][key] = value
    return problems


def _spelled_plainly(table: Mapping[str, Any]) -> dict[str, Any]:
    return {plain(key): value for key, value in table.items()}


def _wanted_instead(key: str, value: object) -> str:
    if key == "finish":
        return "" if plain(str(value)) in FINISHES else f"one of {', '.join(FINISHES)}"
    if key == "rounding":
        return "" if type(value) is int and 0 <= value <= 50 else "a whole number from 0 to 50"
    return "" if isinstance(value, str) and _HEX.fullmatch(value) else 'a colour, "#rrggbb"'


def _shipped() -> dict[str, Path]:
    return _files(paths.assets() / "themes")


def _files(folder: Path) -> dict[str, Path]:
    return {plain(path.stem): path for path in paths.toml_files(folder)}


def _rgb(text: str) -> Rgb:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue
