"""The user's folders. `ECS_TETRIS_HOME` replaces them all."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Return the folder for what the user writes: config, mods, modes and themes."""
    return _override() or platformdirs.user_config_path("ecs-tetris", appauthor=False)


def data_folder() -> Path:
    """Return the folder for what the game writes: scores and replays."""
    return _override() or platformdirs.user_data_path("ecs-tetris", appauthor=False)


def config_file() -> Path:
    return home() / "config.toml"


def mods_folder() -> Path:
    return home() / "mods"


def modes_folder() -> Path:
    return home() / "modes"


def puzzles_folder() -> Path:
    return home() / "puzzles"


def people_folder() -> Path:
    return home() / "people"


def rivals_folder() -> Path:
    return home() / "rivals"


def themes_folder() -> Path:
    return home() / "themes"


def backdrops_folder() -> Path:
    return home() / "backdrops"


def downloads_folder() -> Path:
    """The browser saves files here. It is the system's, so `ECS_TETRIS_HOME` does not move it."""
    return platformdirs.user_downloads_path()


def expand(path: str | Path) -> Path:
    """Replace a leading `~` with the home folder. One that names no user stays as it is."""
    try:
        return Path(path).expanduser()
    except (RuntimeError, ValueError):
        return Path(path)


def toml_files(folder: Path) -> list[Path]:
    """List a folder's TOML files, but not hidden ones such as editors' locks and macOS's `._`."""
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in entries if _is_toml(entry)]
    except (OSError, ValueError):
        return []
    return [folder / name for name in sorted(names, key=os.path.normcase)]


def _is_toml(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith(".") or not entry.name.lower().endswith(".toml"):
        return False
    if entry.is_file(follow_symlinks=False):
        return True
    # Opening a pipe would wait for ever.
    return not (Path(entry).is_fifo() or Path(entry).is_char_device())


def misplaced_files() -> dict[Path, str]:
    """Find files that are not read because of their name or place, each with its remedy."""
    found = {}
    for folder in (
        home, modes_folder, puzzles_folder, rivals_folder, themes_folder, backdrops_folder,
    ):  # fmt: skip
        for path in sorted(folder().glob("[!.]*.toml.*")):
            if path.suffix.lower() in (".txt", ".toml", ".rtf"):
                found[path] = f"{path} is not read; rename it to {path.stem}"
    for path in toml_files(home()):
        if path.name.lower() != config_file().name:
            found[path] = f"{path} is not read; if it is a mode, move it into {modes_folder()}"
    return found


def _override() -> Path | None:
    folder = os.environ.get("ECS_TETRIS_HOME")
    return expand(folder) if folder else None
