"""The people of a household. Each has results and records of their own in the one scores file."""

import sqlite3

from msgspec.structs import replace

from ecs_tetris.engine import UserError
from ecs_tetris.settings.preferences import DEFAULT_NAME
from ecs_tetris.storage import database
from ecs_tetris.storage.database import FIRST, HOUSEHOLD, PERSON, Person
from ecs_tetris.storage.names import clean_name, id_for
from ecs_tetris.storage.progress import Progress
from ecs_tetris.storage.scores import Scores


class People:
    """Finds people by id. A change raises UserError if it cannot be made.

    The first is always there. While alone, they go by the config's name or the last one typed.
    """

    def __init__(self, scores: Scores) -> None:
        self._scores = scores

    def all(self) -> dict[str, Person]:
        """Return everybody, those who were removed too: the first, and then the rest by name."""
        found = Progress(self._scores, HOUSEHOLD).all(PERSON, Person)
        if not ((first := found.pop(FIRST, None)) and found):
            first = Person(self._scores.first_name or self._scores.last_name() or DEFAULT_NAME)
        return {FIRST: first} | dict(sorted(found.items(), key=lambda p: p[1].name.casefold()))

    def present(self) -> dict[str, Person]:
        return {id: person for id, person in self.all().items() if not person.removed}

    def named(self, name: str) -> str | None:
        """Return the id of the person who is present under that name."""
        wanted = clean_name(name).casefold()
        return next((id for id, p in self.present().items() if p.name.casefold() == wanted), None)

    def add(self, typed: str) -> str:
        """Add a person, who gets the results that have their name. Returns their id."""
        everybody, name = self.all(), self._free(typed)
        id = id_for(name, everybody)
        claim = "UPDATE results SET person = ? WHERE name = ? AND unranked != 'bot'"
        self._change({FIRST: everybody[FIRST], id: Person(name)}, claim, id, name)
        return id

    def rename(self, id: str, typed: str) -> str:
        """Rename a person, in the high scores too. Returns the name as it is stored."""
        person, name = self.all()[id], self._free(typed, id)
        follow = "UPDATE results SET name = ? WHERE person = ? AND name = ?"
        self._change({id: replace(person, name=name)}, follow, name, id, person.name)
        return name

    def set_removed(self, id: str, removed: bool) -> None:
        """Hide a person or bring them back. Nothing of theirs is deleted."""
        if removed and {*self.present()} == {id}:
            raise UserError("the last person cannot be removed; add another first")
        self._change({id: replace(self.all()[id], removed=removed)})

    def merge(self, id: str, into: str) -> None:
        """Give a person's results to another. Adding their name again takes those back."""
        self._change({id: None}, "UPDATE results SET person = ? WHERE person = ?", into, id)

    def _free(self, typed: str, own: str | None = None) -> str:
        if not (name := clean_name(typed)):
            raise UserError("a name needs at least one letter; type one")
        for id, person in self.all().items():
            if id != own and person.name.casefold() == name.casefold():
                remedy = "bring them back" if person.removed else "type another name"
                raise UserError(f'there is a "{person.name}" already; {remedy}')
        return name

    def _change(self, people: dict[str, Person | None], update: str = "", *values: str) -> None:
        first = people.get(FIRST) or self.all()[FIRST]

        def work(db: sqlite3.Connection) -> None:
            database.put_last_name(db, first.name)
            for id, person in people.items():
                database.put_person(db, id, person)
            db.execute(update, values)

        if not self._scores.change(work):
            raise UserError("nothing is changed, as the scores cannot be saved")
