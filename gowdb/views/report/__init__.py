"""The report: one HTML file that works offline and can be mailed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.disk.atomic import atomic_write
from gowdb.errors import GowdbError, UsageError
from gowdb.views.report import page
from gowdb.views.report.fields import Field
from gowdb.views.report.gathering import Contents, gather

_MOST_FIELDS = 12


@dataclass(frozen=True)
class Report:
    """A report that was written, and what its readers get."""

    path: Path
    size: int
    """Bytes."""
    passages: int
    """Distinct sentences, or pairs of them, that it embeds."""
    characters: int
    fields: list[str]
    """The metadata that it holds."""
    omissions: list[str]

    def __str__(self) -> str:
        written = f"Wrote {self.path} ({self.size / 1e6:.1f} MB)."
        held = _disclosure(self.passages, self.characters, self.fields)
        return "\n".join([f"{written} {held}", *self.omissions])


def write(
    reader: Reader,
    selection: Selection,
    path: Path,
    named: Sequence[str],
    title: str | None,
    text: bool,
) -> Report:
    """Write the report on these documents, with the named metadata."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"A report is a web page. Give it a name like {path.stem or 'a'}.html.")
    if not selection.documents:
        raise GowdbError("There is no document to report on.")
    fields = list(
        {f.name: f for f in (Field.named(reader, selection, typed) for typed in named)}.values()
    )
    if len(fields) > _MOST_FIELDS:
        raise UsageError(f"A report takes up to {_MOST_FIELDS} fields, not {len(fields)}.")
    with atomic_write(path) as draft:
        contents = gather(reader, selection, fields, title or reader.corpus.name, text=text)
        texts, report = _texts(contents), contents.report
        passages, characters = len(texts), sum(map(len, texts))
        disclosure = _disclosure(passages, characters, report["fields"])
        html = page.render(report | {"disclosure": disclosure}, contents.details)
        size = draft.write_bytes(html.encode())
    return Report(path, size, passages, characters, report["fields"], report["omissions"])


def _texts(contents: Contents) -> set[str]:
    parts = (contents.report, *contents.details.values())
    return {passage[0] for part in parts for passage in part["passages"]}


def _disclosure(passages: int, characters: int, fields: list[str]) -> str:
    text = f"{passages:,} passages of a sentence or two ({characters:,} characters of text)"
    metadata = f"the metadata {', '.join(fields)}" if fields else "no metadata"
    return f"It embeds {text if passages else 'no sentences'} and {metadata}."
