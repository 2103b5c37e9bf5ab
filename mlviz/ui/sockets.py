"""Send each message at once.

Streamlit's server leaves Nagle's algorithm on, so the later messages of a run wait for the browser to
acknowledge the first, which it delays by 40 ms. That is longer than the run itself.
"""

import gc
import socket
from contextlib import suppress
from functools import cache


@cache
def send_at_once() -> None:
    """A script is given no handle on the server's sockets, so find them. New connections inherit the option."""
    gc.unfreeze()  # frozen objects are not listed
    for each in gc.get_objects():
        if type(each) is socket.socket:
            with suppress(OSError):  # closed, or not TCP
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
