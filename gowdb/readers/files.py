"""Find the files in paths, folders and archives, in a fixed order and within the limits."""

import gzip
import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, NoReturn, cast

from gowdb.metadata.cells import storable
from gowdb.readers import limits
from gowdb.readers.entry import TooLarge, Unreadable

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_MEDIA = re.compile(r"/media/|\.(jpe?g|png|gif)$", re.IGNORECASE)
_SYSTEM_FILES = frozenset(["__macosx", "thumbs.db", "desktop.ini", "__pycache__", "icon\r"])
_BLOCK = 1 << 20


class ExpansionBudget:
    """How far one file on disk may still expand, counting the archives inside it."""

    def __init__(self, size: Callable[[], int]) -> None:
        self._size = size
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > limits.EXPANSION_BYTES:
            limit = limits.EXPANSION_BYTES + limits.EXPANSION_RATIO * self._size()
            if self._spent > limit:
                raise TooLarge("its expanded size", limit, "bytes")

    def open_zip(self, stream: IO[bytes]) -> zipfile.ZipFile:
        """Open a zip file, counting all its members. No member is read past its declared size."""
        archive = zipfile.ZipFile(stream)
        members = archive.infolist()
        # The other methods expand a block in one step, with no bound on its size.
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise Unreadable("it is compressed by a method other than Deflate; unpack it first")
        self.spend(sum(member.file_size for member in members))
        return archive

    def open_package(self, stream: IO[bytes], streamed: str = "xl/worksheets/") -> zipfile.ZipFile:
        """Open a document that is a zip file, unless too much of it would be held in memory."""
        if stream.read(len(OLE_MAGIC)) == OLE_MAGIC:
            raise Unreadable("it has a password or is in the format of Office 2003; save it afresh")
        package = self.open_zip(stream)
        parts = (part for part in package.infolist() if not part.filename.startswith(streamed))
        if sum(p.file_size for p in parts if not _MEDIA.search(p.filename)) > limits.OFFICE_BYTES:
            raise TooLarge("its expanded markup", limits.OFFICE_BYTES, "bytes")
        return package


@dataclass(frozen=True, slots=True)
class File:
    """A file on disk or in an archive. One in an archive opens only until the next is found."""

    name: str
    """Its path below the folder or archive that the user gave, or its own name."""
    source: str
    suffix: str
    open: Opener
    budget: ExpansionBudget
    named: bool = False
    """Whether the user gave this very file."""
    folder: str = ""
    """The name of the folder or archive that the user gave."""


def suffix_of(name: str) -> str:
    _, dot, suffix = name.rpartition("/")[2].rpartition(".")
    return (dot + suffix).lower() if dot else ""


def on_disk(path: Path, name: str, source: str, *, named: bool = False) -> File:
    name = _portable_name(name)
    budget = ExpansionBudget(lambda: path.stat().st_size)
    return File(name, storable(source), suffix_of(name), lambda: path.open("rb"), budget, named)


def in_folder(folder: Path) -> Iterator[File]:
    name = _portable_name(folder.name)
    return (replace(file, folder=name) for file in _walk(folder, "", ()))


def _walk(folder: Path, prefix: str, above: tuple[Path, ...]) -> Iterator[File]:
    """Walk a resolved folder by name. Links are followed, except back into the walk."""
    above = (*above, folder)
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: _portable_name(child.name))
    except OSError as error:
        yield _failed(on_disk(folder, prefix.rstrip("/") or folder.name, str(folder)), error)
        return
    for child in children:
        if _is_hidden(child.name):
            continue
        path = Path(os.path.realpath(child) if child.is_symlink() else child.path)
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            if not any(walked.is_relative_to(path) for walked in above):
                yield from _walk(path, f"{prefix}{child.name}/", above)
            continue
        file = on_disk(path, prefix + child.name, str(path))
        if os.path.isfile(path):  # noqa: PTH113
            yield from unpacked(file)
        else:
            yield _failed(file, Unreadable("it is a broken link or not an ordinary file"))


def unpacked(file: File, depth: int = 0) -> Iterator[File]:
    """The files inside a zip or gzip file, or else the file itself."""
    if file.suffix not in (".zip", ".gz"):
        yield file
        return
    try:
        if depth == limits.ARCHIVE_DEPTH:
            raise TooLarge("its nesting", limits.ARCHIVE_DEPTH, "archives")
        inside = _in_zip(file, nested=depth > 0) if file.suffix == ".zip" else _in_gzip(file)
        for member in inside:
            yield from unpacked(member, depth + 1)
    except Exception as error:  # each damaged archive fails in a way of its own
        yield _failed(file, error)


@contextmanager
def copied(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A temporary copy of a stream, in which seeking is cheap."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def _in_zip(file: File, *, nested: bool) -> Iterator[File]:
    prefix = "" if file.named else file.name + "/"
    if file.named and suffix_of(file.name):
        file = replace(file, folder=file.name.rpartition(".")[0])
    with file.open() as stream, copied(stream) if nested else nullcontext(stream) as seekable:
        archive = file.budget.open_zip(seekable)
        members = [(_member_path(member), member) for member in archive.infolist()]
        for parts, member in sorted(members, key=lambda pair: pair[0]):
            if not parts or member.filename[-1] in "/\\" or any(map(_is_hidden, parts)):
                continue
            name = prefix + "/".join(parts)
            opener = partial(archive.open, member)
            found = replace(file, name=name, suffix=suffix_of(name), open=opener, named=False)
            locked = member.flag_bits & 1
            yield _failed(found, Unreadable("it needs a password")) if locked else found


def _member_path(member: zipfile.ZipInfo) -> list[str]:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS and Linux write UTF-8 and leave out this flag
        utf8 = name.encode("cp437", "replace").decode("utf-8", "replace")
        name = name if "\ufffd" in utf8 else utf8
    parts = _portable_name(name).replace("\\", "/").split("/")
    return [part for part in parts if part not in ("", ".", "..")]


def _in_gzip(file: File) -> Iterator[File]:
    @contextmanager
    def opener() -> Iterator[IO[bytes]]:
        with file.open() as stream, gzip.GzipFile(fileobj=stream, mode="rb") as expanded:
            yield cast(IO[bytes], expanded)

    with opener() as stream:  # gzip declares no size that can be trusted
        while block := stream.read(_BLOCK):
            file.budget.spend(len(block))
    name = file.name[:-3] if suffix_of(file.name) == ".gz" else file.name
    yield replace(file, name=name, suffix=suffix_of(name), open=opener)


def _failed(file: File, error: Exception) -> File:
    """A text file that raises the error when opened, so that it is reported in its turn."""

    def fail() -> NoReturn:
        raise error

    return replace(file, suffix=".txt", open=fail)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES


def _portable_name(name: str) -> str:
    """A name as every system spells it: macOS stores accents apart from their letters."""
    raw = name.encode("utf-8", "surrogateescape")
    return unicodedata.normalize("NFC", raw.decode("utf-8", "backslashreplace"))
