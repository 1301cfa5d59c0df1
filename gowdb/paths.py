"""Where gowdb keeps things on this machine."""

import os
from pathlib import Path

import platformdirs


def home_folder(home: Path | None = None) -> Path:
    """The private server's folder: `home`, else GOWDB_HOME, else the user's data folder."""
    chosen = home or os.environ.get("GOWDB_HOME")
    return (
        Path(chosen or platformdirs.user_data_path("gowdb", False) / "server")
        .expanduser()
        .resolve()
    )


def cache_folder() -> Path:
    """The folder of downloads, shared by all of a user's homes: GOWDB_CACHE, else their cache."""
    chosen = os.environ.get("GOWDB_CACHE")
    return Path(chosen or platformdirs.user_cache_path("gowdb", False)).expanduser().resolve()
