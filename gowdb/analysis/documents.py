"""What is stored: the lists of documents and fields, and a document's graph for NetworkX."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from gowdb.analysis import terms
from gowdb.analysis.frames import column
from gowdb.analysis.lookup import TermList
from gowdb.analysis.pasting import Columns
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import OneOrMore, Selection, as_list, select
from gowdb.errors import UsageError
from gowdb.messages import option
from gowdb.metadata import dates, names
from gowdb.metadata.cells import as_text
from gowdb.store.statements import literal

if TYPE_CHECKING:
    import networkx as nx

_LONGEST_EXAMPLE = 40


def documents(
    reader: Reader, selection: Selection, fields: list[str] | None = None
) -> pd.DataFrame:
    """Each document with its length and metadata, or only with some stored fields."""
    parameters = {"documents": selection.documents}
    table = reader.table("catalog/documents", **parameters)
    rows = table.pop("properties").tolist()
    metadata = fields or sorted(filter(names.is_metadata, {name for row in rows for name in row}))
    vague = [name for name in metadata if _has_vague_dates(name, rows)]
    for name in metadata:
        values = _as_given(name, rows) if name in vague else [row.get(name) for row in rows]
        table[name] = column(values)
    expressions = {name: f"properties[{literal(name)}]" for name in metadata}
    shown = None if vague else Columns(list(table.columns), expressions)
    reader.show("catalog/documents", parameters, "each document's properties", shown)
    return table


def listing(
    reader: Reader, selection: Selection, *, field: OneOrMore, lists: Sequence[TermList]
) -> pd.DataFrame:
    """The table of the command `documents`."""
    table = documents(reader, selection, _stored_names(reader, field))
    return _with_counts(reader, selection, table, lists) if lists else table


def with_fields(reader: Reader, table: pd.DataFrame, typed: OneOrMore) -> pd.DataFrame:
    """A table with some metadata of each row's document, after the column `document`."""
    wanted = _stored_names(reader, typed)
    if not wanted:
        return table
    if "document" not in table:
        raise UsageError(f"{option('field')} needs a table that has a document in each row.")
    ids = table["document"].dropna().unique().tolist()
    stored = documents(reader, select(reader, ids), wanted).set_index("document")
    table, after = table.copy(), table.columns.tolist().index("document") + 1
    for name in reversed(wanted):
        label = f"meta_{name}" if name in table else name
        table.insert(after, label, stored[name].reindex(table["document"]).array)
    return table


def _with_counts(
    reader: Reader, selection: Selection, table: pd.DataFrame, lists: Sequence[TermList]
) -> pd.DataFrame:
    """The table of `documents`, with a column for each list's occurrences."""
    found = terms.find_all(reader, selection, lists)
    terms.show_frequencies(reader, selection.among, found)
    columns = {}
    for term in found:
        counts = term.frequencies.groupby("document")["count"].sum()
        label = f"{term.typed}_count" if term.typed in table else term.typed
        columns[label] = counts.reindex(table["document"], fill_value=0).to_numpy(int)
    return pd.concat([table, pd.DataFrame(columns, table.index)], axis="columns")


def text(reader: Reader, selection: Selection) -> pd.DataFrame:
    """Each sentence of the one selected document, followed by the document's metadata."""
    sentences = reader.step("commands/show", "the sentences", documents=selection.documents)
    about = documents(reader, selection)
    taken = {name: f"meta_{name}" for name in ("sentence", "text")}
    return sentences.merge(about.rename(columns=taken), on="document")


def _stored_names(reader: Reader, typed: OneOrMore) -> list[str]:
    """The fields named, with commas between them unless a field's own name has those."""
    known = {name.lower() for name in reader.fields.names} if as_list(typed) else set()
    split = ([text] if text.lower() in known else text.split(",") for text in as_list(typed))
    return list(dict.fromkeys(reader.fields.find(name.strip()) for each in split for name in each))


def _has_vague_dates(name: str, rows: list[dict[str, Any]]) -> bool:
    """Whether some of a field's dates name only a month or a year."""
    until = names.until(name)
    return any(until in row and row[until].day != row[name].day for row in rows)


def _as_given(name: str, rows: list[dict[str, Any]]) -> list[str | None]:
    """A field's dates as text, so as not to invent a day for those that have none."""
    until = names.until(name)
    return [
        dates.as_given(row[name], row.get(until, row[name])) if name in row else None
        for row in rows
    ]


def fields(reader: Reader, selection: Selection) -> pd.DataFrame:
    """Each metadata field with its type, how many documents have it, and its commonest values."""
    metadata = list(filter(names.is_metadata, reader.fields.names))
    properties = [*metadata, *map(names.stray, metadata)]
    table = reader.step(
        "catalog/field_examples",
        "the commonest values of each field",
        documents=selection.documents,
        fields=properties,
    )
    counts = dict(zip(table["field"], table["documents"], strict=True))
    examples = dict(zip(table["field"], table["examples"], strict=True))
    types = reader.corpus.types
    rows = [
        {
            "field": names.shown(name),
            "type": (types.get(name) or reader.fields.type_of(name)).kind,
            "documents": counts.get(name, 0),
            "missing": len(selection.documents) - counts.get(name, 0),
            "examples": list(map(_example, examples.get(name, []))),
            "stray": list(map(_example, examples.get(names.stray(name), []))),
        }
        for name in sorted(metadata, key=names.shown)
    ]
    columns = ["field", "type", "documents", "missing", "examples", "stray"]
    return pd.DataFrame(rows, columns=columns)


def _example(value: object) -> str:
    text = " ".join(as_text(value).split())
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE]}…"


def graph(reader: Reader, selection: Selection, kind: str) -> "nx.Graph[str]":
    """The graph-of-words of the one selected document."""
    import networkx as nx

    result: nx.Graph[str] = nx.Graph(document=selection.documents[0], kind=kind)
    words = reader.step(
        "catalog/graph",
        "each word with its edges",
        documents=selection.documents,
        kinds=reader.edge_types(kind),
    ).to_dict("records")
    for word in words:
        result.add_node(word["lemma"], text=word["text"], pos=word["pos"], count=word["count"])
    for word in words:
        for edge in word["edges"]:
            result.add_edge(word["lemma"], edge.pop("lemma"), **edge)
    return result
