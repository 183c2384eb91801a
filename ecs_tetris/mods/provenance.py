"""Tells where a loaded mod came from, and whether two machines have the same code for it."""

from codecs import BOM_UTF8
from hashlib import blake2b
from pathlib import Path
from typing import Annotated
from weakref import WeakKeyDictionary

import msgspec

from ecs_tetris.engine import Meta, Mod


class ModCode(msgspec.Struct, frozen=True, omit_defaults=True):
    """Stands for a mod's code, which itself never travels."""

    digest: Annotated[str, Meta(max_length=64)]
    shipped: bool = False

    def matches(self, other: "ModCode") -> bool:
        """Shipped mods go by their `version` alone, since each release tidies their code."""
        return self.digest == other.digest or (self.shipped and other.shipped)


_loaded: WeakKeyDictionary[Mod, ModCode] = WeakKeyDictionary()


def note_loaded(mod: Mod, path: Path, *, shipped: bool) -> None:
    """Hash a mod's files as they are when it is first loaded. They may be edited while it runs."""
    if mod not in _loaded:
        _loaded[mod] = ModCode(_digest(path), shipped)


def code_of(mod: Mod) -> ModCode | None:
    """Return None for a mod that a program made, and that was never loaded from a file."""
    return _loaded.get(mod)


def is_shipped(mod: Mod) -> bool:
    return mod in _loaded and _loaded[mod].shipped


def _digest(path: Path) -> str:
    """Hash the Python and TOML of a file or a package, whatever its name and its line ends."""
    digest = blake2b(digest_size=16)
    found = [*path.rglob("*.py"), *path.rglob("*.toml")] if path.is_dir() else [path]
    for parts, file in sorted((file.relative_to(path).parts, file) for file in found):
        if _bears_on_rules(parts):
            try:
                lines = file.read_bytes().removeprefix(BOM_UTF8).rstrip().splitlines()
            except OSError:
                continue
            digest.update(repr((parts, lines)).encode())
    return digest.hexdigest()


def _bears_on_rules(parts: tuple[str, ...]) -> bool:
    """Tests and hidden files do not, and nor do modes, whose values the host sends."""
    idle = ("modes", "tests", "conftest.py")
    return not any(part in idle or part.startswith((".", "test_")) for part in parts)
