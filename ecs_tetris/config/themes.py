"""Themes: the colours, squares and backdrops of everything on screen, read from TOML."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from components import PALETTE
from ecs_tetris.config.skins import read_skin
from ecs_tetris.engine import Meta, Settings, UserError, assets, suggest
from ecs_tetris.settings import paths
from ecs_tetris.settings.files import plain, read_toml, toml_by_name
from ecs_tetris.settings.layers import Layer, from_document
from ecs_tetris.settings.preferences import HexColour, LookSettings
from ecs_tetris.settings.scenery import Scenery, read_scenery, shipped_folder

DEFAULT = LookSettings().theme
VERSION = 2
"""Version 2 added `[backdrop]`, `connected` and `skin`. A version 1 file reads as it is."""
WATCH_SECONDS = 1.0
"""The file of the theme in use is read again this often."""

Rgb = tuple[int, int, int]

_HEX = re.compile("#[0-9a-fA-F]{6}")


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    """Return the colour that lies that share of the way, from 0 to 1, between the two."""
    share = min(max(share, 0), 1)
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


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
    connected: bool
    scenes: tuple[Scenery, ...] = field(hash=False)
    """The backdrop shows these in turn, one a level."""
    tints: tuple[str, ...]
    """The backdrop takes these palette colours in turn, one a level."""
    skin: bytes = field(default=b"", repr=False)
    """This is the content of a PNG that has been checked, or empty."""
    problems: tuple[str, ...] = ()
    """What was wrong with the file, each as a notice for the player."""

    def colour(self, name: str) -> Rgb:
        """Return the colour for a palette name or `"#rrggbb"`, and grey for anything else."""
        if name in self.palette:
            return self.palette[name]
        return _rgb(name) if _HEX.fullmatch(name) else self.palette["grey"]


class _Header(msgspec.Struct):
    extends: Annotated[str, Meta(max_length=64)] = DEFAULT


class _Squares(Settings):
    finish: Literal["gloss", "bevel", "flat"] = "gloss"
    rounding: Annotated[int, Meta(ge=0, le=50)] = 0
    connected: bool = False
    skin: Annotated[str, Meta(max_length=255)] = ""


class _Backdrop(Settings):
    scenes: Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=32)] = ()
    tints: Annotated[
        tuple[Literal["cyan", "blue", "orange", "yellow", "green", "purple", "red", "grey"], ...],
        Meta(min_length=1),
    ] = ("blue",)


def _colour_table(names: Iterable[str]) -> Any:
    return msgspec.defstruct("Colours", [(name, HexColour, "") for name in names])


_SURFACES = [each.name for each in fields(Theme) if each.type is Rgb]
_TABLES = {
    "colours": _colour_table(_SURFACES),
    "palette": _colour_table(PALETTE),
    "colour_blind": _colour_table(PALETTE),
    "squares": _Squares,
    "backdrop": _Backdrop,
}


def theme_names() -> list[str]:
    """Return the shipped themes and the player's own, the default first."""
    names = _shipped().keys() | toml_by_name(paths.themes_folder()).keys()
    return sorted(names, key=lambda name: (name != DEFAULT, name))


def load_theme(look: LookSettings) -> Theme:
    """Load the theme that `look` names. It never fails: a bad value costs that value alone."""
    name, problems = plain(look.theme), []
    try:
        layers = _layers(look.theme)
    except UserError as error:
        name, layers, problems = DEFAULT, [], [str(error)]
    values: dict[str, Any] = {}
    backdrops = toml_by_name(shipped_folder(), paths.backdrops_folder())
    for layer in (_layer(_shipped()[DEFAULT]), *layers):
        found = layer.settings(_TABLES)
        for scene in found.get("backdrop.scenes", ()):
            if plain(scene) not in backdrops:
                remedy = suggest(scene, backdrops)
                layer.fault(f'there is no backdrop "{scene}"; {remedy}', "backdrop.scenes")
                found.pop("backdrop.scenes", None)
        values |= found
        problems += map(str, layer.problems)

    shades = "colour_blind" if look.colour_blind else "palette"
    colours = {key: _rgb(values[f"colours.{key}"]) for key in _SURFACES}
    palette = {key: _rgb(values[f"{shades}.{key}"]) for key in PALETTE}
    for written, value in look.colours.items():
        if (key := plain(written)) in palette or key in colours:
            (palette if key in palette else colours)[key] = _rgb(value)
        else:
            problems.append(f'look.colours has no "{key}"; {suggest(key, palette | colours)}')
    scenes = tuple(read_scenery(backdrops[plain(each)]) for each in values["backdrop.scenes"])
    problems += dict.fromkeys(problem for scene in scenes for problem in scene.problems)
    skin = b""
    if file := values.get("squares.skin"):
        try:
            skin = read_skin(paths.themes_folder() / file)
        except UserError as error:
            problems.append(str(error))
    return Theme(
        name,
        **colours,
        palette=palette,
        finish=values["squares.finish"],
        rounding=values["squares.rounding"],
        connected=values["squares.connected"],
        scenes=scenes,
        tints=values["backdrop.tints"],
        skin=skin,
        problems=tuple(problems),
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
        """Say whether the screen must be painted again."""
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


def _layers(written: str) -> list[Layer]:
    """Read a shipped theme, or a player's own after the shipped one that it extends."""
    name, shipped, own = plain(written), _shipped(), toml_by_name(paths.themes_folder())
    layers = []
    if name in own:
        layers = [_layer(own[name])]
        base = layers[0].take(_Header).get("extends", name if name in shipped else DEFAULT)
        if plain(base) not in shipped:
            raise UserError(f'{own[name]}: cannot extend "{base}"; {suggest(base, shipped)}')
        name = plain(base)
    elif name not in shipped:
        raise UserError(f'There is no theme "{written}"; {suggest(name, theme_names())}')
    return [_layer(shipped[name]), *layers]


def _layer(path: Path) -> Layer:
    return from_document(read_toml(path), VERSION)


def _shipped() -> dict[str, Path]:
    return toml_by_name(assets() / "themes")


def _rgb(text: str) -> Rgb:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue
