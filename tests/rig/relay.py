"""A relay on loopback between the worker and one of the rig's servers, which can misbehave."""

import socket
import threading
from contextlib import suppress

HOST = "127.0.0.1"


class Connection:
    def __init__(self, client, server):
        self.client, self.server = client, server
        self.stalled, self.last_said = False, b""

    @property
    def idling(self):
        return self.last_said.endswith(b" IDLE\r\n")

    def drop(self):
        for end in (self.client, self.server):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Relay:
    """Each of `tricks` is played once: when the client says its cue, the trick takes the line.

    A trick is an answer that is given in the server's place, or a function of the connection,
    called once the server has the line.
    """

    def __init__(self, port):
        self._listener, self._server_port = socket.create_server((HOST, 0)), port
        self.port = self._listener.getsockname()[1]
        self.connections, self.tricks = [], []
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                connection = Connection(client, socket.create_connection((HOST, self._server_port)))
                for end in (connection.client, connection.server):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.connections.append(connection)
                threading.Thread(target=self._serve, args=[connection], daemon=True).start()

    def _serve(self, connection):
        answers = threading.Thread(target=self._pass_answers, args=[connection], daemon=True)
        answers.start()
        with suppress(OSError), connection.client.makefile("rb") as lines:
            for line in lines:
                self._pass_line(connection, line)
        connection.drop()
        answers.join()
        self.connections.remove(connection)
        connection.client.close()
        connection.server.close()

    def _pass_line(self, connection, line):
        if connection.stalled:
            return
        connection.last_said = line
        cue, trick = next(((c, t) for c, t in self.tricks if c.search(line)), (None, None))
        if trick:
            self.tricks.remove((cue, trick))
        if isinstance(trick, bytes):
            connection.client.sendall(trick.replace(b"TAG", line.split()[0]) + b"\r\n")
            return
        connection.stalled = bool(trick)  # so that the answer cannot outrun the trick
        connection.server.sendall(line)
        if trick:
            trick(connection)

    def _pass_answers(self, connection):
        with suppress(OSError):
            while data := connection.server.recv(65536):
                if not connection.stalled:
                    connection.client.sendall(data)
        if not connection.stalled:
            connection.drop()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        for connection in list(self.connections):
            connection.drop()


def stall(connection):
    connection.stalled = True
