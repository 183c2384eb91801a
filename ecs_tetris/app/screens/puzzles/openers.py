"""Choosing, pasting and drilling openers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ecs_tetris.app.screens.puzzles.cards import ChoosePuzzle
from ecs_tetris.app.screens.puzzles.screen import DEAF_SECONDS, PuzzleScreen, config_for
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.lists import chosen_of
from ecs_tetris.app.ui.scene import Coach, Hint, Page
from ecs_tetris.app.ui.screen import Screen, Shell
from ecs_tetris.engine import UserError
from ecs_tetris.formats import fumen
from ecs_tetris.play.keys import Key, first_keys
from ecs_tetris.play.puzzles.opener import OpenerSession
from ecs_tetris.puzzles.openers import pasted
from ecs_tetris.puzzles.openers.mastery import HIDDEN, PLAIN, Mastery, mastery_of
from ecs_tetris.puzzles.packs import Puzzle
from ecs_tetris.work import Work, work_for

_TASKS = {PLAIN: "The same shape, without its colours.", HIDDEN: "Now build it from memory."}
_NO_SPIN = "The shape is right, but the T must turn into its slot."
_SLICE_SECONDS = 0.02
"""A pasted fumen is worked on for this long between two looks at the keys."""


def open_opener(app: Shell, puzzle: Puzzle) -> Screen:
    return OpenerScreen(app, OpenerSession(app, config_for(app, puzzle), puzzle))


class ChooseOpener(ChoosePuzzle):
    def __init__(self, app: Shell, chosen: str = "") -> None:
        super().__init__(app, "opener")
        self._pasting: Work[None] | None = None
        names = [isinstance(entry, Puzzle) and entry.name for entry in self._entries]
        if chosen in names:
            self.menu.selected = self.menu.chosen = names.index(chosen)

    def uncover(self) -> None:
        super().uncover()
        self._rates: dict[str, str] = {}

    def items(self) -> Sequence[Item]:
        note = "Copy a fumen or its link first. Ctrl-V pastes too"
        items = [*super().items(), Button("Paste", self._paste, form="chip", note=note)]
        puzzle = chosen_of(self.menu, self._entries)
        if puzzle and self.pack_of(puzzle).name == pasted.PACK:
            items.append(Button("Remove", partial(self._remove, puzzle), form="chip"))
        return items

    def page(self) -> Page:
        page = super().page()
        if self._pasting:
            page = replace(page, subtitle="Finding a way to build your picture…")
        if not (puzzle := chosen_of(self.menu, self._entries)):
            return page
        if puzzle.name not in self._rates:
            usual, mirror = (mastery_of(self.app.store.progress, puzzle, m) for m in (False, True))
            both = Mastery(recent=usual.recent + mirror.recent)
            self._rates[puzzle.name] = both.rate
        words = "Paste a fumen to drill a shape of your own."
        figures = (("Success rate", self._rates[puzzle.name] or "None yet"),)
        return replace(page, figures=figures, content=(*filter(None, page.content), words))

    def press(self, key: Key) -> bool:
        if key.pastes:
            self._paste()
            return True
        return super().press(key)

    def advance(self, now: float) -> float:
        if self._pasting:
            try:
                work_for(_SLICE_SECONDS, self._pasting)
            except StopIteration:
                self._pasting = None
            except UserError as error:
                self._pasting = None
                self.app.notify(str(error))
        deadline = super().advance(now)
        return now if self._pasting else deadline

    def _paste(self) -> None:
        if not fumen.is_fumen(text := self.app.paste()):
            raise UserError("there is no fumen to paste; copy one, or its link, with v115@ in it")
        self._pasting = self._add(text)

    def _add(self, text: str) -> Work[None]:
        openers, reasons = yield from pasted.openers_in(text)
        for reason in reasons[:3]:
            self.app.notify(reason)
        if openers:
            pasted.save(add=openers)
            self.app.replace(ChooseOpener(self.app, openers[0].name))

    def _remove(self, puzzle: Puzzle) -> None:
        pasted.save(remove=[puzzle])
        self.app.replace(ChooseOpener(self.app))


class OpenerScreen(PuzzleScreen):
    session: OpenerSession

    def press(self, key: Key) -> bool:
        self.follow_stage()
        session = self.session
        if key.down and not (self.menu or session.ended):
            action = session.action_for(key)
            if action == "mirror":
                session.switch_side()
                return True
            if (action == "hard_drop" or key.name == "Enter") and session.solved:
                if session.seconds_over > DEAF_SECONDS:
                    session.restart()
                return True
        return super().press(key)

    def game_items(self) -> list[Item]:
        return [*super().game_items(), Button("Mirror", self.session.switch_side)]

    def coach(self) -> Coach:
        coach, session = super().coach(), self.session
        bindings, mastery = session.bindings, session.mastery[session.mirror]
        say, keys, over = coach.say, coach.keys, None if session.watching else session.game.over
        if session.solved:
            say, keys = "Well done!", (Hint(first_keys(bindings, "hard_drop"), "New bags"),)
        elif over == "out_of_pieces":
            say = _NO_SPIN
        elif not (over or session.watching):
            say = _TASKS.get(session.level, "Put each piece on its own colour.")
        return replace(
            coach,
            title=coach.title + (", mirrored" if session.mirror else ""),
            say=say,
            keys=keys,
            progress=f"Success: {mastery.rate}" if mastery.rate else "",
            fraction=coach.fraction or mastery.level / HIDDEN,
            hints=(Hint(first_keys(bindings, "mirror"), "Mirror"), *coach.hints),
        )
