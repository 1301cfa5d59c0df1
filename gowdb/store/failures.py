"""The driver's failures in plain words, each with its remedy."""

import re
import ssl

from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from gowdb.errors import GowdbError, NoGraphDataScience, UsageError
from gowdb.messages import option
from gowdb.server.home import Address, server_command


def explain(error: Neo4jError | DriverError, address: Address, private: bool) -> GowdbError:
    """The error to raise in place of the driver's."""
    if isinstance(error, ConfigurationError):
        return malformed_address(error)
    if isinstance(error, Neo4jError) and (lack := _lack_of_gds(error.message or "", address.uri)):
        return NoGraphDataScience(f"{lack} {use_private_server()}")
    if isinstance(error, Neo4jError):
        return GowdbError(_refusal(error, address, private))
    if private:
        return GowdbError(
            "The private server stopped answering. Run the command again to restart it."
        )
    return GowdbError(_no_connection(_causes(error), address.uri))


def malformed_address(error: Exception) -> UsageError:
    return UsageError(f"That is not a Neo4j address such as bolt://localhost:7687: {error}")


def is_out_of_memory(error: Neo4jError) -> bool:
    return "Memory" in (error.code or "") or "OutOfMemory" in (error.message or "")


def use_private_server() -> str:
    return f"To use a private server, leave out {option('uri')} and GOWDB_URI."


def _lack_of_gds(message: str, uri: str) -> str:
    """What a server's message says of the plugin, if it is about that."""
    if re.search(r"no procedure with the name `gds\.|Unknown function 'gds\.", message):
        return f"The server at {uri} lacks the Graph Data Science plugin. Install it."
    if re.search(r"sessionId|gds\.aura\.", message) and ".neo4j.io" in uri:
        return "This needs the Graph Data Science plugin, and cannot use Aura Graph Analytics."
    return ""


def _refusal(error: Neo4jError, address: Address, private: bool) -> str:
    """Why a server that answered would not do the work."""
    code, message = error.code or "", (error.message or "").strip()
    server, stop = f"The server at {address.uri}", f"run `{server_command('stop')}`"
    if isinstance(error, AuthError):
        remedy = "Set NEO4J_USERNAME and NEO4J_PASSWORD."
        if private:
            remedy = f"To get a new password, run: {server_command('reset-password')}"
        return f"{server} refused the user {address.user!r} or the password. {remedy}"
    if code.endswith("AccessMode"):
        allow = option("write", True)
        return f"That statement writes, and queries are read-only. Add {allow} to allow it."
    if code.endswith("Security.Forbidden"):
        return f"Neo4j: {message}\nAsk the server's administrator for that privilege."
    if code.endswith("DatabaseNotFound"):
        return f"The server has no database {address.database!r}. Check NEO4J_DATABASE."
    if is_out_of_memory(error):
        remedy = "Choose fewer documents, or use a server with more memory."
        if private:
            remedy = f"Set GOWDB_HEAP higher (say 8g), {stop}, and try again."
        return f"Neo4j ran out of memory. {remedy}"
    if code.startswith("Neo.DatabaseError") or code.endswith("DatabaseUnavailable"):
        first_line = message.partition("\n")[0][:200]
        restart = stop if private else "restart the server"
        return (
            f"Neo4j failed: {first_line}\n"
            f"If its disk is full, make room, {restart}, and run the command again."
        )
    return f"Neo4j: {message}"


def _no_connection(causes: list[BaseException], uri: str) -> str:
    """Why the user's own server could not be reached."""
    scheme, first_cause = re.split(r"[+:]", uri)[0], causes[-1]
    reasons = " ".join(map(str, causes))
    if isinstance(first_cause, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {uri} is not trusted: {first_cause.verify_message}.\n"
            f"Name its authority's file in SSL_CERT_FILE, or use {scheme}+ssc:// to skip the check."
        )
    if isinstance(first_cause, ssl.SSLError) and "Couldn't connect" in reasons:
        return (
            f"The server at {uri} did not accept an encrypted (TLS) connection.\n"
            f"If it has no encryption, begin the address with {scheme}://"
        )
    if "handshake" in reasons and uri.startswith(f"{scheme}:"):
        return (
            f"The server at {uri} did not accept an unencrypted connection.\n"
            f"If it requires encryption (TLS), begin the address with {scheme}+s://"
        )
    return (
        f"No Neo4j server answers at {uri}: {first_cause}.\n"
        f"Start it, or correct {option('uri')} or GOWDB_URI, and run the command again."
    )


def _causes(error: BaseException | None) -> list[BaseException]:
    """An error and what led to it, earliest last. Of a cluster's servers, only the first counts."""
    if isinstance(error, BaseExceptionGroup):
        return _causes(error.exceptions[0])
    return [error, *_causes(error.__cause__)] if error else []
