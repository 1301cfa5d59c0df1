"""Every score on a real server, against NetworkX or its formula."""

import math
from fractions import Fraction
from random import Random

import networkx as nx
import numpy as np
import pytest

from gowdb import GowdbError
from gowdb.analysis.methods import GRAPHS, METHODS, WEIGHTS
from tests.annotated import linked, random_sentence, sentence, write_conllu

NAMED = {
    "empty": [sentence("the/the/DET/0/root")],
    "one-word": linked("refund"),
    "no-edges": linked("a", "b", "c"),
    "islands": linked("river-flood-damage-bridge-road", "thanks-team"),
    "twins": linked("a-b-c", "x-y-z"),
    "bipartite": linked("a-x", "a-y", "a-z", "b-x", "b-y", "b-z", "b-z"),
    "tied-paths": linked(*["a-b-c-d"] * 3, "a-d", "d-e", "f-a"),
    "chain": linked("-".join(f"w{i}" for i in range(40))),
}


def random_document(seed):
    random = Random(seed)
    vocabulary = [f"w{i}" for i in range(random.randint(2, 25))]
    return [random_sentence(random, vocabulary) for _ in range(random.randint(1, 6))]


DOCUMENTS = NAMED | {f"random{seed}": random_document(seed) for seed in range(12)}
CASES = [
    (method, graph, weight)
    for method, how in METHODS.items()
    for graph in (GRAPHS if how.edges != "unused" else GRAPHS[:1])
    for weight in (WEIGHTS if how.edges != "unused" else WEIGHTS[:1])
    if weight != "distance" or how.takes_distance
]


@pytest.fixture(scope="module")
def corpus(new_corpus, tmp_path_factory):
    return new_corpus(write_conllu(tmp_path_factory.mktemp("scores") / "a.conllu", DOCUMENTS))


@pytest.fixture(scope="module")
def graphs(corpus):
    return {kind: {id_: corpus.graph(id_, kind) for id_ in DOCUMENTS} for kind in GRAPHS}


def centrality(graph, method, weight):
    graph, n = graph.copy(), len(graph)
    for *_, edge in graph.edges(data=True):
        w = edge["w"] = edge.get(weight, 1)
        edge["length"] = w if weight == "distance" else 1 / Fraction(w).limit_denominator(10**7)
    if method == "degree":
        return {word: degree / max(n - 1, 1) for word, degree in graph.degree(weight="w")}
    if method.endswith("closeness"):
        return nx.closeness_centrality(graph, distance="length", wf_improved=method == "closeness")
    if method == "betweenness":
        return nx.betweenness_centrality(graph, weight="length")
    if method == "pagerank":
        joined = graph.subgraph(word for word in graph if graph.degree(word))
        ranks = nx.pagerank(joined, weight="w", tol=1e-13, max_iter=1000)
        return {word: ranks[word] * len(joined) if word in ranks else 0.15 for word in graph}
    assert method == "eigenvector", "A new method needs its own calculation."
    # The limit from all ones is their projection on the eigenvectors of the largest eigenvalue.
    values, vectors = np.linalg.eigh(nx.to_numpy_array(graph, weight="w"))
    top = vectors[:, values > values[-1] - 1e-9]
    limit = top @ top.sum(axis=0)
    return dict(zip(graph, limit / np.linalg.norm(limit), strict=True))


def corpus_weighted(graphs, id_, method, weight):
    lengths = {name: sum(len(s.forms) for s in sentences) for name, sentences in DOCUMENTS.items()}
    relative = lengths[id_] * len(lengths) / sum(lengths.values())
    scores = {}
    for word, tf in graphs[id_].nodes(data="count"):
        idf = math.log((len(graphs) + 1) / sum(word in graph for graph in graphs.values()))
        scores[word] = (
            idf
            * {
                "tfidf": (1 + math.log(1 + math.log(tf))) / (0.5 + 0.5 * relative),
                "bm25": 2.2 * tf / (1.2 * (0.5 + 0.5 * relative) + tf),
                "twidf": graphs[id_].degree(word, weight=weight) / (0.25 + 0.75 * relative),
            }[method]
        )
    return scores


def expected_scores(graphs, id_, method, weight):
    if method in ("tfidf", "bm25", "twidf"):
        return corpus_weighted(graphs, id_, method, weight)
    return centrality(graphs[id_], method, weight)


def scores(table):
    return dict(
        zip(zip(table["document"], table["lemma"], strict=True), table["score"], strict=True)
    )


@pytest.mark.parametrize(("method", "kind", "weight"), CASES)
def test_scores_agree_with_an_independent_calculation(corpus, graphs, method, kind, weight):
    expected = {
        (id_, word): float(score)
        for id_, graph in graphs[kind].items()
        if len(graph)
        for word, score in expected_scores(graphs[kind], id_, method, weight).items()
    }
    found = scores(corpus.keywords(method=method, graph=kind, weight=weight, top=0))
    assert found == pytest.approx(expected, abs=1e-5 if method == "pagerank" else 1e-7)


def test_all_kinds_sum_counts_and_weights_and_keep_the_least_distance(graphs):
    for id_, merged in graphs["all"].items():
        kinds = [graphs[kind][id_] for kind in GRAPHS[:3]]
        assert nx.utils.edges_equal(merged.edges, nx.compose_all(kinds).edges)
        for a, b, edge in merged.edges(data=True):
            parts = [graph[a][b] for graph in kinds if graph.has_edge(a, b)]
            assert edge["count"] == sum(part["count"] for part in parts)
            assert edge["distance"] == min(part["distance"] for part in parts)
            assert edge["weight"] == pytest.approx(sum(part["weight"] for part in parts))


@pytest.mark.parametrize("method", METHODS)
def test_documents_with_no_word_or_no_edge_are_ranked_alone(corpus, method):
    assert corpus.keywords(doc="empty", method=method).empty
    [(word, score)] = corpus.keywords(doc="one-word", method=method)[["word", "score"]].to_numpy()
    assert word == "refund"
    assert math.isfinite(score)


def test_an_island_does_not_win_closeness(corpus):
    top = corpus.keywords(doc="islands", method="closeness", graph="dependency", top=1)
    assert top["word"].tolist() == ["damage"]


def test_ties_go_by_lemma(corpus):
    table = corpus.keywords(doc="twins", method="pagerank", graph="dependency")
    assert table["word"].tolist() == list("byacxz")
    assert table["rank"].tolist() == [1, 2, 3, 4, 5, 6]


@pytest.fixture(scope="module")
def crowd(new_corpus, tmp_path_factory):
    others = {f"random{seed}x": random_document(seed)[:2] for seed in range(100, 600)}
    return new_corpus(
        write_conllu(tmp_path_factory.mktemp("crowd") / "a.conllu", DOCUMENTS | others)
    )


@pytest.mark.parametrize("weight", ["weight", "none"])
@pytest.mark.parametrize(
    "method", ["degree", "closeness", "betweenness", "eigenvector", "pagerank"]
)
def test_centralities_are_the_same_alone_as_among_500_others(crowd, method, weight):
    together = scores(crowd.keywords(method=method, weight=weight, top=0))
    for id_ in ("random3", "islands", "one-word"):
        alone = scores(crowd.keywords(doc=id_, method=method, weight=weight, top=0))
        among = {key: score for key, score in together.items() if key[0] == id_}
        assert list(alone) == list(among)
        assert alone == pytest.approx(among, abs=2e-9)


def test_several_projections_are_shown_as_one_statement(db, crowd):
    with db.cypher_steps() as steps:
        table = crowd.keywords(method="closeness", top=2)
    [statement] = steps
    assert '"], ["' in statement
    assert db.query(statement).equals(table)
    assert db.query("projections").empty


def test_every_term_of_a_large_vocabulary_can_be_listed(new_corpus, tmp_path):
    """The server must not need memory in proportion to the square of the number of terms."""
    words = [sentence(f"w{i}/w{i}/NOUN/0/root") for i in range(6_000)]
    large = new_corpus(write_conllu(tmp_path / "a.conllu", {"large": words}))
    for overall in (False, True):
        assert len(large.keywords(top=0, overall=overall)) == 6_000
    assert len(large.keyphrases(top=0)) == len(large.keyphrases(top=0, method="tfidf")) == 6_000


def test_no_projection_is_left_behind_even_by_a_killed_client(db, corpus):
    db.query("RETURN gds.graph.project('gowdb-killed', 1, 2) AS graph")
    assert db.query("projections")["projection"].tolist() == ["gowdb-killed"]
    corpus.keywords(method="pagerank")
    assert db.query("projections").empty


def test_a_projection_in_use_is_left_alone(db, corpus):
    statement = """
        WITH gds.graph.project('gowdb-in-use', 1, 2) AS graph
        UNWIND range(1, 20000) AS row RETURN row
    """
    running = db.iter_query(statement)
    next(running)
    corpus.keywords(method="pagerank")
    assert db.query("projections")["projection"].tolist() == ["gowdb-in-use"]
    list(running)
    corpus.keywords(method="pagerank")
    assert db.query("projections").empty


@pytest.mark.parametrize(("method", "limit"), [("closeness", 5_000), ("betweenness", 20_000)])
def test_too_many_shortest_paths_are_refused(db, new_corpus, method, limit):
    corpus = new_corpus({"long": "Otters eat fish.", "short": "Cats drink milk."})
    resize = "MATCH (d:Document {gowdb_key: $corpus + '/long'}) SET d.gowdb_words = $words"
    db.query(resize, {"words": limit + 1}, corpus=corpus.name, write=True)
    with pytest.raises(GowdbError, match=f"'long' has {limit + 1:,} .* its limit is {limit:,}"):
        corpus.keywords(method=method)
    assert len(corpus.keywords(method=method, doc="short")) == 3
    db.query(resize, {"words": limit}, corpus=corpus.name, write=True)
    assert len(corpus.keywords(method=method)) == 6
