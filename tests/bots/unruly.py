"""A bot that goes wrong in the way that its first argument names.

It holds a connection to the port in its second argument, so a test can see it, and its child, end.
"""

import json
import os
import socket
import subprocess
import sys
import time

NOTE = "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"
fault = sys.argv[1]
alive = socket.create_connection(("127.0.0.1", int(sys.argv[2])))


def say(kind, **fields):
    print(json.dumps({"type": kind, **fields}), flush=True)


def hang():
    time.sleep(30)
    sys.exit()


def move(kind, x, y):
    return {"location": {"type": kind, "orientation": "north", "x": x, "y": y}, "spin": "none"}


if fault == "parent":
    subprocess.Popen([sys.executable, "-S", __file__, "mute", sys.argv[2]])
if fault in ("mute", "parent"):
    hang()
if fault == "banner":
    print("\x1b[31mWelcome!", flush=True)
say("info", name="Unruly", version="1", author="", features=[])
if fault == "deaf":
    say("ready")
    hang()
for line in sys.stdin:
    kind = json.loads(line)["type"]
    if kind == "rules":
        say("error", reason="unsupported_rules") if fault == "picky" else say("ready")
    elif kind == "suggest":
        if fault == "crash":
            sys.exit("out of cheese")
        if fault == "panic":
            sys.exit(f"\nthread 'main' panicked at src/main.rs:2:5:\nno legal move\n{NOTE}")
        if fault == "old panic":
            sys.exit(f"thread 'main' panicked at 'no legal move', src/main.rs:2:5\n{NOTE}")
        if fault == "endless line":
            while True:
                os.write(1, b"x" * 65536)
        while fault == "chatter":
            say("gossip")
        moves = {
            "faulty": [move("Q", 0, 0)],
            "illegal": [move("O", 4, 9), move("O", -5, 0), move("O", 10**15, 0), move("Z", 4, 0)],
            "empty": [],
            "second thoughts": [move("O", 4, 9), move("O", 0, 0), move("O", 8, 0)],
        }
        say("suggestion", moves=moves[fault], extra="ignored")
hang()
