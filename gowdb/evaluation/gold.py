"""Gold terms by document: from a `.ref` or `.lst` file, a metadata field, or a mapping."""

import ast
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gowdb.analysis import documents
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection, select
from gowdb.errors import GowdbError, UsageError
from gowdb.evaluation import gold_ids
from gowdb.messages import either, log, option
from gowdb.readers.lists import read_text

Gold = dict[str, list[str]]
Source = str | os.PathLike[str] | Mapping[Any, str | Iterable[str]] | None

_SUFFIXES = (".ref", ".lst")
_USUAL_FIELDS = ("keyphrases", "keywords")
_NAMED = 5
_SEPARATOR = re.compile(r"[;|\t\n]")


def suffix(source: Source) -> str:
    """The ending of a gold file, or nothing if this is not one."""
    ending = Path(source).suffix.lower() if isinstance(source, str | os.PathLike) else ""
    return ending if ending in _SUFFIXES else ""


def of_documents(reader: Reader, selection: Selection, source: Source) -> Gold:
    """The gold terms of the selected documents that have any. Says what it leaves out."""
    if isinstance(source, Mapping):
        found = _by_document(reader, from_values(source))
    elif source is not None and suffix(source):
        found = _by_document(reader, from_file(Path(source)))
    else:
        field, table = _field(reader, source), documents.documents(reader, selection)
        found = from_values(dict(zip(table["document"], table.get(field, []), strict=False)))
    chosen = {id_: found[id_] for id_ in selection.documents if found.get(id_)}
    if not chosen:
        raise GowdbError("None of the chosen documents has gold terms, so none can be scored.")
    _report(
        "Documents left out for having no gold", [d for d in selection.documents if d not in chosen]
    )
    return chosen


def _field(reader: Reader, named: str | os.PathLike[str] | None) -> str:
    fields = reader.fields.names
    if named is None:
        usual = (field for name in _USUAL_FIELDS for field in fields if field.lower() == name)
        if field := next(usual, None):
            return field
        raise UsageError(
            f"{reader.corpus.name!r} has no field called {' or '.join(_USUAL_FIELDS)}. "
            f"Give {option('gold')} a field, a .ref file or a .lst file."
        )
    if str(named) not in fields and Path(named).suffix:
        loading = either(
            python="corpus.ingest(metadata=TABLE)", cli="gowdb ingest PATH --metadata TABLE"
        )
        raise UsageError(
            f"{named} is no field, and a gold file ends in .ref or .lst. "
            f"Load a table of gold with: {loading}"
        )
    return reader.fields.find(str(named))


def _by_document(reader: Reader, by_id: Gold) -> Gold:
    if not by_id:
        raise GowdbError("The gold standard is empty.")
    known = select(reader).documents
    matched = gold_ids.match(by_id, known)
    if not matched:
        raise GowdbError(
            f"No gold id matches a document. The gold has ids like {_some(list(by_id))}; "
            f"{reader.corpus.name!r} has {_some(known) or 'no documents'}."
        )
    _report("Gold ids that match no document", [id_ for id_ in by_id if id_ not in matched])
    result: Gold = {}
    for id_, document in matched.items():
        result.setdefault(document, []).extend(by_id[id_])
    return result


def _report(what: str, names: list[str]) -> None:
    if names:
        log.warning("%s: %s (%s).", what, f"{len(names):,}", _some(names))


def _some(names: list[str]) -> str:
    return ", ".join([*names[:_NAMED], "…"] if len(names) > _NAMED else names)


def from_file(path: Path) -> Gold:
    """Lines of `id<TAB>key;key` in a `.ref` file, or of `id key key` in a `.lst` file."""
    gold: Gold = defaultdict(list)
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        if path.suffix.lower() == ".lst":
            id_, *terms = line.split()
        else:
            id_, tab, rest = line.partition("\t")
            if not id_.strip() or (not tab and (";" in line or len(line.split()) > 1)):
                raise GowdbError(
                    f"Line {number} of {path} is not an id, a tab, and keyphrases with ; between."
                )
            terms = re.split(r"[;\t]", rest)
        gold[id_.strip()] += _cleaned(terms)
    return dict(gold)


def from_values(values: Mapping[Any, Any]) -> Gold:
    """Each value is a list of terms, or a string of them with `;`, `|` or line breaks between.

    Commas separate terms only where no string has one of those.
    """
    cells = {str(id_): _list_in_cell(value) for id_, value in values.items()}
    marked = any(isinstance(cell, str) and _SEPARATOR.search(cell) for cell in cells.values())
    separator = _SEPARATOR if marked else re.compile(",")
    gold = {}
    for id_, cell in cells.items():
        if isinstance(cell, str):
            cell = separator.split(cell)
        gold[id_] = _cleaned(cell) if isinstance(cell, Iterable) else []
    return gold


def _list_in_cell(value: Any) -> Any:
    """The list in a cell such as `['a', 'b']`, which is how pandas saves one to CSV."""
    if isinstance(value, str) and re.fullmatch(r"\[(['\"].*['\"])?\]", value.strip(), re.DOTALL):
        try:
            return ast.literal_eval(value.strip())
        except (SyntaxError, ValueError):
            return value
    return value


def _cleaned(terms: Iterable[Any]) -> list[str]:
    return [text for term in terms if term is not None and (text := " ".join(str(term).split()))]
