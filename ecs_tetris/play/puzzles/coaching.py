"""What the coach says beside a lesson or a puzzle, in the player's own keys."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ecs_tetris.engine import Action
from ecs_tetris.play.board import Coach, Hint
from ecs_tetris.play.keys import first_keys
from ecs_tetris.play.puzzles.guide import keys_left
from ecs_tetris.play.puzzles.session import FAILURES_BEFORE_HINT, PuzzleSession
from ecs_tetris.puzzles.packs import KEY_IN_TEXT
from ecs_tetris.puzzles.solution import pose_of
from ecs_tetris.settings.preferences import Bindings
from ecs_tetris.stacking import targets

_PRAISE = ("Solved!", "Well done!", "Perfect!")
_FAILURES = {"out_of_pieces": "Out of pieces.", "missed": "That piece is not in the shape."}
_MISSES = {
    "place": "Not quite. Try that piece again.",
    "hold": "Keep that piece. You need it now.",
    "presses": "Right place! Now do it in fewer presses.",
}
_NOUNS = {
    "lines": "Clear {} line{}",
    "garbage": "Clear {} grey row{}",
    "quads": "Make {} quad{}",
    "t_spins": "Make {} T-spin{}",
    "t_spin_singles": "Make {} T-spin single{}",
    "t_spin_doubles": "Make {} T-spin double{}",
    "t_spin_triples": "Make {} T-spin triple{}",
    "minis": "Make {} mini T-spin{}",
    "perfect_clears": "Empty the board",
    "in_a_row": "Clear lines with {} pieces in a row",
    "back_to_back": "Earn {} back-to-back{}",
    "attack": "Send {} line{} of attack",
    "shape": "Build the shape",
}


def coach_for(session: PuzzleSession) -> Coach:
    return _Coaching(session).coach()


def goal_text(session: PuzzleSession) -> str:
    """Say what is asked, as in "Make 1 quad and empty the board"."""
    parts = [
        _NOUNS[goal.name].format(count, "s" * (count > 1)).replace("Make 1 ", "Make a ")
        if goal.name in _NOUNS
        else f"Reach {count} in {goal.label.lower()}"
        for goal, count in session.rules.derive(targets)
    ]
    text = " and ".join([*parts[:1], *(part[0].lower() + part[1:] for part in parts[1:])])
    return (text.replace(" and make ", " and ") if text.startswith("Make") else text) + "."


def with_keys(text: str, bindings: Bindings) -> str:
    """Put the player's own key in place of each `{action}`."""
    return KEY_IN_TEXT.sub(
        lambda at: first_keys(bindings, at[1]) if at[1] in bindings else at[0], text
    )


class _Coaching:
    def __init__(self, session: PuzzleSession) -> None:
        self.session, self.puzzle = session, session.puzzle
        self.bindings = session.bindings

    def coach(self) -> Coach:
        session, puzzle = self.session, self.puzzle
        stuck = session.failures >= FAILURES_BEFORE_HINT and puzzle.hint
        hint = f"Hint: {with_keys(puzzle.hint, self.bindings)}" if stuck else ""
        coach = Coach(
            puzzle.title,
            goal_text(session),
            detail=with_keys(puzzle.teaches, self.bindings),
            note=f"{_MISSES.get(session.miss, '')} {hint}".strip(),
            stars=() if session.guided else session.marks(),
            hints=tuple(tool for tool in self._tools() if tool.keys != "-"),
            fraction=session.progress if session.guided or session.watching else 0,
        )
        if session.solved:
            marks = session.marks()
            praise = "Well done!" if session.guided else _PRAISE[sum(on for _, on in marks) - 1]
            onward = (self._hint("hard_drop", "Next"),)
            return replace(coach, say=praise, note="", stars=marks, keys=onward, mood="good")
        if session.missed:
            return replace(coach, say=_MISSES[session.miss], note=hint, mood="bad")
        if over := session.game.over:
            say = "Now you try." if session.watching else _FAILURES.get(over, "No room is left.")
            again = (self._hint("hard_drop", "Try it" if session.watching else "Try again"),)
            return replace(coach, say=say, keys=again, mood="plain" if session.watching else "bad")
        if waypoint := session.next_step():
            keys, pose = waypoint.step.keys, pose_of(session.game)
            if pose.cells and not session.watching:
                keys = keys_left(pose, waypoint)
            say = with_keys(waypoint.step.say, self.bindings) or coach.say
            return replace(coach, say=say, keys=tuple(self._keys(keys)))
        controls = () if stuck else tuple(self._controls())
        return replace(coach, keys=controls, progress=f"Moves: {session.moves}")

    def _hint(self, action: str, label: str) -> Hint:
        return Hint(first_keys(self.bindings, action), label)

    def _keys(self, keys: Sequence[str]) -> Iterator[Hint]:
        actions = self.session.rules.declared(Action)
        for key, run in groupby(keys):
            action, times = key.lstrip("+"), len(list(run))
            label = actions[action].label + (f" ×{times}" if times > 1 else "")
            held = key == "soft_drop" or key.startswith("+")
            yield self._hint(action, f"{label}: keep it down" if held else label)

    def _controls(self) -> Iterator[Hint]:
        yield Hint(first_keys(self.bindings, "left", "right"), "Move")
        yield Hint(first_keys(self.bindings, "ccw", "cw", "flip"), "Turn left, right, 180°")
        yield Hint(first_keys(self.bindings, "soft_drop", "hard_drop"), "Lower, drop")
        if self.puzzle.holds:
            yield self._hint("hold", "Hold")

    def _tools(self) -> Iterator[Hint]:
        session = self.session
        if not (session.guided or session.watching or session.solved):
            yield self._hint("undo", "Undo")
            yield self._hint("hint", "Outline")
        yield self._hint("solution", "Stop" if session.watching else "Show me")
        yield self._hint("restart", "Again")
        yield self._hint("pause", "Menu")
