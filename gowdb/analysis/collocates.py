"""`collocates`: the words that the edges of a graph join to a term."""

import math
from typing import Any, NamedTuple

import pandas as pd

from gowdb.analysis import labels
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.groups import grouped
from gowdb.analysis.lookup import SearchTerm
from gowdb.analysis.methods import ASSOCIATION_MEASURES
from gowdb.analysis.narrowing import Exclusion, excluded_lemmas
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents, OneOrMore, Selection
from gowdb.analysis.terms import find_few
from gowdb.errors import require_choice

_COLUMNS = ["word", "count", "log_dice", "mi", "frequency", "documents", "lemma"]


class Association(NamedTuple):
    """Which pairs to count, and how to rank them."""

    graph: str
    measure: str
    min_count: int | None
    exclude: OneOrMore
    top: int


def collocates(
    reader: Reader, documents: Documents, typed: str, association: Association
) -> pd.DataFrame:
    """A term's collocates, the most strongly associated first."""
    require_choice("measure", association.measure, ASSOCIATION_MEASURES)
    [term] = find_few(reader, documents, [typed])
    exclusion = excluded_lemmas(reader, association.exclude)
    parameters = _parameters(reader, documents, term, term.count, association, exclusion)
    table = labels.table_of_words(reader, "commands/collocates", parameters, _COLUMNS)
    return table.astype({"log_dice": float, "mi": float})


def collocates_of_groups(
    reader: Reader, selection: Selection, typed: str, association: Association, by: str
) -> pd.DataFrame:
    """A term's collocates in each group, as if that were the whole selection."""
    require_choice("measure", association.measure, ASSOCIATION_MEASURES)
    groups, [term] = grouped(reader, selection, by), find_few(reader, selection, [typed])
    exclusion = excluded_lemmas(reader, association.exclude)
    counts = groups.members.assign(count=groups.counts_of_members(term.frequencies))
    totals = counts.groupby("group")["count"].sum().tolist()
    asked = {
        number: _parameters(reader, group, term, total, association, exclusion)
        for number, (group, total) in enumerate(zip(groups.selections, totals, strict=True))
        if total
    }
    groups.show(reader)
    for number, parameters in asked.items():
        reader.show("commands/collocates", parameters, f"the collocates in group {number + 1}")
    tables = reader.map(
        lambda number: reader.table("commands/collocates", **asked[number]).assign(group=number),
        asked,
    )
    table = concatenated([pd.DataFrame(columns=[*_COLUMNS, "group"]), *tables])
    table["word"] = labels.applied(labels.labels(reader, table["lemma"]), table["lemma"])
    return groups.labelled(table[_COLUMNS].astype({"log_dice": float, "mi": float}), table["group"])


def _parameters(
    reader: Reader,
    documents: Documents,
    term: SearchTerm,
    occurrences: int,
    association: Association,
    exclusion: Exclusion,
) -> dict[str, Any]:
    """Those of `commands/collocates.cypher`."""
    graph, measure, min_count, _, top = association
    least = default_min_pairs(occurrences) if min_count is None else min_count
    attested = {"count": 0, "documents": 0}
    if measure == "mi" and min_count is None:
        attested = {"count": least + 1, "documents": min(least, 2) + 1}
    return neighbour_parameters(reader, term, graph) | {
        "terms": [] if term.is_of_graphs else [term.parameter],
        "graph_lemmas": list(term.lemmas) if term.is_of_graphs else [],
        "documents": documents.among,
        "occurrences": occurrences,
        "tokens": documents.length,
        "min_count": least,
        "attested": attested,
        "measure": measure.replace("-", "_"),
        "excluded": exclusion.parameter,
        "top": limit(top),
    }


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
