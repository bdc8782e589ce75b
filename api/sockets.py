"""Turns off Nagle's algorithm, which Streamlit's way of binding its port leaves on."""

import gc
import socket
from contextlib import suppress


def send_without_delay() -> None:
    """Call once the port is bound. Connections inherit the option from the socket that listens.

    Otherwise a reply's body waits 40 ms behind its headers on a connection that is kept open, as
    a proxy's is. asyncio would see to this, but not for a socket made without naming its
    protocol, and Streamlit offers no way to reach the one that it makes.
    """
    for found in gc.get_objects():
        if type(found) is socket.socket:
            with suppress(OSError):  # It is closed, or not for TCP.
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
