"""Where gowdb keeps things on this machine."""

import os
from pathlib import Path


def home_folder(home: Path | None = None) -> Path:
    """The private server's folder: `home`, else GOWDB_HOME, else the user's data folder."""
    if chosen := home or os.environ.get("GOWDB_HOME"):
        return Path(chosen).expanduser().resolve()
    from platformdirs import user_data_path

    return (user_data_path("gowdb", appauthor=False) / "server").resolve()


def cache_folder() -> Path:
    """The folder of downloads, shared by all of a user's homes: GOWDB_CACHE, else their cache."""
    if chosen := os.environ.get("GOWDB_CACHE"):
        return Path(chosen).expanduser().resolve()
    from platformdirs import user_cache_path

    return user_cache_path("gowdb", appauthor=False).resolve()
