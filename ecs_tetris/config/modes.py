"""Finds mode files and follows what they extend."""

import os
from collections.abc import Iterator, KeysView, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec

from ecs_tetris.config import days
from ecs_tetris.config.medals import Thresholds, read_medals
from ecs_tetris.config.mode_header import ModeHeader
from ecs_tetris.engine import Mod, Mode, UserError, assets, suggest
from ecs_tetris.mods import Catalogue, ModChoice, ModSource
from ecs_tetris.settings.files import parse_toml, plain, read_toml
from ecs_tetris.settings.layers import Layer, from_document, from_dotted
from ecs_tetris.settings.limits import MAX_BYTES, MAX_MODE_FILES
from ecs_tetris.settings.paths import expand, misplaced_files, modes_folder, toml_files

DEFAULT_MODE = "marathon"
_FIRST_RELEASED = (
    "calm", "classic", "coop", "dig", "marathon", "old_school", "plain", "practice", "retro",
    "sprint", "tetrio", "tiny", "ultra", "versus", "zen",
)  # fmt: skip
_OWN = ("title", "description", "order", "preset", "extends", "group", "variants", "medals")


@dataclass(frozen=True)
class LoadedMode:
    name: str
    path: Path
    header: ModeHeader
    """Mods, off and locked add up through `extends`. The keys in `_OWN` are not inherited."""
    layers: tuple[Layer, ...] = field(repr=False, compare=False)
    """A shipped mode is shared, so copy a layer before anything can add to its problems."""
    medals: Mapping[str, Thresholds] = field(default_factory=dict, repr=False, compare=False)
    """These are by the label of the variant, which is empty for a usual one that has no label."""
    day: days.Day | None = None
    """A mode with a calendar has been loaded for this day."""

    @property
    def title(self) -> str:
        title = self.header.title or _title_from(self.name)
        return f"{title} {self.day.date}" if self.day else title

    @property
    def match(self) -> bool:
        """Say whether it is played against opponents. No rule of a board depends on that."""
        return self.header.multiplayer

    @property
    def ranking(self) -> str:
        """Return what its high scores are ordered by, with a comma before what breaks ties."""
        return ",".join(map(plain, self.header.ranking))


class Modes:
    """Finds modes by name: first among the user's, then the shipped ones, then those of mods.

    It looks into each folder once, so make a new one to see files that have come since.
    """

    def __init__(self, catalogue: Catalogue | None = None, *, user: bool = True) -> None:
        self._catalogue = catalogue or Catalogue(user=user)
        self._user = user
        self._files_in = cache(toml_files)
        self._real = cache(Path.resolve)
        self._declared: dict[Path, tuple[str, str]] = {}
        """The mod and the TOML of each declared mode found so far, by a path under its file."""
        self._shipped_with: dict[Path, ModSource] = {}
        """Each mode found so far that comes with a shipped mod has that mod here."""

    def all(self) -> tuple[list[LoadedMode], list[str]]:
        """Return every mode that can be read, in order, and what is wrong with the others."""
        paths: dict[str, Path] = {}
        for path in self._search():
            paths.setdefault(plain(path.stem), path)
        modes, faults = [], []
        for path in paths.values():
            try:
                modes.append(self._at(path))
            except UserError as error:
                faults.append(str(error))
        return sorted(modes, key=lambda mode: (mode.header.order, mode.name)), faults

    def load(self, choice: str | Path) -> LoadedMode:
        """Load a mode. One with a calendar is for today, or for the date in `NAME@2027-01-31`."""
        choice, when = days.split_date(choice) if isinstance(choice, str) else (choice, None)
        path = self._find(choice)
        return self._load(path, when, when) if when else self._at(path)

    def _at(self, path: Path) -> LoadedMode:
        mod, day = self._shipped_with.get(path), days.today()
        if mod or path in _shipped_files():
            return _load_shipped(path, day, mod)
        return self._load(path, day, None)

    def exists(self, name: str) -> bool:
        return any(plain(path.stem) == plain(name) for path in self._search())

    def names(self) -> list[str]:
        return sorted({path.stem for path in self._search()})

    def declared_by(self, choices: Sequence[ModChoice]) -> list[str]:
        """Return the names of the modes that those mods declare, without running any of them."""
        names: list[str] = []
        for choice in choices:
            if isinstance(choice, Mod):
                names += _modes_of(choice)
            else:
                names += self._catalogue.find(choice).declared_modes
        return names

    def _load(self, path: Path, day: date, when: date | None) -> LoadedMode:
        files: dict[Path, tuple[dict[str, Any], Layer]] = {}
        self._read(path, (), files, day)
        merged: dict[str, Any] = {}
        for keys, _ in files.values():
            for key in _OWN:
                merged.pop(key, None)
            for key, value in keys.items():
                adds_up = key in ("mods", "off", "locked")
                merged[key] = (
                    tuple(dict.fromkeys((*merged.get(key, ()), *value))) if adds_up else value
                )
        header, layers = ModeHeader(**merged), tuple(layer for _, layer in files.values())
        parts = self._parts_on(day, files)
        if when and not parts:
            raise UserError(f'mode "{path.stem}" has no calendar; leave out "@{when}"')
        if parts:
            header = msgspec.structs.replace(
                header, medals=header.medals or _usual_medals(parts[0])
            )
            layers = (from_dotted({"pieces.seed": days.seed_on(day)}, "the date"), *layers)
        usual = next((label for label, changes in header.variants.items() if not changes), "")
        ranking, labels = plain(header.ranking[0]), [*header.variants]
        medals, faults = read_medals(header.medals, ranking, labels, usual)
        for message, *within in faults:
            layers[-1].fault(message, "medals", *within)
        about = _describe(day, *parts) if parts else None
        return LoadedMode(path.stem, path, header, layers, medals, about)

    def _parts_on(
        self, day: date, files: Mapping[Path, tuple[dict[str, Any], Layer]]
    ) -> list[ModeHeader]:
        """Return the day's mode and twist, by the last of the files that has a calendar."""
        for file, (keys, _) in reversed([*files.items()]):
            if calendar := keys.get("calendar"):
                paths = [self._find_part(name, file) for name in days.parts_on(calendar, day)]
                return [
                    ModeHeader(**{"title": _title_from(part.stem), **files[self._real(part)][0]})
                    for part in paths
                ]
        return []

    def _read(
        self,
        path: Path,
        chain: tuple[Path, ...],
        files: dict[Path, tuple[dict[str, Any], Layer]],
        day: date,
    ) -> None:
        """Add a file to `files`, after all that it extends, which includes the day's parts."""
        mod, toml = self._declared.get(path, ("", ""))
        layer = from_document(parse_toml(toml, path.parent) if mod else read_toml(path))
        keys = layer.take(ModeHeader)
        if mod and mod != keys.get("game"):
            keys["mods"] = (*keys.get("mods", ()), mod)
        chain = (*chain, self._real(path))
        parents = [("extends", name) for name in keys.get("extends", ())]
        try:
            parts = days.parts_on(keys["calendar"], day) if keys.get("calendar") else ()
        except UserError as error:
            raise UserError(f"{layer.where('calendar')}: {error}") from None
        for key, name in (*parents, *(("calendar", name) for name in parts)):
            try:
                parent = (self._find if key == "extends" else self._find_part)(name, path)
                if parent not in self._declared and not os.path.isfile(parent):  # noqa: PTH113 (never raises)
                    raise UserError(
                        f"{parent!s:.200}: cannot be read, as it is not a file; name a mode"
                    )
                if self._real(parent) in chain:
                    loop = " extends ".join(each.stem for each in (*chain, parent))
                    raise UserError(f"modes extend each other in a loop: {loop}; break it")
                if len(chain) + len(files) >= MAX_MODE_FILES:
                    raise UserError(
                        f"a mode can be built from {MAX_MODE_FILES} files at most; merge some"
                    )
                used = {*chain, *files, self._real(parent)}
                if sum(map(os.path.getsize, filter(os.path.isfile, used))) > 2 * MAX_BYTES:
                    raise UserError("the files of a mode can be 2 MB together at most; trim them")
            except UserError as error:
                raise UserError(f"{layer.where(key)}: {error}") from None
            if self._real(parent) not in files:
                self._read(parent, chain, files, day)
        files[self._real(path)] = keys, layer

    def _find_part(self, name: str, beside: Path) -> Path:
        """Find what a calendar names: in the folder beside it, in the shipped one, or as a mode."""
        folders = beside.parent / days.FOLDER, assets() / "modes" / days.FOLDER
        parts = [path for folder in folders for path in self._files_in(folder)]
        found = next((path for path in parts if plain(path.stem) == plain(name)), None)
        return found or self._find(name, beside, [path.stem for path in parts])

    def _find(
        self, choice: str | Path, beside: Path | None = None, also: Sequence[str] = ()
    ) -> Path:
        text = str(choice)
        if "\0" not in text and (
            isinstance(choice, Path) or text.lower().endswith(".toml") or "/" in text
        ):
            return (beside.parent if beside else Path()) / expand(choice)
        # A mode that extends its own name means the one that it hides.
        for path in self._search(beside.parent if beside else None):
            if plain(path.stem) == plain(text) and not (
                beside and self._real(path) == self._real(beside)
            ):
                return path
        if beside and plain(beside.stem) == plain(text):
            return beside
        for path, remedy in misplaced_files().items() if self._user else ():
            if plain(path.name.split(".")[0]) == plain(text):
                raise UserError(f'unknown mode "{text}"; {remedy}')
        remedy = suggest(text[:60].lower(), {*self.names(), *also})
        raise UserError(f'unknown mode "{text[:60]}"; {remedy}')

    def _search(self, near: Path | None = None) -> Iterator[Path]:
        shipped = assets() / "modes"
        # Shipped modes build on each other, whatever the user's folder hides.
        if near != shipped:
            if self._user:
                yield from self._files_in(modes_folder())
            yield from self._of_users_mods()
        yield from _shipped_files() if near == shipped else _first_released()
        if near:
            yield from self._files_in(near)
        for source in self._catalogue.search():
            yield from self._of_mod(source)
        # A mode that the game has gained must not hide another's that already had its name.
        yield from _shipped_files()

    def _of_mod(self, source: ModSource) -> list[Path]:
        paths = [*source.modes, *self._declare(source.name, source.file, source.declared_modes)]
        if source.origin == "shipped":
            self._shipped_with.update((path, source) for path in paths)
        return paths

    def _of_users_mods(self) -> Iterator[Path]:
        """A mode that the user's own mod declares hides a shipped one, as a file of theirs does."""
        for mod in self._catalogue.objects():
            yield from self._declare(mod.name, Path(mod.source[1]), _modes_of(mod))
        for source in takewhile(
            lambda each: each.origin in ("path", "user"), self._catalogue.search()
        ):
            yield from self._declare(source.name, source.file, source.declared_modes)

    def _declare(self, mod: str, file: Path, modes: Mapping[str, str]) -> Iterator[Path]:
        for name, toml in modes.items():
            self._declared[path := file / f"{name}.toml"] = mod, toml
            yield path


@cache
def _shipped_files() -> KeysView[Path]:
    return dict.fromkeys(toml_files(assets() / "modes")).keys()


@cache
def _first_released() -> list[Path]:
    return [path for path in _shipped_files() if path.stem in _FIRST_RELEASED]


@lru_cache(maxsize=64)
def _load_shipped(path: Path, day: date, mod: ModSource | None) -> LoadedMode:
    """A shipped mode is made of shipped files alone, so it need not be read twice.

    One that comes with a `mod` is read again with that mod, which then has a new source.
    """
    modes = Modes(user=False)
    if mod:
        modes._of_mod(mod)
    return modes._load(path, day, None)


def _usual_medals(mode: ModeHeader) -> dict[str, Any]:
    """Return the medals of the variant that changes nothing, as the day's game has no other."""
    usual = {plain(label) for label, changes in mode.variants.items() if not changes}
    medals: dict[str, Any] = {}
    for key, value in mode.medals.items():
        if not isinstance(value, dict):
            medals[key] = value
        elif plain(key) in usual:
            medals |= value
    return medals


def _describe(day: date, mode: ModeHeader, twist: ModeHeader) -> days.Day:
    titles, descriptions = (mode.title, twist.title), (mode.description, twist.description)
    return days.Day(day, titles, descriptions, twist.picture or mode.picture)


def _title_from(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def _modes_of(mod: Mod) -> dict[str, str]:
    return {item.name: item.toml for item in mod.declares if isinstance(item, Mode)}
