import asyncio
import socket
import sys

import pytest
import uvicorn


@pytest.mark.skipif(sys.platform == "win32", reason="uvloop does not run on Windows")
def test_connections_to_a_port_bound_as_streamlit_binds_it_send_at_once():
    async def sends_at_once():
        # asyncio's own loop turns Nagle's algorithm off only for a socket that names its protocol.
        listener = socket.socket()
        listener.bind(("127.0.0.1", 0))
        accepted = asyncio.Queue()
        async with await asyncio.start_server(lambda _, to: accepted.put(to), sock=listener):
            with socket.create_connection(listener.getsockname()):
                writer = await accepted.get()
                served = writer.get_extra_info("socket")
                option = served.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                writer.close()
        return option

    servers_loop = uvicorn.Config(app=None, log_config=None).get_loop_factory()
    with asyncio.Runner(loop_factory=servers_loop) as runner:
        assert runner.run(sends_at_once())
