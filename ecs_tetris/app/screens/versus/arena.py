"""A match in play: keys go to the boards here, and every board goes to the scene."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from components import KeyChanged, View
from ecs_tetris.app.application import App
from ecs_tetris.app.screens.versus.people import people
from ecs_tetris.app.ui.keys import Hands, Key, shortcut_legend
from ecs_tetris.app.ui.scene import Board, Hint
from ecs_tetris.app.ui.sound import Cues, Music
from ecs_tetris.config import Config
from ecs_tetris.engine import TICKS_PER_SECOND, aged
from ecs_tetris.versus import Controller, Match, MatchPlan, limits
from ecs_tetris.versus.messages import Listed
from ecs_tetris.versus.round import Round

_GO_TICKS = TICKS_PER_SECOND // 2
_FADED_TICKS = 3 * TICKS_PER_SECOND
"""By now the last effects on a board that has stopped have played out."""
_FAST = 5


class Arena:
    def __init__(self, app: App, config: Config, plan: MatchPlan, match: Match) -> None:
        self.match = match
        self._app, self._plan = app, plan
        self._hands = {
            seat: Hands(plan.rules, {}, {}) for seat, one in match.here.items() if not one.bot
        }
        self._playing: set[int] = set()
        """The seats whose keys now reach their boards."""
        self._round: Round | None = None
        self._cues: list[Cues] = []
        self._views: dict[int, View] = {}
        self._still: dict[int, int] = {}
        """For how many ticks each board has stood still for good."""
        self._count = ""
        self._since_go = self._turn = 0
        self._cheered = False
        self._keyed = False
        """The next frame shows a key, so it does nothing that can wait."""
        self._legends: dict[tuple[int, bool], tuple[Hint, ...]] = {}
        """By seat, for its keys and for its pad."""
        self._on_pad: dict[int, bool] = {}
        """What each of several people last played with."""
        self.reconfigure(config)

    @property
    def sharing(self) -> bool:
        return len(self._hands) > 1

    @property
    def has_people(self) -> bool:
        return bool(self._hands)

    @property
    def speed(self) -> int:
        """People who are out need not sit through their bots' long fight."""
        match, round = self.match, self.match.round
        if not (self._hands and match.is_local and round) or round.ended:
            return 1
        bots = [match.here[seat].bot for seat, board in round.boards.items() if not board.stopped]
        return _FAST if all(bot and not bot.command for bot in bots) else 1

    def reconfigure(self, config: Config) -> None:
        """Take the keys, pads and look in force, and log any change of handling."""
        match = self.match
        found = people(self._app, config, self._plan, len(self._hands))
        for (seat, hands), person in zip(self._hands.items(), found, strict=True):
            hands.keys, hands.buttons, hands.pads = person.keys, config.preferences.pad, person.pads
            for on_pad in (False, True):
                pause = shortcut_legend(config.preferences, "pause", on_pad=on_pad)
                self._legends[seat, on_pad] = hands.legend(on_pad) + pause * match.may_pause
            if match.here[seat].handling != person.handling:
                match.here[seat] = Controller(handling=person.handling)
                if match.round and (board := match.round.live.get(seat)):
                    board.game.send(person.handling.command())
        for each in match.round.boards.values() if match.round else ():
            each.game.restyle(config.rules)

    def _legend(self, seat: int) -> tuple[Hint, ...]:
        if (hands := self._hands.get(seat)) is None:
            return ()
        on_pad = self._on_pad.get(seat, not hands.keys) if self.sharing else self._app.on_pad
        return self._legends[seat, on_pad]

    def press(self, key: Key) -> bool | None:
        """Whether the key has reached a board; None if it is nobody's."""
        for seat, hands in self._hands.items():
            if (commands := hands.take(key, self._app.now)) is not None:
                self._send(seat, commands)
                self._keyed |= bool(commands)
                self.match.hurried = self._keyed
                if key.down:
                    self._on_pad[seat] = key.pad is not None
                return bool(commands)
        return None

    def release(self) -> None:
        for seat, hands in self._hands.items():
            self._send(seat, hands.release())

    def _send(self, seat: int, commands: Iterable[KeyChanged]) -> None:
        if self._round and (board := self._round.live.get(seat)):
            for command in commands:
                board.game.send(command)

    def update(self, ticks: int, attending: bool) -> None:
        """After that many ticks of the match. Players who are not `attending` are in a menu."""
        match, round = self.match, self.match.round
        if round is None:
            return
        if round is not self._round:
            self._enter(round)
        running = not (round.countdown or round.ended or match.paused_by is not None)
        for seat, hands in self._hands.items():
            board = round.live.get(seat)
            plays = bool(running and attending and board and board.known < round.horizon)
            if plays and seat not in self._playing:
                self._playing.add(seat)
                self._send(seat, hands.start(self._app.now))
            elif not plays and seat in self._playing:
                self._playing.remove(seat)
                hands.wait() if round.ended else self._send(seat, hands.stop())
        # No time may pass behind the result, so the last effects are put out at once.
        passed = _FADED_TICKS if match.ended and not attending else ticks
        for seat, each in round.boards.items():
            if each.stopped or (round.ended and each.game.tick == each.known):
                self._still[seat] = min(self._still.get(seat, 0) + passed, _FADED_TICKS)
        self._draw(round, ticks)
        self._sound(round, ticks)

    def _enter(self, round: Round) -> None:
        self._round, self._cheered = round, False
        self._playing.clear()
        self._still.clear()
        self._views = {seat: board.game.view() for seat, board in round.boards.items()}
        for hands in self._hands.values():
            hands.wait()
        heard = [seat for seat in self._large() if seat in self._hands or not self._hands]
        self._cues = [Cues(self._app.sounds, round.boards[seat].game) for seat in heard]
        self._since_go = _GO_TICKS

    def _large(self) -> list[int]:
        """The seats that are shown in full: both of two, or else those that are played here."""
        seats = list(self._round.boards) if self._round else []
        own = [seat for seat in seats if seat in self._hands]
        own = own or [seat for seat in seats if seat in self.match.here][:1]
        return sorted(seats, key=lambda seat: seat not in own) if len(seats) == 2 else own

    def _draw(self, round: Round, ticks: int) -> None:
        """Beside a person's own board, the small ones take turns and have no animations.

        A key cannot be shown while a frame is being drawn, so frames are kept short and few.
        """
        large = self._large()
        small = [seat for seat in round.boards if seat not in large]
        if large and small:
            self._turn += bool(ticks)
            small = [small[self._turn % len(small)]] if ticks and not self._keyed else []
        self._keyed &= not ticks
        for seat in (*large, *small):
            view = round.boards[seat].game.view()
            if large and seat in small:
                view = replace(view, effects=[], captions=[], figures=[], panels=[], headline="")
            self._views[seat] = aged(view, self._still[seat]) if seat in self._still else view

    def _sound(self, round: Round, ticks: int) -> None:
        sounds = self._app.sounds
        for cues in self._cues:
            cues.play() if ticks < limits.CATCH_UP else cues.skip()
        waiting = round.countdown and not round.ended and self.match.paused_by is None
        count = str(-(-round.countdown // limits.COUNT)) if waiting else ""
        self._since_go += ticks
        if count and count != self._count:
            sounds.play("count")
        elif self._count and not round.countdown:
            sounds.play("go")
            self._since_go = 0
        self._count = count
        if round.ended and not self._cheered:
            self._cheered = True
            if round.ended.winner in self._hands:
                sounds.play("win")
            elif self._hands and self.match.ended:
                sounds.play("lose")

    @property
    def music(self) -> Music:
        round = self._round
        if round is None or round.ended or not round.clock:
            return "off"
        if round.countdown or self.match.paused_by is not None:
            return "paused"
        return "hurried" if any(self._views[seat].danger for seat in self._playing) else "on"

    def boards(self, listed: Sequence[Listed], covered: bool, quiet: bool) -> tuple[Board, ...]:
        """`quiet` leaves out the banners, which a dialog would lie over."""
        if (round := self._round) is None:
            return ()
        large, by_name = self._large(), {player.name: player for player in listed}
        boards = []
        for seat in (*large, *(seat for seat in round.boards if seat not in large)):
            board, name = round.boards[seat], self.match.names[seat]
            won = round.ended and round.ended.winner == seat
            boards.append(
                Board(
                    self._views[seat],
                    name,
                    self._detail(round, seat, by_name.get(name)),
                    "" if quiet else self._banner(round, seat, by_name.get(name)),
                    covered,
                    out=not won and (board.left or board.game.over not in (None, "goal")),
                    small=seat not in large,
                    legend=self._legend(seat),
                )
            )
        return tuple(boards)

    def _detail(self, round: Round, seat: int, listed: Listed | None) -> str:
        wins = self.match.tally.wins[seat]
        parts = [f"{wins} won", str(round.began.handicaps[seat])]
        if listed and listed.away and seat in self._large() and not self.match.ended:
            parts[1] = f"has up to {limits.ABSENCE // TICKS_PER_SECOND} s to come back"
        elif listed and listed.ping is not None:
            parts.append(f"{listed.ping} ms")
        return " · ".join(filter(None, parts))

    def _banner(self, round: Round, seat: int, listed: Listed | None) -> str:
        board, own = round.boards[seat], seat in self._hands
        if round.ended and round.ended.winner == seat:
            return "YOU WIN" if own else "WINNER"
        if board.left:
            return "LEFT"
        if board.fault:
            return "FAULT"
        if round.ended and round.ended.winner is None:
            return "DRAW"
        if board.game.over:
            return "DONE" if board.game.over == "goal" else "K.O."
        if round.ended:
            return ""
        if seat in round.live and board.known >= round.horizon:
            return "WAIT"
        if listed and listed.away:
            return "AWAY"
        if seat in self._large() or not self._large():
            return self._count or ("GO" if self._since_go < _GO_TICKS else "")
        return ""

    def status(self) -> str:
        match, round = self.match, self._round
        names, wins = match.names, match.tally.wins
        parts = [f"Round {round.number}"] if round else []
        if len(names) == 2:
            left, right = self._large() if len(self._large()) == 2 else (0, 1)
            parts.append(f"{wins[left]} – {wins[right]}")
        elif round and not round.ended:
            parts.append(f"{sum(not board.stopped for board in round.boards.values())} standing")
        parts.append(f"first to {match.terms.first_to}")
        return " · ".join(parts + ["watching"] * (not match.here) + ["fast"] * (self.speed > 1))
