"""The user's config while the application runs: loaded, saved and watched for changes."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ecs_tetris.app.ui.notices import Notices
from ecs_tetris.config import Config, LoadedMode, Request, load, save_settings
from ecs_tetris.config.mod_names import remember_names
from ecs_tetris.config.modes import DEFAULT_MODE
from ecs_tetris.config.people import is_own, person_file
from ecs_tetris.config.saving import is_read_only
from ecs_tetris.config.variants import refuse_personal, variants_of
from ecs_tetris.engine import Mod, UserError, assets
from ecs_tetris.mods import forget_mods
from ecs_tetris.settings.files import Document, read_toml
from ecs_tetris.settings.layers import from_document
from ecs_tetris.settings.layouts import KeyboardLayout
from ecs_tetris.settings.paths import config_file


class Configuration:
    """Loads configs for the command line's `request`, and reports each problem once a save."""

    def __init__(self, request: Request, notices: Notices, person: str = "") -> None:
        self.request = request
        self.person = person
        """The keys and handling are those of the person with this id."""
        self.file = request.file or config_file()
        self.keyboard = KeyboardLayout()
        self._notices = notices
        self._posted: set[str] = set()
        self._changed: set[str] = set()
        """These settings were changed in a menu, so a flag no longer overrides them."""
        self.unsaved: dict[str, object] = {}
        """The file has refused these, so they hold for this run only."""
        self._mods: dict[str, Mod] = {}
        """These have been loaded in this run, so a saved setting may be theirs."""
        self._last_good: Document | None = None
        self._broken = False
        self._stamps: list[tuple[int, int] | None] = []
        self._read()

    @property
    def own_file(self) -> Path:
        """Return the file that has the keys and handling of the person who is playing."""
        return person_file(self.person) if self.person else self.file

    def choose_person(self, person: str) -> None:
        self.unsaved = {key: value for key, value in self.unsaved.items() if not is_own(key)}
        self.person = person
        self.forget_problems()
        self._read()

    @property
    def can_save(self) -> bool:
        return not (self.unsaved or self._broken or is_read_only(self.file))

    def load(self, request: Request) -> Config:
        flags = {key: value for key, value in request.settings.items() if key not in self._changed}
        document = self._last_good if self._broken else None
        request = replace(request, document=document, keyboard=self.keyboard, person=self.person)
        config = load(replace(request, settings=flags))
        if unsaved := config.known(self.unsaved):
            config = load(replace(request, settings=flags | unsaved))
        self._mods |= {mod.name: mod for mod in config.rules.mods}
        self.tell(*map(str, config.problems), *config.notices)
        return config

    def for_menus(self) -> Config:
        """Load the request, or the shipped default mode if the user's own copy of it fails."""
        try:
            return self.load(self.request)
        except UserError as error:
            refusal = str(error)
        config = self.load(replace(self.request, mode=assets() / "modes" / f"{DEFAULT_MODE}.toml"))
        self.tell(refusal)
        return config

    def reloaded(self, config: Config) -> Config:
        """Read the config's mods and mode again. Raises UserError rather than lose a faulty mod."""
        forget_mods()
        self.forget_problems()
        new = self.load(config.request)
        lost = {mod.name for mod in config.rules.mods} - {mod.name for mod in new.rules.mods}
        if faults := [p for p in map(str, new.problems) if any(name in p for name in lost)]:
            self.forget_problems()
            raise UserError("\n".join(faults))
        return new

    def for_mode(self, mode: str | Path) -> Config:
        """Load a mode, with those of the command line's mods and settings that can apply to it."""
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
                self.tell(refusal)
            try:
                return self.load(replace(bare.request, settings=bare.known(request.settings)))
            except UserError:
                return bare
        raise UserError(refusal)

    def for_variant(self, mode: LoadedMode, label: str) -> Config:
        config = self.for_mode(mode.name)
        if not (settings := variants_of(mode)[label]):
            return config
        try:
            refuse_personal(settings, config)
            return self.varied(config, settings)
        except UserError as error:
            raise UserError(f'{mode.path}: in the variant "{label}": {error}') from None

    def varied(self, config: Config, settings: Mapping[str, object]) -> Config:
        """Return the config with settings that are for one game, and are not saved."""
        self._changed -= settings.keys()
        return self.load(replace(config.request, settings={**config.request.settings, **settings}))

    def save(self, changes: Mapping[str, object]) -> bool:
        """Save settings; None removes one. What cannot be saved holds for this run."""
        self._changed.update(key.split(".", 2)[-1] if _of_mode(key) else key for key in changes)
        remember_names(self._mods.values(), changes)
        by_file: dict[Path, dict[str, object]] = {}
        for key, value in changes.items():
            by_file.setdefault(self.own_file if is_own(key) else self.file, {})[key] = value
        for file, part in by_file.items():
            try:
                save_settings(part, file)
            except UserError as error:
                self.tell(str(error))
                self.unsaved |= part
            else:
                self.unsaved = {k: value for k, value in self.unsaved.items() if k not in part}
        self._read()
        return self.unsaved.keys().isdisjoint(changes)

    def edited(self) -> bool:
        """Return whether another program has saved the file, in a state that can be used."""
        if self._stamps == self._read_stamps():
            return False
        self.forget_problems()
        self._read()
        if not self._broken:
            self.unsaved.clear()
        return not (self._broken and self._last_good)

    def forget_problems(self) -> None:
        """Withdraw the notices of problems. Those that remain are posted again at the next load."""
        self.withdraw(*self._posted)

    def withdraw(self, *messages: str) -> None:
        for message in messages:
            self._notices.withdraw(message)
            self._posted.discard(message)

    def tell(self, *messages: str) -> None:
        """Give notices that hold only until the files are next read."""
        for message in messages:
            if message not in self._posted:
                self._posted.add(message)
                self._notices.post(message)

    def _read(self) -> None:
        self._stamps = self._read_stamps()
        try:
            document = read_toml(self.file) if self._stamps[0] else Document(self.file)
            faults = [str(problem) for problem in from_document(document).problems]
        except UserError as error:
            faults = [str(error)]
        self._broken = bool(faults)
        if not faults:
            self._last_good = document
        elif self._last_good:
            self.tell(*faults, "The settings stay as they were until the file is mended")

    def _read_stamps(self) -> list[tuple[int, int] | None]:
        return [_stamp_of(self.file), _stamp_of(self.own_file)]


def _stamp_of(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _of_mode(key: str) -> bool:
    return key.startswith("modes.")
