"""Finds mods without running their code, and loads the ones that are asked for."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path
from types import ModuleType
from typing import Literal

from ecs_tetris.engine import STOCK_GAME, Mod, ModError, locate, suggest
from ecs_tetris.mods.outline import outline
from ecs_tetris.mods.provenance import note_loaded
from ecs_tetris.settings.files import plain
from ecs_tetris.settings.paths import expand, mods_folder, toml_files

ENTRY_POINTS = "ecs_tetris.mods"
_SHIPPED = "systems"
_FIRST_RELEASED = (
    STOCK_GAME, "beast", "bombs", "cascade", "classic", "coop", "dig", "finesse", "finesse_retry",
    "invisible", "pentomino", "practice", "tide", "zen", "zone",
)  # fmt: skip
_imported_from_files: set[str] = set()
"""The modules that loading mods from their files has imported."""

ModChoice = str | Path | Mod


class MissingMod(ModError):
    """No mod of that name can be found."""


@dataclass(frozen=True, eq=False)
class ModSource:
    """A mod that could be loaded. Nothing here but `load` runs its code."""

    name: str
    path: Path
    """Its file, or its package's folder."""
    origin: Literal["shipped", "user", "path", "installed"]
    module: str = ""
    """Its import name, unless it is loaded from its path."""
    attribute: str = "mod"

    @cached_property
    def file(self) -> Path:
        return self.path / "__init__.py" if self.path.is_dir() else self.path

    @property
    def description(self) -> str:
        return outline(self.file).summary

    @cached_property
    def modes(self) -> list[Path]:
        """Return the TOML files in its package's `modes` folder."""
        return toml_files(self.path / "modes")

    @cached_property
    def names(self) -> set[tuple[str, str]]:
        """Return the names that its source declares, such as `("Action", "zone")`."""
        files = self.path.rglob("*.py") if self.path.is_dir() else [self.path]
        return {name for file in files for name in outline(file).lines}

    @cached_property
    def declared_modes(self) -> Mapping[str, str]:
        """Return the TOML of each `Mode` in its main file, by name."""
        return outline(self.file, containing=b"Mode(").modes

    def load(self) -> Mod:
        try:
            module = importlib.import_module(self.module) if self.module else _import_path(self)
        except (Exception, SystemExit) as error:
            raise ModError(f'mod "{self.name}" failed to load: {locate(error)}') from error
        mod = getattr(module, self.attribute, None)
        if not isinstance(mod, Mod):
            raise ModError(
                f'{self.file}: no mod here; add {self.attribute} = Mod("{self.name}", [...])'
            )
        note_loaded(mod, self.path, shipped=self.origin == "shipped")
        return mod


class Catalogue:
    """Finds mods by name: first among given paths, then the user's, shipped and installed ones."""

    def __init__(self, given: Sequence[ModChoice] = (), *, user: bool = True) -> None:
        self._objects = {plain(mod.name): mod for mod in given if isinstance(mod, Mod)}
        self._paths = [_at_path(Path(c)) for c in given if not isinstance(c, Mod) and is_path(c)]
        self._user = user

    def sources(self) -> list[ModSource]:
        found: dict[str, ModSource] = {}
        for source in self.search():
            found.setdefault(plain(source.name), source)
        return sorted(found.values(), key=lambda source: source.name)

    def find(self, choice: str | Path) -> ModSource:
        if is_path(choice):
            return _at_path(Path(choice))
        name = plain(str(choice))
        source = next((source for source in self.search() if plain(source.name) == name), None)
        source = source or next((s for s in self.search() if ("Mod", choice) in s.names), None)
        if source is None:
            known = [source.name for source in self.sources()]
            remedy = suggest(name, known)
            if not self._user and not remedy.endswith("?"):
                remedy += "; give a mod of your own by its path, or as its `mod` object"
            raise MissingMod(f'no mod "{choice}" is installed; {remedy}')
        return source

    def load(self, choice: ModChoice) -> Mod:
        if isinstance(choice, Mod):
            return choice
        return self._objects.get(plain(str(choice))) or self.find(choice).load()

    def objects(self) -> list[Mod]:
        """Return the mods that were given as objects, and so have no source."""
        return list(self._objects.values())

    def search(self) -> Iterator[ModSource]:
        """Yield every source, even one that another hides. Installed ones are slow to find."""
        yield from (source for source in self._nearby if not _gives_way(source))
        yield from self._installed
        yield from filter(_gives_way, self._nearby)

    @cached_property
    def _nearby(self) -> list[ModSource]:
        found = list(self._paths)
        if self._user:
            found += (ModSource(path.stem, path, "user") for path in _in_folder(mods_folder()))
        if root := _module_path(_SHIPPED):
            found += _shipped_in(root, _stamps([root / "mods"]))
        return found

    @cached_property
    def _installed(self) -> list[ModSource]:
        return [
            ModSource(name, path, "installed", module, attribute)
            for name, module, attribute in _entry_points(_stamps(sys.path))
            if (path := _module_path(module))
        ]


def _gives_way(source: ModSource) -> bool:
    """A mod that the game has gained must not hide an installed one that already had its name."""
    return source.origin == "shipped" and source.name not in _FIRST_RELEASED


def _stamps(folders: Sequence[str | Path]) -> tuple[tuple[int, int, int], ...]:
    """Return a stamp of each folder. Adding a file or a package to it changes that."""
    stamps = []
    for folder in folders:
        with suppress(OSError, ValueError):
            status = os.stat(folder or ".")  # noqa: PTH116 (a Path costs more than the call)
            stamps.append((status.st_ino, status.st_mtime_ns, status.st_nlink))
    return tuple(stamps)


@lru_cache(maxsize=1)
def _shipped_in(root: Path, _stamp: object) -> list[ModSource]:
    """Like their code, what the shipped mods declare is read once, until `forget_mods`."""
    stock = root / f"{STOCK_GAME}.py"
    found = [ModSource(STOCK_GAME, stock, "shipped", f"{_SHIPPED}.{STOCK_GAME}")]
    for path in _in_folder(root / "mods"):
        found.append(ModSource(path.stem, path, "shipped", f"{_SHIPPED}.mods.{path.stem}"))
    return found


@lru_cache(maxsize=1)
def _entry_points(_stamp: object) -> list[tuple[str, str, str]]:
    """Return the name, module and attribute of each installed mod, until the stamps change."""
    # Imported late: scanning every package takes longer than all the rest of a load.
    from importlib.metadata import entry_points

    found = entry_points(group=ENTRY_POINTS)
    return [(entry.name, entry.module, entry.attr or "mod") for entry in found]


def is_path(choice: str | Path) -> bool:
    return isinstance(choice, Path) or choice.endswith(".py") or "/" in choice or "\\" in choice


def forget_mods(*, packaged: bool = True) -> None:
    """Have the next load read mods from their files again. Running games keep the old code.

    Without `packaged`, those that are shipped or installed stay loaded.
    """
    roots = [*_imported_from_files]
    if packaged:
        _entry_points.cache_clear()
        _shipped_in.cache_clear()
        roots += [_SHIPPED, *(source.module for source in Catalogue(user=False)._installed)]
    for name in list(sys.modules) if roots else ():
        if any(name == root or name.startswith(f"{root}.") for root in roots):
            del sys.modules[name]
    _imported_from_files.clear()
    if packaged:
        importlib.invalidate_caches()


def _at_path(path: Path) -> ModSource:
    path = expand(path).absolute()
    if path.name == "__init__.py":
        path = path.parent
    if not _is_mod(path):
        raise ModError(
            f"{path}: no mod here; give a .py file (not a test), or a folder with __init__.py"
        )
    return ModSource(path.stem, path, "path")


def _is_mod(path: Path) -> bool:
    if path.name.startswith("test_") or path.name == "conftest.py":
        return False
    try:
        return (path.suffix == ".py" and path.is_file()) or (path / "__init__.py").is_file()
    except (OSError, ValueError):
        return False


def _in_folder(folder: Path) -> list[Path]:
    try:
        return sorted(
            p for p in folder.iterdir() if not p.name.startswith(("_", ".")) and _is_mod(p)
        )
    except OSError:
        return []


def _module_path(module: str) -> Path | None:
    """Find a module's file. Asking importlib about a dotted name would run its parents."""
    top, *rest = module.split(".")
    spec = importlib.util.find_spec(top)
    if spec is None:
        return None
    if not spec.submodule_search_locations:
        return Path(spec.origin) if spec.origin else None
    path = Path(next(iter(spec.submodule_search_locations)), *rest)
    return path if path.is_dir() else path.with_suffix(".py")


def _import_path(source: ModSource) -> ModuleType:
    name = _import_name(source)
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, source.file)
    assert spec and spec.loader
    folder, before = source.path.parent, set(sys.modules)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Cached bytecode is checked by size and whole seconds, so it would hide a quick edit.
    writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    # Last on the path, so that a mod can import its neighbours but they shadow nothing.
    path, sys.path[:] = list(sys.path), [*sys.path, str(folder)]
    importlib.invalidate_caches()
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    finally:
        sys.dont_write_bytecode = writes
        sys.path[:] = path
        _imported_from_files.update(
            new for new in sys.modules.keys() - before if _lies_in(new, folder)
        )
    return module


def _import_name(source: ModSource) -> str:
    """Use the mod's own name if it is free, since its tests and neighbours import it by that."""
    if source.name.isidentifier():
        if source.name in sys.modules:
            taken = getattr(sys.modules[source.name], "__file__", None) or "built in"
        else:
            spec = importlib.util.find_spec(source.name)
            taken = (spec.origin or "a namespace") if spec else None
        if taken is None or Path(taken) == source.file:
            return source.name
    return f"ecs_tetris_mod_{blake2b(bytes(source.file), digest_size=6).hexdigest()}"


def _lies_in(module: str, folder: Path) -> bool:
    """Tell whether a module lies directly in the folder, and not in an environment there."""
    top = sys.modules.get(module.partition(".")[0])
    file = Path(getattr(top, "__file__", None) or "")
    return folder == (file.parent.parent if file.name == "__init__.py" else file.parent)
