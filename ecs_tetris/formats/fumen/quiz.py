"""The quiz of a fumen: a comment such as `#Q=[hold](current)next` that lists the pieces to use."""

import re
from dataclasses import dataclass, replace

_QUIZ = re.compile(r"#Q=\[([IJLOSTZ]?)\]\(([IJLOSTZ]?)\)([IJLOSTZ]*)", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Quiz:
    hold: str
    queue: str
    """The current piece, then the next ones."""
    rest: str = ""
    """What follows the pieces, from its `;` on."""

    def __str__(self) -> str:
        return f"#Q=[{self.hold}]({self.queue[:1]}){self.queue[1:]}{self.rest}"

    def without(self, kind: str) -> "Quiz":
        """Return the quiz once that piece is placed. One that is out of reach changes nothing."""
        current, upcoming = self.queue[:1], self.queue[1:]
        if kind == current:
            return replace(self, queue=upcoming)
        if kind == self.hold:
            return replace(self, hold=current, queue=upcoming)
        if not self.hold and kind == upcoming[:1]:
            return replace(self, hold=current, queue=upcoming[1:])
        return self


def read_quiz(comment: str) -> Quiz | None:
    pieces, mark, rest = comment.partition(";")
    if not (pieces.startswith("#Q=") and (found := _QUIZ.fullmatch("".join(pieces.split())))):
        return None
    hold, current, upcoming = map(str.upper, found.groups())
    return Quiz(hold, current + upcoming, mark + rest)


def carried_over(comment: str, placed: str | None) -> str:
    """Return the comment of a page that has none of its own, after one that locked `placed`."""
    if (quiz := read_quiz(comment)) is None:
        return comment
    if placed:
        quiz = quiz.without(placed)
    if quiz.queue:
        return str(quiz)
    return str(Quiz("", quiz.hold, quiz.rest)) if quiz.hold else quiz.rest[1:]
