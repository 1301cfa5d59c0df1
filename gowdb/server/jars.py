"""Fetch the pinned jars of Neo4j, GDS and Browser into the user's cache, once."""

import hashlib
import logging
import os
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import requests
from filelock import FileLock
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3.util import Retry

from gowdb.errors import GowdbError
from gowdb.paths import cache_folder

PINNED = Path(__file__).with_name("jars.txt")
CONNECTIONS = 6
ATTEMPTS = 3
TIMEOUT_SECONDS = 30

log = logging.getLogger("gowdb")


@dataclass(frozen=True)
class Jar:
    """A line of the pinned list."""

    folder: str
    coordinate: str
    size: int
    sha256: str

    @property
    def remote(self) -> str:
        """Its path in a Maven repository."""
        group, artifact, version, *classifier = self.coordinate.split(":")
        name = "-".join([artifact, version, *classifier])
        return f"{group.replace('.', '/')}/{artifact}/{version}/{name}.jar"

    @property
    def local(self) -> Path:
        """Its path in the cache. Artifacts of two groups may share a name, so the group is kept."""
        return Path(self.folder, self.coordinate.replace(":", "-") + ".jar")


def install(pinned: Path = PINNED) -> Path:
    """The folder that holds the jars listed in `pinned`, after fetching those it lacks."""
    lines = [line for line in pinned.read_text("utf-8").splitlines() if not line.startswith("#")]
    jars = [Jar(f, c, int(size), sha256) for f, c, size, sha256 in map(str.split, lines)]
    edition = hashlib.sha256("".join(lines).encode()).hexdigest()[:12]
    folder = cache_folder() / f"neo4j-{edition}"
    if _missing(jars, folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "download.lock"):
            if missing := _missing(jars, folder):
                _fetch_all(missing, folder)
    return folder


def unpack_browser(folder: Path, target: Path) -> None:
    """Unpack Browser into `target`, unless it is there, and keep the other files of `target`."""
    (jar,) = (folder / "browser").glob("*.jar")
    stamp = target / f"{jar.stem}.unpacked"
    if not stamp.exists():
        with zipfile.ZipFile(jar) as archive:
            archive.extractall(target, [n for n in archive.namelist() if n.startswith("browser/")])
        stamp.touch()


def _missing(jars: list[Jar], folder: Path) -> list[Jar]:
    """A jar gets its name only once its sum is checked, so its size is enough to trust it."""
    return [
        jar
        for jar in jars
        if not (path := folder / jar.local).exists() or path.stat().st_size != jar.size
    ]


def _repository() -> str:
    if mirror := os.environ.get("GOWDB_MAVEN_MIRROR"):
        return mirror.rstrip("/")
    from jgo.constants import MAVEN_CENTRAL_URL

    return str(MAVEN_CENTRAL_URL)


def _fetch_all(jars: list[Jar], folder: Path) -> None:
    """Fetch over a few kept-alive connections, largest first so that they end together."""
    size = sum(jar.size for jar in jars)
    log.info("Downloading Neo4j, GDS and Browser (%d MB, once) into %s", size / 1e6, folder)
    repository, cancelled = _repository(), Event()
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

        try:
            for done in as_completed(
                pool.submit(_fetch, session, repository, jar, folder / jar.local, advance)
                for jar in sorted(jars, key=lambda jar: -jar.size)
            ):
                done.result()
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)


def _fetch(
    session: requests.Session,
    repository: str,
    jar: Jar,
    target: Path,
    advance: Callable[[int], None],
) -> None:
    """Fetch one jar. The session retries a request; a body that breaks off is retried here."""
    host = urlsplit(repository).netloc.rpartition("@")[2] or repository  # never its password
    for attempts_left in reversed(range(ATTEMPTS)):
        content = bytearray()
        try:
            url = f"{repository}/{jar.remote}"
            with session.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
                response.raise_for_status()
                for chunk in response.iter_content(1 << 17):
                    content += chunk
                    advance(len(chunk))
                    if len(content) > jar.size:
                        break
            break
        except requests.RequestException as error:
            advance(-len(content))
            broke_off = content or isinstance(error, requests.exceptions.ChunkedEncodingError)
            if not (broke_off and attempts_left):
                raise GowdbError(
                    f"Could not download {jar.coordinate} from {host}: {_reason(error)}.\n"
                    "Check the network and run the command again, or set GOWDB_MAVEN_MIRROR "
                    "to the address of a Maven mirror."
                ) from error
    if hashlib.sha256(content).hexdigest() != jar.sha256:
        raise GowdbError(
            f"{jar.coordinate} from {host} has the wrong checksum and was discarded.\n"
            "Run the command again, or set GOWDB_MAVEN_MIRROR to another Maven mirror."
        )
    target.parent.mkdir(exist_ok=True)
    draft = target.with_suffix(".part")
    draft.write_bytes(content)
    draft.replace(target)


def _reason(error: requests.RequestException) -> str:
    match error:
        case requests.HTTPError(response=response) if response is not None:
            return f"HTTP {response.status_code} {response.reason}"
        case requests.exceptions.RetryError():
            return "it is busy or failing"
        case requests.exceptions.SSLError():
            return "its certificate is not trusted (REQUESTS_CA_BUNDLE names your own)"
        case requests.exceptions.ChunkedEncodingError():
            return "the connection broke off"
        case ValueError():
            return "that is not an http or https address"
        case _:
            return "no connection"
