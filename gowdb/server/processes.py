"""Recognise and end a server's process.

A server is known by its command line, which names its home, and never by a pid alone: a pid
passes to other programs.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from gowdb.server.home import Home

STOP_SECONDS = 120


def arguments(home: Home) -> list[str]:
    """The end of the server's command line."""
    return [
        "org.neo4j.server.CommunityEntryPoint",
        f"--home-dir={home.root}",
        f"--config-dir={home.conf}",
        "--console-mode",
    ]


def is_server(pid: int, home: Home) -> bool:
    """Whether `pid` is the live server of `home`."""
    expected = arguments(home)
    return _command_line(pid)[-len(expected) :] == expected


def halt(home: Home) -> bool:
    """End the server of `home`, even if the record of it is lost. False if there was none."""
    import psutil

    servers = [process for process in psutil.process_iter() if is_server(process.pid, home)]
    for server in servers:
        with suppress(psutil.NoSuchProcess):
            server.terminate()
            deadline = time.monotonic() + STOP_SECONDS
            # Not wait(): that never returns in a container whose init leaves zombies.
            while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    server.kill()  # Neo4j recovers from this at its next start
                time.sleep(0.05)
    return bool(servers)


def _command_line(pid: int) -> list[str]:
    """Empty for a process that has ended or is hidden from this user."""
    if sys.platform == "linux":  # every command comes here, and importing psutil takes 10 ms
        try:
            return os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes()).split("\0")[:-1]
        except OSError:
            return []
    import psutil

    try:
        return list(psutil.Process(pid).cmdline())
    except psutil.Error:
        return []
