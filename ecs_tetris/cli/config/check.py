"""`ecs-tetris config check`: finds every fault of a config, a mode or another such file at once."""

import argparse
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ecs_tetris.bots.rivals import is_rival, read_rival
from ecs_tetris.cli.common import options
from ecs_tetris.config import Config, Modes, Request, days, load
from ecs_tetris.config.mod_names import saved_names
from ecs_tetris.config.mode_header import ModeHeader
from ecs_tetris.config.reference.sections import sections, shipped_mods
from ecs_tetris.config.themes import load_theme
from ecs_tetris.engine import STOCK_GAME, Action, Sound, UserError, assets, counted, suggest
from ecs_tetris.mods import Catalogue
from ecs_tetris.puzzles.packs import read_pack
from ecs_tetris.puzzles.solution import faults_of
from ecs_tetris.settings.files import Document, Problem, plain, read_toml
from ecs_tetris.settings.paths import (
    backdrops_folder,
    config_file,
    expand,
    misplaced_files,
    modes_folder,
    people_folder,
    puzzles_folder,
    rivals_folder,
    toml_files,
)
from ecs_tetris.settings.preferences import LookSettings
from ecs_tetris.settings.scenery import read_scenery
from ecs_tetris.settings.values import declared


def check(args: argparse.Namespace) -> int:
    if given := args.file or args.config:
        if not given.is_file():
            raise UserError(f"{given}: there is no such file; check its name")
        paths = [given]
    else:
        folders = people_folder, modes_folder, puzzles_folder, rivals_folder, backdrops_folder
        found = (config_file(), *(path for folder in folders for path in toml_files(folder())))
        paths = [path for path in found if path.exists()]
        for remedy in misplaced_files().values():
            print(f"note: {remedy}")
        if not paths:
            print(f"There is no {config_file()} yet; `ecs-tetris config init` writes one.")
    base = options.request_from(args)
    load(replace(base, file=options.NO_CONFIG))  # So that a bad flag is not blamed on the file.
    faulty = False
    for path in paths:
        faults, notices = _examine(path, base)
        for line in (*faults, *(f"note: {notice}" for notice in notices)):
            print(line)
        print(f"{path}: {counted(len(faults), 'fault') if faults else 'no faults'}")
        faulty |= bool(faults)
    return int(faulty)


def _examine(path: Path, base: Request) -> tuple[list[str], list[str]]:
    try:
        document = read_toml(path)
        if (found := _content_faults(document)) is not None:
            return sorted(map(str, found), key=_file_and_line), []
    except UserError as error:
        return [str(error)], []
    if _is_mode(document):
        requests = [replace(base, mode=mode, file=options.NO_CONFIG) for mode in _games_of(path)]
    else:
        requests = list(_requests_covering(document, replace(base, file=path)))
    faults: list[str] = []
    notices: list[str] = []
    configs: list[Config] = []
    for request in requests:
        try:
            config = load(request)
        except UserError as error:
            faults += map(str, document.problems)
            faults.append(str(error))
            continue
        configs.append(config)
        faults += map(str, config.problems)
        notices += config.notices
        look = config.preferences.look
        of_theme = load_theme(LookSettings(theme=look.theme)).problems
        for problem in load_theme(look).problems:
            key = "look.theme" if problem in of_theme else "look.colours"
            faults.append(f"{config.origins.get(key, path)}: {problem}")
        faults += _sound_faults(config, path)
    if not _is_mode(document):
        notices += _unchecked(document, configs)
    return sorted(dict.fromkeys(faults), key=_file_and_line), list(dict.fromkeys(notices))


def _content_faults(document: Document) -> Sequence[Problem | str] | None:
    """Return the faults of a pack, a backdrop or a rival, and None for any other file."""
    path, folder = document.path, document.path.absolute().parent.name
    if folder == "puzzles" or "puzzles" in map(plain, document.data):
        return faults_of(read_pack(path))
    if folder == "backdrops":
        return read_scenery(path).problems
    return read_rival(path).problems if is_rival(document) else None


def _games_of(path: Path) -> list[str | Path]:
    """Return the mode, and its calendar's games, so that no fault lies in wait for its day."""
    try:
        dates = [*days.first_dates(Modes().load(path).header.calendar)]
    except UserError:  # Loading it again reports this.
        dates = []
    return [path, *(days.on(str(path.absolute()), date) for date in dates)]


def _sound_faults(config: Config, path: Path) -> Iterator[str]:
    shipped = (file.stem for file in (assets() / "sounds").glob("*.wav"))
    known = {"music", *config.rules.declared(Sound), *shipped}
    folder = config.preferences.sound.music_folder
    if folder and not os.path.isdir(path.parent / expand(folder)):  # noqa: PTH112 (never raises)
        where = config.origins["sound.music_folder"]
        yield f'{where}: there is no folder "{folder}" of music; check its name'
    for name, file in config.preferences.sound.files.items():
        where = config.origins["sound.files"]
        if name not in known and name not in saved_names():
            yield f'{where}: unknown sound "{name}"; {suggest(name, known)}'
        elif not os.path.isfile(path.parent / expand(file)):  # noqa: PTH113 (never raises)
            yield f'{where}: there is no file "{file}" for the sound "{name}"; check its name'


def _unchecked(document: Document, configs: list[Config]) -> Iterator[str]:
    """The user's own mods are not run unasked, so nothing is known of their tables."""
    unread = set(map(plain, document.data)).difference(*(config.tables for config in configs))
    for source in Catalogue().sources():
        if source.name in unread and source.origin != "shipped":
            yield f"[{source.name}] is not checked, as that mod is off; add --mod {source.name}"


def _file_and_line(fault: str) -> tuple[str, int]:
    found = re.match(r"(.*?):([0-9]{1,9}): ", fault)
    return (found[1], int(found[2])) if found else ("", 0)


def _is_mode(document: Document) -> bool:
    only_in_modes = set(declared(ModeHeader)) - {"mods"}
    written = {plain(key) for key, value in document.data.items() if not isinstance(value, dict)}
    return document.path.absolute().parent.name == "modes" or bool(only_in_modes & written)


def _requests_covering(document: Document, base: Request) -> Iterator[Request]:
    """Yield requests that between them read every table of a config file."""
    yield base
    tables = {plain(key): value for key, value in document.data.items()}
    modes = Modes(Catalogue(base.mods))
    if isinstance(by_mode := tables.get("modes"), dict):
        named = set(map(plain, by_mode))
        yield from (replace(base, mode=name) for name in modes.names() if plain(name) in named)
    wanted = [s.mod for s in sections(shipped_mods()) if s.mod and tables.get(s.name)]
    bound = {
        plain(name)
        for table in ("keys", "pad")
        if isinstance(tables.get(table), dict)
        for name in tables[table]
    }
    for mod in shipped_mods():
        if mod in wanted or any(isinstance(a, Action) and a.name in bound for a in mod.declares):
            if modes.exists(mod.name):
                yield replace(base, mode=mod.name)
            elif mod.game in (None, STOCK_GAME):
                yield replace(base, mods=(*base.mods, mod.name))
