"""A match in play: keys go to the boards here, and every board goes to the scene."""

from collections.abc import Iterable, Sequence

from components import KeyChanged
from ecs_tetris.config import Config
from ecs_tetris.engine import World
from ecs_tetris.play.aiming import Aiming
from ecs_tetris.play.board import Board, Hint
from ecs_tetris.play.cues import Music
from ecs_tetris.play.display.efforts import entrants_of
from ecs_tetris.play.display.live import LiveRound
from ecs_tetris.play.display.round import Situation, Words
from ecs_tetris.play.keys import InputMapper, Key, shortcut_legend
from ecs_tetris.play.people import people
from ecs_tetris.play.session import Environment
from ecs_tetris.play.standings import Scoreboard
from ecs_tetris.storage.matches import Effort, Entrant
from ecs_tetris.versus import Controller, Match, MatchPlan
from ecs_tetris.versus.messages import Listed
from ecs_tetris.versus.round import Round

_FAST = 5
_FAST_BOARDS = 60
"""A round runs fast only as far as it costs no more than this many boards."""


class Arena:
    """Connects the people at this machine to one match."""

    def __init__(
        self, env: Environment, config: Config, plan: MatchPlan, match: Match, aiming: Aiming
    ) -> None:
        self.match = match
        self._env, self._plan, self._aiming = env, plan, aiming
        self.mappers = {
            seat: InputMapper(plan.rules, {}, {}) for seat, one in match.here.items() if not one.bot
        }
        self._playing: set[int] = set()
        """The keys of these seats now reach their boards."""
        self._shown: LiveRound | None = None
        self._efforts: dict[int, dict[int, Effort]] = {}
        """Each round that is over has each seat's effort here, by its number."""
        self._key_pending = False
        """The next frame shows a key, so it does nothing that can wait."""
        self._legends: dict[tuple[int, bool], tuple[Hint, ...]] = {}
        """Each seat has one legend for its keys and one for its pad."""
        self._on_pad: dict[int, bool] = {}
        """This says whether each of several people last played with a pad."""
        self.reconfigure(config)
        aiming.begin(match, plan.rules, self.mappers)

    @property
    def game(self) -> World | None:
        """Return the board that is shown first."""
        if not (shown := self._shown):
            return None
        return shown.round.boards[(*shown.large, *shown.round.boards)[0]].game

    @property
    def _round(self) -> Round | None:
        """Return the round that is shown, which the match's own is ahead of until `update`."""
        return self._shown.round if self._shown else None

    @property
    def speed(self) -> int:
        """Return how fast to run: people who are out need not sit through their bots' fight."""
        match, round = self.match, self.match.round
        if not (self.mappers and match.is_local and round) or round.ended:
            return 1
        if any(seat in round.boards and not round.boards[seat].stopped for seat in self.mappers):
            return 1
        bots = [match.here[seat].bot for seat, board in round.boards.items() if not board.stopped]
        fast = min(max(_FAST_BOARDS // max(len(bots), 1), 1), _FAST)
        return fast if all(bot and not bot.command for bot in bots) else 1

    @property
    def is_out(self) -> bool:
        """Tell whether everyone here has their final place in a crowd that plays on."""
        round = self._round
        if not (round and round.crowded and self.mappers and self.match.terms.first_to == 1):
            return False
        out = all(seat in round.boards and round.is_out(seat) for seat in self.mappers)
        return out and not round.ended and self.mappers.keys() <= round.places().keys()

    def reconfigure(self, config: Config) -> None:
        """Take the keys, pads and look in force, and log any change of handling."""
        match = self.match
        found = people(self._env, config, self._plan, len(self.mappers))
        for (seat, mapper), person in zip(self.mappers.items(), found, strict=True):
            mapper.keys, mapper.buttons = person.keys, config.preferences.pad
            mapper.pads = person.pads
            for on_pad in (False, True):
                legend = mapper.legend(on_pad)
                if match.may_pause:
                    legend |= shortcut_legend(config.preferences, "pause", on_pad=on_pad)
                self._legends[seat, on_pad] = tuple(legend.values())
            if match.here[seat].handling != person.handling:
                match.here[seat] = Controller(handling=person.handling)
                if match.round and (board := match.round.live.get(seat)):
                    board.set_handling(person.handling)
        for each in match.round.boards.values() if match.round else ():
            each.game.restyle(config.rules)

    def _uses_pad(self, seat: int) -> bool:
        if len(self.mappers) > 1:
            return self._on_pad.get(seat, not self.mappers[seat].keys)
        return self._env.on_pad

    def press(self, key: Key) -> bool | None:
        """Return whether the key has reached a board, or None if it is nobody's key."""
        for seat, mapper in self.mappers.items():
            if (commands := mapper.take(key, self._env.now)) is not None:
                self._send(seat, commands)
                self._key_pending |= bool(commands)
                self.match.hurried = self._key_pending
                if key.down:
                    self._on_pad[seat] = key.pad is not None
                return bool(commands)
        chosen = (self._aiming.press(seat, key) for seat in self.mappers if self._has_choice(seat))
        return False if any(chosen) else None

    def _has_choice(self, seat: int) -> bool:
        """Tell whether a seat has several opponents, and a referee who lets it choose."""
        round = self._round
        if round is None or seat not in round.boards or not round.exchanges.aims:
            return False
        return sum(round.sides[other] != round.sides[seat] for other in round.boards) > 1

    def release(self) -> None:
        for seat, mapper in self.mappers.items():
            self._send(seat, mapper.release())

    def _send(self, seat: int, commands: Iterable[KeyChanged]) -> None:
        if self._round and (board := self._round.live.get(seat)):
            for command in commands:
                board.game.send(command)

    def update(self, ticks: int, attending: bool) -> None:
        """Follow that many ticks of the match. Players who are not `attending` are in a menu."""
        match, round = self.match, self.match.round
        if round is None:
            return
        shown = self._shown if self._shown and self._shown.round is round else self._enter(round)
        running = not (round.countdown or round.ended or match.paused_by is not None)
        for seat, mapper in self.mappers.items():
            board = round.live.get(seat)
            plays = bool(running and attending and board and board.known < round.horizon)
            if plays and seat not in self._playing:
                self._playing.add(seat)
                self._send(seat, mapper.start(self._env.now))
            elif not plays and seat in self._playing:
                self._playing.remove(seat)
                if round.ended:
                    mapper.wait()
                else:
                    self._send(seat, mapper.stop())
        shown.follow(ticks, attending, hurried=self._key_pending)
        self._key_pending &= not ticks

    def _enter(self, round: Round) -> LiveRound:
        self._sum_up()
        self._playing.clear()
        for mapper in self.mappers.values():
            mapper.wait()
        self._shown = LiveRound(self.match, round, self.mappers.keys(), self._env.sounds)
        return self._shown

    def _sum_up(self) -> None:
        if (shown := self._shown) and (shown.round.ended or self.is_out):
            self._efforts[shown.round.number] = shown.efforts()

    def entrants(self) -> tuple[Entrant, ...]:
        """Return everyone's result, in order of place, once the match has ended or `is_out`."""
        self._sum_up()
        return entrants_of(self.match, self._efforts, people=self.mappers)

    @property
    def music(self) -> Music:
        shown = self._shown
        if shown is None or shown.round.ended or not shown.round.clock:
            return "off"
        if shown.round.countdown or self.match.paused_by is not None:
            return "paused"
        return "hurried" if any(shown.views[seat].danger for seat in self._playing) else "on"

    def boards(self, listed: Sequence[Listed], covered: bool, quiet: bool) -> tuple[Board, ...]:
        """Return the boards to show. `quiet` leaves out the banners, which a dialog would cover."""
        if not (shown := self._shown):
            return ()
        by_name, match = {player.name: player for player in listed}, self.match

        def words(seat: int) -> Words:
            said = shown.words(seat, by_name.get(match.names[seat]))
            if seat not in self.mappers:
                return said
            on_pad = self._uses_pad(seat)
            aim = self._aiming.shown(seat, on_pad) if self._has_choice(seat) else None
            return said._replace(legend=self._legends[seat, on_pad], aim=aim)

        ended = bool(shown.round.ended)
        now = Situation(match.tally.wins, match.terms.first_to, ended, covered, quiet)
        return shown.display.boards(now, words, shown.views.__getitem__)

    def scoreboard(self) -> Scoreboard | None:
        if not (shown := self._shown):
            return None
        note = "Fast" if self.speed > 1 else "" if self.match.here else "Watching"
        return shown.display.scoreboard(shown.round.number, note)

    def status(self) -> str:
        match, shown = self.match, self._shown
        parts = [f"Round {shown.round.number}"] if shown else []
        if len(match.names) == 2:
            left, right = shown.large if shown and len(shown.large) == 2 else (0, 1)
            parts.append(f"{match.tally.wins[left]} – {match.tally.wins[right]}")
        elif shown and not shown.round.ended:
            parts.append(f"{shown.display.standing} standing")
        if match.terms.first_to > 1:
            parts.append(f"first to {match.terms.first_to}")
        if not match.here:
            parts.append("watching")
        if self.speed > 1:
            parts.append("fast")
        return " · ".join(parts)
