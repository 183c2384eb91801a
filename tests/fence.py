"""Keeps a process on loopback, whatever address a monkey types. As a program, it runs the game."""

import ipaddress
import socket
import sys


def _is_loopback(host):
    try:
        return host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _refuse_the_outside(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not _is_loopback(host):
        raise socket.gaierror(socket.EAI_NONAME, "tests stay on loopback")


sys.addaudithook(_refuse_the_outside)

if __name__ == "__main__":
    from ecs_tetris.cli import main

    sys.exit(main())
