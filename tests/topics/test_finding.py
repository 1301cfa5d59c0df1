"""`topics`, held to the desks that the tickets were written for, and to their text."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from gowdb import UsageError
from tests.topics.conftest import FEW, TICKETS, groups


def test_the_topics_are_the_desks(few):
    assert groups(few.topics(show="documents")) == groups(FEW, "desk")


def test_the_table_counts_the_documents_and_quotes_them(tickets):
    table, each = tickets.topics(), tickets.topics(show="documents")
    assert sorted(each["document"]) == sorted(TICKETS["id"])
    assert table["topic"].tolist() == list(range(1, len(table) + 1))
    assert table["documents"].is_monotonic_decreasing and table["label"].is_unique
    assert table["share"].sum() == pytest.approx(1)
    texts = TICKETS.set_index("id")["text"]
    for row in table.itertuples():
        its = each[each["topic"] == row.topic]
        assert (len(its), set(its["label"])) == (row.documents, {row.label})
        assert its["typicality"].is_monotonic_decreasing
        assert row.text in texts[row.document] and row.document in set(its["document"][:5])
        assert row.label.split(" / ") == row.phrases[: row.label.count("/") + 1]
        has_first = texts.str.contains(re.escape(row.phrases[0]), case=False)
        assert has_first[its["document"]].mean() > 5 * has_first.drop(its["document"]).mean()


def test_typicality_is_the_cosine_to_the_mean_of_the_topic(db, tickets):
    stored = db.query("topics/vectors", corpus=tickets.name).set_index("document")["vector"]
    for _, rows in tickets.topics(show="documents").groupby("topic"):
        vectors = np.array(stored[rows["document"]].tolist())
        mean = vectors.mean(axis=0)
        assert rows["typicality"].tolist() == pytest.approx(
            vectors @ mean / np.linalg.norm(mean), abs=1e-4
        )


@pytest.mark.parametrize("encoder", [None, "none"])
def test_order_ids_and_copies_of_everything_change_nothing(tickets, new_corpus, encoder):
    shuffled = TICKETS.sample(frac=1, random_state=5).assign(id=range(len(TICKETS)))
    texts = dict(shuffled[["id", "text"]].astype(str).to_numpy())
    other = new_corpus(texts | {f"copy{i}": text for i, text in texts.items()}, constituency="none")
    ids = dict(TICKETS[["text", "id"]].to_numpy())
    chosen = {"doc": list(texts)} if encoder else {}  # with words alone, copies change the IDF
    found = other.topics(show="documents", encoder=encoder, **chosen)
    found["document"] = [ids[texts[id_.removeprefix("copy")]] for id_ in found["document"]]
    assert groups(found) == groups(tickets.topics(show="documents", encoder=encoder))


@pytest.mark.parametrize("count", [1, 2, 5, 12, 40])
def test_a_count_gives_so_many(tickets, count):
    table = tickets.topics(count=count)
    assert (len(table), table["documents"].sum()) == (count, len(TICKETS))
    assert table["label"].str.lower().is_unique


def test_a_topic_is_split_into_its_own_documents(tickets):
    whole = tickets.topics(show="documents", count=None)
    billing = whole.loc[whole["label"].str.contains("refund"), "topic"].iloc[0]
    for count in (None, 3):
        parts = tickets.topics(split=billing, count=count, show="documents")
        assert set(parts["document"]) == set(whole["document"][whole["topic"] == billing])
        assert parts["topic"].nunique() == count if count else parts["topic"].nunique() > 1
        assert parts["topic"].min() > whole["topic"].max()


def test_shares_of_groups_are_counts_with_wilsons_interval(tickets):
    each = tickets.topics(show="documents", field="channel")
    table = tickets.topics(by="channel")
    counts = pd.crosstab(each["channel"], each["topic"])
    assert len(table) == counts.size
    for row in table.itertuples():
        count, total = counts.loc[row.channel, row.topic], counts.loc[row.channel].sum()
        interval = binomtest(count, total).proportion_ci(method="wilson")
        assert (row.documents, row.group_documents) == (count, total)
        assert (row.share, row.low, row.high) == pytest.approx((count / total, *interval))
    assert tickets.topics(by="desk", top=1)["desk"].tolist() == sorted(set(TICKETS["desk"]))


def test_only_the_chosen_documents_have_topics(tickets):
    found = tickets.topics(where="desk=account,size", count=2, show="documents")
    assert groups(found) == groups(FEW[FEW["desk"] != "delivery"], "desk")


def test_an_excluded_word_leaves_the_labels_but_moves_no_document(tickets):
    table, without = tickets.topics(), tickets.topics(exclude="password")
    assert table["label"].str.contains("password").any()
    assert not any("password" in " ".join(phrases) for phrases in without["phrases"])
    assert table["documents"].equals(without["documents"])


@pytest.mark.parametrize("encoder", [None, "none"])
def test_only_a_document_like_no_other_has_no_topic(new_corpus, caplog, encoder):
    texts = dict(FEW.loc[FEW["desk"] == "account", ["id", "text"]].to_numpy())
    corpus = new_corpus(texts | {"odd": "Otters eat crayfish."}, constituency="none")
    found = corpus.topics(show="documents", encoder=encoder)
    assert found.loc[found["topic"].isna(), "document"].tolist() == ["odd"]
    assert "in no topic: 1 documents" in caplog.text
    assert corpus.topics(encoder=encoder)["share"].sum() == pytest.approx(16 / 17)


@pytest.mark.parametrize("encoder", [None, "none"])
def test_the_smallest_selections(new_corpus, encoder):
    texts = {"a": "The kettle leaks.", "copy": "The kettle leaks.", "b": "It is so.", "c": "@you"}
    corpus = new_corpus([{"id": i, "text": t, "kind": "x"} for i, t in texts.items()])
    for doc, sizes in (([], []), (["a"], []), (["a", "copy"], [2])):
        assert corpus.topics(doc=doc, encoder=encoder)["documents"].tolist() == sizes
        assert corpus.topics(doc=doc, encoder=encoder, by="kind")["documents"].tolist() == sizes
        assert len(corpus.topics(doc=doc, encoder=encoder, show="documents")) == len(doc)
    found = corpus.topics(show="documents", encoder=encoder).set_index("document")["topic"]
    assert found["a"] == found["copy"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"count": 0}, "1 to 1,000"),
        ({"count": 500}, "at most 80 topics"),
        ({"split": "99"}, "no topic '99'"),
        ({"by": "desk", "show": "documents"}, "either"),
        ({"show": "words"}, "no view"),
        ({"by": "desk", "field": "date"}, "needs a table"),
    ],
)
def test_what_cannot_work_is_refused(tickets, arguments, message):
    with pytest.raises(UsageError, match=message):
        tickets.topics(**arguments)


def test_the_plots_have_the_tables_figures(tickets):
    table = tickets.topics()
    [axes] = tickets.plot_topics(top=3).axes
    assert [bar.get_width() for bar in axes.patches] == table["documents"].tolist()[:3]
    assert axes.get_title(loc="left") == f"The 3 largest of {len(table)} topics"
    assert axes.get_yticklabels()[0].get_text().startswith(table["label"][0])
    shares = tickets.topics(by="desk").pivot(index="topic", columns="desk", values="share")
    [axes] = tickets.plot_topics(by="desk").axes
    assert axes.collections[0].get_array().tolist() == shares.to_numpy().tolist()
    assert axes.get_xticklabels()[0].get_text() == "account (16)"
