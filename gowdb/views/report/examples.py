"""Example sentences for the corpus's words, phrases and edges, from several documents each."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.themes import Themes
from gowdb.views.report import occurrences
from gowdb.views.report.occurrences import Subject
from gowdb.views.report.page import Item
from gowdb.views.report.passages import Example, Passages, awkwardness

_OF_TERM, _OF_EDGE = 6, 3
_TERM_DOCUMENTS = 500
"""How many documents are weighed as sources, which bounds the work in a large corpus."""
_CANDIDATES = 300
"""Sentences of one document from which a subject's examples are chosen."""


@dataclass
class _Request:
    item: Item
    subject: Subject
    most: int
    found: dict[str, list[Example]] = field(default_factory=dict)
    """By document."""


class Examples:
    """Collects the items that want examples, so that each document is read once for all of them."""

    def __init__(self, reader: Reader, found: Themes) -> None:
        self._reader = reader
        self._found = found
        self._requests: list[_Request] = []
        self._by_document: dict[str, list[_Request]] = defaultdict(list)

    def of_terms(self, selection: Selection, items: list[Item], unit: str) -> None:
        """Ask for examples of some words or phrases in these documents."""
        requests = [_Request(item, Subject(unit, item["lemma"]), _OF_TERM) for item in items]
        rows = self._reader.rows(
            "report/example_documents",
            documents=selection.documents,
            subjects=[request.subject._asdict() for request in requests],
            most=_OF_TERM,
            among=_TERM_DOCUMENTS,
        )
        for request, row in zip(requests, rows, strict=True):
            self._add(request, row["documents"])

    def of_map(self, words: list[Item], edges: list[Item]) -> None:
        """Ask for some of the occurrences and pairs that the map's words and edges count."""
        graphs = self._found.graphs
        for word in words:
            request = _Request(word, Subject("word", word["lemma"], in_map=True), _OF_TERM)
            self._add(request, graphs.richest_in(word["lemma"])[:_OF_TERM])
        for edge in edges:
            one, other = sorted(words[edge[end]]["lemma"] for end in ("source", "target"))
            request = _Request(edge, Subject("proximity", one, other, in_map=True), _OF_EDGE)
            self._add(request, graphs.richest_in_edge(one, other)[:_OF_EDGE])

    def quote(self, selection: Selection, passages: Passages) -> None:
        """Give each item its `quotes`. The selection has all the documents that were named."""
        subjects = {id_: [r.subject for r in asked] for id_, asked in self._by_document.items()}
        sources = selection.only(sorted(subjects))
        taken = self._found.phrases
        for id_, found in occurrences.find(self._reader, sources, subjects, _CANDIDATES, taken):
            for request, examples in zip(self._by_document[id_], found, strict=True):
                request.found[id_] = examples
        for request in self._requests:
            chosen = _varied(request.found, request.most)
            request.item["quotes"] = [passages.quote(example, id_) for id_, example in chosen]

    def _add(self, request: _Request, documents: list[str]) -> None:
        self._requests.append(request)
        for id_ in documents:
            self._by_document[id_].append(request)


def _varied(found: dict[str, list[Example]], most: int) -> list[tuple[str, Example]]:
    """The most readable example of each document before a second of any, and no sentence twice."""
    distinct: dict[str, tuple[str, Example]] = {}
    for id_, examples in found.items():
        for example in examples:
            distinct.setdefault(example.text, (id_, example))
    readable = sorted(distinct, key=awkwardness)
    turn, taken = {}, Counter[str]()
    for text in readable:
        id_, _ = distinct[text]
        turn[text] = taken[id_]
        taken[id_] += 1
    chosen = set(sorted(readable, key=turn.__getitem__)[:most])
    return [pair for text, pair in distinct.items() if text in chosen]
