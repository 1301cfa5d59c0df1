"""Contrast, rates and search, against published values and calculations made here."""

import math

import pytest

from gowdb.errors import UsageError
from gowdb.store import statements

KITCHEN, REST = "bench=kitchen", "bench!=kitchen"


def keyness(db, counts, lengths, chosen):
    """The statistics of a term with these counts, the first `chosen` documents being the part."""
    places = [place for place, count in enumerate(counts) if count]
    parameters = {
        "counts": "counts/given_counts",
        "given": [{"lemma": "x", "places": places, "counts": [counts[i] for i in places]}],
        "members": [
            {"tokens": n, "groups": [0] if i < chosen else []} for i, n in enumerate(lengths)
        ],
        "group_tokens": [sum(lengths[:chosen])],
        "tokens": sum(lengths),
    }
    return db.query("contrast", parameters).iloc[0]


def test_keyness_gives_the_check_values(db):
    row = keyness(db, [30, 10], [10_000, 20_000], 1)
    assert (row.g2, row.log_ratio) == pytest.approx((29.0392, 2.5850), abs=5e-5)
    assert keyness(db, [30, 0], [10_000, 20_000], 1).log_ratio == pytest.approx(6.9069, abs=5e-5)
    row = keyness(db, [35, 263], [112_289_776, 1_559_716_979], 1)
    assert row.simple_maths == pytest.approx(1.1224, abs=5e-5)
    assert keyness(db, [9, 1, 0, 0], [50, 30, 20, 100], 3).dp == pytest.approx(0.4)


def test_association_gives_the_check_values(db, new_corpus):
    corpus = new_corpus(["The dog barked. " * 230])
    statement = f"WITH 'dog' AS lemma\n{statements.load('steps/association')}"
    figures = {"pairs": 8, "occurrences": 389, "tokens": 10**6, "documents": None}
    row = db.query(statement, figures, corpus=corpus.name).iloc[0]
    assert row.frequency == 230
    assert row.log_dice == pytest.approx(8.726204, abs=5e-7)
    assert row.mi == pytest.approx(6.4825, abs=5e-5)


@pytest.mark.parametrize(
    ("unit", "graph"),
    [("word", "proximity"), ("phrase", "proximity"), ("edge", "dependency"), ("edge", "all")],
)
def test_a_contrast_follows_from_its_lines(demo, unit, graph):
    lengths = demo.documents(where=KITCHEN).set_index("document")["tokens"]
    c, d = lengths.sum(), demo.documents(where=REST)["tokens"].sum()
    table = demo.contrast(where=KITCHEN, unit=unit, graph=graph, top=6)
    assert len(table) == 6
    for row in table.itertuples():
        term, *other = (f"[{lemma}]" for lemma in row.lemma.split(" + "))
        pair = {"with_": other[0]} if other else {}
        ours, theirs = (
            demo.concordance(term, where=w, graph=graph, **pair) for w in (KITCHEN, REST)
        )
        a, b = len(ours), len(theirs)
        g2 = 2 * sum(
            n * math.log(n / (size * (a + b) / (c + d))) for n, size in [(a, c), (b, d)] if n
        )
        shares = ours["document"].value_counts().reindex(lengths.index, fill_value=0) / a
        assert (row.count, row.other_count, row.documents) == (a, b, ours["document"].nunique())
        assert row.g2 == pytest.approx(g2)
        assert row.log_ratio == pytest.approx(math.log2(a / c / ((b or 0.5) / d)))
        assert row.simple_maths == pytest.approx((1e6 * a / c + 1) / (1e6 * b / d + 1))
        assert row.dp == pytest.approx((shares - lengths / c).abs().sum() / 2)


def test_groups_and_sides_are_contrasts_of_their_own(demo):
    alone = demo.contrast(where=KITCHEN)
    groups, both = demo.contrast(by="bench"), demo.contrast(where=KITCHEN, both=True)
    for table, column, label in [(groups, "bench", "kitchen"), (both, "part", KITCHEN)]:
        assert table[table.pop(column) == label].reset_index(drop=True).equals(alone)
    assert list(both["term"][len(alone) :]) == list(demo.contrast(where=REST)["term"])


def test_one_odd_document_does_not_win(new_corpus, demo):
    texts = {f"d{i}": "The harvest was good. The weather was dry." for i in range(4)}
    corpus = new_corpus(texts | {"odd": "The harvest failed. " + "A walrus. " * 12})
    table = corpus.contrast(against_corpus="demo", top=0).set_index("term")
    assert table["g2"].idxmax() == "walrus"
    assert table.index[0] == "harvest"
    assert table["lopsided"]["walrus"]


def test_a_trend_has_zeros_and_counts_its_lines(demo):
    table = demo.trend(["Bikes", "citric acid", "the"], by="bench")
    assert len(table) == 3 * demo.documents()["bench"].nunique()
    assert (table["count"] == 0).any()
    for row in table.itertuples():
        where = f"bench={row.bench}"
        lines = len(demo.concordance(row.term, where=where))
        assert row.count == lines
        assert row.per_million == pytest.approx(
            1e6 * lines / demo.documents(where=where)["tokens"].sum()
        )


def test_search_sums_the_twidf_of_keywords(demo):
    words = demo.keywords(method="twidf", where=KITCHEN, top=0)
    expected = words[words["lemma"].isin(["water", "owner"])].groupby("document")["score"].sum()
    table = demo.search(["Water", "owners", "owner"], method="twidf", where=KITCHEN, top=0)
    assert table.set_index("document")["score"].to_dict() == pytest.approx(expected.to_dict())
    assert table["score"].is_monotonic_decreasing


def test_search_gives_the_sentence_with_most_of_the_terms(demo):
    hit = demo.search(["citric acid", "kettle"]).iloc[0]
    assert hit.document == "kettle.txt"
    assert hit.text.startswith("We soaked the heating element in citric acid")
    assert demo.search("kettle limescale?")["document"][0] == "kettle.txt"


@pytest.mark.parametrize(
    "command",
    [
        "concordance bike", "concordance bike --with wheel", "search bike", "collocates bike",
        "collocates bike --measure mi", "sketch bike", "contrast",
        "contrast --phrases", "contrast --edges --both", "contrast --by bench",
        "trend bike --by bench", "trend --by date", "trend --by date --phrases",
    ],
)  # fmt: skip
def test_a_filter_that_matches_nothing_says_so(demo, cli, command):
    result = cli(*command.split(), "--corpus", "demo", "--where", "minutes<0", "--format", "json")
    assert "No document matches" in result.stderr
    assert result.stdout.split() == ["[", "]"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"by": "bench", "both": True},
        {"where": KITCHEN, "by": "bench"},
        {"doc": "kettle.txt", "measure": "x"},
    ],
)
def test_a_contrast_that_cannot_work_is_refused(demo, options):
    with pytest.raises(UsageError):
        demo.contrast(**options)
