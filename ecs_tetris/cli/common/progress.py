"""A progress bar for commands that can take long."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

T = TypeVar("T")
_DELAY_SECONDS = 0.5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the share of the work that is done, from 0 to 1.

    The bar is drawn on standard error, if that is a terminal, once half a second has passed.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda share: None
        return
    # It is imported late because most runs draw no bar, and it is slow to import.
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {remaining} left"
    with tqdm(
        desc=label, total=1, delay=_DELAY_SECONDS, miniters=0, leave=False, bar_format=layout
    ) as bar:
        yield lambda share: bar.update(share - bar.n)


def run_with_progress(label: str, steps: Generator[float, None, T]) -> T:
    """Run work that yields the share of it that is done, and return its result."""
    with progress_bar(label) as progress, closing(steps):
        while True:
            try:
                progress(next(steps))
            except StopIteration as stop:
                result: T = stop.value
                return result
