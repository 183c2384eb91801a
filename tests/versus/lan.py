"""Two machines on a LAN of their own. Run by test_discovery, in a new network namespace."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing

from ecs_tetris.versus.discovery import Browser
from tests.app.driver import Driver
from tests.versus.programs import until


def sh(command):
    return subprocess.run(command.split(), check=True, capture_output=True, text=True).stdout


def main():
    assert sh("ip -o link").count("state UP") == 0 == len(sh("ip -o address")), "not isolated"
    del os.environ["ECS_TETRIS_INTERFACES"], os.environ["ECS_TETRIS_DISCOVERY"]
    with ExitStack() as running:

        def start(*words):
            process = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
            running.callback(process.wait)
            running.callback(process.terminate)
            return process

        other = start("unshare", "--net", "sh", "-c", "echo; exec sleep 300")
        other.stdout.readline()
        there = f"nsenter --net=/proc/{other.pid}/ns/net"
        sh(f"ip link add near type veth peer name far netns {other.pid}")
        for prefix, name, address in (("", "near", "10.9.0.1"), (there, "far", "10.9.0.2")):
            sh(f"{prefix} ip address add {address}/24 dev {name}")
            sh(f"{prefix} ip link set {name} up")
            sh(f"{prefix} ip link set lo up")

        game = [*there.split(), sys.executable, "-m", "ecs_tetris"]
        private = start(*game, "host", "--headless", "--bind", "127.0.0.1", "--port", "9")
        assert private.stdout.readline().endswith("open at 127.0.0.1:9\n")
        host = start(*game, "host", "--headless", "--bot", "3", "--name", "Ana")
        assert "open at 10.9.0.2:8642" in host.stdout.readline()
        listed = sh(" ".join([*game, "join", "--headless"]))
        assert "127.0.0.1:9  Server: Versus, 0/2" in listed, listed

        with closing(Browser()) as browser, Driver() as user:
            user.choose("Versus", "Join a room")
            in_real_time(user, lambda: "Ana" in user.labels)
            assert user.row("Ana").value == "Versus, 1/2" and "Server" not in user.labels
            user.choose("Ana")
            in_real_time(user, lambda: len(user.scene.boards) == 2)
            until(lambda: [advert.playing for _, advert in browser.rooms] == [True])
            host.terminate()
            until(lambda: not browser.rooms)


def in_real_time(user, condition):
    last = time.monotonic()

    def met():
        nonlocal last
        before, last = last, time.monotonic()
        user.wait(last - before)
        return condition()

    until(met)


if __name__ == "__main__":
    main()
