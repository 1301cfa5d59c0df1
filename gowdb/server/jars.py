"""Keep the pinned jars of Neo4j, GDS and Browser in the user's cache."""

import hashlib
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
    """The folder that holds the jars listed in `pinned`, after fetching those it lacks."""
    lines = [line for line in pinned.read_text("utf-8").splitlines() if not line.startswith("#")]
    edition = hashlib.sha256("".join(lines).encode()).hexdigest()[:12]
    folder = cache_folder() / f"neo4j-{edition}"
    jars = [_parse(line, folder) for line in lines]
    if _missing(jars):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "download.lock"):
            if missing := _missing(jars):
                megabytes = sum(jar.size for jar in missing) / 1e6
                log.info(
                    "Downloading Neo4j, GDS and Browser (%.0f MB, once) to %s", megabytes, folder
                )
                fetch(missing, os.environ.get(MIRROR) or _maven_central(), MIRROR)
    return folder


def unpack_browser(folder: Path, target: Path) -> None:
    """Unpack Browser into `target`, unless it is there, and keep the other files of `target`."""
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


def _maven_central() -> str:
    from jgo.constants import MAVEN_CENTRAL_URL

    return str(MAVEN_CENTRAL_URL)
