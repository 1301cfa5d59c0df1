"""Rich Text Format."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from gowdb.readers.entry import Entry, Found, Unreadable
from gowdb.readers.marks import DOWN, UP, without_marks

_EDITS = {
    r"\{((?:\\[a-z]+-?\d*\s*)*?)\\super\b ?([^{}]*)\}": rf"{{\1 {UP}\2{DOWN}}}",
    r"\\super\b ?([^{}]*?)\\nosupersub\b ?": rf" {UP}\1{DOWN}",
    r"\{(?:\\[a-z]+-?\d*\s*)*?\\(?:v|deleted)\b[^{}]*\}": "",
    r"\\(?:par|cell|nestcell)\b ?|(?<!\\)\\\n": r"\\par\\par ",
    r"\\fldinst\b": r"\\fldinst\\plain",
}
"""striprtf knows no superscripts or hidden text, runs paragraphs together, and spells out links."""


def entries(source: str) -> Iterator[Found]:
    if not source.lstrip().startswith("{\\rtf"):
        raise Unreadable("it is damaged or not what its name says")
    for pattern, replacement in _EDITS.items():
        source = re.sub(pattern, replacement, source)
    halves: str = rtf_to_text(source)  # type: ignore[no-untyped-call]
    text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    yield Entry(re.sub(r"\s*\n\s*\n\s*", "\n\n", without_marks(text)).strip())
