import math
import random
import re
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

from gowdb.analysis.themes.corpus_graph import without_rare_extensions
from gowdb.errors import UsageError
from tests.relations.node_graphs import node_graphs

TABLES = ("themes", "words", "bridges", "edges", "documents", "sentences")
SIZE = 80
FILES = sorted((Path(__file__).parents[2] / "examples" / "repairs").iterdir())


@pytest.fixture(scope="module")
def found(demo):
    return demo.theme_map(by="bench", words=SIZE)


@pytest.fixture(scope="module")
def graphs(found, demo, db):
    """Each document's graph of words and phrases, from its tokens."""
    return node_graphs(db, demo, [lemma for lemma in found.words["lemma"] if " " in lemma])


@pytest.fixture(scope="module")
def vocabulary(db, demo, lengths):
    """The information and the stored count of each word and phrase that the graph takes."""
    uses = defaultdict(list)
    stored = db.query(
        "MATCH (:Corpus {gowdb_key: 'demo'})-->(d:Document)-[:HAS_WORD|HAS_PHRASE]->(t) "
        "WHERE t:Word OR t.lemma CONTAINS ' ' RETURN d.id, t.lemma, t.count, t.pos"
    )
    for document, lemma, count, pos in stored.to_numpy():
        uses[lemma].append((count, lengths[document], pos == "VERB"))
    totals = {lemma: sum(count for count, _, _ in rows) for lemma, rows in uses.items()}
    merits = {}
    for lemma, rows in uses.items():
        total, words = totals[lemma], lemma.split()
        rarer_end = min(totals[words[0]], totals[words[-1]])
        if len(words) > 1 and (total < 3 or len(rows) < 2 or total < rarer_end / 10):
            continue
        i = sum(c * math.log(c / (total * n / sum(lengths.values()))) for c, n, _ in rows)
        i *= 1 - (max(rows)[0] - 1) / total
        i *= 1 - sum(count for count, _, verb in rows if verb) / total / 2
        merits[lemma] = (len(rows) > 1, round(i * i / total * len(words), 6), total)
    best = sorted(sorted(merits), key=merits.get, reverse=True)[:SIZE]
    return {lemma: merits[lemma][1:] for lemma in best}


def network(found):
    return nx.from_pandas_edgelist(found.edges, edge_attr=True)


def test_the_corpus_graph_agrees_with_its_formula(found, graphs, vocabulary):
    observed, together = Counter(), Counter()
    for whole in graphs.values():
        graph = whole.subgraph(vocabulary)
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
    pairs = [
        ("brake pad", "rear wheel"),
        ("seam", "thread"),
        ("limescale", "water"),
        ("circuit board", "screen"),
    ]
    assert all(theme[a] == theme[b] for a, b in pairs)
    assert len({theme[a] for a, _ in pairs}) == len(pairs)
    assert found.themes["share"].is_monotonic_decreasing
    assert found.themes["share"].sum() == pytest.approx(1)


def test_strength_and_bridge_agree_with_their_formulas(found, vocabulary):
    words, graph = found.words.set_index("lemma"), network(found)
    strength, bridge = {}, {}
    for word, theme in words["theme"].items():
        ties = Counter()
        for other, edge in graph[word].items():
            ties[words["theme"][other]] += edge["weight"]
        inside, outside = ties.pop(theme), max(ties.values(), default=0)
        (information, stored), count = vocabulary[word], words["count"][word]
        strength[word] = inside * math.sqrt((information * count / stored + 1) * count)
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
            shares[name] = (counts * words["lemma"].str.split().str.len()).sum() / lengths[name]
        rows = found.documents[found.documents["theme"] == theme]
        assert list(rows["score"]) == pytest.approx(sorted(scores.values())[::-1][: len(rows)])
        assert list(rows["share"]) == pytest.approx([shares[name] for name in rows["document"]])


def test_the_typical_sentence_agrees_with_its_formula(found, graphs, db):
    sizes = db.query(
        "MATCH (:Corpus {gowdb_key: 'demo'})-->(d:Document)-->(s:Sentence)-->(t:Token) "
        "RETURN d.id AS document, s.index AS sentence, count(t) AS tokens"
    ).set_index(["document", "sentence"])["tokens"]
    held = Counter()
    for word in found.words[found.words["theme"] == 1].itertuples():
        for place in {
            (name, sentence)
            for name, graph in graphs.items()
            for sentence in graph.nodes.get(word.lemma, {}).get("sentences", ())
        }:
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


@pytest.mark.parametrize("graph", ["proximity", "dependency", "constituency"])
def test_counts_are_concordance_lines_less_those_that_phrases_took(demo, graph):
    chosen = {"where": "bench=kitchen,bicycles"}
    found = demo.theme_map(graph=graph, **chosen)
    nodes = found.nodes.set_index("lemma")
    phrases, parts = nodes[nodes["is_phrase"]], nodes[nodes["in_phrases"] > 0]
    whole = nodes.drop(parts.index)
    for row in whole.sample(4, random_state=1).itertuples():
        lines = demo.concordance(f"[{row.Index}]", **chosen)
        assert (row.count, row.documents) == (len(lines), lines["document"].nunique())
    for row in parts.sample(2, random_state=1).itertuples():
        taken = sum(n * lemma.split().count(row.Index) for lemma, n in phrases["count"].items())
        assert row.count + taken == len(demo.concordance(f"[{row.Index}]", **chosen))
    edges = found.edges[found.edges["source"].isin(whole.index)]
    words = whole.index.difference(phrases.index)
    for _, rows in edges[edges["target"].isin(words)].groupby(edges["source"].isin(words)):
        for row in rows.sample(3, random_state=1).itertuples():
            pair = {"term": f"[{row.source}]", "with_": f"[{row.target}]", "graph": graph}
            lines = demo.concordance(**pair, **chosen)
            assert (row.count, row.documents) == (len(lines), lines["document"].nunique())


def test_phrases_are_counted_as_a_search_of_the_files_counts_them(found):
    texts = [" ".join(path.read_text("utf-8").lower().split()) for path in FILES]
    words = found.words.set_index("lemma")
    searches = {
        "heating element": r"heating elements?",
        "circuit board": r"circuit boards?",
        "brake pad": r"brake pads?",
        "lithium battery": r"lithium batter(?:y|ies)",
        "battery": r"(?<!lithium )batter(?:y|ies)",
    }
    for lemma, search in searches.items():
        counts = [len(re.findall(rf"\b{search}\b", text)) for text in texts]
        assert list(words.loc[lemma, ["count", "documents"]]) == [
            sum(counts),
            sum(map(bool, counts)),
        ]


def test_a_rare_extension_leaves_a_phrase_whole():
    counts = {"time series": 50, "long time series": 4, "time series motif": 5, "run time": 3}
    table = pd.DataFrame({"lemma": list(counts), "count": counts.values(), "is_phrase": True})
    assert set(counts) - set(without_rare_extensions(table)["lemma"]) == {"long time series"}


def test_a_phrase_of_the_thesaurus_stays_one_word(new_corpus, tmp_path):
    (tmp_path / "lemmas.txt").write_text("heating element = heating element\ncircuit board = PCB\n")
    corpus = new_corpus(FILES, lemmas=tmp_path / "lemmas.txt", constituency="none")
    nodes = corpus.theme_map(words=SIZE).nodes
    assert nodes["lemma"].is_unique
    nodes = nodes.set_index("lemma")
    assert list(nodes["is_phrase"][["heating element", "brake pad"]]) == [False, True]
    assert nodes["count"]["heating element"] == len(corpus.concordance("heating element"))


def test_an_excluded_phrase_is_not_counted_for_its_words(demo):
    def counts(exclude):
        words = demo.theme_map(words=200, exclude=exclude).words
        return words.set_index("lemma")["count"]

    usual, without_phrase, without_word = map(counts, (None, "lithium batteries", "lithium"))
    assert "lithium battery" not in {*without_phrase.index, *without_word.index}
    assert without_phrase["battery"] == usual["battery"]
    assert without_word["battery"] == usual["battery"] + usual["lithium battery"]


def test_labels_agree_with_their_rule(found, graphs, db):
    nouns = db.query(
        "MATCH (l:Lemma {corpus: 'demo'})<--(w:Word) WITH l, sum(w.count) AS total, "
        "sum(CASE WHEN w.pos IN ['NOUN', 'PROPN'] THEN w.count ELSE 0 END) AS nouns "
        "WHERE 2 * nouns > total RETURN l.text AS lemma"
    )["lemma"]
    words = found.words.set_index("lemma")
    counts = pd.DataFrame([dict(g.nodes(data="count")) for g in graphs.values()])
    counts = counts[words.index].fillna(0)
    for theme, members in words.groupby("theme"):
        merits = {}
        for lemma, strength in members["strength"].items():
            others = counts.drop(columns=lemma)
            own, every = others[members.index.drop(lemma)].sum(axis=1), others.sum(axis=1)
            p = ((own / every).fillna(0) * counts[lemma]).sum() / counts[lemma].sum()
            q = own.sum() / every.sum()
            merit = strength * math.sqrt(max((p - q) / (1 - q), 0) + 0.02)
            merits[lemma] = (True, 1.5 * merit) if " " in lemma else (lemma in set(nouns), merit)
        label = []
        for lemma in sorted(merits, key=merits.get, reverse=True):
            if set(lemma.split()).isdisjoint(" ".join(label).split()):
                label.append(lemma)
        assert found.themes["label"][theme - 1] == ", ".join(words["word"][label[:3]])


def test_the_order_of_loading_changes_nothing(found, new_corpus):
    files = FILES.copy()
    random.Random(1).shuffle(files)
    corpus = new_corpus(files[:9])
    corpus.ingest(files[9:])
    again = corpus.theme_map(words=SIZE)
    for name in TABLES:
        pd.testing.assert_frame_equal(getattr(again, name), getattr(found, name))


@pytest.mark.parametrize("preset", ["default", "boudin2013"])
def test_no_token_is_counted_twice_in_random_text(new_corpus, db, tmp_path, preset):
    """Phrases overlap, nest and stand beside sentences that have few kept words or none."""
    pick = random.Random(3)
    subjects = [
        ["red fox", "fox den", "red fox den", "fox", "den", "cub", "hen", "bank of mud"],
        ["tin can", "can lid", "tin", "lid", "jar", "rim", "pot pot", "bank"],
        ["sea salt", "salt", "sea", "cod", "net", "oar", "mud", "fox"],
    ]
    lines, sentences = [], []
    for document in range(18):
        lines.append(f"# newdoc id = d{document}")
        for _ in range(8):
            chosen = pick.choices(subjects[document % 3], k=pick.choice([0, 1, 1, 2, 4]))
            words = " ".join(f"{each} {pick.choice(['', 'and', 'and'])}" for each in chosen).split()
            sentences.append(" ".join([*words, "so"]))
            for i, word in enumerate([*words, "so"], 1):
                tags = "ADP\tIN" if word in ("of", "and", "so") else "NOUN\tNN"
                lines.append(f"{i}\t{word}\t{word}\t{tags}\t_\t_\t_\t_\t_")
            lines.append("")
    (tmp_path / "a.conllu").write_text("\n".join([*lines, ""]))
    corpus = new_corpus(tmp_path / "a.conllu", preset=preset, constituency="none")
    found = corpus.theme_map(words=60)
    counts = found.words.set_index("lemma")["count"].to_dict()
    phrases = [lemma for lemma in counts if " " in lemma]
    assert {"red fox", "fox den", "red fox den", "sea salt"} < set(phrases)
    assert preset != "default" or "bank of mud" in phrases
    text, searched = "\n".join(sentences), Counter()
    for size in range(7, 0, -1):
        if lemmas := [lemma for lemma in counts if len(lemma.split()) == size]:
            search = re.compile(rf"\b(?:{'|'.join(lemmas)})\b")
            searched.update(search.findall(text))
            text = search.sub("#", text)
    assert counts == searched
    graphs = node_graphs(db, corpus, phrases).values()
    for edge in found.edges.itertuples():
        ends = edge.source, edge.target
        pairs = [graph.edges[ends]["count"] for graph in graphs if graph.has_edge(*ends)]
        assert (edge.count, edge.documents) == (sum(pairs), len(pairs))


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
