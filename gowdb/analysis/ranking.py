"""The best words or phrases of each document, of each group of documents, or of them all."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce
from typing import Any, cast

import pandas as pd

from gowdb.analysis import labels, lookup, methods, terms
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.groups import Groups, grouped
from gowdb.analysis.pasting import Columns, Lookup, spelling_of
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.selection import OneOrMore, Selection
from gowdb.errors import UsageError
from gowdb.messages import log, option
from gowdb.text.spelling import fold

_GROUP_BATCH = 150_000
"""Words whose scores the server holds at once."""
_PIECE = 300_000
"""Words of the documents in one piece of a table that is given piece by piece."""
_COUNTED = 1_000
"""Phrases of a group whose occurrences are looked for in the text."""
_MOST = 0.5
"""The share of its occurrences that gives a word its part of speech in a group."""
_GROUP_COLUMNS = ["rank", "score", "count", "documents", "lemma"]


def rank(
    reader: Reader,
    selection: Selection,
    *,
    top: int,
    by: str | None,
    overall: bool,
    exclude: OneOrMore,
    pos: OneOrMore,
    **settings: Any,
) -> pd.DataFrame:
    """The table of `keywords` or `keyphrases`. `settings` are those of `Scoring.choose`."""
    if by and overall:
        raise UsageError(f"Choose either {option('by')} or {option('overall')}.")
    scoring = Scoring.choose(reader, **settings).narrowed(reader, exclude, pos)
    if overall:
        return of_all(reader, selection, scoring, top)
    if by:
        return _of_groups(reader, grouped(reader, selection, by), scoring, top)
    return per_document(reader, selection, scoring, top)


def per_document(reader: Reader, selection: Selection, scoring: Scoring, top: int) -> pd.DataFrame:
    """`document rank word score count lemma`, with `phrase` in place of `word` for phrases."""
    most, batches = limit(top), scoring.batches(selection)
    columns = ["document", "rank", scoring.unit, "score", "count", "lemma"]

    def score(batch: Selection) -> pd.DataFrame:
        parameters = scoring.parameters(batch)
        return reader.table("commands/keywords", batches=[batch.documents], top=most, **parameters)

    table, changed = pd.DataFrame(columns=columns), {}
    if batches:
        table = concatenated(scoring.run(reader, score, batches))
        changed = _tell_labels_apart(reader, table)
    reader.show(
        "commands/keywords",
        scoring.parameters() | {"batches": [batch.documents for batch in batches], "top": most},
        f"the best {scoring.unit}s of each document",
        Columns(columns, {scoring.unit: Lookup("[document, lemma]", changed, "text")}),
    )
    return table.rename(columns={"text": scoring.unit})


def per_document_in_pieces(
    reader: Reader, selection: Selection, scoring: Scoring, top: int
) -> Iterator[pd.DataFrame]:
    """Like `per_document`, for a table too long to wait for. Each piece is read consistently."""
    scoring.batches(selection)  # refuses a document that is too large before any piece is given
    for piece in selection.batches(words=_PIECE) or [selection]:
        yield reader.consistently(partial(per_document, reader, piece, scoring, top))


def _tell_labels_apart(reader: Reader, table: pd.DataFrame) -> dict[tuple[str, str], str]:
    """Change `text` where a document has it twice. Gives the changes by document and lemma."""
    doubled = table.assign(text=table["text"].map(fold)).duplicated(["document", "text"])
    affected = table[table["document"].isin(table["document"][doubled])]
    changed = {}
    for document, rows in affected.groupby("document"):
        spellings = dict(zip(rows["lemma"], rows["text"], strict=True))
        shown = labels.distinct(reader, spellings)
        table.loc[rows.index, "text"] = rows["lemma"].map(shown)
        for lemma, label in shown.items() - spellings.items():
            changed[str(document), lemma] = label
    return changed


def of_all(reader: Reader, selection: Selection, scoring: Scoring, top: int) -> pd.DataFrame:
    """`rank word score count documents lemma`: the best terms of the documents taken together."""
    return _of_groups(reader, Groups("", {None: selection}), scoring, top)


def _of_groups(reader: Reader, groups: Groups, scoring: Scoring, top: int) -> pd.DataFrame:
    """The best terms of each group. Groups that have a name are labelled in the first column."""
    if scoring.method == methods.KEYPHRASES:
        scoring = replace(scoring, method=methods.SUBJECTS)
    selections = groups.selections
    of_group = partial(_of_group, reader, scoring=scoring, top=top)
    # A costly score has many small batches in each group, which keep the cores busy by themselves.
    run = map if scoring.method.batch_words else reader.map
    pieces = [piece.assign(group=i) for i, piece in enumerate(run(of_group, selections))]
    table = concatenated(pieces or [pd.DataFrame(columns=[*_GROUP_COLUMNS, "group"])])
    spellings = labels.labels(reader, table["lemma"])
    table.insert(1, scoring.unit, labels.applied(spellings, table["lemma"]))
    columns = ["rank", scoring.unit, "score", "count", "documents", "lemma"]
    shown = Columns(columns, {scoring.unit: spelling_of("lemma", spellings)})
    if scoring.unit == "phrase":
        shown = shown._replace(names=["rank", "phrase", "score", "lemma"])
    batched = [_group_parameter(i, each, scoring) for i, each in enumerate(selections)]
    reader.show(
        "commands/keywords_of_groups",
        scoring.parameters() | {"groups": batched, "least_tagged": _MOST, "top": limit(top)},
        f"the best {scoring.unit}s",
        groups.in_front_of(shown) if groups.name else shown,
    )
    if scoring.unit == "phrase":
        counts = _counted_in_text(reader, selections, table)
        table = table.drop(columns=["count", "documents"]).join(counts)
    return groups.labelled(table[columns], table["group"]) if groups.name else table[columns]


def _group_parameter(number: int, selection: Selection, scoring: Scoring) -> dict[str, Any]:
    batches = [batch.documents for batch in scoring.batches(selection, _GROUP_BATCH)]
    return {"number": number, "size": len(selection.documents), "batches": batches}


def _of_group(reader: Reader, selection: Selection, scoring: Scoring, top: int) -> pd.DataFrame:
    """One group's best terms. Each batch is a statement, so that they can run side by side."""
    batches = scoring.batches(selection, _GROUP_BATCH)
    if not batches:
        return pd.DataFrame(columns=_GROUP_COLUMNS)

    def score(batch: Selection) -> pd.DataFrame:
        return reader.table(
            "commands/keywords_of_groups",
            groups=[{"number": 0, "size": len(selection.documents), "batches": [batch.documents]}],
            top=limit(top if len(batches) == 1 else 0),
            least_tagged=_MOST if len(batches) == 1 else -1,
            **scoring.parameters(batch),
        )

    table = reduce(_merged, scoring.run(reader, score, batches)).round({"score": 12})
    table = table[table["tagged"] > _MOST * table["count"]]
    table = table.sort_values(["score", "lemma"], ascending=[False, True]).head(limit(top))
    return table.assign(rank=range(1, len(table) + 1))[_GROUP_COLUMNS]


def _merged(one: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """Add up the rows of two batches of a group.

    Each batch has discounted a term's greatest contribution there. The group discounts only its
    greatest of all, so the lesser discount is added back.
    """
    by_lemma = concatenated([one, other]).groupby("lemma")
    table, greater = by_lemma.sum(), by_lemma["discount"].max()
    table["score"] += table["discount"] - greater
    return table.assign(discount=greater).reset_index()


def _counted_in_text(reader: Reader, groups: list[Selection], table: pd.DataFrame) -> pd.DataFrame:
    """Each row's `count` and `documents`, from the text.

    Phrase nodes would miss the documents that have a phrase only inside a longer one.
    """
    counted = table[table["rank"] <= _COUNTED]
    if len(counted) < len(table):
        log.info("Uses are counted for the best %d phrases.", _COUNTED)
    lemmas = counted["lemma"].unique().tolist()
    phrases = dict(zip(lemmas, lookup.of_lemmas(reader, lemmas), strict=True))
    pieces = [pd.DataFrame({"count": [], "documents": []})]
    for number, rows in counted.groupby("group")["lemma"]:
        found = terms.frequencies(reader, groups[cast(int, number)], [phrases[r] for r in rows])
        totals = found.groupby("term").agg(
            count=("count", "sum"), documents=("document", "nunique")
        )
        pieces.append(totals.reindex(range(len(rows)), fill_value=0).set_axis(rows.index))
    everywhere = sorted({id_ for group in groups for id_ in group.documents})
    terms.show_frequencies(reader, everywhere, list(phrases.values()))
    return pd.concat(pieces).astype("Int64")
