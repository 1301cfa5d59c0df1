"""A server gets the ports it wants only when nobody else has them."""

import socket
from functools import partial

import pytest

from gowdb.server import ports


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GOWDB_CACHE", str(tmp_path))


@pytest.mark.parametrize(
    ("host", "family"), [("127.0.0.1", socket.AF_INET), ("::1", socket.AF_INET6)]
)
def test_a_busy_port_is_avoided_until_it_is_free(host, family):
    try:
        other = socket.create_server((host, 0), family=family)
    except OSError:
        pytest.skip(f"this machine has no {host}")
    busy = other.getsockname()[1]
    with other, ports.claimed(busy, ports.ANY) as chosen:
        assert len({busy, ports.ANY, *chosen}) == 4
    with ports.claimed(busy) as chosen:
        assert chosen == [busy]


@pytest.mark.skipif(not hasattr(socket, "SO_REUSEPORT"), reason="needs no imitation")
def test_a_busy_port_is_avoided_even_where_it_can_be_bound(monkeypatch):
    """As on Windows and macOS, beside a program that listens on every address."""
    monkeypatch.setattr(socket, "create_server", partial(socket.create_server, reuse_port=True))
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        with ports.claimed(busy) as chosen:
            assert chosen != [busy]


def test_a_port_is_kept_after_a_stop_with_a_client_connected(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    with socket.create_server(("127.0.0.1", 0)) as stopped:
        port = stopped.getsockname()[1]
        with socket.create_connection(("127.0.0.1", port)):
            stopped.accept()[0].close()  # closing first leaves the port in TIME_WAIT
    with ports.claimed(port) as chosen:
        assert chosen == [port]


def test_two_starting_servers_choose_different_ports():
    with ports.claimed(ports.ANY) as (free,), ports.claimed(free) as first:
        with ports.claimed(free) as second:
            assert first == [free]
        assert second != [free]
