"""Keep the pinned jars of Neo4j, GDS, Browser and D3 in the user's cache.

The first three are GPL-3.0, so they are fetched on the user's machine and never bundled.
"""

import hashlib
import math
import os
import shutil
import zipfile
from pathlib import Path

from filelock import FileLock

from gowdb.disk.downloads import Download, fetch
from gowdb.disk.paths import cache_folder
from gowdb.messages import log

PINNED = Path(__file__).with_name("jars.txt")
MIRROR = "GOWDB_MAVEN_MIRROR"


def install(pinned: Path = PINNED) -> Path:
    """The folder of the jars listed in `pinned`, after fetching any that the server lacks."""
    folder, server, d3 = _read_list(pinned)
    if _missing(server):
        _fetch("Neo4j, GDS and Browser", server + d3, folder)
    return folder


def d3_script() -> str:
    """The text of D3, which the report embeds. Only its own jar is fetched if it is missing."""
    folder, _, [jar] = _read_list(PINNED)
    if _missing([jar]):
        _fetch("D3", [jar], folder)
    with zipfile.ZipFile(jar.target) as archive:
        [name] = [name for name in archive.namelist() if name.endswith("/dist/d3.min.js")]
        return archive.read(name).decode()


def unpack_browser(folder: Path, target: Path) -> None:
    """Unpack Browser into `target`, unless it is there, and keep the other files of `target`.

    Neo4j serves Browser from the first place on the class path that has it, so gowdb's style and
    guide must be in the same folder. A second jar for them would break Browser.
    """
    (jar,) = (folder / "browser").glob("*.jar")
    stamp = target / f"{jar.stem}.unpacked"
    if not stamp.exists():
        with zipfile.ZipFile(jar) as archive:
            archive.extractall(target, [n for n in archive.namelist() if n.startswith("browser/")])
        stamp.touch()


def copy_gds(folder: Path, target: Path) -> None:
    """Put GDS in the empty folder `target`.

    Naming the cache in Neo4j's settings would not do: it garbles paths that are not ASCII.
    """
    for jar in (folder / "plugins").glob("*.jar"):
        shutil.copyfile(jar, target / jar.name)


def _read_list(pinned: Path) -> tuple[Path, list[Download], list[Download]]:
    """A list's folder in the cache, the server's jars, and D3's.

    Only the server's jars name the folder, so that another D3 does not fetch them all again.
    """
    lines = pinned.read_text("utf-8").splitlines()
    server = [line for line in lines if not line.startswith(("#", "d3 "))]
    edition = hashlib.sha256("".join(server).encode()).hexdigest()[:12]
    folder = cache_folder() / f"neo4j-{edition}"
    d3 = [_parse(line, folder) for line in lines if line.startswith("d3 ")]
    return folder, [_parse(line, folder) for line in server], d3


def _fetch(description: str, jars: list[Download], folder: Path) -> None:
    """Fetch the jars that are still missing once no other process is fetching them."""
    from jgo.constants import MAVEN_CENTRAL_URL

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        if missing := _missing(jars):
            megabytes = math.ceil(sum(jar.size for jar in missing) / 1e6)
            log.info("Downloading %s (%d MB, once) to %s", description, megabytes, folder)
            fetch(missing, os.environ.get(MIRROR) or MAVEN_CENTRAL_URL, MIRROR)


def _parse(line: str, folder: Path) -> Download:
    place, coordinate, size, sha256 = line.split()
    group, artifact, version, *classifier = coordinate.split(":")
    name = "-".join([artifact, version, *classifier]) + ".jar"
    return Download(
        remote=f"{group.replace('.', '/')}/{artifact}/{version}/{name}",
        target=folder / place / f"{group}-{name}",  # artifacts of two groups may share a name
        size=int(size),
        sha256=sha256,
    )


def _missing(jars: list[Download]) -> list[Download]:
    return [jar for jar in jars if not jar.target.exists() or jar.target.stat().st_size != jar.size]
