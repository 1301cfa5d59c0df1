"""Bytes to text."""

import io
import re
from collections.abc import Iterator
from typing import IO

from gowdb.messages import option
from gowdb.readers import limits
from gowdb.readers.entry import TooLarge, Unreadable

# Among all code pages, a short Western text is often taken for a Baltic or DOS one.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "mac_roman", "cp932", "cp949", "gb18030")
_DECLARED = re.compile(rb"<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=", re.IGNORECASE)
_UNDECODED = re.compile("[\udc80-\udcff]")
_BLOCK = 1 << 16


class TextFile(io.TextIOWrapper):
    """A decoded file. Invalid bytes are kept as surrogates, so they spoil only their own row."""

    def decoding_error(self, piece: str) -> Unreadable | None:
        """The error for a piece of this file that has invalid bytes, or None."""
        if piece.isascii() or not _UNDECODED.search(piece):
            return None
        return Unreadable(
            f"it is not all in the encoding {self.encoding!r}; "
            f"save it as UTF-8, or name its encoding with {option('encoding')}"
        )

    def peek(self, size: int) -> str:
        """The first characters, which are left to be read again."""
        characters = self.read(size)
        self.seek(0)
        return characters

    def lines(self) -> Iterator[str]:
        while line := self.readline(limits.RECORD_CHARACTERS + 1):
            if len(line) > limits.RECORD_CHARACTERS:
                raise TooLarge("a line", limits.RECORD_CHARACTERS, "characters")
            yield line

    def read_all(self, limit: int) -> str:
        blocks, size = [], 0
        while block := self.read(_BLOCK):
            blocks.append(block)
            size += len(block)
            if size > limit:
                raise TooLarge("its text", limit, "characters")
        text = "".join(blocks)
        if error := self.decoding_error(text):
            raise error
        return text.removesuffix("\x1a")  # the end-of-file mark of DOS


def decoded(stream: IO[bytes], encoding: str | None) -> TextFile:
    """Decode a seekable stream, with every kind of line end as a newline."""
    codec = encoding or _detect(stream)
    return TextFile(stream, "utf-8-sig" if codec == "utf-8" else codec, errors="surrogateescape")


def _detect(stream: IO[bytes]) -> str:
    """Ask chardet about the opening and the first block that is not ASCII, however far in."""
    opening, block = stream.read(_BLOCK), b""
    if opening.isascii() and b"\0" not in opening:  # UTF-16 can pass for ASCII with NULs in it
        blocks = iter(lambda: stream.read(_BLOCK), b"")
        block = next((each for each in blocks if not each.isascii()), b"")
    sample = opening + block + stream.readline(_BLOCK)  # so as not to end inside a character
    stream.seek(0)
    if sample.isascii() and b"\0" not in sample:
        return "utf-8"
    import chardet

    is_declared = _DECLARED.search(opening, 0, 4096)  # chardet reads the declaration
    likely = None if is_declared else _UNICODE + _CODE_PAGES
    found = chardet.detect(sample, include_encodings=likely, prefer_superset=True)["encoding"]
    if not found:
        raise Unreadable("it holds binary data, not text")
    return found
