"""Which documents a report has room for, and their rows in its list."""

import random

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.views.report.fields import Field, shown
from gowdb.views.report.page import Item, size_in_page

_DOCUMENTS = 10_000
_TOKENS = 6_000_000
_BYTES = 2_500_000


def sample(selection: Selection) -> Selection:
    """The documents to list. They are shuffled, so any first part of them is a fair sample."""
    ids = random.Random(0).sample(selection.documents, min(len(selection.documents), _DOCUMENTS))
    return first(selection.only(ids), _TOKENS)


def first(selection: Selection, tokens: int) -> Selection:
    """The first documents, up to so many tokens. A longer one is passed over unless it leads."""
    chosen: list[str] = []
    for id_ in selection.documents:
        if selection.tokens[id_] <= tokens or not chosen:
            chosen.append(id_)
            tokens = max(tokens - selection.tokens[id_], 0)
    return selection.only(chosen)


def rows(
    reader: Reader, selection: Selection, fields: list[Field], phrases: dict[str, list[Item]]
) -> dict[str, Item]:
    """The rows of the first documents that fit, by id."""
    table = reader.table(
        "report/named_metadata",
        documents=selection.documents,
        fields=[field.name for field in fields],
    )
    values = dict(zip(table["document"], table["values"], strict=True))
    found, room = {}, _BYTES
    for id_ in filter(values.__contains__, selection.documents):
        row = {
            "id": id_,
            "tokens": selection.tokens[id_],
            "values": [shown(value) for value in values[id_]],
            "phrases": [phrase["text"] for phrase in phrases.get(id_, [])],
        }
        if (room := room - size_in_page(row)) < 0:
            break
        found[id_] = row
    return found
