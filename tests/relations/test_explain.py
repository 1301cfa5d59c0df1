import math

import pytest

from gowdb.analysis.methods import METHODS

DOC = "kettle.txt"


def section(table, *names):
    return table[table["section"].isin(names)]


def product(table):
    return math.prod(section(table, "part")["factor"].dropna())


@pytest.mark.parametrize("method", METHODS)
def test_a_words_score_and_rank_are_those_of_keywords(demo, method):
    row = demo.keywords(doc=DOC, method=method).iloc[2]
    table = demo.explain(DOC, row["word"], method=method)
    assert table["value"][0] == row["score"]
    assert "rank 3 of" in table["detail"][0]
    assert not section(table, "formula").empty
    if method not in ("pagerank", "eigenvector"):
        assert product(table) == pytest.approx(row["score"])


def test_the_parts_are_the_documents_own_figures(demo, graphs, lengths, df, idf):
    parts = section(demo.explain(DOC, "water"), "part").set_index("name")
    assert parts["value"].to_dict() == pytest.approx(
        {
            "weighted degree": graphs[DOC].degree("water", "weight"),
            "documents": df["water"],
            "relative length": lengths[DOC] * len(lengths) / sum(lengths.values()),
        }
    )
    assert parts["factor"]["documents"] == pytest.approx(idf["water"])


@pytest.mark.parametrize("graph", ["proximity", "dependency", "all"])
@pytest.mark.parametrize("weight", ["weight", "count", "distance", "none"])
def test_the_edges_add_up_to_the_degree(demo, graph, weight):
    table = demo.explain(DOC, "kettle", graph=graph, weight=weight, top=2)
    degree = section(table, "part")["value"].iloc[0]
    assert section(table, "edge", "more")["value"].sum() == pytest.approx(degree)


def test_the_default_rankers_factors_multiply_to_its_score(demo):
    for row in demo.keyphrases(doc=DOC).itertuples():
        table = demo.explain(DOC, row.phrase, phrase=True, show="parts")
        assert table["value"][0] == row.score
        assert product(table) == pytest.approx(row.score, abs=1e-8)


def test_a_phrase_scored_by_its_words_lists_them(demo):
    table = demo.explain(DOC, "Heating Element", method="pagerank")
    words = section(table, "part")
    assert list(words["name"]) == ["heating", "element"]
    assert words["value"].sum() / 3 == pytest.approx(table["value"][0])


def test_any_inflection_finds_every_sentence(demo, cli_rows):
    rows = cli_rows("explain", DOC, "BOILED", "--corpus", "demo", "--show", "sentences")
    assert [row["detail"] for row in rows] == [
        "The electric kettle switched off long before the water [boiled].",
        "The kettle now [boils] a full litre of water.",
    ]


@pytest.mark.parametrize(
    ("term", "notice", "sections"),
    [
        ("bike", "does not occur there", set()),
        ("ketle", "Did you mean 'kettle'", set()),
        ("twice", "left out of its graphs", {"sentence"}),
        ("took home", "not one of its candidate phrases", {"sentence"}),
    ],
)
def test_a_term_without_a_score_says_why(demo, caplog, term, notice, sections):
    assert set(demo.explain(DOC, term)["section"]) == sections
    assert notice in caplog.text


def test_documents_without_words_or_edges(sparse):
    assert sparse.explain("none", "kettle").empty
    assert sparse.explain("one", "kettle", method="degree")["value"][0] == 0
