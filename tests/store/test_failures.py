"""A connection that fails says why."""

import socket
import ssl
from contextlib import suppress
from dataclasses import replace
from threading import Thread

import pytest
import trustme
from neo4j.exceptions import Neo4jError

from gowdb import GowdbError, UsageError
from gowdb.server import Address
from gowdb.store import failures
from gowdb.store.connection import Connection


def connect(uri):
    return Connection(Address(uri, "neo4j", "password"), private=False)


@pytest.fixture(scope="module")
def tls_port():
    """A stand-in for a server that requires TLS, with a certificate that nobody trusts."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)

    def serve():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as client, suppress(OSError):
                    context.wrap_socket(client, server_side=True).close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1]


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_encryption_that_does_not_match_is_named(address, tls_port, scheme):
    with pytest.raises(GowdbError, match=rf"(?s)an encrypted \(TLS\).* with {scheme}://"):
        connect(address.uri.replace("bolt", f"{scheme}+s"))
    with pytest.raises(GowdbError, match=rf"(?s)an unencrypted.* with {scheme}\+s://"):
        connect(f"{scheme}://127.0.0.1:{tls_port}")
    with pytest.raises(GowdbError, match=rf"(?s)certificate .* not trusted.*{scheme}\+ssc://"):
        connect(f"{scheme}+s://127.0.0.1:{tls_port}")


@pytest.mark.parametrize(
    "uri", ["bolt://127.0.0.1:abc", "bolt://127.0.0.1:99999", "bolt://[::1", "boltx://127.0.0.1"]
)
def test_a_malformed_address_is_wrong_usage(uri):
    with pytest.raises(UsageError, match="not a Neo4j address"):
        connect(uri)


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("Neo.TransientError.General.MemoryPoolOutOfMemoryError", "Choose fewer documents"),
        ("Neo.ClientError.Security.Forbidden", "administrator for that privilege"),
    ],
)
def test_a_refusal_comes_with_advice_and_is_not_retried(relay, relayed, code, advice):
    relay.faults = {"RETURN 7": (code, "No.")}
    with pytest.raises(GowdbError, match=advice):
        relayed.rows("RETURN 7")


def test_aura_graph_analytics_is_not_taken_for_the_plugin(relay, relayed):
    relay.faults = {"RETURN 7": ("Neo.ClientError.Procedure.ProcedureCallFailed", "No sessionId")}
    with pytest.raises(GowdbError, match="No sessionId") as elsewhere:
        relayed.rows("RETURN 7")
    error = elsewhere.value.__cause__
    assert isinstance(error, Neo4jError)
    aura = replace(relay.address, uri="neo4j+s://example.databases.neo4j.io")  # never contacted
    assert "cannot use Aura Graph Analytics" in str(failures.explain(error, aura, private=False))


def test_python_is_told_of_arguments_and_not_of_flags(connection):
    with pytest.raises(GowdbError, match="Add write=True"):
        connection.rows("CREATE (:Note)")
