"""The ladder of rivals, with the player's record against each."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from ecs_tetris.app.screens.versus.menu import usual_config
from ecs_tetris.app.screens.versus.room import RoomScreen
from ecs_tetris.app.ui.items import Button, Heading, Item
from ecs_tetris.app.ui.lists import chosen_of
from ecs_tetris.app.ui.scene import Lead, Page
from ecs_tetris.app.ui.screen import MenuScreen, Shell
from ecs_tetris.bots import BotChoice
from ecs_tetris.bots.rivals import Rival, find_rivals
from ecs_tetris.config import Config
from ecs_tetris.play.match import MatchSession
from ecs_tetris.versus import Controller, Room, plan_from

_HEADING = Heading("From gentle to fierce")


class ChooseRival(MenuScreen):
    back_form = "chip"

    def __init__(self, app: Shell, config: Config | None) -> None:
        super().__init__(app, config or usual_config(app))
        self._rivals, faults = find_rivals()
        app.configuration.tell(*faults)
        self._next: Rival | None = None
        self.uncover()

    def uncover(self) -> None:
        self._won, self._lost = self._records()
        beaten = [at for at, rival in enumerate(self._rivals) if self._won[rival.title]]
        # Someone who began half way up is not sent back down until the top is reached.
        start = max(beaten, default=-1) + 1
        ladder = (*self._rivals[start:], *self._rivals[:start])
        following = next((rival for rival in ladder if not self._won[rival.title]), None)
        if following and following != self._next:
            self.menu.selected = self.menu.chosen = 1 + self._rivals.index(following)
        self._next = following

    def items(self) -> Sequence[Item]:
        start = Button("Challenge", partial(self._play, self._chosen), form="chip", colour="cyan")
        return [_HEADING, *map(self._card, self._rivals), start]

    def page(self) -> Page:
        rival = self._chosen
        beaten = sum(self._won[each.title] > 0 for each in self._rivals)
        return Page(
            "Rivals",
            subtitle=f"{beaten} of {len(self._rivals)} beaten",
            style="cards",
            lead=Lead(rival.title),
            figures=(("Won – lost", f"{self._won[rival.title]} – {self._lost[rival.title]}"),),
            content=(rival.description,),
        )

    @property
    def _chosen(self) -> Rival:
        return chosen_of(self.menu, [_HEADING, *self._rivals]) or self._rivals[0]

    def _records(self) -> tuple[Counter[str], Counter[str]]:
        """Count the player's matches against one bot alone, won and lost, by its name."""
        won: Counter[str] = Counter()
        lost: Counter[str] = Counter()
        for result in self.app.store.matches.of(self.app.player_name()):
            bots = [entrant for entrant in result.entrants if entrant.bot]
            if len(result.entrants) == 2 and bots and any(each.won for each in result.entrants):
                (lost if bots[0].won else won)[bots[0].name] += 1
        return won, lost

    def _card(self, rival: Rival) -> Item:
        won, lost = self._won[rival.title], self._lost[rival.title]
        parts = ["Next" if rival == self._next else "", f"{won} – {lost}" if won or lost else ""]
        return Button(
            rival.title,
            partial(self._play, rival),
            " · ".join(filter(None, parts)),
            form="card",
            picture=rival.picture,
            medal=3 if won else 0,
        )

    def _play(self, rival: Rival) -> None:
        self.app.push(RivalScreen(self.app, self.config, self._rivals[self._rivals.index(rival) :]))


class RivalScreen(RoomScreen):
    """A match against the first rival of a `ladder`. A win leads on to the next."""

    def __init__(self, app: Shell, config: Config, ladder: Sequence[Rival]) -> None:
        room = Room(plan_from(config), app.store)
        room.add("", Controller())
        room.add(ladder[0].title, Controller(BotChoice.of(ladder[0])))
        room.set_ready(True)
        super().__init__(app, MatchSession(app, config, room))
        self._ladder = ladder

    def results_items(self) -> list[Item]:
        items, result, (rival, *rest) = super().results_items(), self.session.result, self._ladder
        losers = [each.name for each in result.entrants if not each.won] if result else []
        if rest and losers == [rival.title]:
            items.insert(
                0,
                Button(
                    "Next rival",
                    self._climb,
                    form="chip",
                    note=f"The next rival is {rest[0].title}",
                ),
            )
        return items

    def _climb(self) -> None:
        self.app.replace(RivalScreen(self.app, self.config, self._ladder[1:]))
