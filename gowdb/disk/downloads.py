"""Fetch files of known size and SHA-256. A file gets its name only once it has been checked."""

import hashlib
import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from multiprocessing.pool import ThreadPool
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3.util import Retry

from gowdb.disk.atomic import atomic_write
from gowdb.errors import GowdbError

CONNECTIONS = 6
"""Few, and kept alive: a connection for each file is far slower, and floods the name server."""
ATTEMPTS = 3
TIMEOUT_SECONDS = 30
_RETRY = Retry(
    ATTEMPTS - 1,
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503, 504),
    respect_retry_after_header=False,  # it can ask for hours, so the user is told instead
    raise_on_status=False,
)


@dataclass(frozen=True)
class Download:
    """A file at the path `remote` of a repository, to be saved as `target`."""

    remote: str
    target: Path
    size: int
    sha256: str


def fetch(downloads: list[Download], repository: str, mirror_variable: str) -> None:
    """Fetch several files at a time, largest first so that they end together.

    A failure names `mirror_variable` as the way to choose another repository.
    """
    total, cancelled = sum(download.size for download in downloads), Event()
    with (
        requests.Session() as session,
        tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=None) as bar,
        ThreadPool(CONNECTIONS) as pool,  # unlike an executor, it never waits for a stalled thread
    ):
        session.headers["User-Agent"] = f"gowdb/{version('gowdb')}"
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_RETRY))

        def advance(count: int) -> None:
            if cancelled.is_set():
                raise InterruptedError
            bar.update(count)

        def save(download: Download) -> None:
            url = f"{repository.rstrip('/')}/{download.remote}"
            try:
                content = _read(session, url, download.size, advance)
            except requests.RequestException as error:
                raise failure(download, _reason(error)) from None
            if hashlib.sha256(content).hexdigest() != download.sha256:
                raise failure(download, "its checksum is wrong, so it was discarded")
            download.target.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(download.target) as draft:
                draft.write_bytes(content)

        def failure(download: Download, reason: str) -> GowdbError:
            host = (urlsplit(repository).netloc or repository).rpartition("@")[2]  # no password
            return GowdbError(
                f"Could not download {download.remote.rpartition('/')[2]} from {host}: {reason}.\n"
                f"Try again later, or set {mirror_variable} to a mirror's address."
            )

        saved = pool.imap_unordered(save, sorted(downloads, key=lambda download: -download.size))
        try:
            with suppress(StopIteration):
                while True:  # in short waits, because on Windows Ctrl-C does not end a wait
                    with suppress(multiprocessing.TimeoutError):
                        saved.next(timeout=0.2)
        finally:
            cancelled.set()


def _read(
    session: requests.Session, url: str, size: int, advance: Callable[[int], None]
) -> bytearray:
    """The body at `url`. The session retries a request; a body that breaks off is retried here."""
    attempts = 0
    while True:
        content = bytearray()
        with session.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            try:
                for chunk in response.iter_content(1 << 16):
                    content += chunk
                    advance(len(chunk))
                    if len(content) > size:
                        break
                return content
            except requests.RequestException:
                advance(-len(content))
                attempts += 1
                if attempts == ATTEMPTS:
                    raise


def _reason(error: requests.RequestException) -> str:
    """Why a request failed, in a few words."""
    match error:
        case requests.HTTPError(response=requests.Response(status_code=429) as response):
            wait = response.headers.get("Retry-After", "")
            asked = f", and asks for a pause of {wait} seconds" if wait.isdigit() else ""
            return f"it is limiting the downloads from your network (HTTP 429){asked}"
        case requests.HTTPError(response=requests.Response() as response):
            return f"HTTP {response.status_code} {response.reason}"
        case requests.exceptions.SSLError():
            return "its certificate is not trusted (REQUESTS_CA_BUNDLE names your own)"
        case requests.exceptions.ChunkedEncodingError():
            return "the connection broke off"
        case ValueError():
            return "that is not an http or https address"
        case _:
            return "no connection (check the network)"
