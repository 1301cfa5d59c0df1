"""Writing a file completely or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gowdb.errors import GowdbError


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Give an empty draft, which replaces `path` if the block succeeds.

    A place that cannot be written fails before the block runs. Only its owner can read a `private`
    file. Any other keeps the permissions of the file that it replaces, or gets its folder's. That
    is why the draft is not in a temporary folder: on Windows it would stay private.
    """
    target = path.expanduser().resolve()
    replaces = target.exists()
    if replaces and not target.is_file():
        raise GowdbError(f"Cannot write {path}: it is not a file.")
    draft = target.with_name(f".gowdb-{os.urandom(8).hex()}.part")
    try:
        draft.touch(0o600 if private or replaces else 0o666, exist_ok=False)
    except OSError as error:
        raise GowdbError(f"Cannot write in {target.parent}: {error.strerror}.") from error
    try:
        yield draft
        if replaces and not private:
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
