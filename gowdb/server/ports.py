"""Choose the loopback ports of a server that is about to start."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock

from gowdb.disk.paths import cache_folder
from gowdb.server.home import LOOPBACK

ANY = 0


@contextmanager
def claimed(*wanted: int) -> Iterator[list[int]]:
    """Each wanted port if it is free, and otherwise one that the system picks.

    Java takes seconds to bind its ports. Until the block ends, a lock file keeps this user's
    other servers from choosing the same ones.
    """
    with ExitStack() as locks:
        with ExitStack() as probes:
            ports = [probes.enter_context(_bind(port, locks)).getsockname()[1] for port in wanted]
        yield ports


def _bind(port: int, locks: ExitStack) -> socket.socket:
    """A socket on the port, or else on any. A port that was closed a moment ago counts as free."""
    if port != ANY and not _answers(port):
        with suppress(OSError):  # busy, or claimed: filelock's Timeout is an OSError
            locks.enter_context(FileLock(cache_folder() / f"port-{port}.lock", timeout=0))
            return socket.create_server((LOOPBACK, port))
    return socket.create_server((LOOPBACK, ANY))


def _answers(port: int) -> bool:
    """Whether a program listens there, which binding the port does not always reveal.

    Windows and macOS allow a bind beside a program that listens on every address. And web browsers
    try ::1 first for `localhost`, so they would reach a program there.
    """
    for host in (LOOPBACK, "::1"):
        with suppress(OSError), socket.create_connection((host, port), timeout=0.2):
            return True
    return False
