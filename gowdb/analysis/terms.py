"""Find the terms that a user types, count them, and say what was counted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from gowdb.analysis.pasting import Columns, Lookup
from gowdb.analysis.patterns import SearchTerm, resolve
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents
from gowdb.errors import UsageError
from gowdb.messages import log, suggestion
from gowdb.text.spelling import fold, normalize

LONGEST_TERM = 500
"""Characters."""
_LISTED_FORMS = 12


@dataclass(frozen=True)
class CountedTerm(SearchTerm):
    """A term with its occurrences in some documents."""

    frequencies: pd.DataFrame = field(kw_only=True, compare=False)
    """Its rows of the table that `frequencies` gives."""

    @property
    def count(self) -> int:
        return int(self.frequencies["count"].sum())

    @property
    def documents(self) -> list[str]:
        """The ids of the documents that have it."""
        return sorted(set(self.frequencies["document"]))


def find(reader: Reader, documents: Documents, typed: str) -> CountedTerm:
    """A typed term and its occurrences. A notice lists the forms counted, or else near words."""
    return find_all(reader, documents, [typed])[0]


def find_all(reader: Reader, documents: Documents, typed: Sequence[str]) -> list[CountedTerm]:
    """Like `find`, for several terms at once."""
    for text in typed:
        if not 0 < len(normalize(text).strip()) <= LONGEST_TERM:
            raise UsageError(f"A term is a word or phrase of 1 to {LONGEST_TERM} characters.")
    found = counted(reader, documents, resolve(reader, typed))
    for term in found:
        if term.count:
            log.info("Counted for %s: %s.", term.typed, _forms(term))
        elif term.unknown:
            near = [row["text"] for row in reader.rows("terms/near", spelling=term.unknown)]
            hint = suggestion(term.unknown, near)
            log.warning("%r has no word %r.%s", reader.corpus.name, term.unknown, hint)
        elif documents.length:
            log.info("The chosen documents have no use of %r.", term.typed)
    return found


def counted(reader: Reader, documents: Documents, terms: Sequence[SearchTerm]) -> list[CountedTerm]:
    """Each term with its occurrences in some documents, without notices."""
    table = frequencies(reader, documents, terms)
    rows = table.groupby("term").indices
    return [
        CountedTerm(**vars(term), frequencies=table.iloc[rows.get(place, [])])
        for place, term in enumerate(terms)
    ]


def frequencies(reader: Reader, documents: Documents, terms: Sequence[SearchTerm]) -> pd.DataFrame:
    """`term document form lemma count`, in which a term is given by its place in `terms`."""
    parameters = [term.parameter for term in terms]
    return reader.table("terms/frequencies", terms=parameters, documents=documents.among)


def show_frequencies(reader: Reader, among: list[str] | None, terms: Sequence[SearchTerm]) -> None:
    """Show the statement of `frequencies` as a step of the answer, with each term by its name."""
    named = Lookup("term", {place: term.typed for place, term in enumerate(terms)})
    reader.show(
        "terms/frequencies",
        {"terms": [term.parameter for term in terms], "documents": among},
        "the occurrences of each term in each document",
        Columns(["term", "document", "form", "count"], {"term": named}),
    )


def _forms(term: CountedTerm) -> str:
    """The forms that were counted, commonest first, with capitals only if they always have them."""
    forms = term.frequencies.groupby(term.frequencies["form"].map(fold))
    counts = forms.agg({"form": "max", "count": "sum"})
    counts = counts.sort_values("count", ascending=False, kind="stable")
    listed = [f"{form} {count:,}" for form, count in counts.to_numpy()[:_LISTED_FORMS]]
    if len(rest := counts[_LISTED_FORMS:]):
        listed.append(f"{len(rest)} other forms {rest['count'].sum():,}")
    return ", ".join(listed)
