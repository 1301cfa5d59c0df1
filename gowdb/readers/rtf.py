"""Rich Text Format."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from gowdb.readers.entry import Entry, FileItem, Unreadable
from gowdb.readers.superscripts import LOWER, RAISE, without_note_marks

_PLAIN = r"(?:[^{}\\]|\\.)"
_GROUPS = rf"(?:{_PLAIN}|\{{" * 4 + _PLAIN + "*+" + r"\})*+" * 4
"""Text with groups in it, up to four deep."""
_RUN = _PLAIN + r"*?(?=[{}]|\\(?:nosupersub|up0|v0|plain|par)\b)"
"""Text up to where its formatting ends."""
_FOOTNOTE = re.compile(rf"\{{(?:\\\*)?\\footnote\b({_GROUPS})\}}", re.DOTALL)
_EDITS = {
    rf"(?<!\\)\\(?:super|up[1-9]\d*)\b ?({_RUN})": rf"{{}}{RAISE}\1{{}}{LOWER}",
    rf"(?<!\\)\\(?:v|deleted)\b{_RUN}": "",
    r"(?<!\\)\\(?:(?:par|cell|nestcell)\b ?|\n)": r"\\par\\par ",
    r"\\fldinst\b": r"\\fldinst\\plain",
}
"""striprtf knows no superscripts or hidden text, runs paragraphs together, and spells out links."""


def entries(source: str) -> Iterator[FileItem]:
    if not source.lstrip().startswith("{\\rtf"):
        raise Unreadable("it is damaged or not what its name says")
    # striprtf leaves out footnotes, so they are copied to the end.
    notes = "".join("{\\par " + note + "}" for note in _FOOTNOTE.findall(source))
    source = re.sub(r"\}(?=[\s\0]*\Z)", lambda _: notes + "}", source)
    for pattern, replacement in _EDITS.items():
        source = re.sub(pattern, replacement, source, flags=re.DOTALL)
    halves: str = rtf_to_text(source)  # type: ignore[no-untyped-call]
    text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    yield Entry(re.sub(r"\s*\n\s*\n\s*", "\n\n", without_note_marks(text)).strip())
