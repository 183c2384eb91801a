"""Finds mods without running their code, and loads the ones that are asked for."""

import ast
import importlib
import importlib.util
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from types import ModuleType

from ecs_tetris.config.files import plain
from ecs_tetris.config.paths import expand, mods_folder, toml_files
from ecs_tetris.engine import STOCK_GAME, Mod, ModError, locate, suggest

ENTRY_POINTS = "ecs_tetris.mods"
_SHIPPED = "systems"
_loose: set[str] = set()
"""The modules that loading mods from their files has imported."""
_MENTION = re.compile(r"""(Mod|Action|table)\s*[(=]\s*["']([^"'\n]+)["']""")

ModChoice = str | Path | Mod


@dataclass(frozen=True)
class ModSource:
    """A mod that could be loaded. Nothing here but `load` runs its code."""

    name: str
    path: Path
    """Its file, or its package's folder."""
    origin: str
    """`shipped`, `user`, `path` or `installed`."""
    module: str = ""
    """Its import name, unless it is loaded from its path."""
    attribute: str = "mod"

    @property
    def file(self) -> Path:
        return self.path / "__init__.py" if self.path.is_dir() else self.path

    @property
    def description(self) -> str:
        """The first line of its docstring."""
        try:
            return (ast.get_docstring(ast.parse(_read(self.file))) or "").partition("\n")[0]
        except (SyntaxError, ValueError, RecursionError):
            return ""

    @property
    def modes(self) -> list[Path]:
        """The TOML files in its package's `modes` folder."""
        return toml_files(self.path / "modes")

    def mentions(self, call: str, name: str) -> bool:
        """Whether its text has such a call as `Action("zone"`."""
        return (call, name) in self._mentioned

    @cached_property
    def _mentioned(self) -> set[tuple[str, str]]:
        files = sorted(self.path.glob("*.py")) if self.path.is_dir() else [self.path]
        return {found for file in files for found in _MENTION.findall(_read(file))}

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
        return mod


class Catalogue:
    """The mods at hand. Of two with one name: a given path, the user's, a shipped, an installed."""

    def __init__(
        self, given: Sequence[ModChoice] = (), *, user: bool = True, remedy: str = ""
    ) -> None:
        self._objects = {plain(mod.name): mod for mod in given if isinstance(mod, Mod)}
        self._paths = [_at_path(Path(c)) for c in given if not isinstance(c, Mod) and is_path(c)]
        self._user = user
        self._remedy = remedy
        """For a missing mod whose name the user has not chosen, and so cannot mend."""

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
        source = source or next((s for s in self.search() if s.mentions("Mod", str(choice))), None)
        if source is None:
            known = [source.name for source in self.sources()]
            remedy = self._remedy or suggest(name, known)
            if not self._user and not remedy.endswith("?"):
                remedy += "; give a mod of your own by its path, or as its `mod` object"
            raise ModError(f'no mod "{choice}" is installed; {remedy}')
        return source

    def load(self, choice: ModChoice) -> Mod:
        if isinstance(choice, Mod):
            return choice
        return self._objects.get(plain(str(choice))) or self.find(choice).load()

    def search(self) -> Iterator[ModSource]:
        """Every source, hidden ones too, with those that are slow to find last."""
        yield from self._nearby
        yield from self._installed

    @cached_property
    def _nearby(self) -> list[ModSource]:
        found = list(self._paths)
        if self._user:
            found += (ModSource(path.stem, path, "user") for path in _in_folder(mods_folder()))
        if root := _module_path(_SHIPPED):
            for path in (root / f"{STOCK_GAME}.py", *_in_folder(root / "mods")):
                module = ".".join((_SHIPPED, *path.relative_to(root).with_suffix("").parts))
                found.append(ModSource(path.stem, path, "shipped", module))
        return found

    @cached_property
    def _installed(self) -> list[ModSource]:
        # Imported late: scanning every package takes longer than all the rest of a load.
        from importlib.metadata import entry_points

        return [
            ModSource(entry.name, path, "installed", entry.module, entry.attr or "mod")
            for entry in entry_points(group=ENTRY_POINTS)
            if (path := _module_path(entry.module))
        ]


def is_path(choice: str | Path) -> bool:
    return isinstance(choice, Path) or choice.endswith(".py") or "/" in choice or "\\" in choice


def forget_mods(*, packaged: bool = True) -> None:
    """Have the next load read mods from their files again. Running games keep the old code.

    Without `packaged`, those that are shipped or installed stay loaded.
    """
    roots = [*_loose]
    if packaged:
        roots += [_SHIPPED, *(source.module for source in Catalogue(user=False)._installed)]
    for name in list(sys.modules) if roots else ():
        if any(name == root or name.startswith(f"{root}.") for root in roots):
            del sys.modules[name]
    _loose.clear()
    if packaged:
        importlib.invalidate_caches()


def _read(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", errors="replace")
    except OSError:
        return ""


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
    """Where a module is. Asking importlib about a dotted name would run its parents."""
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
        _loose.update(new for new in sys.modules.keys() - before if _lies_in(new, folder))
    return module


def _import_name(source: ModSource) -> str:
    """The mod's own name, by which its tests and its neighbours import it, if that is free."""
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
    """Whether it is the folder's own file or package, not one of an environment there."""
    top = sys.modules.get(module.partition(".")[0])
    file = Path(getattr(top, "__file__", None) or "")
    return folder == (file.parent.parent if file.name == "__init__.py" else file.parent)
