"""`trend`: the rates of terms from one group of documents to the next."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gowdb.analysis import intervals, terms
from gowdb.analysis.frames import concatenated
from gowdb.analysis.groups import Groups, grouped, require_order
from gowdb.analysis.lookup import Typed
from gowdb.analysis.movement import changes
from gowdb.analysis.narrowing import excluded_lemmas
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import OneOrMore, Selection, as_list
from gowdb.analysis.terms import CountedTerm
from gowdb.errors import UsageError
from gowdb.messages import option

_RATE_COLUMNS = "term count per_million documents tokens low high group_documents thin"


def trend(
    reader: Reader,
    selection: Selection,
    typed: Sequence[Typed],
    *,
    by: str,
    unit: str,
    top: int,
    exclude: OneOrMore,
) -> pd.DataFrame:
    """The rates of some terms in each group or, given none, those that rise, fall or burst."""
    groups = grouped(reader, selection, by)
    groups.show(reader)
    if not typed:
        require_order(reader, by)
        return changes(reader, selection, groups, unit, top, excluded_lemmas(reader, exclude))
    if as_list(exclude):
        raise UsageError(f"{option('exclude')} is for the list that is given with no term.")
    found = terms.find_all(reader, selection, list(dict.fromkeys(typed)))
    terms.show_frequencies(reader, selection.among, found)
    table = concatenated(rates(found, groups))
    return groups.labelled(table, list(range(len(groups.selections))) * len(found))


def rates(found: Sequence[CountedTerm], groups: Groups) -> list[pd.DataFrame]:
    """For each term, its count, rate and interval in every group, also where it does not occur."""
    members, tables = groups.members, []
    for term in found:
        counts = groups.counts_of_members(term.frequencies)
        table = intervals.per_million(members["group"], counts, members["tokens"])
        table = table.join(groups.sizes)
        documents = np.bincount(members["group"], counts > 0).astype(int)
        tables.append(table.assign(term=term.typed, documents=documents)[_RATE_COLUMNS.split()])
    return tables
