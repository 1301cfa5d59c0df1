"""`concordance`: the occurrences of a term, or of a pair of words, in their context."""

from typing import Any, NamedTuple

import pandas as pd

from gowdb.analysis import grammar
from gowdb.analysis.collocates import neighbour_parameters
from gowdb.analysis.frames import limit
from gowdb.analysis.methods import CONCORDANCE_SORTS
from gowdb.analysis.pasting import Columns
from gowdb.analysis.patterns import SearchTerm
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents
from gowdb.analysis.terms import CountedTerm, find, find_all
from gowdb.errors import UsageError, require_choice
from gowdb.messages import command, either, log, option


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


def concordance(
    reader: Reader,
    documents: Documents,
    typed: str,
    *,
    with_: str | None,
    graph: str,
    relation: str | None,
    negated: bool,
    layout: Layout,
) -> pd.DataFrame:
    """The lines of a term, or of the pairs that an edge or a row of a sketch counts."""
    if (relation and with_ is None) or (negated and not relation):
        partner = either(python="`with_`", cli="--with WORD")
        raise UsageError(
            f"{option('negated')} needs {option('relation')}, and {option('relation')} needs "
            f"{partner}."
        )
    if with_ is None:
        return lines(reader, documents, find(reader, documents, typed), layout)
    term, other = find_all(reader, documents, [typed, with_])
    if relation:
        partners = {"partners": "steps/relations", "relation": relation, "negated": negated}
        partners |= grammar.parameters(reader)
    else:
        if _is_better_searched_first(other, term):
            term, other = other, term
        partners = {"partners": "steps/neighbours"} | neighbour_parameters(reader, term, graph)
    parameters = partners | {"others": _tokens_of(other), "documents": other.documents}
    table = _run(reader, "commands/concordance_pairs", term, parameters, layout)
    if table.empty and term.count and other.count:
        hint = f" See which relations it has with: {command('sketch')}" if relation else ""
        log.info("The chosen documents have no such pair.%s", hint)
    return table


def lines(reader: Reader, documents: Documents, term: SearchTerm, layout: Layout) -> pd.DataFrame:
    """`document sentence left match right`: one line for each occurrence of a word or phrase."""
    return _run(reader, "commands/concordance", term, {"documents": documents.among}, layout)


def _run(
    reader: Reader, name: str, term: SearchTerm, parameters: dict[str, Any], layout: Layout
) -> pd.DataFrame:
    parameters = parameters | layout.parameters() | {"terms": [term.parameter]}
    reader.show(name, parameters, "the concordance lines", Columns())
    return reader.table(name, **parameters)


def _is_better_searched_first(other: CountedTerm, term: CountedTerm) -> bool:
    """A partner must be a word of the graphs. If both are, the rarer is quicker to search from."""
    if term.is_of_graphs and other.is_of_graphs:
        return other.count < term.count
    return term.is_word and not other.is_word


def _tokens_of(other: CountedTerm) -> list[Any]:
    """The `$others` of `commands/concordance_pairs.cypher`."""
    if not (other.lemmas or other.unknown):
        raise UsageError(f"{option('with_')} takes one word, and {other.typed!r} is a phrase.")
    if other.is_of_graphs:  # `[have]` is also the light verb, where the graphs have a noun too
        return [{"lemma": lemma, "form": ""} for lemma in other.lemmas]
    return other.frequencies[["lemma", "form"]].drop_duplicates().to_dict("records")
