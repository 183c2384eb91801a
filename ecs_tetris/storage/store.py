"""All that the game keeps of what was played."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from components import Position
from ecs_tetris.config import Config
from ecs_tetris.config.saving import remove_litter
from ecs_tetris.engine import UserError, World, counted
from ecs_tetris.formats.unranked import Reason
from ecs_tetris.settings.paths import data_folder, home
from ecs_tetris.settings.preferences import DEFAULT_NAME
from ecs_tetris.storage.database import FIRST
from ecs_tetris.storage.history import History
from ecs_tetris.storage.matches import Matches
from ecs_tetris.storage.names import clean_name
from ecs_tetris.storage.people import People
from ecs_tetris.storage.progress import Progress
from ecs_tetris.storage.recorder import Recorder
from ecs_tetris.storage.replays import Replays, id_of
from ecs_tetris.storage.results import Result, result_of, table_for
from ecs_tetris.storage.scores import Scores


class Store:
    """Keeps scores and replays in one folder. A disk fault gives a notice, never an error."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folders = {folder} if folder else {data_folder(), home()}
        self._opened_at = time.time()
        folder = folder or data_folder()
        self._notices: list[str] = []
        self.scores = Scores(folder / "scores.db", self._notices.append)
        self.matches = Matches(self._progress_of)
        self.people = People(self.scores)
        self.person, self._name = FIRST, ""
        self.replays = Replays(folder / "replays", self._notices.append)

    def play_as(self, person: str, name: str = "") -> None:
        """Keep what follows for the person with that id, whose settings may give them a name."""
        self.person, self._name = person, clean_name(name)
        if person == FIRST:
            self.scores.first_name = self._name

    @property
    def progress(self) -> Progress:
        return Progress(self.scores, self.person)

    @property
    def history(self) -> History:
        return History(self.scores, self.person)

    def take_notices(self) -> list[str]:
        """Return what the player has yet to be told."""
        notices = list(dict.fromkeys(self._notices))
        self._notices.clear()
        return notices

    def record(self, config: Config, game: World, name: str, unranked: str = "") -> Recorder:
        """Begin the replay of a solo game. `unranked` is a `Reason`, or empty."""
        table = table_for(config)
        if unranked == Reason.TAKEN_OVER:
            # Its rules are another game's, and differ from its mode's in almost everything.
            table = replace(table, variant="taken over")
        recorder = self.replays.begin(table.title, table)
        recorder.unrank(unranked or (Reason.SET_POSITION if game.position != Position() else ""))
        recorder.add(name, game)
        return recorder

    def record_match(self, title: str) -> Recorder:
        """Begin the replay of a match, which has no result in the scores."""
        return self.replays.begin(title)

    def finish(self, recorder: Recorder, *, retire: bool = False) -> Result:
        """Store a solo game's result and end its replay. Raises ModError if a mod fails at it.

        A game that is not over is unranked, unless its player has chosen to `retire` there.
        """
        assert recorder.table, "a match has no result"
        game = recorder.game
        # In this order, a kill at any point leaves the result, or else a game to continue.
        recorder.flush()
        unranked = recorder.unranked or ("" if game.over or retire else Reason.GIVEN_UP)
        result = result_of(game, id_of(recorder.path), recorder.table, recorder.name, unranked)
        self.scores.add(result := replace(result, person=self.person))
        # A game that is continued may have been begun by another. They are looked up only after
        # the save, so that a file which can be neither read nor written gives one notice.
        if (owned := self._owned(result, result.name)) != result:
            self.scores.add(result := owned)
        figure = result.ranked_stat.text if result.ranked_stat else ""
        recorder.finish(ranked=not result.unranked, ranked_by=result.ranked_by, figure=figure)
        return result

    def rename(self, result: Result, name: str) -> Result:
        """Give a typed name to a result, to its replay, and to its person if they have none yet."""
        people, typed = self.people, clean_name(name)
        if len(people.all()) > 1 and people.named(DEFAULT_NAME) == self.person and typed:
            with suppress(UserError):
                people.rename(self.person, typed)
        renamed = self.scores.rename(self._owned(result, name), name)
        if renamed.name != result.name:
            self.replays.rename_player(renamed)
        return renamed

    def _progress_of(self, name: str) -> Progress:
        """A guest, who is none of the household, has records under their name alone."""
        name = clean_name(name)
        named = self.person if name == self._name else self.people.named(name)
        return Progress(self.scores, f"guest {name}" if named is None else named)

    def _owned(self, result: Result, name: str) -> Result:
        """A result counts for the person who is playing, unless it has the name of another."""
        named = self.people.named(name)
        return replace(result, person=self.person if named is None else named)

    def close(self) -> None:
        """Try once more to save what the disk has refused, and delete what is no longer wanted."""
        self.scores.close()
        self.replays.prune()
        for folder in (*self._folders, self.replays.folder):
            remove_litter(folder, self._opened_at)

    def check_saved(self) -> None:
        """Raise UserError if a result or a replay is being lost. Call this after `close`."""
        counts = {"result": self.scores.unsaved, "replay": self.replays.unsaved}
        if lost := [counted(n, noun) for noun, n in counts.items() if n]:
            raise UserError(
                f"{' and '.join(lost)} could not be saved in {self.scores.path.parent}; check "
                "the disk's free space, the folder's rights, and that this game is up to date"
            )
