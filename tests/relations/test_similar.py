import math

import pytest

from gowdb.analysis import similar


@pytest.fixture
def scores(graphs, lengths, df, idf):
    def of(this, size=100):
        graph = graphs[this]
        weight = {word: count * idf[word] for word, count in graph.nodes(data="count")}
        profile = sorted((w for w in graph if df[w] > 1), key=lambda w: (-weight[w], w))[:size]
        whole = sum(weight[w] for w in graph if df[w] == 1 or w in profile)
        pairs = {
            (a, b): math.log1p(w) * weight[a] * weight[b]
            for a, b, w in graph.subgraph(profile).edges(data="weight")
        }

        def rate(document, word):
            return graphs[document].nodes[word]["count"] / lengths[document]

        found = {}
        for name, other in graphs.items():
            held = [w for w in profile if w in other]
            if name != this and held:
                words = sum(weight[w] * min(1, rate(name, w) / rate(this, w)) for w in held) / whole
                edges = sum(w for pair, w in pairs.items() if other.has_edge(*pair))
                found[name] = 0.75 * words + 0.25 * edges / sum(pairs.values()) if pairs else words
        return found

    return of


def found(table):
    return dict(zip(table["document"], table["score"], strict=True))


def test_scores_agree_with_comparing_every_pair(demo, graphs, scores):
    for document in graphs:
        table = demo.similar(document, top=0)
        assert found(table) == pytest.approx(scores(document), abs=1e-8)
        assert table["score"].is_monotonic_decreasing


def test_a_long_document_is_known_by_its_heaviest_words(demo, scores, monkeypatch):
    monkeypatch.setattr(similar, "_PROFILE", 5)
    assert found(demo.similar("kettle.txt", top=0)) == pytest.approx(scores("kettle.txt", 5))


def test_common_words_find_no_candidates_but_still_count(demo, scores, monkeypatch):
    monkeypatch.setattr(similar, "_POSTINGS", 8)
    got, expected = found(demo.similar("kettle.txt", top=0)), scores("kettle.txt")
    assert 0 < len(got) < 8 < len(expected)
    assert got == pytest.approx({document: expected[document] for document in got}, abs=1e-8)


def test_the_reasons(demo, cli_rows):
    [best] = cli_rows("similar", "kettle.txt", "--corpus", "demo", "--top", 1)
    assert best["document"] == "coffee-machine.txt"
    assert {"water", "limescale"} <= set(best["words"])
    assert best["edges"][0] == "citric + acid"


def test_where_chooses_whom_to_look_among(demo):
    bicycles = set(demo.documents(where="bench=bicycles")["document"])
    everyone = found(demo.similar("kettle.txt", top=0))
    among = found(demo.similar("kettle.txt", where="bench=bicycles"))
    assert among == {name: score for name, score in everyone.items() if name in bicycles} != {}
    assert demo.similar("kettle.txt", where="minutes>9999").empty


def test_a_copy_scores_one(sparse):
    assert found(sparse.similar("a")) == {"copy": 1}


@pytest.mark.parametrize("document", ["none", "one", "apart"])
def test_a_document_like_no_other_says_so(sparse, document, caplog):
    table = sparse.similar(document)
    assert table.empty
    assert list(table) == ["rank", "document", "score", "words", "edges"]
    assert "No document shares" in caplog.text
