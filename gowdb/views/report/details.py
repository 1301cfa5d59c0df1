"""What opens under a document: its keyphrases, its graph of each kind, and their sentences."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gowdb.analysis import labels, ranking
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.selection import Selection
from gowdb.views.report import occurrences
from gowdb.views.report.occurrences import Subject
from gowdb.views.report.page import Item, size_in_page
from gowdb.views.report.passages import Example, Passages, awkwardness

_KEYWORDS = 16
_RECURRING = 3
"""Keywords that occur so often are drawn before rarer ones, whose few links make no graph."""
_LINKS = 2
_EXAMPLES = (5, 3, 2, 1)
"""Of each word, phrase and edge: the most that a document's share of the room allows."""
_CANDIDATES = 12
"""Sentences from which those examples are chosen."""
_BATCH = 20_000
"""Distinct words of the documents that are read at a time."""


def best(reader: Reader, selection: Selection, unit: str, top: int) -> dict[str, list[Item]]:
    """Each document's keywords or keyphrases, as `text count lemma`."""
    table = ranking.per_document(reader, selection, Scoring.choose(reader, unit), top)
    found = defaultdict(list)
    for id_, text, count, lemma in table[["document", unit, "count", "lemma"]].to_numpy():
        found[id_].append({"text": text, "count": count, "lemma": lemma})
    return found


def within(
    room: int, reader: Reader, selection: Selection, phrases: dict[str, list[Item]], *, text: bool
) -> Iterator[tuple[str, Item]]:
    """The details of the documents in order, until so many bytes are used."""

    def read(batch: Selection) -> tuple[dict[str, Item], dict[str, list[list[Example]]]]:
        details = _details(reader, batch, phrases)
        if not text:
            return details, {}
        subjects = {id_: list(_quotable(detail)) for id_, detail in details.items()}
        return details, dict(occurrences.find(reader, batch, subjects, _CANDIDATES))

    remaining = len(selection.documents)
    for details, found in reader.map(read, selection.batches(words=_BATCH)):
        for id_, detail in details.items():
            for most in _EXAMPLES:
                detail["passages"] = _quote(detail, found[id_], most) if text else []
                if (size := size_in_page(detail)) <= room / remaining:
                    break
            if size > room:
                return
            room -= size
            remaining -= 1
            yield id_, detail


def _details(reader: Reader, batch: Selection, phrases: dict[str, list[Item]]) -> dict[str, Item]:
    keywords = {
        id_: sorted(words, key=lambda word: -min(word["count"], _RECURRING))[:_KEYWORDS]
        for id_, words in best(reader, batch, "word", 3 * _KEYWORDS).items()
    }
    chosen = [{"id": id_, "lemmas": [w["lemma"] for w in words]} for id_, words in keywords.items()]
    kinds = reader.edge_types("all")
    links = defaultdict(list)
    for link in reader.rows("report/keyword_links", keywords=chosen, kinds=kinds, links=_LINKS):
        links[link["document"]].append(link)
    return {
        id_: _graphs(reader, keywords.get(id_, []), links[id_]) | {"phrases": phrases.get(id_, [])}
        for id_ in batch.documents
    }


def _graphs(reader: Reader, keywords: list[Item], links: list[Any]) -> Item:
    """The words of all the graphs, and each graph's edges, those of the best keywords first."""
    words: list[Item] = [word | {"leading": 1} for word in keywords]
    place = {word["lemma"]: i for i, word in enumerate(words)}
    edges: dict[str, dict[frozenset[int], Item]] = {kind: {} for kind in reader.edge_kinds}
    for link in sorted(links, key=lambda link: place[link["keyword"]]):
        if link["lemma"] not in place:
            place[link["lemma"]] = len(words)
            words.append({"text": link["text"], "count": link["frequency"], "lemma": link["lemma"]})
        source, target = place[link["keyword"]], place[link["lemma"]]
        edge = {"source": source, "target": target, "count": link["count"]}
        edges[link["kind"]].setdefault(frozenset((source, target)), edge)
    shown = labels.distinct(reader, {word["lemma"]: word["text"] for word in words})
    words = [word | {"text": shown[word["lemma"]]} for word in words]
    return {"words": words, "edges": {kind: list(found.values()) for kind, found in edges.items()}}


def _quotable(detail: Item) -> dict[Subject, Item]:
    """Each edge, phrase and word. Edges have the least choice of sentences, so they come first."""
    lemmas = [word["lemma"] for word in detail["words"]]
    items = {
        Subject(kind, lemmas[edge["source"]], lemmas[edge["target"]]): edge
        for kind, edges in detail["edges"].items()
        for edge in edges
    }
    items |= {Subject("phrase", phrase["lemma"]): phrase for phrase in detail["phrases"]}
    return items | {Subject("word", word["lemma"]): word for word in detail["words"]}


def _quote(detail: Item, found: list[list[Example]], most: int) -> list[tuple[str, ...]]:
    """Give each item its examples, from passages that are already kept where it can."""
    passages = Passages()
    for item, examples in zip(_quotable(detail).values(), found, strict=True):
        ranked = sorted(examples, key=lambda each: (each not in passages, awkwardness(each.text)))
        item["quotes"] = [passages.quote(each) for each in examples if each in ranked[:most]]
    return passages.all()
