"""Fetch files of known size and SHA-256. A file gets its name only once it has been checked."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3.util import Retry

from gowdb.errors import GowdbError

CONNECTIONS = 6
ATTEMPTS = 3
TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Download:
    """A file at the path `remote` of a repository, to be saved as `target`."""

    remote: str
    target: Path
    size: int
    sha256: str


def fetch(downloads: list[Download], repository: str, mirror_variable: str) -> None:
    """Fetch over a few kept-alive connections, largest first so that they end together.

    A failure names `mirror_variable` as the way to choose another repository. The caller keeps
    other processes away from the targets.
    """
    size, cancelled = sum(download.size for download in downloads), Event()
    retry = Retry(ATTEMPTS - 1, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
    with (
        requests.Session() as session,
        tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None) as bar,
        ThreadPoolExecutor(CONNECTIONS) as pool,
    ):
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=retry))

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
            draft = download.target.with_suffix(".part")
            draft.write_bytes(content)
            draft.replace(download.target)

        def failure(download: Download, reason: str) -> GowdbError:
            host = (urlsplit(repository).netloc or repository).rpartition("@")[2]  # no password
            return GowdbError(
                f"Could not download {download.remote.rpartition('/')[2]} from {host}: {reason}.\n"
                f"Check the network and try again, or set {mirror_variable} to a mirror's address."
            )

        try:
            ordered = sorted(downloads, key=lambda download: -download.size)
            for done in as_completed([pool.submit(save, download) for download in ordered]):
                done.result()
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)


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
    match error:
        case requests.HTTPError(response=requests.Response() as response):
            return f"HTTP {response.status_code} {response.reason}"
        case requests.exceptions.RetryError():
            return "the repository is busy or failing"
        case requests.exceptions.SSLError():
            return "its certificate is not trusted (REQUESTS_CA_BUNDLE names your own)"
        case requests.exceptions.ChunkedEncodingError():
            return "the connection broke off"
        case ValueError():
            return "that is not an http or https address"
        case _:
            return "no connection"
