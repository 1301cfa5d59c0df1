import random

import pandas as pd
import pytest

from gowdb.errors import GowdbError, UsageError


def counts(graph):
    return dict(graph.nodes(data="count"))


def degrees(graph):
    return {word: degree for word, degree in graph.degree(weight="weight") if degree}


def edges(graph):
    return {tuple(sorted((a, b))): w for a, b, w in graph.edges(data="weight")}


def shares(one, other):
    table = pd.DataFrame({"p": pd.Series(one), "q": pd.Series(other)}).fillna(0).round(9)
    return table / table.sum()


def check(rows, one, other):
    table = shares(one, other)
    both = table[(table > 0).all(axis=1)]
    assert list(rows["size"]) == [len(both), len(one), len(other)]
    jaccard = table.min(axis=1).sum() / table.max(axis=1).sum()
    assert rows["jaccard"].iloc[0] == pytest.approx(jaccard, abs=1e-8)
    varied = len(both) and both.nunique().min() > 1
    expected = both.corr("spearman").loc["p", "q"] if varied else float("nan")
    assert rows["correlation"].iloc[0] == pytest.approx(expected, abs=1e-8, nan_ok=True)


def test_two_documents_agree_with_pandas(demo, graphs):
    chance = random.Random(1)
    pairs = [chance.sample(sorted(graphs), 2) for _ in range(8)]
    for a, b in [("kettle.txt", "coffee-machine.txt"), *pairs]:
        table = demo.compare(a, b)
        check(table[table["aspect"] == "words"], counts(graphs[a]), counts(graphs[b]))
        check(table[table["aspect"] == "edges"], edges(graphs[a]), edges(graphs[b]))


def test_one_documents_kinds_agree_with_pandas(demo):
    table = demo.compare("kettle.txt")
    assert table["graphs"].nunique() == 3
    for (kinds, aspect), rows in table.groupby(["graphs", "aspect"]):
        weigh = degrees if aspect == "words" else edges
        check(rows, *(weigh(demo.graph("kettle.txt", kind)) for kind in kinds.split("/")))


def test_listed_words_have_the_stated_scores(demo, graphs, idf):
    a, b = "kettle.txt", "coffee-machine.txt"
    expected = {}
    for word, (p, q) in shares(counts(graphs[a]), counts(graphs[b])).iterrows():
        if p and q:
            expected["both", word] = idf[word] * min(p, q) ** 2 / max(p, q)
        if p != q:
            expected[a if p > q else b, word] = idf[word] * (p - q) ** 2 / (p + q)
    table = demo.compare(a, b, show="words", top=0)
    assert table.set_index(["side", "lemma"])["score"].to_dict() == pytest.approx(expected)
    assert table[table["side"] == a]["word"].iloc[0] == "kettle"


def test_counts_are_concordance_lines(demo):
    a, b = "kettle.txt", "steam-iron.txt"
    for view in ("words", "edges"):
        for row in demo.compare(a, b, show=view, top=2).itertuples():
            term, *other = (f"[{lemma}]" for lemma in row.lemma.split(" + "))
            lines = [demo.concordance(term, with_=[*other, None][0], doc=doc) for doc in (a, b)]
            assert [row.count, row.other_count] == list(map(len, lines))


def test_edges_read_as_the_text_does(demo):
    examples = demo.compare("kettle.txt", "steam-iron.txt")["examples"]
    assert "heating + element" in examples[3]
    assert "citric + acid" in examples[4]


def test_a_copy_is_the_same_and_an_empty_document_shares_nothing(sparse):
    same = sparse.compare("a", "copy")
    assert list(same["jaccard"].dropna()) == [1, 1]
    assert not any(same[same["side"] != "both"]["examples"])
    assert list(sparse.compare("a", "a")["jaccard"].dropna()) == [1, 1]
    for other in ("a", "none", "one"):
        assert list(sparse.compare("none", other)["jaccard"].dropna()) == [0, 0]
    assert sparse.compare("none", "one", show="edges").empty


def test_without_trees_two_kinds_are_compared(sparse):
    assert set(sparse.compare("a")["graphs"]) == {"proximity/dependency"}
    with pytest.raises(GowdbError, match="no constituency trees"):
        sparse.compare("a", graph="constituency")


def test_mistakes_are_named(demo):
    with pytest.raises(GowdbError, match=r"Did you mean 'kettle\.txt'"):
        demo.compare("ketle.txt", "toaster.txt")
    with pytest.raises(UsageError, match="no view 'all'"):
        demo.compare("kettle.txt", show="all")


def test_the_command(demo, cli_rows):
    rows = cli_rows("compare", "kettle.txt", "steam-iron.txt", "--corpus", "demo", "--top", 1)
    assert [row["side"] for row in rows] == ["both", "kettle.txt", "steam-iron.txt"] * 2
    assert rows[1]["examples"] == ["kettle"]
    assert rows[1]["jaccard"] is None
