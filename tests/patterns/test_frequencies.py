"""`frequencies`, and the lines of its rows."""

import pytest

from gowdb.errors import UsageError


def rows(table):
    return table.to_numpy().tolist()


def test_the_word_list_has_every_token(speeches):
    table = speeches.frequencies(top=0)
    assert list(table) == ["match", "count", "documents"]
    assert table["count"].sum() == speeches.documents()["tokens"].sum()
    assert ["we", 6, 2] in rows(table)


def test_groups_have_rates(speeches):
    table = speeches.frequencies("we must *", by="party", top=1)
    assert rows(table.drop(columns="per_million")) == [
        ["Tory", "we must act", 1, 1],
        ["Whig", "we must act", 1, 1],
    ]
    tokens = speeches.documents(where="party=Tory")["tokens"].sum()
    assert table["per_million"][0] == pytest.approx(1e6 / tokens)


@pytest.mark.parametrize(
    ("typed", "options", "matches"),
    [
        ("we must *", {"pos": "VERB"}, ["we must act"]),
        ("secur*", {"pos": "VERB"}, ["secure"]),
        ("tax", {"pos": "noun"}, ["tax"]),
        ("army", {"ngrams": 2}, ["army does", "army marched", "healthy army", "the army"]),
        (None, {"pos": "DET,NOUN", "ngrams": 2, "doc": "third"}, ["the army"]),
    ],
)
def test_each_row_has_its_lines(speeches, typed, options, matches):
    table = speeches.frequencies(typed, **options)
    assert list(table["match"]) == matches
    for match, count, documents in rows(table):
        lines = speeches.concordance(typed, match=match, **options)
        assert (len(lines), lines["document"].nunique()) == (count, documents)


def test_an_excluded_word_takes_its_rows_away(speeches):
    table = speeches.frequencies("we must *", exclude="act,not")
    assert list(table["match"]) == ["we must always"]


def test_no_documents_give_an_empty_table(speeches):
    for by in (None, "party"):
        assert speeches.frequencies(doc=[], by=by).empty
        assert speeches.triples(doc=[], by=by).empty
        assert speeches.collocates("army", doc=[], by=by).empty


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"ngrams": 0}, "from 1 to 10"),
        ({"pattern": "we must act", "ngrams": 2}, "longer than"),
        ({"pos": "NN"}, "no part of speech 'NN'"),
    ],
)
def test_wrong_settings_are_refused(speeches, options, problem):
    with pytest.raises(UsageError, match=problem):
        speeches.frequencies(**options)
