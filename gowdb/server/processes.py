"""Recognise and end a server's process.

A server is known by its command line, which names its home, and never by a pid alone: a pid
passes to other programs.
"""

import os
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gowdb.errors import GowdbError
from gowdb.server.home import Home

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
STOP_SECONDS = 120
_HOME_OPTION = "--home-dir="


def arguments(home: Home) -> list[str]:
    """The end of the server's command line."""
    return [
        MAIN_CLASS,
        f"{_HOME_OPTION}{home.root}",
        f"--config-dir={home.conf}",
        "--console-mode",
    ]


def is_server(pid: int, home: Home) -> bool:
    """Whether `pid` is a live server that was started in `home`."""
    started_in = _starting_home(pid)
    return started_in is not None and started_in.root == home.root


def was_moved(pid: int) -> bool:
    """Whether `pid` is a live server whose folder has been moved away from under it.

    The folder takes the record of the start with it. A copy leaves the record where it was.
    """
    if started_in := _starting_home(pid):
        with suppress(OSError):  # another user's server
            launch = started_in.launch()
            return launch is None or launch.pid != pid
    return False


def halt(home: Home) -> bool:
    """End the server of `home`, even if it was moved or its record is lost. False if none runs."""
    import psutil

    pids = {pid for pid in psutil.pids() if is_server(pid, home)}
    launch = home.launch()
    if launch and was_moved(launch.pid):
        pids.add(launch.pid)
    if launch and pids:
        with suppress(OSError, GowdbError):  # a full disk must not keep the server up
            home.save(replace(launch, pid=0, ready=False))  # other commands now wait for the lock
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(pid)
            server.terminate()
            deadline = time.monotonic() + STOP_SECONDS
            # Not wait(): that never returns in a container whose init leaves zombies.
            while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    server.kill()  # Neo4j recovers from this at its next start
                time.sleep(0.05)
    return bool(pids)


def _starting_home(pid: int) -> Home | None:
    """The home that a server's command line names. None for any other process."""
    words = _command_line(pid)
    for word in words:
        if word.startswith(_HOME_OPTION):
            home = Home(Path(word.removeprefix(_HOME_OPTION)))
            expected = arguments(home)
            if words[-len(expected) :] == expected:
                return home
    return None


def _command_line(pid: int) -> list[str]:
    """A process's arguments. Empty for one that has ended or is hidden from this user."""
    if sys.platform == "linux":  # every command comes here, and importing psutil takes 10 ms
        try:
            return os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes()).split("\0")[:-1]
        except OSError:
            return []
    import psutil

    try:
        return list(psutil.Process(pid).cmdline())
    except (psutil.Error, OSError, SystemError):  # on macOS, psutil also raises the last two
        return []
