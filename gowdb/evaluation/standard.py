"""A gold standard joined to the documents of a corpus."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gowdb.analysis import contents
from gowdb.analysis.scope import Scope
from gowdb.errors import GowdbError, UsageError
from gowdb.evaluation import gold, ids
from gowdb.evaluation.gold import Gold
from gowdb.messages import log

Source = str | os.PathLike[str] | Mapping[Any, str | Iterable[str]] | None
USUAL_FIELDS = ("keyphrases", "keywords")
_NAMED = 5


def suffix(source: Source) -> str:
    """The ending of a gold file, or nothing if this is not one."""
    ending = Path(source).suffix.lower() if isinstance(source, str | os.PathLike) else ""
    return ending if ending in gold.SUFFIXES else ""


def of(scope: Scope, source: Source) -> Gold:
    """The gold terms of the scope's documents that have any. Says what it leaves out."""
    if isinstance(source, Mapping):
        found = _joined(scope, gold.from_values(source))
    elif source is not None and suffix(source):
        found = _joined(scope, gold.from_file(Path(source)))
    else:
        field, table = _field(scope, source), contents.documents(scope)
        found = gold.from_values(dict(zip(table["document"], table.get(field, []), strict=False)))
    chosen = {id_: found[id_] for id_ in scope.documents if found.get(id_)}
    if not chosen:
        raise GowdbError("None of the chosen documents has gold terms, so none can be scored.")
    _report(
        "Documents left out for having no gold", [d for d in scope.documents if d not in chosen]
    )
    return chosen


def _field(scope: Scope, named: str | os.PathLike[str] | None) -> str:
    fields = scope.fields.names
    if named is None:
        usual = (field for name in USUAL_FIELDS for field in fields if field.lower() == name)
        if field := next(usual, None):
            return field
        raise UsageError(
            f"{scope.stored.name!r} has no field called {' or '.join(USUAL_FIELDS)}. "
            "Give --gold a field, a .ref file or a .lst file."
        )
    if str(named) not in fields and Path(named).suffix:
        raise UsageError(
            f"{named} is no field, and a gold file ends in .ref or .lst. "
            "Load a table of gold with: gowdb ingest PATH --metadata TABLE"
        )
    return scope.fields.find(str(named))


def _joined(scope: Scope, by_id: Gold) -> Gold:
    if not by_id:
        raise GowdbError("The gold standard is empty.")
    documents = scope.select().documents
    matched = ids.match(by_id, documents)
    if not matched:
        raise GowdbError(
            f"No gold id matches a document. The gold has ids like {_some(list(by_id))}; "
            f"{scope.stored.name!r} has {_some(documents) or 'no documents'}."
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
    return ", ".join(names[:_NAMED]) + ", …" * (len(names) > _NAMED)
