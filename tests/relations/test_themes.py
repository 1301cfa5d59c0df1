import math
import random
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

from gowdb.errors import UsageError

TABLES = ("themes", "words", "bridges", "edges", "documents", "sentences")
SIZE = 80


@pytest.fixture(scope="module")
def found(demo):
    return demo.theme_map(by="bench", words=SIZE)


@pytest.fixture(scope="module")
def information(graphs, lengths):
    uses = defaultdict(list)
    for document, graph in graphs.items():
        for word, data in graph.nodes(data=True):
            uses[word].append((data["count"], lengths[document], data["pos"] == "VERB"))
    merits = {}
    for word, rows in uses.items():
        total = sum(count for count, _, _ in rows)
        i = sum(c * math.log(c / (total * n / sum(lengths.values()))) for c, n, _ in rows)
        i *= 1 - (max(rows)[0] - 1) / total
        i *= 1 - sum(count for count, _, verb in rows if verb) / total / 2
        merits[word] = (len(rows) > 1, round(i * i / total, 6), total)
    best = sorted(sorted(merits), key=merits.get, reverse=True)[:SIZE]
    return {word: merits[word][1] for word in best}


def network(found):
    return nx.from_pandas_edgelist(found.edges, edge_attr=True)


def test_the_corpus_graph_agrees_with_its_formula(found, graphs, information):
    observed, together = Counter(), Counter()
    for whole in graphs.values():
        graph = whole.subgraph(information)
        for a, b, weight in graph.edges(data="weight"):
            observed[min(a, b), max(a, b)] += math.log1p(weight)
        leading = sorted(graph, key=lambda word: (-graph.nodes[word]["count"], word))[:15]
        together.update(combinations(sorted(leading), 2))
    everything = nx.Graph()
    for pair, o in observed.items():
        everything.add_edge(*pair, o=o + max(together[pair] - 1, 0))
    s, total = everything.degree(weight="o"), 2 * everything.size(weight="o")
    weights = {
        (min(a, b), max(a, b)): round((o - s[a] * s[b] / total) / math.sqrt(s[a] * s[b]), 9)
        for a, b, o in everything.edges(data="o")
        if o > 1.5 * s[a] * s[b] / total
    }
    heaviest = sorted(weights, key=lambda pair: (-weights[pair], pair))
    kept = {pair for word in everything for pair in [p for p in heaviest if word in p][:8]}
    expected = {pair: weights[pair] for pair in kept if set(pair) <= set(found.words["lemma"])}
    assert len(expected) > 100
    assert found.edges.set_index(["source", "target"])["weight"].to_dict() == pytest.approx(
        expected
    )


def test_the_division_is_as_good_as_networkx_finds(found):
    graph = network(found)
    ours = nx.community.modularity(graph, found.words.groupby("theme")["lemma"].agg(set))
    assert (
        ours
        > nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=1)) - 0.02
    )


def test_themes_tell_the_benches_apart(found):
    theme = found.words.set_index("lemma")["theme"]
    pairs = [("brake", "wheel"), ("seam", "thread"), ("limescale", "water"), ("circuit", "board")]
    assert all(theme[a] == theme[b] for a, b in pairs)
    assert len({theme[a] for a, _ in pairs}) == len(pairs)
    assert found.themes["share"].is_monotonic_decreasing
    assert found.themes["share"].sum() == pytest.approx(1)


def test_strength_and_bridge_agree_with_their_formulas(found, information):
    words, graph = found.words.set_index("lemma"), network(found)
    strength, bridge = {}, {}
    for word, theme in words["theme"].items():
        ties = Counter()
        for other, edge in graph[word].items():
            ties[words["theme"][other]] += edge["weight"]
        inside, outside = ties.pop(theme), max(ties.values(), default=0)
        strength[word] = inside * math.sqrt((information[word] + 1) * words["count"][word])
        bridge[word] = min(inside, outside)
        assert ties[words["links_to"][word]] == pytest.approx(outside)
    strength, bridge = pd.Series(strength), pd.Series(bridge)
    strength /= strength.groupby(words["theme"]).transform("max")
    assert words["strength"].to_dict() == pytest.approx(strength.to_dict(), abs=1e-6)
    assert words["bridge"].to_dict() == pytest.approx((bridge / bridge.max()).to_dict(), abs=1e-6)
    assert found.bridges["lemma"][0] == bridge.idxmax()


def test_typical_documents_agree_with_their_formula(found, graphs, lengths):
    mean = sum(lengths.values()) / len(lengths)
    for theme, words in found.words.groupby("theme"):
        scores, shares = {}, {}
        for name, graph in graphs.items():
            counts = words["lemma"].map(dict(graph.nodes(data="count")))
            held = ((counts * words["strength"]) ** 0.5).sum()
            scores[name] = held / math.sqrt(lengths[name] + mean)
            shares[name] = counts.sum() / lengths[name]
        rows = found.documents[found.documents["theme"] == theme]
        assert list(rows["score"]) == pytest.approx(sorted(scores.values())[::-1][: len(rows)])
        assert list(rows["share"]) == pytest.approx([shares[name] for name in rows["document"]])


def test_the_typical_sentence_agrees_with_its_formula(found, demo, db):
    sizes = db.query(
        "MATCH (:Corpus {gowdb_key: 'demo'})-->(d:Document)-->(s:Sentence)-->(t:Token) "
        "RETURN d.id AS document, s.index AS sentence, count(t) AS tokens"
    ).set_index(["document", "sentence"])["tokens"]
    held = Counter()
    for word in found.words[found.words["theme"] == 1].itertuples():
        lines = demo.concordance(f"[{word.lemma}]")
        for place in set(zip(lines["document"], lines["sentence"], strict=True)):
            held[place] += math.sqrt(word.strength / (sizes[place] + 20))
    rows = found.sentences[found.sentences["theme"] == 1]
    assert (rows["document"][0], rows["sentence"][0]) == held.most_common(1)[0][0]
    assert rows["document"].nunique() == 3


def test_shares_count_every_use_with_zeros_included(found, demo, graphs):
    expected = Counter()
    for document, bench in demo.documents()[["document", "bench"]].to_numpy():
        for lemma, theme in found.words[["lemma", "theme"]].to_numpy():
            expected[bench, theme] += graphs[document].nodes.get(lemma, {"count": 0})["count"]
    assert found.shares.set_index(["bench", "theme"])["count"].to_dict() == dict(expected)
    assert list(found.shares.groupby("bench")["share"].sum()) == pytest.approx([1] * 4)
    assert found.shares.eval("0 <= low <= share <= high <= 1").all()
    sizes = demo.documents().groupby("bench")["tokens"].agg(["sum", "size"]).to_numpy().tolist()
    assert (
        found.shares.query("theme == 1")[["tokens", "group_documents"]].to_numpy().tolist() == sizes
    )


def test_counts_are_concordance_lines(demo):
    found = demo.theme_map(where="bench=kitchen,bicycles")
    for row in found.words.sample(6, random_state=1).itertuples():
        lines = demo.concordance(f"[{row.lemma}]", where="bench=kitchen,bicycles")
        assert (row.count, row.documents) == (len(lines), lines["document"].nunique())
    for row in found.edges.sample(6, random_state=1).itertuples():
        pair = {"term": f"[{row.source}]", "with_": f"[{row.target}]"}
        lines = demo.concordance(**pair, where="bench=kitchen,bicycles")
        assert (row.count, row.documents) == (len(lines), lines["document"].nunique())


def test_the_order_of_loading_changes_nothing(found, new_corpus):
    files = sorted((Path(__file__).parents[2] / "examples" / "repairs").iterdir())
    random.Random(1).shuffle(files)
    corpus = new_corpus(files[:9])
    corpus.ingest(files[9:])
    again = corpus.theme_map(words=SIZE)
    for name in TABLES:
        pd.testing.assert_frame_equal(getattr(again, name), getattr(found, name))


def test_resolution_gives_more_themes_and_no_projection_is_left(found, demo, db):
    assert len(demo.themes(words=SIZE, resolution=3)) > len(found.themes)
    assert db.query("gds/projections").empty


def test_one_document_has_themes(demo):
    assert set(demo.themes(doc="kettle.txt", graph="all")["document"]) == {"kettle.txt"}


@pytest.mark.parametrize("chosen", [{"doc": "none"}, {"doc": "one"}, {"where": "tokens>99"}])
def test_too_little_text_gives_empty_tables(found, sparse, chosen):
    nothing = sparse.theme_map(by="tokens", **chosen)
    assert nothing.shares.empty
    for name in TABLES:
        assert getattr(nothing, name).empty
        assert list(getattr(nothing, name)) == list(getattr(found, name))


@pytest.mark.parametrize(
    "wrong",
    [{"words": 10**6}, {"resolution": 0}, {"show": "all"}, {"by": "bench", "show": "words"}],
)
def test_wrong_options_are_refused(demo, wrong):
    with pytest.raises(UsageError):
        demo.themes(**wrong)


def test_the_command(found, cli_rows):
    command = ("themes", "--corpus", "demo", "--words", SIZE)
    assert [row["label"] for row in cli_rows(*command)] == list(found.themes["label"])
    leading = {
        row["bench"]: row["label"] for row in cli_rows(*command, "--by", "bench", "--top", 1)
    }
    assert "brake" in leading["bicycles"]
    for view in ("words", "documents", "sentences"):
        assert len(cli_rows(*command, "--show", view, "--top", 1)) == len(found.themes)
    assert len(cli_rows(*command, "--show", "bridges", "--top", 4)) == 4
