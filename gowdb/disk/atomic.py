"""Writing a file whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gowdb.errors import GowdbError


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """A draft that takes the file's place if the block succeeds. A bad place fails at once."""
    target = path.expanduser().resolve()
    if target.exists() and not target.is_file():
        raise GowdbError(f"Cannot write {path}: it is not a file.")
    try:
        folder = TemporaryDirectory(prefix=".gowdb-", dir=target.parent)
    except OSError as error:
        raise GowdbError(f"Cannot write in {target.parent}: {error.strerror}.") from error
    with folder:
        draft = Path(folder.name, target.name)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
