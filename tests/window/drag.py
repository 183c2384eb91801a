"""Drops files on a window by XDND, as a file manager does: `drag.py WINDOW TYPES URI...`.

It offers that many types, and ends when the window says that the drop is finished.
"""

import ctypes
import sys

from pyglet.libs.x11 import xlib


def drag(target, count, uris):
    display = xlib.XOpenDisplay(None)
    source = xlib.XCreateSimpleWindow(
        display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0
    )

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def put(window, name, kind, bits, data):
        pointer = ctypes.cast(data, ctypes.POINTER(ctypes.c_ubyte))
        xlib.XChangeProperty(display, window, name, kind, bits, 0, pointer, len(data))

    def send(name, *numbers):
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.format = xlib.ClientMessage, 32
        message.window, message.message_type = target, atom(name)
        message.data.l[: 1 + len(numbers)] = source, *numbers
        xlib.XSendEvent(display, target, False, 0, ctypes.byref(event))

    types = [*(atom(f"other/{n}") for n in range(count - 1)), atom("text/uri-list")]
    put(source, atom("XdndTypeList"), atom("ATOM"), 32, (ctypes.c_ulong * count)(*types))
    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
    send("XdndEnter", 5 << 24 | (count > 3), *types[:3])
    send("XdndPosition", 0, 50 << 16 | 50, 0, atom("XdndActionCopy"))
    event = xlib.XEvent()
    while True:
        xlib.XNextEvent(display, ctypes.byref(event))
        if event.type == xlib.SelectionRequest:
            asked, answer = event.xselectionrequest, xlib.XEvent()
            text = "".join(f"{uri}\r\n" for uri in uris).encode()
            put(asked.requestor, asked.property, asked.target, 8, text)
            answer.xselection.type = xlib.SelectionNotify
            for name in ("requestor", "selection", "target", "property", "time"):
                setattr(answer.xselection, name, getattr(asked, name))
            xlib.XSendEvent(display, asked.requestor, False, 0, ctypes.byref(answer))
        elif event.xclient.message_type == atom("XdndStatus"):
            send("XdndDrop", 0, 0)
        elif event.xclient.message_type == atom("XdndFinished"):
            return


if __name__ == "__main__":
    drag(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
