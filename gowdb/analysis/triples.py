"""`triples`: who does what to whom."""

from typing import Any

import pandas as pd

from gowdb.analysis import grammar, terms
from gowdb.analysis.concordance import Layout
from gowdb.analysis.counting import Counting
from gowdb.analysis.frames import concatenated
from gowdb.analysis.groups import groups_of
from gowdb.analysis.pasting import Columns
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.errors import UsageError
from gowdb.messages import log, option
from gowdb.parallel import batched

_TRIPLES = Counting(
    "commands/triples", "the commonest triples", ["subject", "verb", "object", "count", "negated"]
)
_TOP = 20


def triples(
    reader: Reader,
    selection: Selection,
    typed: tuple[str | None, str | None, str | None],
    *,
    by: str | None,
    lines: bool,
    top: int | None,
) -> pd.DataFrame:
    """The commonest triples or their lines. `typed` can narrow the subject, verb and object."""
    if by and lines:
        raise UsageError(f"Choose either {option('by')} or {option('lines')}.")
    given = {role: text for role, text in enumerate(typed) if text is not None}
    found = terms.find_all(reader, selection, list(given.values()))
    parameters = grammar.parameters(reader) | {
        "terms": [term.parameter for term in found],
        "roles": list(given),
    }
    if lines:
        table = _lines(reader, selection, parameters | Layout(top=top or 0, width=60).parameters())
    else:
        groups, most = groups_of(reader, selection, by), _TOP if top is None else top
        scans = not found or any(term.scans for term in found)
        table = _TRIPLES.commonest(reader, groups, parameters, scans=scans, top=most)
    if table.empty and selection.documents and all(term.count for term in found):
        why = grammar.why_unusable(reader, selection.documents)
        log.warning("The corpus has no such triple%s.", f": {why}" if why else "")
    return table.astype({"negated": bool})


def _lines(reader: Reader, selection: Selection, parameters: dict[str, Any]) -> pd.DataFrame:
    name = "commands/triple_lines"
    reader.show(name, parameters | {"documents": selection.documents}, "the lines", Columns())
    size = terms.batch_tokens(selection.length, scans=True)
    batches = list(batched(sorted(selection.documents), selection.tokens.__getitem__, size))
    tables: list[pd.DataFrame] = []
    for table in reader.map(
        lambda ids: reader.table(name, documents=ids, **parameters), batches or [[]]
    ):
        tables.append(table)
        if sum(map(len, tables)) >= parameters["top"]:
            break
    return concatenated(tables).head(parameters["top"])
