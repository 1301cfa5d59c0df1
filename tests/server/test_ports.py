"""A server gets the ports it wants only when nobody else has them."""

import socket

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


def test_two_starting_servers_choose_different_ports():
    with ports.claimed(ports.ANY) as (free,), ports.claimed(free) as first:
        with ports.claimed(free) as second:
            assert first == [free]
        assert second != [free]
