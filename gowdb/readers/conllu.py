"""CoNLL-U (universaldependencies.org/format.html), whose annotation is used as it is.

`write` is the inverse of reading. What CoNLL-U has no way to spell, such as a line break in a
sentence or the type of a field, it repeats exactly, as JSON, in an `# exact_...` comment.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, cast

from gowdb.metadata.cells import Typed, as_text, is_storable
from gowdb.readers import limits
from gowdb.readers.conllu_sentences import read_sentence, write_sentence
from gowdb.readers.decoding import TextFile
from gowdb.readers.entry import BadRow, Entry, TooLarge, Unreadable
from gowdb.text.model import Record, Sentence, Value

_NEWDOC = re.compile(r"#\s*newdoc(?:[ _]id\s*=(.*)|\s.*)?")
_META = re.compile(r"#\s*meta::([^=]+)=(.*)")
_EXACT = "# exact_document = "


@dataclass(slots=True)
class _Document:
    id: str = ""
    fields: dict[str, object] = field(default_factory=dict)
    sentences: list[Sentence] = field(default_factory=list)
    size: int = 0
    error: Unreadable | None = None

    def add(self, lines: list[str], first_line: int) -> None:
        try:
            for line in lines:
                if meta := _META.fullmatch(line):
                    self.fields[meta[1].strip()] = meta[2].strip()
                elif line.startswith(_EXACT):
                    self.id, fields = json.loads(line.removeprefix(_EXACT))
                    self.fields = {name: Typed(_value(cell)) for name, cell in dict(fields).items()}
                    self.id = as_text(self.id)
            if sentence := read_sentence(lines):
                self.sentences.append(sentence)
                self.size += len(sentence.text)
        except (ValueError, TypeError, RecursionError) as error:
            self.error = Unreadable(f"the sentence at line {first_line} is not CoNLL-U: {error}")
        if self.size > limits.DOCUMENT_CHARACTERS:
            self.error = TooLarge("its text", limits.DOCUMENT_CHARACTERS, "characters")

    def entry(self, row: int | None) -> Entry | BadRow:
        if self.error:
            return BadRow(row, self.error)
        text = "\n\n".join(sentence.text for sentence in self.sentences)
        return Entry(text, self.id, row, self.fields, self.sentences)


def entries(text: TextFile) -> Iterator[Entry | BadRow]:
    """A document for each `# newdoc`, or one for a file that has none."""
    document, opened, count = _Document(), False, 0
    for first_line, lines in _blocks(text):
        if newdoc := _NEWDOC.fullmatch(lines[0]):
            fields = document.fields  # metadata above the first `# newdoc` is that document's
            if opened or document.sentences or document.error:
                count += 1
                yield document.entry(count)
                fields = {}
            document, opened = _Document((newdoc[1] or "").strip(), fields), True
        document.error = document.error or text.decoding_error("".join(lines))
        if not document.error:
            document.add(lines, first_line)
    yield document.entry(count + 1 if count else None)


def _blocks(text: TextFile) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines between blank lines, with any `# newdoc` first."""
    lines: list[str] = []
    first = size = 0
    for number, line in enumerate(text.lines(), 1):
        line = line.rstrip("\n").lstrip("\ufeff")
        blank, newdoc = not line.strip(" \t\x1a"), _NEWDOC.fullmatch(line)
        if lines and (blank or (newdoc and not lines[-1].startswith("#"))):
            yield first, lines
            lines, size = [], 0
        if not blank:
            first = first if lines else number
            lines.insert(0 if newdoc else len(lines), line)
            size += len(line)
            if size > limits.RECORD_CHARACTERS:
                raise TooLarge("a sentence", limits.RECORD_CHARACTERS, "characters")
    if lines:
        yield first, lines


def _value(cell: Any) -> Value:
    match cell:
        case {"datetime": str(moment)}:
            return datetime.fromisoformat(moment)
        case {"date": str(day)}:
            return date.fromisoformat(day)
    items = cell if isinstance(cell, list) else [cell]
    if not is_storable(items):
        raise ValueError(f"{cell!r:.40} cannot be metadata")
    return cast(Value, cell)


def _tagged_date(value: date) -> dict[str, str]:
    return {"datetime" if isinstance(value, datetime) else "date": value.isoformat()}


def write(record: Record) -> str:
    """Write one annotated document. The results for several can be joined into one file."""

    def line(text: str) -> str:
        return " ".join(text.split())

    lines = [f"# newdoc id = {line(record.id)}"]
    for name, value in record.metadata.items():
        lines.append(f"# meta::{line(name).replace('=', '_')} = {line(as_text(value))}")
    lines.append(_EXACT + json.dumps([record.id, record.metadata], default=_tagged_date))
    for number, sentence in enumerate(record.sentences or [], 1):
        lines.append(f"# sent_id = {'_'.join(record.id.split())}-{number}")
        lines += [*write_sentence(sentence), ""]
    return "\n".join(lines) + ("\n" if record.sentences else "\n\n")
