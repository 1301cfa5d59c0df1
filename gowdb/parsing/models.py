"""Find a spaCy model, or fetch a language's default, without importing spaCy."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from gowdb.disk.paths import cache_folder
from gowdb.errors import GowdbError, UsageError
from gowdb.messages import log, option

_NEWS = "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"
DEFAULTS = {code: f"{code}_core_news_sm" for code in _NEWS.split()} | {
    "en": "en_core_web_sm",
    "zh": "zh_core_web_sm",
}

VERSION = "3.8.0"
"""That of the default models which are fetched."""
PINNED = {
    "de_core_news_sm": (
        14_094_503,
        "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
    ),
    "en_core_web_sm": (
        12_733_133,
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    ),
}
"""The size and SHA-256 of conda-forge's packages. Its index gives those of the other defaults."""
MIRROR = "GOWDB_CONDA_MIRROR"


def locate(language: str, model: str | None) -> str:
    """What to give `spacy.load` for `model`, or for the default model of `language`."""
    if not model and language not in DEFAULTS:
        raise UsageError(
            f"There is no default model for the language {language!r}. "
            f"Use one of {', '.join(sorted(DEFAULTS))}, or name a model with {option('model')}."
        )
    name = model or DEFAULTS[language]
    if _package_folder(name):
        return name
    folder = Path(name).expanduser()
    if model and folder.is_dir():
        if not all((folder / file).is_file() for file in ("config.cfg", "meta.json")):
            raise UsageError(f"{folder} is not a spaCy model: it lacks config.cfg or meta.json.")
        return str(folder.resolve())
    if name in DEFAULTS.values():
        return str(_cached(name))
    if not name.isidentifier():
        raise UsageError(f"The model {name!r} is neither a folder nor an installed package.")
    raise _not_installed(name, "")


def describe(located: str) -> tuple[str, str, str]:
    """The name, version and language of a model that `locate` gave."""
    path = (_package_folder(located) or Path(located)) / "meta.json"
    try:
        meta = json.loads(path.read_bytes())
        return f"{meta['lang']}_{meta['name']}", meta["version"], meta["lang"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise GowdbError(f"{path} does not describe a spaCy model. Install it again.") from error


def footprint(location: str) -> tuple[int, bool]:
    """The bytes of a model's files, which it reads into memory, and whether it is a transformer."""
    files = list((_package_folder(location) or Path(location)).rglob("*"))
    size = sum(file.stat().st_size for file in files if file.is_file())
    return size, any("transformer" in file.name for file in files)


@contextmanager
def download_lock(name: str) -> Iterator[None]:
    """Keep other processes from downloading models meanwhile, and explain a failure to save."""
    from filelock import FileLock

    folder = cache_folder() / "models"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "download.lock"):
            yield
    except OSError as error:
        raise GowdbError(
            f"Could not save the model {name} in {folder}: {error.strerror or error}.\n"
            "GOWDB_CACHE names another folder for downloads."
        ) from error


def _package_folder(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    if spec and spec.origin and (folder := Path(spec.origin).parent).joinpath("meta.json").exists():
        return folder
    return None


def _not_installed(name: str, reason: str) -> GowdbError:
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return GowdbError(
        f"The spaCy model {name} is not installed{reason}. Install it with:\n"
        f"{python} -m spacy download {name}"
    )


def _cached(name: str) -> Path:
    """The folder of a default model in the cache, which is fetched if it is not there."""
    folder = cache_folder() / "models" / f"{name}-{VERSION}"
    if not folder.exists():
        with download_lock(name):
            if not folder.exists():  # another process may have fetched it meanwhile
                _fetch(name, folder)
    return folder


def _fetch(name: str, folder: Path) -> None:
    from rattler import Channel
    from rattler.package_streaming import extract

    from gowdb.disk.downloads import Download, fetch

    channel = os.environ.get(MIRROR) or Channel("conda-forge").base_url
    draft = folder.parent / "draft"
    shutil.rmtree(draft, ignore_errors=True)  # left by a run that was interrupted
    if name in PINNED:
        file, (size, sha256) = f"spacy-model-{folder.name}-pyhd8ed1ab_0.conda", PINNED[name]
    else:
        file, size, sha256 = _look_up(name, channel, draft / "index")
    log.info("Downloading the spaCy model %s (%.0f MB, once)", folder.name, size / 1e6)
    package = Download(f"noarch/{file}", draft / Path(file).name, size, sha256)
    fetch([package], channel, MIRROR)
    extract(package.target, draft)
    (draft / "site-packages" / name / folder.name).rename(folder)
    shutil.rmtree(draft)


def _look_up(name: str, channel: str, scratch: Path) -> tuple[str, int, str]:
    """The file name, size and SHA-256 of a model's package, from the channel's index."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Gateway
    from rattler.exceptions import GatewayError, InvalidChannelError

    wanted = f"spacy-model-{name} =={VERSION}"
    query = Gateway(scratch).query([channel], ["noarch"], [wanted], recursive=False)
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread has a running loop
            found = thread.submit(asyncio.run, query).result()
    except (GatewayError, InvalidChannelError) as error:
        raise _not_installed(name, ", and conda-forge's index could not be read") from error
    for record in sorted((each for records in found for each in records), reverse=True):
        if record.size and record.sha256:
            return record.file_name, record.size, record.sha256.hex()
    raise _not_installed(name, ", and conda-forge does not have it")
