"""Matching and measures, against worked examples and plain definitions."""

import random

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from gowdb.errors import UsageError
from gowdb.evaluation import tables
from gowdb.evaluation.matching import Matching, stemmed_by
from gowdb.evaluation.measures import hits
from gowdb.evaluation.stems import STEMMERS, stemmer


def scored(method, marks, gold_size, tops):
    gold = {document: set(map(str, range(gold_size))) for document in marks}
    return tables.by_document(marks, gold, tops).assign(method=method, graph=None, weight=None)


def test_a_repeat_takes_no_place_and_finds_nothing():
    ranking = [{"cat"}, {"cat"}, {"dog"}, {"bird"}, {"fish"}]
    assert hits(ranking, {"cat", "bird", "fish"}, 3) == [True, False, True]


def test_a_gold_term_is_found_once():
    assert hits([{"leaf", "leaves"}, {"leave", "leaves"}], {"leaves"}, 5) == [True, False]


def test_precision_is_over_k_however_short_the_ranking():
    table = scored("m", {"a": [True, False, True]}, 4, [2, 10, 0]).set_index("k")
    assert table["found"].to_dict() == {2: 1, 10: 2, 0: 2}
    assert table["precision"].to_dict() == pytest.approx({2: 1 / 2, 10: 2 / 10, 0: 2 / 3})
    assert table["recall"].to_dict() == {2: 1 / 4, 10: 1 / 2, 0: 1 / 2}
    assert table["f"].to_dict() == pytest.approx({2: 1 / 3, 10: 2 / 7, 0: 4 / 7})


@pytest.mark.parametrize("seed", range(20))
def test_measures_follow_their_definitions(seed):
    rng = random.Random(seed)
    gold = {f"d{i}": set(rng.sample("abcdefghijkl", rng.randint(1, 6))) for i in range(8)}
    ranked = {d: rng.choices("abcdefghijkl", k=rng.randint(0, 15)) for d in gold}
    marks = {d: hits(map(set, ranked[d]), gold[d], 9) for d in gold}
    for row in tables.by_document(marks, gold, range(1, 10)).itertuples():
        found = len(gold[row.document] & set(list(dict.fromkeys(ranked[row.document]))[: row.k]))
        p, r = found / row.k, found / len(gold[row.document])
        expected = (p, r, 2 * p * r / (p + r) if found else 0)
        assert (row.precision, row.recall, row.f) == pytest.approx(expected)


def test_interval_and_test_agree_with_theory():
    rng = random.Random(1)
    marks = [
        {f"d{i}": [rng.random() < share for _ in range(5)] for i in range(400)}
        for share in (0.4, 0.44)
    ]
    first, second = (scored(name, each, 5, [5, 2]) for name, each in zip("ab", marks, strict=True))
    table = tables.summary(pd.concat([first, second[::-1]])).set_index(["method", "k"])
    for k in (5, 2):
        a, b = (each.loc[each["k"] == k, "f"].to_numpy() for each in (first, second))
        t = (a - b).mean() / stats.sem(a - b)
        assert np.isnan(table.loc[("a", k), "p_value"])
        assert table.loc[("b", k), "p_value"] == pytest.approx(2 * stats.t.sf(abs(t), 399))
        bounds = [b.mean() - 1.96 * stats.sem(b), b.mean() + 1.96 * stats.sem(b)]
        assert list(table.loc[("b", k), ["f_low", "f_high"]]) == pytest.approx(bounds, abs=0.003)


def test_equal_rankings_and_a_single_document():
    marks = {"a": [True], "b": [False]}
    same = tables.summary(pd.concat([scored(name, marks, 1, [1]) for name in "xy"]))
    assert same["p_value"].iloc[1] == 1
    alone = tables.summary(pd.concat([scored(name, {"a": [True]}, 1, [1]) for name in "xy"]))
    assert alone[["f_low", "f_high", "p_value"]].isna().all(axis=None)


@pytest.mark.parametrize(
    ("language", "kind", "text", "lemma", "gold", "found"),
    [
        ("en", None, "Neural Networks", "neural network", "neural  network", True),
        ("en", None, "neural networks", "neural network", "network", False),
        ("fr", None, "chevaux sauvages", "cheval sauvage", "Cheval sauvage", True),
        ("de", None, "Häuser", "haus", "Haus", True),
        ("pl", None, "psy", "pies", "Pies", True),
        ("en", "lemma", "mouse trap", "mouse trap", "Mice trap", True),
        ("en", "lemma", "connect", "connect", "connection", False),
        ("en", "exact", "Italian", "italian", "Italian", True),
        ("en", "exact", "Italian", "italian", "italian", False),
        ("fr", "exact", "café", "café", "cafe\u0301", True),
    ],
)
def test_matching(language, kind, text, lemma, gold, found):
    matching = Matching.choose(language, kind, None, None)
    spellings = matching.spellings(text, lemma, {"mouse": ["mice"]})
    assert bool(spellings & matching.gold([gold])) == found


def test_stemmed_gold_is_not_stemmed_again():
    stemmed, plain = (Matching.choose("en", None, None, flag) for flag in (True, False))
    assert stemmed.spellings("databases", "database", {}) == stemmed.gold(["databas"])
    assert plain.spellings("databases", "database", {}) != plain.gold(["databas"])


def test_stemmed_gold_is_told_from_plain_gold():
    words = {"queries", "database", "services", "discovery", "computing", "grid", "registry"}
    stems = ["databas queri", "servic discoveri", "grid comput", "registri"]
    assert stemmed_by(stems, words, ["porter", "english"]) == "porter"
    assert stemmed_by(words, words, ["porter"]) is None
    assert stemmed_by(["grid", "uddi", "dht", "web", "net", "xml"], words, ["porter"]) is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("pl", "stem", None, None), "has no stemmer"),
        (("en", None, "klingon", None), "no stemmer 'klingon'"),
        (("en", "exact", None, True), "only with match='stem'"),
        (("en", "fuzzy", None, None), "no match 'fuzzy'"),
    ],
)
def test_impossible_matching_is_refused(options, message):
    with pytest.raises(UsageError, match=message):
        Matching.choose(*options)


def test_porter_stems_are_those_of_his_own_programs():
    words = "ontologies technology biology possibly assemblies is databases"
    assert stemmer("porter")(words) == "ontolog technolog biologi possibl assembl is databas"


@pytest.mark.parametrize("name", STEMMERS)
def test_every_stemmer_that_is_offered_works(name):
    assert stemmer(name)("Graph  2024") == "graph 2024"
