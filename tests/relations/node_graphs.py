"""Proximity graphs in which some phrases are nodes, worked out token by token."""

from itertools import combinations

import networkx as nx

TOKENS = """
MATCH (:Corpus {gowdb_key: $corpus})-->(d:Document)-->(s:Sentence)-->(t:Token)
OPTIONAL MATCH (t)-[:FORM_OF]->(w)
RETURN d.id AS document, s.index AS sentence, coalesce(w.lemma, toLower(t.lemma)) AS lemma,
  w IS NOT NULL AS kept ORDER BY document, sentence, t.index
"""


def node_graphs(db, corpus, phrases):
    """By document. A node has `count` and `sentences`, and an edge `count` and `weight`."""
    tokens = db.query(TOKENS, {"corpus": corpus.name})
    rules = corpus.recipe.rules
    return {name: _graph(rows, phrases, rules) for name, rows in tokens.groupby("document")}


def _graph(tokens, phrases, rules):
    sentence, lemmas, kept = (tokens[name].tolist() for name in ("sentence", "lemma", "kept"))
    spans, free = [], set(range(len(lemmas)))
    for size in range(7, 0, -1):
        for first in range(len(lemmas) - size + 1):
            last, lemma = first + size - 1, " ".join(lemmas[first : first + size])
            fits = kept[first] and kept[last] and sentence[first] == sentence[last]
            if fits and (size == 1 or lemma in phrases) and free >= set(range(first, last + 1)):
                free -= set(range(first, last + 1))
                spans.append((first, last, lemma))
    place = tokens["kept"].cumsum().tolist() if rules.window_over == "kept" else range(len(lemmas))
    graph = nx.Graph()
    for first, _, lemma in spans:
        if lemma not in graph:
            graph.add_node(lemma, count=0, sentences=set())
        graph.nodes[lemma]["count"] += 1
        graph.nodes[lemma]["sentences"].add(sentence[first])
    for (_, last, a), (first, _, b) in combinations(sorted(spans), 2):
        distance = place[first] - place[last]
        joins = rules.across_sentences or sentence[first] == sentence[last]
        if a != b and distance <= rules.window and joins:
            edge = graph.get_edge_data(a, b, {"count": 0, "weight": 0})
            graph.add_edge(a, b, count=edge["count"] + 1, weight=edge["weight"] + 1 / distance)
    return graph
