"""A person's own mistakes, as puzzles that come back until they are solved."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from ecs_tetris.app.screens.puzzles.cards import board_picture
from ecs_tetris.app.ui import routes
from ecs_tetris.app.ui.items import Button, Heading, Item, tile
from ecs_tetris.app.ui.lists import chosen_of
from ecs_tetris.app.ui.scene import Lead, Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.config import days
from ecs_tetris.puzzles.stars import star_text
from ecs_tetris.review import schedule
from ecs_tetris.review.schedule import SUCCESSES, Mistake

PICTURE = "...ZZ.../....ZZ../JJ.zz.../JLLLzzOO/JL.I.SOO"
_DUE = f"Find a good place. It comes back until you do so {SUCCESSES} times in a row."
_EARLY = "You may try it now, but only the first try on its day counts."


class Mistakes(MenuScreen):
    noun = "mistakes"
    back_form = "chip"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._changed = True
        self.uncover()

    def uncover(self) -> None:
        self._mistakes = schedule.mistakes(self.app.store.progress, days.today())
        self._entries: list[Mistake | Heading] = []
        """Each row before the chips has its mistake or its heading here."""
        for later, run in groupby(self._mistakes, key=lambda each: each.days > 0):
            self._entries += [Heading("Later" if later else "Today"), *run]
        self._cards = [*map(self._card, self._entries)]
        if self._changed or not self._entries:
            self.menu.selected = self.menu.chosen = int(bool(self._entries))
        self._changed = False

    def items(self) -> Sequence[Item]:
        if not (chosen := chosen_of(self.menu, self._entries)):
            words = "Review one of your games, and its worst moments come back here as puzzles"
            replays = partial(self.app.push, routes.Replays())
            return [tile("Review a game", replays, words, "orange", PICTURE)]
        return [
            *self._cards,
            Button("Start", partial(self._start, chosen), form="chip", colour="cyan"),
            Button("Forget", partial(self._forget, chosen), form="chip"),
        ]

    def page(self) -> Page:
        if not (chosen := chosen_of(self.menu, self._entries)):
            return Page("Your mistakes", subtitle="None is left to solve", style="tiles")
        due = sum(not each.days for each in self._mistakes)
        moment = chosen.moment
        where = f"A {moment.verdict} from a game of {moment.rules.mode}."
        return Page(
            "Your mistakes",
            subtitle=f"{due} for today" if due else "All done for today",
            style="cards",
            lead=Lead(_when(chosen)),
            figures=(("Right in a row", f"{chosen.streak} of {SUCCESSES}"),),
            content=(f"{where} {_EARLY if chosen.days else _DUE}",),
        )

    def _card(self, entry: Mistake | Heading) -> Item:
        if isinstance(entry, Heading):
            return entry
        moment, stars = entry.moment, star_text(entry.streak, SUCCESSES)
        label = _when(entry) if entry.days else f"Piece {moment.piece}"
        picture = board_picture(moment.board, moment.queue)
        return Button(label, partial(self._start, entry), stars, form="card", picture=picture)

    def _start(self, mistake: Mistake) -> None:
        untried = [mistake]

        def done(better: bool) -> None:
            # The verdict shows the answer, so a second try proves nothing.
            if untried and not untried.pop().days:
                schedule.note_try(self.app.store.progress, mistake, better, days.today())
                self._changed = True
                if better and mistake.streak + 1 == SUCCESSES:
                    self.app.notify("Solved for good: it will not come back")

        self.app.push(routes.Retry(mistake.moment, done))

    def _forget(self, mistake: Mistake) -> None:
        schedule.forget(self.app.store.progress, mistake)
        self._changed = True
        self.uncover()


def _when(mistake: Mistake) -> str:
    return {0: "Today", 1: "Tomorrow"}.get(mistake.days, f"In {mistake.days} days")
