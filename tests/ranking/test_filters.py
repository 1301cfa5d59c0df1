from datetime import date, datetime

import pytest

from gowdb import GowdbError, UsageError

ROWS = [
    {"id": "a", "year": 1989, "who": "Smith, John", "day": date(2020, 2, 29), "tags": ["x", "y"]},
    {"id": "b", "year": 1990, "who": "Smith", "day": date(2020, 3, 1), "tags": ["y"], "ok": True},
    {"id": "c", "year": 2001, "who": "O'Hara", "day": date(2021, 1, 1), "ok": False, "code": "007"},
    {"id": "d", "at": datetime(2020, 3, 31, 23, 59), "price": 2.5, "tokens": 99},
]


@pytest.fixture(scope="module")
def corpus(new_corpus):
    return new_corpus([row | {"text": "The kettle leaks."} for row in ROWS])


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        ("year=1990", "b"),
        ("year >= 1990", "bc"),
        ("YEAR>1990", "c"),
        ("year<1990.5", "ab"),
        ("year<=1989", "a"),
        ("year!=1990", "acd"),
        ("year=1989..1990", "ab"),
        ("year=1989,2000..2010", "ac"),
        ("who=O'Hara,Smith", "bc"),
        ("who='Smith, John'", "a"),
        ("who=Smith, John", "a"),
        ("code=007", "c"),
        ("tags=y", "ab"),
        ("tags!=x", "bcd"),
        ("ok=true", "b"),
        ("price>2", "d"),
        ("day=2020", "ab"),
        ("day=2020-02", "a"),
        ("day>2020-02", "bc"),
        ("day<=2020", "ab"),
        ("day=2020-03..2021", "bc"),
        ("at=2020-03-31", "d"),
        ("at<2020-03-31T12:00", ""),
        ("meta_tokens=99", "d"),
        ("tokens=99", "d"),
        ("gowdb_tokens=3", "abcd"),
        (["year>1900", "who!=Smith"], "ac"),
    ],
)
def test_conditions(corpus, where, ids):
    assert "".join(corpus.documents(where=where)["document"]) == ids


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("yaer=1990", "Did you mean 'year'"),
        ("year>soon", "holds numbers"),
        ("day=01/02/2020", "holds dates"),
        ("who>P", "holds text.*type='who=number'"),
        ("code=001..100", "holds text"),
        ("id>=b", "holds text.*List the values"),
        ("year", "is not a condition"),
    ],
)
def test_a_condition_that_cannot_work_is_refused(corpus, where, message):
    with pytest.raises(UsageError, match=message):
        corpus.documents(where=where)


def test_a_filter_that_matches_nothing_says_what_there_is(corpus, caplog):
    assert corpus.keywords(where="year>3000").empty
    assert "No document matches. year runs from 1989 to 2001." in caplog.text


def test_an_unknown_document_suggests_a_near_one(demo):
    with pytest.raises(GowdbError, match=r"Did you mean 'kettle\.txt'"):
        demo.keywords(doc="kettle")


def test_a_filter_leaves_the_corpus_statistics_alone(demo):
    everyone = demo.keywords().query("document == 'kettle.txt'").reset_index(drop=True)
    assert demo.keywords(doc="kettle.txt", where="bench=kitchen").equals(everyone)
