"""The entities that a game of Beast starts with."""

import esper

from components import Cell, Level, Score, Square
from ecs_tetris import Rules, SettingError, System, Tick, UserError, query, single

from .arena import part_at
from .components import Arena, Foe, Hero, Record, Round, Stride
from .layout import check_plans, check_text, lay_out, scatter
from .phases import BeastPhase
from .settings import BeastSettings, StartSettings, plan_of
from .things import EMPTY, PLAYER


class Setup(System[BeastSettings]):
    """Makes the board and the player, and lays out the first level or the board that was given."""

    phase = BeastPhase.INPUT

    @classmethod
    def check(cls, rules: Rules) -> None:
        check_plans(rules[BeastSettings])
        start, last = rules[StartSettings].start, len(rules[BeastSettings].levels)
        if start > last:
            raise SettingError(
                f"there is no level {start}; start at one from 1 to {last}",
                "level.start",
                "beast.levels",
            )

    def start(self, tick: Tick) -> None:
        level, position = self.rules[StartSettings].start, tick.position
        if position.queue or position.hold or position.piece:
            raise UserError("Beast has no pieces; leave out the queue, the hold and the piece")
        if (rows := position.board) is None:
            rows = tuple(scatter(tick, self.settings, level))
        check_text(rows)
        esper.create_entity(Arena(), Round(0), Level(level), Score(), Record())
        esper.create_entity(Hero(self.settings.lives), Stride(), Square(PLAYER), Cell(0, 0))
        lay_out(tick, rows, self.settings, plan_of(self.rules, level))

    def report(self) -> dict[str, object]:
        arena = single(Arena)
        board = [
            "".join(
                square.kind if (square := part_at(arena, (x, y), Square)) else EMPTY
                for x in range(arena.width)
            )
            for y in reversed(range(arena.height))
        ]
        return {
            "board": board,
            "score": single(Score).points,
            "level": single(Level).number,
            "lives": single(Hero).lives,
            "beasts": len(query(Foe)),
        }
