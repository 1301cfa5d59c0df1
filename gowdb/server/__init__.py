"""The private Neo4j server: fetched, started and stopped on demand.

Finding a running server imports nothing that starting one needs.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gowdb.disk.paths import home_folder
from gowdb.errors import GowdbError
from gowdb.server.home import Address, Home
from gowdb.server.processes import halt, is_server, was_moved

__all__ = [
    "Address",
    "Status",
    "ensure_running",
    "public_folder",
    "reset_password",
    "status",
    "stop",
]


@dataclass(frozen=True)
class Status:
    """A server's state. One that is still starting has a `pid` but is not yet `running`."""

    running: bool
    pid: int | None
    address: Address | None
    home: Path
    log: Path
    moved: bool = False
    """Its folder was moved while it ran, so the next command restarts it."""


def status(home: Path | None = None) -> Status:
    """The state of the server in `home`. Nothing is started or written."""
    files = Home(home_folder(home))
    with _explained():
        launch = files.launch()
        if launch and is_server(launch.pid, files):
            address = files.address(launch) if launch.ready else None
            return Status(launch.ready, launch.pid, address, files.root, files.log)
        if launch and was_moved(launch.pid):
            return Status(False, launch.pid, None, files.root, files.log, moved=True)
        return Status(False, None, None, files.root, files.log)


def ensure_running(home: Path | None = None, *, gds: bool = True) -> Address:
    """The address of the server in `home`, which is fetched and started if need be.

    With `gds` false, a server that this call starts is a plain Neo4j.
    """
    if address := status(home).address:
        return address
    from gowdb.server.boot import boot

    files = Home(home_folder(home))
    with _explained(), _locked(files):
        return files.address(boot(files, gds))


def stop(home: Path | None = None) -> bool:
    """Stop the server in `home` and wait until it has gone. False if it was not running."""
    files = Home(home_folder(home))
    with _explained():
        if not files.record.exists():
            return halt(files)
        with _locked(files):
            return halt(files)


def reset_password(home: Path | None = None) -> Address:
    """Restart the server in `home` with a new random password. The corpora are kept."""
    from gowdb.server.boot import begin_password_reset, boot

    files = Home(home_folder(home))
    with _explained(), _locked(files):
        begin_password_reset(files)
        return files.address(boot(files, gds=True))


def public_folder(home: Path | None = None) -> Path:
    """The folder served as /browser/gowdb/, to anyone on this machine and with no password."""
    files = Home(home_folder(home))
    with _explained():
        files.root.mkdir(0o700, parents=True, exist_ok=True)
        files.public.mkdir(parents=True, exist_ok=True)
    return files.public


@contextmanager
def _locked(home: Home) -> Iterator[None]:
    """Let one process at a time start or stop the server."""
    from filelock import FileLock

    home.root.mkdir(0o700, parents=True, exist_ok=True)
    with FileLock(home.lock):
        yield


@contextmanager
def _explained() -> Iterator[None]:
    """Turn a failure of the file system into advice."""
    try:
        yield
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise GowdbError(
            f"The private server failed: {error.strerror or error}{place}.\n"
            "GOWDB_HOME and GOWDB_CACHE name other folders for its data and its downloads."
        ) from error
