"""Wait until a started server takes queries."""

import base64
import json
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from http import HTTPStatus
from http.client import HTTPConnection

from gowdb.errors import GowdbError
from gowdb.server.failures import explain
from gowdb.server.home import DATABASE, LOOPBACK, USER, Home, Launch, server_command
from gowdb.server.processes import halt

START_SECONDS = 600  # after a crash, the start includes replaying the transaction log


def wait(home: Home, launch: Launch, alive: Callable[[], bool]) -> Launch | None:
    """Record and return `launch` as ready. None if its process ends first."""
    deadline = time.monotonic() + START_SECONDS
    while alive():
        if " Started." in home.output():
            if fault := _fault(home, launch):
                halt(home)
                raise GowdbError(fault)
            home.unfinished.unlink(missing_ok=True)
            home.resetting.unlink(missing_ok=True)
            ready = replace(launch, ready=True)
            home.save(ready)
            return ready
        if time.monotonic() > deadline:
            halt(home)
            raise GowdbError(f"Neo4j did not start in {START_SECONDS} s. Its log is {home.log}")
        time.sleep(0.05)
    return None


def _fault(home: Home, launch: Launch) -> str | None:
    """Why the server cannot run a transaction, or None if it can.

    Neo4j says that it has started even when its store did not open.
    """
    login = base64.b64encode(f"{USER}:{home.address(launch).password}".encode()).decode()
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    with closing(HTTPConnection(LOOPBACK, launch.http_port, START_SECONDS)) as connection:
        connection.request("POST", f"/db/{DATABASE}/tx/commit", '{"statements": []}', headers)
        response = connection.getresponse()
        body = response.read()
    if response.status == HTTPStatus.UNAUTHORIZED:
        return (
            f"Neo4j refuses the password in {home.password}.\n"
            "If you changed the password, write the new one in that file. "
            f"If it is lost, run: {server_command('reset-password')}"
        )
    if response.status == HTTPStatus.OK and not json.loads(body)["errors"]:
        return None
    debug = home.debug_log.read_text(encoding="utf-8", errors="replace")
    return explain(debug.rpartition(" ERROR ")[2], home.debug_log)
