"""`similar`: the documents nearest to one."""

import pandas as pd

from gowdb.analysis.frames import limit
from gowdb.analysis.narrowing import Choice
from gowdb.analysis.pasting import Columns
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import select
from gowdb.messages import log

_PROFILE = 100
_POSTINGS = 30_000
_EXTRA_CANDIDATES = 20
"""Documents that are scored in full, beyond the number asked for."""


def similar(reader: Reader, document: str, *, among: Choice, graph: str, top: int) -> pd.DataFrame:
    """The documents most like one, with the words and edges that make them so."""
    parameters = {
        "documents": select(reader, document).documents,
        "among": among.for_terms(reader).among,
        "kinds": reader.edge_types(graph),
        "profile": _PROFILE,
        "postings": _POSTINGS,
        "candidates": limit(top + _EXTRA_CANDIDATES if top > 0 else top),
        "top": limit(top),
    }
    reader.show("commands/similar", parameters, "the most similar documents", Columns())
    table = reader.table("commands/similar", **parameters)
    if table.empty and parameters["among"] != []:
        log.warning("No document shares a telling word with %r.", document)
    return table
