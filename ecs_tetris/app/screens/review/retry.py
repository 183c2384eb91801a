"""Another try at a moment, and the bot's verdict on it beside the game's own placement."""

from collections.abc import Callable
from functools import partial

from ecs_tetris.app.screens.game.screen import GameScreen
from ecs_tetris.app.screens.review.diagrams import COLOURS, Line, diagrams
from ecs_tetris.app.screens.review.study import Control, StudyScreen, chip
from ecs_tetris.app.ui.notices import capitalised
from ecs_tetris.app.ui.scene import Hint, Lead, Page, Study
from ecs_tetris.app.ui.screen import Shell
from ecs_tetris.config import restore_rules
from ecs_tetris.engine import Rules
from ecs_tetris.play.practice.take_over import practice_mode
from ecs_tetris.play.retry import RetrySession
from ecs_tetris.review import Moment, Reviewer, Try

Done = Callable[[bool], object] | None
_HEADLINES = {
    "better": "Not there yet",
    "same": "The same as before",
    "equal": "No better",
    "worse": "Worse",
}
_PRAISE = {"best": "Best move!", "good": "Better!"}


def _praise(tried: Try) -> str:
    """A try earns praise only if it beats the game's placement, and is no fault itself."""
    return _PRAISE.get(tried.moment.verdict, "") if tried.outcome == "better" else ""


class RetryScreen(GameScreen[RetrySession]):
    """After each try, it calls `done` with whether that has mended the game's fault."""

    def __init__(self, app: Shell, moment: Moment, done: Done) -> None:
        self._rules = restore_rules(moment.rules, app.config.request.mods)
        self._moment, self._done = moment, done
        practice = app.configuration.for_mode(practice_mode().name)
        super().__init__(app, RetrySession(app, practice, self._rules, moment))

    def quit(self) -> None:
        self.app.pop()

    def advance(self, now: float) -> float:
        deadline = super().advance(now)
        if step := self.session.placed:
            tried = Reviewer(self._rules, self._moment.aim).judge_try(self._moment, step)
            self.app.replace(TryVerdict(self.app, self._rules, self._moment, tried, self._done))
            if self._done:
                self._done(bool(_praise(tried)))
        return deadline


class TryVerdict(StudyScreen):
    def __init__(self, app: Shell, rules: Rules, moment: Moment, tried: Try, done: Done) -> None:
        super().__init__(app)
        self._rules, self._moment, self._tried = rules, moment, tried
        self._again = partial(RetryScreen, app, moment, done)
        app.sounds.play("record" if _praise(tried) else "menu_back")

    @property
    def steps(self) -> int:
        return max(len(self._tried.moment.played), len(self._tried.moment.better))

    def controls(self) -> list[Control]:
        return [
            chip("Retry", lambda: self.app.replace(self._again()), "Y"),
            *self.line_controls(),
            chip("Continue", self.app.pop, "A", "Enter", "Escape"),
            Control(self.app.pop, (), "B"),
        ]

    def page(self) -> Page:
        before, (now, outcome) = self._moment, self._tried
        lines = (
            Line(f"In the game: {before.verdict}", COLOURS[before.verdict], before.played),
            Line("Your try", COLOURS[now.verdict], now.played),
            Line("The bot's", "green", now.better or before.better or before.played),
        )
        boards = diagrams(self._rules, before, self.step, *lines)
        reason = capitalised(now.reason or "the bot found nothing better")
        heading, praise = f"Piece {before.piece}", _praise(self._tried)
        hints = () if self.app.on_pad else (Hint(", .", "step the line"), Hint("Enter", "continue"))
        return Page(
            "Retry",
            subtitle=f"A bot's opinion, judged for {before.aim}",
            hints=hints,
            lead=Lead(praise or _HEADLINES[outcome], "Your try", better=bool(praise)),
            study=Study(heading, now.verdict, COLOURS[now.verdict], reason, boards),
        )
