"""What the day's game adds to a solo game: its twist in words, the streak and the line to share."""

from dataclasses import replace
from functools import partial

from ecs_tetris.app.screens.daily.diary import Diary
from ecs_tetris.app.screens.game.screen import Dialog
from ecs_tetris.app.screens.game.solo import SoloScreen
from ecs_tetris.app.ui.items import Button, Item
from ecs_tetris.app.ui.scene import Page, Scene
from ecs_tetris.app.ui.screen import Shell
from ecs_tetris.config import Config, days
from ecs_tetris.engine import World, counted
from ecs_tetris.play.session import Stage
from ecs_tetris.play.solo import SoloSession
from ecs_tetris.storage import Reason


def pinned(app: Shell, config: Config, game: World | None) -> Config:
    """Return the config of the game's own day, which midnight does not change."""
    assert config.mode.day
    day = (game and days.date_of(game.seed)) or config.mode.day.date
    name, _ = days.split_date(str(config.request.mode))
    dated = app.load(replace(config.request, mode=days.on(name, day)))
    return replace(dated, rules=game.rules) if game else dated


class DailyScreen(SoloScreen[SoloSession]):
    _counted = ""
    """The result with this id is already in the diary."""

    def scene(self) -> Scene:
        scene, day = super().scene(), self.config.mode.day
        if day and not (scene.page or scene.status):
            return replace(scene, status=" ".join(day.descriptions))
        return scene

    def follow_stage(self) -> None:
        # Before the results show, since a restart may skip them.
        result, day = self.session.result, self.config.mode.day
        if result and day and result.id != self._counted:
            self._counted = result.id
            if result.unranked in ("", Reason.GOAL_NOT_REACHED) and not self.session.retired:
                Diary(self.app.store.progress, self.config.mode.name).add(day.date, result)
        super().follow_stage()

    def dialog_for(self, stage: Stage) -> Dialog | None:
        dialog, mode = super().dialog_for(stage), self.config.mode
        if not (dialog and mode.day and stage is Stage.RESULTS):
            return dialog
        diary = Diary(self.app.store.progress, mode.name)
        if not diary.on(mode.day.date).tries:
            return dialog
        line, streak = diary.line(mode), diary.current_streak()

        def page() -> Page:
            results = dialog.page()
            words = f"Your streak: {counted(streak, 'day')}" if streak else ""
            return replace(results, subtitle=" · ".join(filter(None, (results.subtitle, words))))

        def items() -> list[Item]:
            *rows, leave = dialog.items()
            button = Button("Share", partial(self.app.copy, line), form="chip", note=line)
            return [*rows, button, leave]

        return dialog._replace(page=page, items=items)
