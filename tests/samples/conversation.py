"""Records a room and its guests. `conversation-1.jsonl` is what version 1 made of this.

Each line is a tick, a guest, and what happened: the guest dialled, said or was told a message, or
its player did something. Run it from the root of the checkout that is to be recorded.
"""

import json

from tests.versus.network import DOUBLE, Network, own_game

PASSWORD = "sesame"
VISITORS = {
    "Ana": {"password": PASSWORD},
    "Ben": {"password": PASSWORD},
    "Sam": {"password": PASSWORD, "spectate": True},
    "Cy": {"password": PASSWORD},
    "Eve": {"password": "wrong"},
}


def open_room():
    network = Network({"match.first_to": 2}, password=PASSWORD)
    network.start_from(DOUBLE)
    return network


def act(guest, deed):
    """Does what a player does: gets ready, pauses, leaves, or taps a key."""
    match deed:
        case "ready":
            guest.set_ready(True)
        case "pause" | "resume":
            guest.pause(deed == "pause")
        case "leave":
            guest.close()
        case _:
            own_game(guest).tap(deed)


def record():
    network, guests = open_room(), {}

    def note(name, **what):
        print(json.dumps({"tick": network.now, "guest": name, **what}, separators=(",", ":")))

    def overhear(end, name_of, field):
        send = end.send

        def noting(link, data):
            note(name_of(link), **{field: json.loads(data)})
            send(link, data)

        end.send = noting

    def join(name):
        note(name, did="dial")
        guests[name] = network.join(name, **VISITORS[name])
        names[max(network.links)] = name
        overhear(network.ends[guests[name]], names.get, "said")
        network.run(10)

    def do(name, *deeds):
        for deed in deeds:
            note(name, did=deed)
            act(guests[name], deed)
            network.run(3)

    names = {}
    overhear(network.host, names.get, "told")
    for name in VISITORS:
        join(name)
    for number, (winner, loser) in enumerate([("Ana", "Ben"), ("Ben", "Ana"), ("Ana", "Ben")], 1):
        network.until(lambda number=number: guests["Ana"].match.round.number == number)
        network.run(10)
        do(winner, "hard_drop", "pause", "resume", "left", "cw", "hold")
        network.run(70)
        while not own_game(guests[loser]).over:
            do(loser, "hard_drop")
    network.until(lambda: guests["Ben"].match.ended)
    do("Ana", "ready")
    do("Ben", "ready")
    network.run(20)
    do("Ben", "leave")
    network.run(10)
    note("", did="close")
    network.room.close()
    network.run(3)


if __name__ == "__main__":
    record()
