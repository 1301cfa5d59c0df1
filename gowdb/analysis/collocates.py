"""`collocates`: the words that the edges of a graph join to a term."""

import math
from typing import Any

import pandas as pd

from gowdb.analysis import labels
from gowdb.analysis.frames import limit
from gowdb.analysis.methods import ASSOCIATION_MEASURES
from gowdb.analysis.patterns import SearchTerm
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents
from gowdb.analysis.terms import find
from gowdb.errors import require_choice

_COLUMNS = ["word", "count", "log_dice", "mi", "frequency", "documents", "lemma"]


def collocates(
    reader: Reader,
    documents: Documents,
    typed: str,
    *,
    graph: str,
    measure: str,
    min_count: int | None,
    top: int,
) -> pd.DataFrame:
    """A term's collocates, the most strongly associated first."""
    require_choice("measure", measure, ASSOCIATION_MEASURES)
    term = find(reader, documents, typed)
    least = default_min_pairs(term.count) if min_count is None else min_count
    attested = {"count": 0, "documents": 0}
    if measure == "mi" and min_count is None:
        attested = {"count": least + 1, "documents": min(least, 2) + 1}
    parameters = neighbour_parameters(reader, term, graph) | {
        "terms": [] if term.is_of_graphs else [term.parameter],
        "graph_lemmas": list(term.lemmas) if term.is_of_graphs else [],
        "documents": documents.among,
        "occurrences": term.count,
        "tokens": documents.length,
        "min_count": least,
        "attested": attested,
        "measure": measure.replace("-", "_"),
        "top": limit(top),
    }
    table = labels.table_of_words(reader, "commands/collocates", parameters, _COLUMNS)
    return table.astype({"log_dice": float, "mi": float})


def neighbour_parameters(reader: Reader, term: SearchTerm, graph: str) -> dict[str, Any]:
    """The parameters of `steps/neighbours.cypher`."""
    rules = reader.corpus.recipe.rules
    return {
        "kinds": reader.edge_types(graph),
        "own_lemmas": list(term.lemmas),
        "rules": {
            "window": rules.window,
            "every_token": rules.window_over != "kept",
            "across_sentences": rules.across_sentences,
            "reach": rules.reach,
        },
    }


def default_min_pairs(occurrences: int) -> int:
    """The fewest pairs worth showing: 1, then 2 from 16 occurrences, 3 from 64, up to 5."""
    return min(max(int(math.log2(occurrences + 0.5) / 2), 1), 5)
