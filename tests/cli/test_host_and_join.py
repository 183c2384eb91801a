import json
import signal
import socket
import sys

import pytest

from ecs_tetris.cli import main
from ecs_tetris.storage import read_replay, verify
from tests.effort import mostly_slow
from tests.versus.programs import Programs, until
from tests.versus.proxy import Proxy

SHORT = ("--once", "--json", "--first-to", 1, "--seed", 1, "-n", 12, "--set", "window.countdown=0")
SHORT += ("--set", "garbage.clears=[0, 4]")


@pytest.fixture
def programs():
    with Programs() as programs:
        yield programs


@pytest.mark.parametrize(
    "bad_link", mostly_slow([True, False]), ids=["through a bad link", "direct"]
)
def test_a_host_two_bots_and_a_spectator_agree_on_the_result(programs, bad_link):
    host = programs.host(*SHORT, "--password", "sésame")
    proxy = programs.enter_context(Proxy(host.port, shred=True))
    common = proxy.address if bad_link else host.address, "--json", "--password", "sésame"
    watcher = programs.join(*common, "--spectate")
    host.wait_for("is watching")
    ana = programs.join(*common, "--bot", 10, "--name", "Ana", "--once")
    ben = programs.join(*common, "--bot", 2, "--name", "Ben")
    if bad_link:
        ben.wait_for("The match begins")
        proxy.cut()
        until(lambda: proxy.connections == 6)
    result = host.result()
    assert result["winner"] == "Ana" and result["wins"] == {"Ana": 1, "Ben": 0}
    assert result["sent"]["Ana"] > 0
    for program in (ana, ben, watcher):
        assert program.result() == result
    for program in (host, ben, watcher):
        (path,) = (program.home / "replays").glob("*.replay")
        assert verify(read_replay(path)).ok and "sésame" not in program.out + program.err


@pytest.mark.slow
def test_a_player_who_is_killed_in_mid_round_forfeits(programs):
    """This waits out the real 15 s. The room's own tests show the same on a fake clock."""
    host = programs.host("--once", "--json", "--bot", 1, "--name", "Ana")
    ben = programs.join(host.address, "--bot", 10, "--name", "Ben")
    ben.wait_for("The match begins")
    ben.process.kill()
    assert host.result()["winner"] == "Ana" and "Ben did not answer for 15 s" in host.err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows kills a process that is signalled")
@pytest.mark.parametrize("stop", mostly_slow(["SIGTERM", "SIGHUP"]))
def test_a_host_that_is_stopped_tells_its_guests_and_prints_a_result(programs, stop):
    # The host would inherit it as ignored from a suite that runs under `nohup`.
    programs.callback(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_DFL))
    host = programs.host("--json")
    guest = programs.join(host.address)
    guest.wait_for("Joined")
    host.process.send_signal(signal.Signals[stop])
    assert guest.process.wait(60) == 2 and "the host has closed the room" in guest.err
    host.process.wait(60)
    assert json.loads(host.out.splitlines()[-1]) == {"winner": None, "wins": {}, "sent": {}}


def test_a_headless_host_fills_two_seats_as_soon_as_one_guest_has_joined(programs):
    host = programs.host("--fill", 3)
    programs.join(host.address, "--bot", 1, "--name", "Ana")
    host.wait_for("The match begins: Ana, Bot 3\n")


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["host", "--headless", "--bind", "127.0.0.1", "--port", str(port)]) == 2
    assert f"port {port} is in use" in capsys.readouterr().err


def test_a_refused_connection_says_what_to_check(capsys):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert main(["join", f"127.0.0.1:{closed.getsockname()[1]}", "--headless"]) == 2
    assert "refused the connection; check that the room is open" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("host coop --headless", "cannot be played as a match"),
        ("host --headless --bot 13", 'unknown bot "13"'),
        ("host --headless --terminal", "give only one"),
        ("host --headless --password " + "x" * 200, "at most 128"),
        ("join http://127.0.0.1 --headless", "is not the address of a room"),
        ("join 127.0.0.1:1 --headless --spectate --bot 3", "no seat"),
        ("join --headless", "discovery is switched off"),
    ],
    ids=lambda words: words[:40],
)
def test_bad_usage_is_explained(capsys, words, reason):
    assert main(words.split()) == 2
    assert reason in capsys.readouterr().err
