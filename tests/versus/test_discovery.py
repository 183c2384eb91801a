import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ecs_tetris.versus.discovery import read_advert
from tests.window.desk import need

ISOLATED = ["unshare", "--map-root-user", "--net"]


def kernel_allows_a_lan():
    probe = [*ISOLATED, "ip", "link", "add", "type", "veth"]
    return subprocess.run(probe, capture_output=True).returncode == 0


@pytest.mark.process
def test_a_room_on_another_machine_is_found_and_joined_from_the_menu():
    """Also: a room that is bound to loopback is announced only there."""
    for tool in ("unshare", "nsenter", "ip"):
        need(shutil.which(tool), f"needs {tool}")
    if not kernel_allows_a_lan():
        pytest.skip("the kernel refuses network namespaces")
    done = subprocess.run(
        [*ISOLATED, sys.executable, "-m", "tests.versus.lan"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_an_advert_is_cut_short_and_made_printable():
    advert = read_advert({b"host": b"\x1b[2J\xff" + b"x" * 200, b"mode": None, b"protocol": b"9"})
    assert advert.host == "[2J\ufffd" + "x" * 12 and "another version" in str(advert)
