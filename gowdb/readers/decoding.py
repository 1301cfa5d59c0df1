"""Bytes to text."""

import io
import re
from collections.abc import Iterator
from typing import IO

from gowdb import limits
from gowdb.readers.entry import TooLarge, Unreadable

# Among all code pages, a short Western text is often taken for a Baltic or Greek one.
_LIKELY = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_MEANS_WINDOWS = re.compile(r"iso-?8859-1|latin-?1|us-ascii|utf.*", re.IGNORECASE)
_BLOCK = 1 << 16
_UNDECODED = re.compile("[\udc80-\udcff]")
_MISREAD = re.compile("â€|[ÂÃÐÑ][\xa0-¿]|[À-ÖØ-öø-ÿ]{5}|[a-z][ŽŠÕ]|[a-z][‚ƒˆ‰³¹¿][a-z]")
"""What Windows-1252 makes of UTF-8, of other alphabets and of the Mac and DOS code pages."""


class Text(io.TextIOWrapper):
    """A decoded file. Bytes that do not fit spoil only the row that holds them: see `fault`."""

    guessed = False

    def fault(self, piece: str) -> Unreadable | None:
        """What is wrong with the decoding of a piece of this file, if anything."""
        if piece.isascii():
            return None
        doubtful = self.guessed and not self.encoding.lower().startswith("utf")
        if _UNDECODED.search(piece) or (doubtful and _MISREAD.search(piece)):
            return Unreadable(
                f"it is not all in the encoding {self.encoding}; "
                "save it as UTF-8, or name its encoding with --encoding"
            )
        return None

    def lines(self) -> Iterator[str]:
        while line := self.readline(limits.RECORD_CHARACTERS + 1):
            if len(line) > limits.RECORD_CHARACTERS:
                raise TooLarge("a line", limits.RECORD_CHARACTERS, "characters")
            yield line

    def whole(self, limit: int) -> str:
        blocks, size = [], 0
        while block := self.read(_BLOCK):
            blocks.append(block)
            if (size := size + len(block)) > limit:
                raise TooLarge("its text", limit, "characters")
        text = "".join(blocks)
        if error := self.fault(text):
            raise error
        return text.removesuffix("\x1a")


def decoded(stream: IO[bytes], encoding: str | None, declared: str | None = None) -> Text:
    """Decode a seekable stream, with every kind of line end as a newline.

    A web page's `declared` encoding counts only if it is not Unicode: editors leave it stale.
    """
    codec = encoding or _detect(stream)
    if declared and not encoding and not codec.lower().startswith("utf"):
        codec = encoding = "cp1252" if _MEANS_WINDOWS.fullmatch(declared) else declared
    if codec.lower().replace("_", "-") in ("utf-8", "utf8"):
        codec = "utf-8-sig"
    try:
        text = Text(stream, codec, errors="surrogateescape")
    except LookupError:
        raise Unreadable(f"its encoding {codec!r} is unknown; name it with --encoding") from None
    text.guessed = not encoding
    return text


def _detect(stream: IO[bytes]) -> str:
    """Judge by the first block that is not plain ASCII, however far into the file it is."""
    block = stream.read(_BLOCK)
    if b"\0" not in block:  # UTF-16 can pass for ASCII with NULs in it
        while block and block.isascii():
            block = stream.read(_BLOCK)
    block += stream.readline(_BLOCK)  # so as not to end inside a character
    stream.seek(0)
    if not block:
        return "utf-8"
    import chardet

    found = chardet.detect(block, include_encodings=_LIKELY)
    if not found["encoding"]:
        raise Unreadable("it holds binary data, not text")
    return found["encoding"]
