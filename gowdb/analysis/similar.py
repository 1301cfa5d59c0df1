"""`similar`: the documents nearest to one."""

import pandas as pd

from gowdb.analysis import vectors
from gowdb.analysis.frames import limit
from gowdb.analysis.methods import SIMILAR_METHODS
from gowdb.analysis.narrowing import Choice
from gowdb.analysis.pasting import Columns
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import select
from gowdb.errors import require_choice
from gowdb.messages import log

_PROFILE = 100
_POSTINGS = 30_000
_EXTRA_CANDIDATES = 20
"""Documents that are scored in full, beyond the number asked for."""


def similar(
    reader: Reader, document: str, *, among: Choice, method: str, graph: str, top: int
) -> pd.DataFrame:
    """The documents most like one, with the words and edges that they share with it."""
    require_choice("method", method, SIMILAR_METHODS)
    kinds = reader.edge_types(graph)
    this, others = select(reader, document).documents, among.for_terms(reader).among
    needed = None if others is None else list(dict.fromkeys([*this, *others]))
    parameters = {
        "documents": this,
        "among": others,
        "kinds": kinds,
        "semantic": method == "semantic" and vectors.require(reader, needed),
        "profile": _PROFILE,
        "postings": _POSTINGS,
        "candidates": limit(top + _EXTRA_CANDIDATES if top > 0 else top),
        "top": limit(top),
    }
    reader.show("commands/similar", parameters, "the most similar documents", Columns())
    table = reader.table("commands/similar", **parameters)
    if table.empty and others != [] and not parameters["semantic"]:
        log.warning("No document shares a telling word with %r.", document)
    return table
