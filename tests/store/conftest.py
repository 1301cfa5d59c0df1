"""A relay on loopback to the tests' real Neo4j, which imitates a cluster and a bad network."""

import socket
import time
from contextlib import suppress
from dataclasses import replace
from threading import Thread

import pytest

import gowdb
from gowdb.store.connection import Connection

COMMIT = b"\x00\x02\xb0\x12"
IGNORED = b"\x00\x02\xb0\x7e\x00\x00"


def failure(code, message):
    """Bolt's FAILURE message."""
    texts = ["neo4j_code", code, "message", message, "gql_status", "50N42", "description", ""]
    body = b"\xb1\x7f\xa4" + b"".join(b"\xd0" + bytes([len(t)]) + t.encode() for t in texts)
    return len(body).to_bytes(2) + body + b"\x00\x00"


class Relay:
    """Passes on every byte, except that each fault strikes the first statement with its text.

    A fault is "cut", "slow", "lose the commit's answer", or the code and message of an error.
    """

    def __init__(self, address):
        host, port = address.uri.removeprefix("bolt://").split(":")
        self._server = (host, int(port))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = replace(address, uri=f"bolt://127.0.0.1:{self._listener.getsockname()[1]}")
        self.faults, self.sent, self._sockets = {}, [], []
        Thread(target=self._accept, daemon=True).start()

    def cut_all(self):
        cut(*self._sockets)

    def close(self):
        cut(self._listener, *self._sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self._listener.accept()[0], socket.create_connection(self._server)
                self._sockets += [client, server]
                for each in (client, server):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                Thread(target=self._requests, args=(client, server), daemon=True).start()
                Thread(target=self._answers, args=(client, server), daemon=True).start()

    def _requests(self, client, server):
        loses_answer = False
        with suppress(OSError):
            while data := client.recv(1 << 20):
                self.sent.append(data)
                text = next((text for text in list(self.faults) if text.encode() in data), None)
                match self.faults.pop(text, None):
                    case "cut":
                        break
                    case "slow":
                        time.sleep(0.5)
                    case "lose the commit's answer":
                        loses_answer = True
                    case (code, message):
                        client.sendall(failure(code, message) + IGNORED)
                        continue
                if loses_answer and data.startswith(COMMIT):
                    cut(client)
                    server.sendall(data)
                    return
                server.sendall(data)
        cut(client, server)

    def _answers(self, client, server):
        with suppress(OSError):
            while data := server.recv(1 << 20):
                client.sendall(data)
        cut(client, server)


def cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()


@pytest.fixture
def relay(address):
    started = Relay(address)
    yield started
    started.close()


@pytest.fixture
def relayed(relay):
    """A connection through the relay."""
    connection = Connection(relay.address, private=False)
    yield connection
    connection.close()


@pytest.fixture
def relayed_db(relay):
    with gowdb.connect(relay.address.uri, password=relay.address.password) as database:
        yield database


@pytest.fixture
def connection(address):
    direct = Connection(address, private=False)
    yield direct
    direct.close()
