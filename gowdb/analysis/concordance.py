"""`concordance`: the occurrences of a term, or of a pair of words, in their context."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from gowdb.analysis import grammar, terms
from gowdb.analysis.collocates import neighbour_parameters
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.lookup import SearchTerm, TermList, Typed
from gowdb.analysis.lookup.narrowed import narrowed
from gowdb.analysis.lookup.term import as_matched
from gowdb.analysis.methods import CONCORDANCE_SORTS
from gowdb.analysis.pasting import Columns
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents
from gowdb.analysis.term_lists import named
from gowdb.analysis.terms import CountedTerm
from gowdb.errors import UsageError, require_choice
from gowdb.messages import command, either, log, option
from gowdb.text.spelling import fold, tidied


class Layout(NamedTuple):
    """The order of the lines, the characters on each side, and the number of lines. 0 is all."""

    sort: str = "text"
    width: int = 0
    top: int = 0

    def parameters(self) -> dict[str, Any]:
        require_choice("sort", self.sort, CONCORDANCE_SORTS)
        if self.width < 0:
            raise UsageError(f"width must be 0 (the whole sentence) or more, not {self.width}.")
        return {"sort": self.sort, "width": limit(self.width), "top": limit(self.top)}


class Row(NamedTuple):
    """The settings of `frequencies`, and the one of its rows whose lines are wanted."""

    ngrams: int | None = None
    pos: Sequence[str] = ()
    match: str | None = None


class Pairing(NamedTuple):
    """The second word of a pair, and what must join the two."""

    with_: str | None
    graph: str
    relation: str | None
    negated: bool


def concordance(
    reader: Reader,
    documents: Documents,
    pattern: str | None,
    *,
    lists: Sequence[TermList],
    row: Row,
    pairing: Pairing,
    layout: Layout,
) -> pd.DataFrame:
    """The lines of a term, of each list, or of the pairs that an edge or a sketch counts."""
    if (pairing.relation and pairing.with_ is None) or (pairing.negated and not pairing.relation):
        partner = either(python="`with_`", cli="--with WORD")
        raise UsageError(
            f"{option('negated')} needs {option('relation')}, and {option('relation')} needs "
            f"{partner}."
        )
    if pattern is None and not (lists or row.match):
        raise UsageError(f"Give a term, or {option('match')} for a row of the word list.")
    layout.parameters()

    def of(typed: Typed | None) -> pd.DataFrame:
        term = narrowed(reader, documents.among, typed, row.ngrams, list(row.pos))
        if row.match is not None:
            text = as_matched(fold(tidied(row.match)))
            name = f"{term.typed} as {text!r}"
            parameter = term.parameter | {"text": text}
            term = replace(term, typed=name, parameter=parameter, is_open=False)
        if pairing.with_ is None:
            return _of_term(reader, documents, term, layout)
        return _of_pairs(reader, documents, term, pairing, layout)

    if pattern is not None or not lists:
        return of(None if pattern is None else named(pattern, lists))
    table = concatenated(of(each).assign(term=each.name) for each in lists)
    return table[["term", *table.columns.drop("term")]]


def lines(reader: Reader, documents: Documents, term: SearchTerm, layout: Layout) -> pd.DataFrame:
    """`document sentence left match right`: one line for each occurrence of a term."""
    name, parameters = "commands/concordance", layout.parameters() | {"terms": [term.parameter]}
    shown = parameters | {"documents": documents.among}
    reader.show(name, shown, "the concordance lines", Columns())
    in_order = layout.sort == "text"
    batches = terms.batches(reader, documents, [term]) if in_order else [documents.among]
    tables: list[pd.DataFrame] = []
    for table in reader.map(lambda ids: reader.table(name, documents=ids, **parameters), batches):
        tables.append(table)
        if sum(map(len, tables)) >= limit(layout.top):
            break
        terms.require_few_enough(term, sum(map(len, tables)))
    return concatenated(tables).head(limit(layout.top))


def _of_term(
    reader: Reader, documents: Documents, term: SearchTerm, layout: Layout
) -> pd.DataFrame:
    """The lines, and a notice of the forms. If all lines are given, they are not counted apart."""
    if layout.sort != "text":
        terms.counted_if_few(reader, documents, [term])
    elif layout.top:
        [found] = terms.counted(reader, documents, [term])
        terms.announce(reader, documents, found, found.frequencies)
    else:
        terms.require_few_enough(term, documents.length if term.is_open else 0)
        table = lines(reader, documents, term, layout)
        terms.announce(reader, documents, term, table.assign(form=table["match"], count=1))
        return table
    return lines(reader, documents, term, layout)


def _of_pairs(
    reader: Reader, documents: Documents, wanted: SearchTerm, pairing: Pairing, layout: Layout
) -> pd.DataFrame:
    [term] = terms.counted_if_few(reader, documents, [wanted])
    other = terms.find(reader, documents, str(pairing.with_))
    if pairing.relation:
        partners = {"partners": "steps/relations", "relation": pairing.relation}
        parameters = partners | {"negated": pairing.negated} | grammar.parameters(reader)
    else:
        if _is_better_searched_first(other, term):
            term, other = other, term
        parameters = neighbour_parameters(reader, term, pairing.graph)
        parameters["partners"] = "steps/neighbours"
    parameters |= layout.parameters() | {
        "terms": [term.parameter],
        "others": _tokens_of(other),
        "documents": other.documents,
    }
    reader.show("commands/concordance_pairs", parameters, "the concordance lines", Columns())
    table = reader.table("commands/concordance_pairs", **parameters)
    if table.empty and term.count and other.count:
        hint = f" See which relations it has with: {command('sketch')}" if pairing.relation else ""
        log.info("The chosen documents have no such pair.%s", hint)
    return table


def _is_better_searched_first(other: CountedTerm, term: CountedTerm) -> bool:
    """A partner must be a word of the graphs. If both are, the rarer is quicker to search from."""
    if term.is_of_graphs and other.is_of_graphs:
        return other.count < term.count
    return term.is_word and not other.is_word and not term.parameter.keys() & {"text", "pos"}


def _tokens_of(other: CountedTerm) -> list[Any]:
    """The `$others` of `commands/concordance_pairs.cypher`."""
    if not (other.lemmas or other.unknown):
        raise UsageError(
            f"{option('with_')} takes one word, and {other.typed!r} is a phrase or a pattern."
        )
    if other.is_of_graphs:  # `[have]` is also the light verb, where the graphs have a noun too
        return [{"lemma": lemma, "form": ""} for lemma in other.lemmas]
    return other.frequencies[["lemma", "form"]].drop_duplicates().to_dict("records")
