import math

import pandas as pd
import pytest

from gowdb.analysis import ranking


def expected(demo, graphs, where, unit="keywords", **options):
    table = getattr(demo, unit)(where=where, top=0, **options)
    members = table["document"].nunique()
    table["share"] = table["score"] / table.groupby("document")["score"].transform("sum")
    if unit == "keywords":
        pos = [graphs[row.document].nodes[row.lemma]["pos"] for row in table.itertuples()]
        table.loc[pd.Series(pos).isin(["VERB", "ADJ"]), "share"] /= 2
    shares = table.groupby("lemma")["share"]
    return ((shares.sum() - shares.max() + shares.max() / members) / members).to_dict()


def scores(table):
    return pytest.approx(table.set_index("lemma")["score"].to_dict(), abs=1e-7)


@pytest.mark.parametrize(
    ("unit", "method"), [("keywords", None), ("keywords", "pagerank"), ("keyphrases", "tfidf")]
)
def test_each_groups_scores_agree_with_its_documents(demo, graphs, unit, method):
    table = getattr(demo, unit)(by="bench", method=method, top=0)
    assert table["bench"].nunique() == 4
    for bench, rows in table.groupby("bench"):
        assert expected(demo, graphs, f"bench={bench}", unit, method=method) == scores(rows)
        assert list(rows["rank"]) == list(range(1, len(rows) + 1))


def test_a_groups_phrases_go_by_use_and_rarity_and_not_by_position(new_corpus):
    texts = {
        "a": "We greet dear friends. We need the health plan. We fund the health plan with money.",
        "b": "We greet dear friends. We like the health plan.",
        "c": "We greet dear friends.",
    }
    friends, plan, money = math.log(4 / 3), math.log(4 / 2), 0.3 * math.log(4)
    a, b = friends + 2 * plan + money, friends + plan
    table = new_corpus(texts).keyphrases(doc=["a", "b"], overall=True)
    assert list(table["phrase"]) == ["health plan", "dear friends", "money"]
    shares = [2 * plan / a + plan / b / 2, friends / a + friends / b / 2, money / a / 2]
    assert list(table["score"]) == pytest.approx([share / 2 for share in shares])


def test_batches_change_nothing(demo, graphs, monkeypatch):
    whole = demo.keywords(overall=True, top=25)
    monkeypatch.setattr(ranking, "_GROUP_BATCH", 100)
    pd.testing.assert_frame_equal(demo.keywords(overall=True, top=25), whole)
    assert expected(demo, graphs, None) == scores(demo.keywords(overall=True, top=0))


def test_one_odd_document_does_not_own_a_group(new_corpus):
    things = ["wheat", "timber", "cotton", "wool", "copper"]
    rows = [{"text": f"The tariff raised the price of {t} at the harbour."} for t in things]
    rows += [{"text": "Zebras chase zebras, and zebras watch zebras."}]
    others = [{"text": f"Winter brought snow to the {t} fields.", "side": "b"} for t in things]
    corpus = new_corpus([row | {"side": "a"} for row in rows] + others)
    best = corpus.keywords(where="side=a", overall=True, top=3)
    assert set(best["word"]) == {"tariff", "price", "harbour"}


@pytest.mark.parametrize("unit", ["keywords", "keyphrases"])
def test_counts_are_concordance_lines(demo, unit):
    for _, row in getattr(demo, unit)(by="bench", top=4).iterrows():
        lines = demo.concordance(row.iloc[2], where=f"bench={row['bench']}")
        assert (row["count"], row["documents"]) == (len(lines), lines["document"].nunique())


def test_no_documents_give_an_empty_table(demo):
    table = demo.keywords(by="bench", where="minutes>9999")
    assert table.empty
    assert list(table) == ["bench", "rank", "word", "score", "count", "documents", "lemma"]
