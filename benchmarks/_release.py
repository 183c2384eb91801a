"""The source of the first release, to measure against."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

COMMIT = "f7a5b9c"
CHECKOUT = Path(__file__).parents[1]


@contextmanager
def released_tree() -> Iterator[Path]:
    """Unpack it from git's history into a folder that lasts as long as the `with`."""
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=CHECKOUT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield Path(folder)
