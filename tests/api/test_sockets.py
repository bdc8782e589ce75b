import socket

from api.sockets import send_without_delay


def test_connections_to_a_port_that_was_already_bound_send_at_once():
    closed = socket.socket()
    closed.close()
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def sends_at_once():
            with socket.create_connection(listener.getsockname()), listener.accept()[0] as served:
                return bool(served.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))

        assert not sends_at_once()
        send_without_delay()
        assert sends_at_once()
