"""End a server's process."""

import time
from contextlib import suppress

import psutil

STOP_SECONDS = 120


def halt(process: psutil.Process) -> None:
    """Ask the process to end, and kill it if it will not. Neo4j recovers from either."""
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        # Not process.wait(): that never returns in a container whose init leaves zombies.
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.05)
