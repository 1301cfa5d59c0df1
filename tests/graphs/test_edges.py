from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from random import Random

import networkx as nx
import pytest

from gowdb.graphs import pairs
from gowdb.graphs.document import build
from gowdb.recipe import PRESETS, Recipe, Rules
from gowdb.text.trees import from_brackets, to_brackets
from tests.annotated import DOGS, DOGS_TREE, random_sentence, sentence


def edges(sentences, kind, rules=None, **changes):
    graph = build(sentences, Recipe(rules=replace(rules or Rules(), **changes)))
    lemmas, table = graph.words["lemma"], graph.edges[kind]
    return {
        f"{lemmas[a]}-{lemmas[b]}": (count, distance, pytest.approx(weight))
        for a, b, count, distance, weight in zip(*table.values(), strict=True)
    }


@pytest.mark.parametrize(
    ("kind", "distances"),
    [
        ("proximity", "chase-dog:1 cat-chase:1 cat-garden:1 cat-dog:2 chase-garden:2"),
        ("dependency", "chase-dog:1 cat-chase:1 chase-garden:2"),
        (
            "constituency",
            "chase-dog:3 cat-chase:2 cat-garden:4 cat-dog:3 chase-garden:4 dog-garden:5",
        ),
    ],
)
def test_the_worked_sentence(kind, distances):
    expected = {pair[:-2]: (1, int(pair[-1]), 1 / int(pair[-1])) for pair in distances.split()}
    assert edges([sentence(DOGS, DOGS_TREE)], kind, window=2) == expected


def test_repeated_lemmas_merge_their_edges_and_make_no_loops():
    dogs = sentence(
        "Dogs/dog/NOUN/2/nsubj chase/chase/VERB/0/root big/big/ADJ/4/amod dogs/dog/NOUN/2/obj",
        "(S Dogs (VP chase (NP big dogs)))",
    )
    assert edges([dogs], "proximity") == {
        "chase-dog": (2, 1, 1.5),
        "big-dog": (2, 1, 1.5),
        "big-chase": (1, 1, 1),
    }
    assert edges([dogs], "dependency") == {"chase-dog": (2, 1, 2), "big-dog": (1, 1, 1)}
    assert edges([dogs], "constituency") == {
        "chase-dog": (2, 3, 2 / 3),
        "big-dog": (2, 2, 1 / 2 + 1 / 4),
        "big-chase": (1, 3, 1 / 3),
    }


def test_boudins_window_counts_every_token_and_stops_at_the_sentence():
    gap = " ".join(["the/the/DET/1/dep"] * 8)
    first = sentence(f"Cats/cat/NOUN/0/root {gap} cat/cat/NOUN/1/dep dog/dog/NOUN/1/dep")
    found = edges([first, sentence("fox/fox/NOUN/0/root")], "proximity", PRESETS["boudin2013"])
    assert found == {"cat-cats": (1, 9, 1 / 9), "cat-dog": (1, 1, 1)}


def by_definition(sentences, kind, window):
    """The three phases done literally, with NetworkX's shortest paths."""
    kept = [(n, i) for n, s in enumerate(sentences) for i, p in enumerate(s.pos) if p == "NOUN"]
    distances = defaultdict(list)
    for (x, (n, i)), (y, (m, j)) in combinations(enumerate(kept), 2):
        s, distance = sentences[n], None
        if kind == "proximity" and y - x <= window:
            distance = y - x
        elif kind == "dependency" and n == m:
            path = nx.shortest_path(nx.Graph((t, h) for t, h in enumerate(s.heads) if h >= 0), i, j)
            distance = len(path) - 1 if all(s.pos[t] != "NOUN" for t in path[1:-1]) else None
        elif kind == "constituency" and n == m:
            nodes = {span[:2] for span in s.spans} | {(t, t + 1) for t in range(len(s.forms))}
            tree = nx.Graph()
            for a, b in nodes:
                if above := [(d - c, c, d) for c, d in nodes - {(a, b)} if c <= a and b <= d]:
                    tree.add_edge((a, b), min(above)[1:])
            distance = nx.shortest_path_length(tree, (i, i + 1), (j, j + 1))
        words = sorted({s.lemmas[i], sentences[m].lemmas[j]})
        if distance and len(words) == 2:
            distances["-".join(words)].append(distance)
    return {pair: (len(d), min(d), sum(1 / x for x in d)) for pair, d in distances.items()}


@pytest.mark.parametrize("kind", ["proximity", "dependency", "constituency"])
@pytest.mark.parametrize("block", [3, 20_000])
def test_random_documents_follow_the_definitions(kind, block, monkeypatch):
    monkeypatch.setattr(pairs, "_BLOCK", block)
    for seed in range(60):
        random = Random(seed)
        sentences = [random_sentence(random, list("abcdefg")) for _ in range(random.randint(1, 4))]
        window = random.randint(1, 5)
        assert edges(sentences, kind, window=window) == by_definition(sentences, kind, window), seed


def test_an_endless_sentence_costs_linear_edges_and_is_counted():
    nouns = " ".join(f"w{i}/w{i}/NOUN/1/dep" for i in range(800))
    endless = sentence(f"and/and/CCONJ/0/root {nouns}", "(S " + "w " * 801 + ")")
    graph = build([endless], Recipe())
    within_reach = 800 * 50 - 50 * 51 // 2
    assert len(graph.edges["constituency"]["a"]) == within_reach
    assert len(graph.edges["dependency"]["a"]) == within_reach
    assert graph.capped_sentences == 1


def test_trees_survive_being_written_whatever_their_words():
    random = Random(0)
    for _ in range(100):
        parsed = random_sentence(random, ["(", ")", ":-)", "word"])
        assert from_brackets(to_brackets(parsed.spans, parsed.forms)) == parsed.spans


def test_the_preset_of_boukhatem_and_others():
    """Nouns, verbs and adjectives, with *have* but without names, *be* or *do*."""
    rules = PRESETS["boukhatem2023"]
    text = [
        sentence(
            "Ann/ann/PROPN/2/nsubj has/have/VERB/0/root old/old/ADJ/4/amod maps/map/NOUN/2/dobj",
            "(S Ann (VP has (NP old maps)))",
        ),
        sentence(
            "Maps/map/NOUN/2/nsubj do/do/VERB/0/root harm/harm/NOUN/2/dobj",
            "(S Maps (VP do harm))",
        ),
    ]
    assert edges(text, "proximity", rules) == {
        "have-old": (1, 1, 1),
        "have-map": (2, 2, 1 / 2 + 1 / 3),
        "harm-have": (1, 4, 1 / 4),
        "map-old": (2, 1, 1 + 1 / 2),
        "harm-old": (1, 3, 1 / 3),
        "harm-map": (2, 1, 1 + 1 / 2),
    }
    assert edges(text, "dependency", rules) == {
        "have-map": (1, 1, 1),
        "map-old": (1, 1, 1),
        "harm-map": (1, 2, 1 / 2),
    }
    assert edges(text, "constituency", rules) == {
        "have-old": (1, 3, 1 / 3),
        "have-map": (1, 3, 1 / 3),
        "map-old": (1, 2, 1 / 2),
        "harm-map": (1, 3, 1 / 3),
    }


def test_that_preset_joins_all_the_words_of_a_long_sentence():
    words = [f"w{i}" for i in range(120)]
    long = sentence(" ".join(f"{w}/{w}/NOUN/0/dep" for w in words), f"(S {' '.join(words)})")
    assert len(edges([long], "constituency", PRESETS["boukhatem2023"])) == 120 * 119 // 2
    assert "w0-w119" not in edges([long], "constituency")
