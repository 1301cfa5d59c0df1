"""`contrast`: the words, phrases or edges that mark some documents off from others."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from gowdb.analysis import labels
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.groups import Groups, grouped
from gowdb.analysis.lookup import TermList
from gowdb.analysis.methods import KEYNESS_MEASURES
from gowdb.analysis.narrowing import Choice, Exclusion, excluded_lemmas
from gowdb.analysis.pasting import Columns, Lookup, spelling_of
from gowdb.analysis.reader import THREADS, Reader
from gowdb.analysis.selection import OneOrMore, as_list, select_others
from gowdb.analysis.subcorpora import Subcorpora, Subcorpus, default_min_count, shortlist
from gowdb.analysis.vocabulary import Vocabulary
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log, option
from gowdb.text.spelling import fold

_FIGURES = ["count", "other_count", "g2", "log_ratio", "simple_maths", "documents", "dp"]


class Keyness(NamedTuple):
    """What to count, and how to rank it."""

    unit: str = "word"
    graph: str = "proximity"
    measure: str = "g2"
    min_count: int | None = None
    top: int = 20
    pos: Sequence[str] = ()
    exclude: OneOrMore = None
    lists: Sequence[TermList] = ()


def contrast(
    reader: Reader,
    keyness: Keyness,
    choice: Choice,
    *,
    against: OneOrMore,
    against_corpus: str | None,
    by: str | None,
    both: bool,
) -> pd.DataFrame:
    """The chosen documents against others, or each group of `by` against the other groups."""
    if by and (against or against_corpus or both):
        raise UsageError(
            f"With {option('by')}, groups face each other. Leave out {option('against')} and "
            f"{option('both')}."
        )
    selection = choice.listed(reader)
    if by:
        groups = grouped(reader, selection, by)
        if len(groups.selections) == 1:
            raise UsageError(f"The documents all have one {groups.name}: there is no other group.")
        parts = [Subcorpus(reader, each) for each in groups.selections or [selection.only([])]]
        return key_terms(Subcorpora(parts), keyness, groups)

    ours = Subcorpus(reader, selection)
    our_name = str(choice) or reader.corpus.name
    their_name = ", ".join(as_list(against_corpus) + as_list(against)) or "rest"

    def with_others(theirs: Subcorpus) -> pd.DataFrame:
        if not both:
            return key_terms(Subcorpora([ours], [theirs]), keyness)
        sides = Groups("part", {our_name: selection, their_name: theirs.selection})
        return key_terms(Subcorpora([ours, theirs]), keyness, sides)

    if against_corpus in (None, "", reader.corpus.name):
        return with_others(Subcorpus(reader, select_others(reader, selection, against)))
    other = Reader(reader.connection, str(against_corpus))
    other.steps = reader.steps
    if other.corpus.recipe.rules != reader.corpus.recipe.rules:
        log.warning(
            "The two corpora were built by different rules, which makes differences of its own."
        )
    return other.consistently(
        lambda: with_others(Subcorpus(other, select_others(other, None, against)))
    )


def key_terms(
    subcorpora: Subcorpora, keyness: Keyness, groups: Groups | None = None
) -> pd.DataFrame:
    """The terms that each group uses more than all other documents, labelled as in `groups`."""
    unit, graph, measure, min_count, top, pos, exclude, lists = keyness
    require_choice("unit", unit, ("word", "phrase", "edge"))
    require_choice("measure", measure, KEYNESS_MEASURES)
    if (pos or lists) and (unit != "word" or (pos and lists)):
        raise UsageError("Rank one thing: words with a part of speech, lists, phrases or edges.")
    reader = subcorpora.groups[0].reader
    if min_count is None:
        min_count = 1 if lists else default_min_count(min(subcorpora.parameters["group_tokens"]))
    exclusion = excluded_lemmas(reader, exclude)
    parameters = subcorpora.parameters | {
        "counts": f"counts/{unit}_counts",
        "measure": measure.replace("-", "_"),
        "min_count": min_count,
        "excluded": exclusion.parameter,
        "top": limit(top),
    }
    if pos:  # these are counted in the sentences, which still have the stop words
        stop_words = map(fold, reader.corpus.recipe.rules.stop_words)
        parameters["excluded"] = Exclusion(exclusion.texts.union(stop_words)).parameter
        parameters |= {"counts": "counts/tagged_counts", "pos": list(pos)}
        parameters["lemma_attribute"] = Vocabulary(reader).lemma_attribute
    if lists:
        parameters |= subcorpora.lists_in_text(lists)
    if unit == "phrase":
        asked = parameters | {"top": shortlist(top)}
        candidates = reader.step("commands/contrast", "the candidate phrases", **asked)
        parameters |= subcorpora.phrases_in_text(list(candidates["lemma"].unique()))
    if unit == "edge":
        parameters |= {"kinds": reader.edge_types(graph), "shards": 1, "shard": 0}
        table, expressions = _of_edges(subcorpora, parameters)
    else:
        table = reader.table("commands/contrast", **parameters)
        # A word's commonest spelling may belong to another part of speech.
        by_lemma = lists or set(pos) - {"NOUN", "PROPN"}
        spellings = {} if by_lemma else subcorpora.labels(list(table["lemma"]))
        table["term"] = labels.applied(spellings, table["lemma"])
        expressions = {"term": spelling_of("lemma", spellings)}
    if lacking := [each.name for each in lists if each.name not in set(table["lemma"])]:
        log.info("Lists that are not key, or not among the best: %s.", ", ".join(lacking))
    ends = ["one", "other"] if unit == "edge" else []
    names = ["term", *_FIGURES, "lopsided", *ends, "lemma"]
    columns = Columns(names, expressions)
    shown = groups.in_front_of(columns) if groups else columns
    reader.show("commands/contrast", parameters, f"the key {unit}s", shown)
    return groups.labelled(table[names], table["group"]) if groups else table[names]


def _of_edges(
    subcorpora: Subcorpora, parameters: dict[str, Any]
) -> tuple[pd.DataFrame, Mapping[str, str | Lookup]]:
    """The key edges, and the Cypher for their labels. Shards share the server's cores."""
    reader = subcorpora.groups[0].reader

    def best(shard: int) -> pd.DataFrame:
        return reader.table("commands/contrast", **parameters | {"shards": THREADS, "shard": shard})

    table = concatenated(reader.map(best, range(THREADS)))
    table["lemma"] = table["lemma"].map(tuple)
    order = ["group", "lopsided", "doubtful", parameters["measure"], "lemma"]
    table = table.sort_values(order, ascending=[True, True, True, False, True])
    table = table.groupby("group").head(parameters["top"]).reset_index(drop=True)
    spellings = subcorpora.labels([lemma for pair in table["lemma"] for lemma in pair])
    table["one"] = [spellings[first] for first, _ in table["lemma"]]
    table["other"] = [spellings[second] for _, second in table["lemma"]]
    table["term"] = [" + ".join(spellings[lemma] for lemma in pair) for pair in table["lemma"]]
    table["lemma"] = [" + ".join(pair) for pair in table["lemma"]]
    one, other = spelling_of("lemma[0]", spellings), spelling_of("lemma[1]", spellings)
    return table, {
        "one": one,
        "other": other,
        "term": f"{one} + ' + ' + {other}",
        "lemma": "lemma[0] + ' + ' + lemma[1]",
    }
