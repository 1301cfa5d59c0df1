"""Find the terms that a user types, count them, and say what was counted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from gowdb.analysis.frames import concatenated, flattened
from gowdb.analysis.lookup import SearchTerm, Typed, resolve
from gowdb.analysis.pasting import Columns, Lookup
from gowdb.analysis.reader import THREADS, Reader
from gowdb.analysis.selection import Documents, Selection, select
from gowdb.errors import UsageError
from gowdb.messages import log, option, suggestion
from gowdb.parallel import batched
from gowdb.text.spelling import fold

MOST_OCCURRENCES = 1_000_000
"""Of a pattern, for a command that holds them all at once."""
_LISTED_FORMS = 12
_SCANNED = 100_000
"""Tokens in a statement that reads every sentence."""
_SEARCHED = 1_000_000
"""Tokens in a statement that reads only the sentences that have some word."""
_COUNTS = ["form", "lemma", "count"]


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


def find(reader: Reader, documents: Documents, typed: Typed) -> CountedTerm:
    """A typed term and its occurrences. A notice lists the forms counted, or else near words."""
    return find_all(reader, documents, [typed])[0]


def find_all(reader: Reader, documents: Documents, typed: Sequence[Typed]) -> list[CountedTerm]:
    """Like `find`, for several terms at once."""
    found = counted(reader, documents, resolve(reader, documents.among, typed))
    for term in found:
        announce(reader, documents, term, term.frequencies)
    return found


def find_few(reader: Reader, documents: Documents, typed: Sequence[Typed]) -> list[CountedTerm]:
    """Like `find_all`, for a command that holds all of a term's occurrences at once."""
    return counted_if_few(reader, documents, resolve(reader, documents.among, typed))


def counted_if_few(
    reader: Reader, documents: Documents, terms: Sequence[SearchTerm], *, announced: bool = True
) -> list[CountedTerm]:
    """Like `find_few`, for terms that are already resolved."""
    for term in terms:
        require_few_enough(term, documents.length if term.is_open else 0)
    found = counted(reader, documents, terms)
    for term in found:
        if announced:
            announce(reader, documents, term, term.frequencies)
        require_few_enough(term, term.count)
    return found


def announce(reader: Reader, documents: Documents, term: SearchTerm, forms: pd.DataFrame) -> None:
    """Say what was counted for a term, from a table with `form count`, or why nothing was."""
    if len(forms):
        log.info("Counted for %s: %s.", term.typed, _forms(forms))
    else:
        say_why_absent(reader, documents, term)


def say_why_absent(reader: Reader, documents: Documents, term: SearchTerm) -> None:
    """Give the notice for a term that was not found."""
    if term.unknown:
        near = [row["text"] for row in reader.rows("terms/near", spelling=term.unknown)]
        hint = suggestion(term.unknown, near)
        log.warning("%r has no word %r.%s%s", reader.corpus.name, term.unknown, hint, _aside(term))
    elif documents.length:
        log.info("The chosen documents have no use of %r.%s", term.typed, _aside(term))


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

    def count(among: list[str] | None) -> pd.DataFrame:
        table = reader.table("terms/term_counts", terms=parameters, documents=among)
        return flattened(table, _COUNTS)

    return concatenated(reader.map(count, batches(reader, documents, terms)))


def batches(
    reader: Reader, documents: Documents, terms: Sequence[SearchTerm]
) -> Sequence[list[str] | None]:
    """`$documents` for each statement that looks for some terms, in the order of the ids.

    A pattern can match any share of the text. In batches it shares the server's cores, takes
    bounded memory there, and stops soon after Ctrl-C.
    """
    if documents.length <= _SCANNED // THREADS or not any(term.is_pattern for term in terms):
        return [documents.among]
    selection = documents if isinstance(documents, Selection) else select(reader)
    size = batch_tokens(selection.length, scans=any(term.scans for term in terms))
    return list(batched(sorted(selection.documents), selection.tokens.__getitem__, size))


def batch_tokens(length: int, *, scans: bool) -> int:
    """The tokens in a batch, so that there are enough batches for the server's cores."""
    return min(_SCANNED if scans else _SEARCHED, length // (3 * THREADS) + 1)


def require_few_enough(term: SearchTerm, count: int) -> None:
    """Refuse a pattern with more occurrences than can be held at once."""
    if term.is_pattern and count > MOST_OCCURRENCES:
        raise UsageError(
            f"{term.typed} would give over {MOST_OCCURRENCES:,} occurrences, the most for this "
            f"command. Narrow the pattern, or choose fewer documents with {option('where')}."
        )


def show_frequencies(reader: Reader, among: list[str] | None, terms: Sequence[SearchTerm]) -> None:
    """Show the statement of `frequencies` as a step of the answer, with each term by its name."""
    named = Lookup("term", {place: term.typed for place, term in enumerate(terms)})
    reader.show(
        "terms/term_counts",
        {"terms": [term.parameter for term in terms], "documents": among},
        "the occurrences of each term in each document",
        Columns(
            ["term", "document", "form", "count"],
            {"term": named, "form": "form[i]", "count": "count[i]"},
            unwind="range(0, size(form) - 1) AS i",
        ),
    )


def _aside(term: SearchTerm) -> str:
    """A sentence for a term that may have been meant as another tool's pattern."""
    if re.search(r'"[^"=]*[*|][^"=]*"', term.typed) and "[" not in term.typed:
        return " In double quotes, * and | mean themselves."
    if re.search(r"\b(?:dep|tag) ?=", term.typed):
        return " Tags and relations are the parser's own, such as NNS and dobj in English."
    if re.search(r"\w[?+]\w|\\|\.[+?]|^\S*\w\?$|\S\[", term.typed) and "=" not in term.typed:
        return ' The only wildcard is *. A regular expression is written [word="…"].'
    return ""


def _forms(table: pd.DataFrame) -> str:
    """The forms that were counted, commonest first, with capitals only if they always have them."""
    spellings = table.groupby("form")["count"].sum().reset_index()
    counts = spellings.groupby(spellings["form"].map(fold)).agg({"form": "last", "count": "sum"})
    counts = counts.sort_values("count", ascending=False, kind="stable")
    listed = [f"{form} {count:,}" for form, count in counts.head(_LISTED_FORMS).to_numpy()]
    if len(rest := counts[_LISTED_FORMS:]):
        listed.append(f"{len(rest):,} other forms {rest['count'].sum():,}")
    return ", ".join(listed)
