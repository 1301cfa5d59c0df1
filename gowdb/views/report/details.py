"""What opens under a document: its keyphrases, its graph of each kind, and their sentences."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from gowdb.analysis import labels, ranking
from gowdb.analysis.methods import GRAPHS
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import Scoring
from gowdb.errors import GowdbError
from gowdb.store.connection import Transaction
from gowdb.store.documents import read_back
from gowdb.views.report.occurrences import Occurrences
from gowdb.views.report.page import Item, weight
from gowdb.views.report.passages import Passages, Use, awkwardness

Uses = list[tuple[Item, list[Use]]]

_KEYWORDS = 16
_RECURRING = 3
"""Keywords used so often are drawn before rarer ones, whose few links make no graph."""
_LINKS = 2
_EXAMPLES = (5, 3, 2, 1)
"""Of each word, phrase and edge: the most that a document's share of the room allows."""
_BATCH = 20_000
"""Words."""


def best(scope: Scope, unit: str, top: int) -> dict[str, list[Item]]:
    """Each document's keywords or keyphrases, as `text count lemma`."""
    scoring = Scoring.choose(scope, unit, None, "proximity", None)
    found = defaultdict(list)
    for table in ranking.per_document(scope, scoring, unit, top):
        for id_, text, count, lemma in table[["document", unit, "count", "lemma"]].to_numpy():
            found[id_].append({"text": text, "count": count, "lemma": lemma})
    return found


def within(
    room: int, scope: Scope, phrases: dict[str, list[Item]], *, text: bool
) -> Iterator[tuple[str, Item]]:
    """The details of the documents in order, until so many bytes are used."""
    for done, (id_, detail, uses) in enumerate(_gathered(scope, phrases, text)):
        for most in _EXAMPLES:
            detail["passages"] = _quote(uses, most)
            if (size := weight(detail)) <= room / (len(scope.documents) - done):
                break
        if size > room:
            return
        room -= size
        yield id_, detail


def _gathered(
    scope: Scope, phrases: dict[str, list[Item]], text: bool
) -> Iterator[tuple[str, Item, Uses]]:
    def read(batch: Scope, _: Transaction) -> list[tuple[str, Item, Uses]]:
        found = _read(batch, phrases)
        uses = dict(_read_uses(batch, found)) if text else {}
        return [(id_, detail, uses.get(id_, [])) for id_, detail in found.items()]

    for batch in scope.batches(words=_BATCH):
        yield from batch.steady(partial(read, batch))


def _read(scope: Scope, phrases: dict[str, list[Item]]) -> dict[str, Item]:
    keywords = {
        id_: sorted(words, key=lambda word: -min(word["count"], _RECURRING))[:_KEYWORDS]
        for id_, words in best(scope, "word", 3 * _KEYWORDS).items()
    }
    chosen = [[id_, [word["lemma"] for word in words]] for id_, words in keywords.items()]
    links = defaultdict(list)
    for link in scope.run("report/keyword_links", keywords=chosen, links=_LINKS).to_dict("records"):
        links[link["document"]].append(link)
    return {
        id_: _graphs(scope, keywords.get(id_, []), links[id_]) | {"phrases": phrases.get(id_, [])}
        for id_ in scope.documents
    }


def _graphs(scope: Scope, keywords: list[Item], links: list[Any]) -> Item:
    """The words of all the graphs, and each graph's edges, those of the best keywords first."""
    words: list[Item] = [word | {"leading": 1} for word in keywords]
    place = {word["lemma"]: i for i, word in enumerate(words)}
    treeless = scope.stored.recipe.parser.constituency == "none"
    edges: dict[str, dict[frozenset[int], Item]] = {kind: {} for kind in GRAPHS[: 3 - treeless]}
    for link in sorted(links, key=lambda link: place[link["keyword"]]):
        if link["lemma"] not in place:
            place[link["lemma"]] = len(words)
            words.append({"text": link["text"], "count": link["uses"], "lemma": link["lemma"]})
        source, target = place[link["keyword"]], place[link["lemma"]]
        edge = {"source": source, "target": target, "count": link["count"]}
        edges.setdefault(link["kind"], {}).setdefault(frozenset((source, target)), edge)
    shown = labels.distinct(scope, {word["lemma"]: word["text"] for word in words})
    words = [word | {"text": shown[word["lemma"]]} for word in words]
    return {"words": words, "edges": {kind: list(found.values()) for kind, found in edges.items()}}


def _read_uses(scope: Scope, found: dict[str, Item]) -> Iterator[tuple[str, Uses]]:
    """Each edge, phrase and word with its uses. Edges have the least choice, so they come first."""
    chosen = [[id_, [p["lemma"] for p in detail["phrases"]]] for id_, detail in found.items()]
    table = scope.run("report/phrase_places", phrases=chosen)
    places = {(id_, lemma): at for id_, lemma, at in table.to_numpy().tolist()}
    for header, _, sentences in read_back(scope.connection, scope.stored.name, scope.documents):
        detail, occurrences = found[header.id], Occurrences(sentences, scope.stored.recipe.rules)
        lemmas = [word["lemma"] for word in detail["words"]]
        if not occurrences.has(lemmas):
            raise GowdbError(f"{header.id!r} changed while the report was made. Ask again.")
        uses: Uses = []
        for kind, edges in detail["edges"].items():
            ends = [(lemmas[edge["source"]], lemmas[edge["target"]]) for edge in edges]
            uses += zip(edges, occurrences.of_edges(kind, ends), strict=True)
        for phrase in detail["phrases"]:
            at = places.get((header.id, phrase["lemma"]), [])
            uses.append((phrase, occurrences.of_phrase(at)))
        uses += [(word, occurrences.of_word(word["lemma"])) for word in detail["words"]]
        yield header.id, uses


def _quote(uses: Uses, most: int) -> list[tuple[str, ...]]:
    """Give each item its examples, from passages that are already kept where it can."""
    passages = Passages()
    for item, found in uses:
        chosen = sorted(found, key=lambda u: (not passages.holds(u), awkwardness(u.text)))[:most]
        item["quotes"] = [passages.quote(use) for use in found if use in chosen]
    return passages.all()
