"""Small files in TETR.IO's layout. With seed 1, the pieces are OJILSTZ, then TOLJSIZ."""

import json

HANDLING = {"das": 10, "arr": 2, "dcd": 0, "sdf": 41, "safelock": False, "cancel": False}
KEYS = {"<": "moveLeft", ">": "moveRight", "v": "softDrop", "D": "hardDrop", "H": "hold"}
KEYS |= {"R": "rotateCW", "L": "rotateCCW", "F": "rotate180", "U": "undo"}
T_SPIN_DOUBLE = "H<<<D>DH>>>>DH>>DF<<<DH>>DLvLD"
"""These keys place seven pieces, and attack with four lines on the 30th."""


def key(letter, time, down=True, **more):
    frame, tenths = divmod(round(time * 10), 10)
    data = {"key": KEYS[letter], "subframe": tenths / 10, **more}
    return {"frame": frame, "type": "keydown" if down else "keyup", "data": data}


def held(letter, since, until, **more):
    return [key(letter, since, **more), key(letter, until, down=False)]


def taps(letters, start=1, every=1):
    times = (start + every * number for number in range(len(letters)))
    pairs = (held(k, t, t + every / 2) for k, t in zip(letters, times, strict=True) if k != " ")
    return [event for pair in pairs for event in pair]


def attack(frame, lines, confirmed=None, number=1, seen=0):
    data = {"type": "garbage", "amt": lines, "iid": number, "ackiid": seen, "gameid": 7}
    steps = {"interaction": frame, "interaction_confirm": frame if confirmed is None else confirmed}
    return [
        {"frame": n, "type": "ige", "data": {"type": k, "data": data}} for k, n in steps.items()
    ]


def game(events=(), pieces=0, lines=0, attack=0, frames=60, handling=None, **options):
    events = sorted(events, key=lambda event: (event["frame"], event["data"].get("subframe", 0)))
    stats = {"piecesplaced": pieces, "lines": lines, "garbage": {"attack": attack}}
    return {
        "frames": frames,
        "events": [{"frame": 0, "type": "start", "data": {}}, *events],
        "options": {"version": 19, "seed": 1, "handling": HANDLING | (handling or {}), **options},
        "results": {"stats": stats},
    }


def solo(game, name="ana"):
    return {"ts": "2026-01-02T03:04:05.000Z", "users": [{"username": name}], "replay": game}


def match(*rounds, names=("ana", "bo", "cy")):
    """The first player of each round wins it."""
    listed = [
        [{"username": names[n], "alive": n == 0, "replay": game} for n, game in enumerate(games)]
        for games in rounds
    ]
    return {"ts": "2026-01-02T03:04:05.000Z", "replay": {"rounds": listed}}


def old_solo(game):
    options = dict(game["options"], version=15, objective={"type": "lines", "count": 40})
    start = {"game": {"handling": options.pop("handling")}, "options": options}
    events = [{"frame": 0, "type": "full", "data": start}, *game["events"]]
    data = {"frames": game["frames"], "events": events}
    return {"user": {"username": "old"}, "endcontext": game["results"]["stats"], "data": data}


def save(path, document):
    path.write_text(json.dumps(document))
    return path
