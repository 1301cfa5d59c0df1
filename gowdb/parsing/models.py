"""Find a spaCy model, or fetch the English default, without importing spaCy."""

import json
import logging
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from gowdb.errors import GowdbError, UsageError
from gowdb.paths import cache_folder

_NEWS = "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"
DEFAULTS = {code: f"{code}_core_news_sm" for code in _NEWS.split()} | {
    "en": "en_core_web_sm",
    "zh": "zh_core_web_sm",
}

# The English default, as conda-forge packages it.
ENGLISH = "en_core_web_sm-3.8.0"
PACKAGE = f"noarch/spacy-model-{ENGLISH}-pyhd8ed1ab_0.conda"
PACKAGE_BYTES = 12_733_133
PACKAGE_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
MIRROR = "GOWDB_CONDA_MIRROR"


def locate(language: str, model: str | None) -> str:
    """What to give `spacy.load` for `model`, or for the default model of `language`."""
    if not model and language not in DEFAULTS:
        raise UsageError(
            f"There is no default model for the language {language!r}. "
            f"Use one of {', '.join(sorted(DEFAULTS))}, or name a model with --model."
        )
    name = model or DEFAULTS[language]
    if _package_folder(name):
        return name
    folder = Path(name).expanduser()
    if model and folder.is_dir():
        if not all((folder / file).is_file() for file in ("config.cfg", "meta.json")):
            raise UsageError(f"{folder} is not a spaCy model: it lacks config.cfg or meta.json.")
        return str(folder.resolve())
    if name == DEFAULTS["en"]:
        return str(_english())
    if not name.isidentifier():
        raise UsageError(f"The model {name!r} is neither a folder nor an installed package.")
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    raise GowdbError(
        f"The spaCy model {name} is not installed. Install it with:\n"
        f"{python} -m spacy download {name}"
    )


def describe(located: str) -> tuple[str, str, str]:
    """The name, version and language of a model that `locate` gave."""
    path = (_package_folder(located) or Path(located)) / "meta.json"
    try:
        meta = json.loads(path.read_bytes())
        return f"{meta['lang']}_{meta['name']}", meta["version"], meta["lang"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise GowdbError(f"{path} does not describe a spaCy model. Install it again.") from error


def _package_folder(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    if spec and spec.origin and (folder := Path(spec.origin).parent).joinpath("meta.json").exists():
        return folder
    return None


def _english() -> Path:
    """The cached English model. Its folder appears whole or not at all."""
    folder = cache_folder() / "models" / ENGLISH
    if folder.exists():
        return folder
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "download.lock"):
            if not folder.exists():
                _fetch_english(folder)
    except OSError as error:
        raise GowdbError(
            f"Could not save the English model in {folder.parent}: {error.strerror or error}.\n"
            "GOWDB_CACHE names another folder for downloads."
        ) from error
    return folder


def _fetch_english(folder: Path) -> None:
    from rattler import Channel
    from rattler.package_streaming import extract

    from gowdb.downloads import Download, fetch

    logging.getLogger("gowdb").info(
        "Downloading the spaCy model %s (%.0f MB, once)", ENGLISH, PACKAGE_BYTES / 1e6
    )
    draft = folder.parent / "draft"
    shutil.rmtree(draft, ignore_errors=True)  # left by a run that was interrupted
    package = Download(PACKAGE, draft / "model.conda", PACKAGE_BYTES, PACKAGE_SHA256)
    fetch([package], os.environ.get(MIRROR) or Channel("conda-forge").base_url, MIRROR)
    extract(package.target, draft)
    (draft / "site-packages" / DEFAULTS["en"] / ENGLISH).rename(folder)
    shutil.rmtree(draft)
