"""The user's config while the application runs: loaded, saved and watched for changes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from ecs_tetris.config import Config, Document, Request, load, read_toml, save_settings
from ecs_tetris.config.layers import from_document
from ecs_tetris.config.paths import config_file
from ecs_tetris.engine import UserError


class Configuration:
    """`request` is the command line's. Each problem in the file is told once for each save."""

    def __init__(self, request: Request, notify: Callable[[str], None]) -> None:
        self.request = request
        self.file = request.file or config_file()
        self._notify = notify
        self._told: set[str] = set()
        self._changed: set[str] = set()
        """Settings changed in a menu, which a flag no longer overrides."""
        self._unsaved: dict[str, object] = {}
        self._last_good: Document | None = None
        self._broken = False
        self._stamp: tuple[int, int] | None = None
        self._read()

    def load(self, request: Request) -> Config:
        flags = {key: value for key, value in request.settings.items() if key not in self._changed}
        request = replace(request, document=self._last_good if self._broken else None)
        config = load(replace(request, settings=flags))
        if unsaved := _known(self._unsaved, config):
            config = load(replace(request, settings=flags | unsaved))
        self._tell(*map(str, config.problems), *config.notices)
        return config

    def for_mode(self, mode: str | Path) -> Config:
        """With those of the command line's mods and settings that can apply to it."""
        request = replace(self.request, mode=mode)
        try:
            return self.load(request)
        except UserError as error:
            refusal = str(error)
        for mods in dict.fromkeys((request.mods, ())):
            try:
                bare = self.load(replace(request, mods=mods, settings={}))
            except UserError:
                continue
            if mods != request.mods:
                self._tell(refusal)
            try:
                return self.load(replace(bare.request, settings=_known(request.settings, bare)))
            except UserError:
                return bare
        raise UserError(refusal)

    def varied(self, config: Config, settings: Mapping[str, object]) -> Config:
        """With settings that are for one game, and are not saved."""
        self._changed -= settings.keys()
        return self.load(replace(config.request, settings={**config.request.settings, **settings}))

    def save(self, changes: Mapping[str, object]) -> None:
        """None removes a setting. What cannot be saved holds until the application ends."""
        self._changed.update(key.split(".", 2)[-1] if _of_mode(key) else key for key in changes)
        try:
            save_settings(changes, self.file)
        except UserError as error:
            self._tell(str(error))
            self._unsaved |= changes
        else:
            self._unsaved = {k: value for k, value in self._unsaved.items() if k not in changes}
        self._read()

    def edited(self) -> bool:
        """Whether someone else has saved the file, in a state that can be used."""
        if self._stamp == self._read_stamp():
            return False
        self._told.clear()
        self._read()
        if not self._broken:
            self._unsaved.clear()
        return not (self._broken and self._last_good)

    def forget_problems(self) -> None:
        """Tell them again at the next load."""
        self._told.clear()

    def _tell(self, *messages: str) -> None:
        for message in messages:
            if message not in self._told:
                self._told.add(message)
                self._notify(message)

    def _read(self) -> None:
        self._stamp = self._read_stamp()
        try:
            document = read_toml(self.file) if self._stamp else Document(self.file)
            faults = [str(problem) for problem in from_document(document).problems]
        except UserError as error:
            faults = [str(error)]
        self._broken = bool(faults)
        if not faults:
            self._last_good = document
        elif self._last_good:
            self._tell(*faults, "The settings stay as they were until the file is mended")

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            status = self.file.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size


def _of_mode(key: str) -> bool:
    return key.startswith("modes.")


def _known(settings: Mapping[str, object], config: Config) -> dict[str, object]:
    """Those that the config's mode has."""
    known = {}
    for written, value in settings.items():
        key = written.removeprefix(f"modes.{config.mode.name}.")
        table, _, name = key.rpartition(".")
        if value is not None and hasattr(config.tables.get(table), name):
            known[key] = value
    return known
