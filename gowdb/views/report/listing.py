"""Which documents a report has room for, and their rows in its list."""

import random

from gowdb.analysis.scope import Scope
from gowdb.views.report.fields import Field, shown
from gowdb.views.report.page import Item, weight

_DOCUMENTS = 10_000
_TOKENS = 6_000_000
_BYTES = 2_500_000


def sample(scope: Scope) -> Scope:
    """The documents to list. They are shuffled, so any first part of them is a fair sample."""
    ids = random.Random(0).sample(scope.documents, min(len(scope.documents), _DOCUMENTS))
    return first(scope.only(ids), _TOKENS)


def first(scope: Scope, tokens: int) -> Scope:
    """The first documents, up to so many tokens. A longer one is passed over unless it leads."""
    chosen: list[str] = []
    for id_ in scope.documents:
        if scope.tokens[id_] <= tokens or not chosen:
            chosen.append(id_)
            tokens = max(tokens - scope.tokens[id_], 0)
    return scope.only(chosen)


def rows(scope: Scope, fields: list[Field], phrases: dict[str, list[Item]]) -> dict[str, Item]:
    """The rows of the first documents that fit, by id."""
    table = scope.run("report/named_metadata", fields=[field.name for field in fields])
    values = dict(zip(table["document"], table["values"], strict=True))
    found, room = {}, _BYTES
    for id_ in filter(values.__contains__, scope.documents):
        row = {
            "id": id_,
            "tokens": scope.tokens[id_],
            "values": [shown(value) for value in values[id_]],
            "phrases": [phrase["text"] for phrase in phrases.get(id_, [])],
        }
        if (room := room - weight(row)) < 0:
            break
        found[id_] = row
    return found
