"""Choose the loopback ports of a server that is about to start."""

import errno
import socket
import sys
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
            ports = []
            for port in wanted:
                probe = probes.enter_context(_socket(socket.AF_INET))
                try:
                    if port != ANY:
                        locks.enter_context(FileLock(cache_folder() / f"port-{port}.lock", 0))
                    probe.bind((LOOPBACK, ANY if _taken_on_ipv6(port) else port))
                except OSError:  # busy, or claimed: filelock's Timeout is an OSError
                    probe.bind((LOOPBACK, ANY))
                ports.append(probe.getsockname()[1])
        yield ports


def _taken_on_ipv6(port: int) -> bool:
    """Web browsers try ::1 first for `localhost`, and would reach the program there."""
    with suppress(OSError), _socket(socket.AF_INET6) as probe:  # IPv6 may be switched off
        try:
            probe.bind(("::1", port))
        except OSError as error:
            return error.errno == errno.EADDRINUSE
    return False


def _socket(family: socket.AddressFamily) -> socket.socket:
    probe = socket.socket(family)
    if sys.platform == "linux":  # a port just closed is free; elsewhere this hides busy ports
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    return probe
