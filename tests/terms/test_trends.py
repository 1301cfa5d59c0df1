"""Figures by group say how much text is behind them, and noise is not taken for a trend."""

import math
import random

import numpy as np
import pytest
from scipy import stats

from gowdb.analysis import intervals, significance
from tests.annotated import sentence, write_conllu


def months(floods, length=14):
    """A document a month, of so many sentences about a flood and the others about the sun."""
    return [
        {
            "id": f"m{month}",
            "month": month,
            "text": "The river flood came. " * n + "The hot sun shone. " * (length - n),
        }
        for month, n in enumerate(floods, 1)
    ]


@pytest.fixture(scope="module")
def floods(new_corpus):
    return new_corpus(months([1, 2, 3, 12]))


@pytest.mark.parametrize(("unit", "lemma"), [("word", "flood"), ("phrase", "river flood")])
def test_rising_and_falling_follow_the_score_test(floods, unit, lemma):
    table = floods.trend(by="month", unit=unit)
    assert table.set_index("lemma")["direction"][lemma] == "rising"
    assert list(table["direction"]) == sorted(table["direction"], reverse=True)
    for row in table.itertuples():
        series = floods.trend(f"[{row.lemma}]", by="month")
        counts, sizes, g = series["count"], series["tokens"], np.arange(len(series))
        centred = g - np.average(g, weights=sizes)
        expected = counts.sum() * sizes / sizes.sum()
        assert row.z == pytest.approx(counts @ centred / math.sqrt(expected @ centred**2))
        assert row.direction == ("rising" if row.z > 0 else "falling")
        assert row.count == counts.sum()
        assert row.peak == series["month"][series["per_million"].idxmax()]
        assert row.late_per_million == pytest.approx(1e6 * counts[2:].sum() / sizes[2:].sum())
        assert row.late_low < row.late_per_million < row.late_high
        assert row.late_tokens == sizes[2:].sum()


def test_a_rate_has_wilsons_interval(floods):
    for row in floods.trend("flood", by="month").itertuples():
        expected = stats.binomtest(row.count, row.tokens).proportion_ci(method="wilson")
        assert (row.low / 1e6, row.high / 1e6) == pytest.approx(tuple(expected))
        assert (row.group_documents, row.thin) == (1, False)


def test_intervals_cover_the_true_rate_though_uses_clump():
    rng = np.random.default_rng(0)
    sizes, group = rng.integers(200, 2_000, 12_000), np.repeat(np.arange(300), 40)
    counts = rng.poisson(sizes * 0.01 * rng.gamma(1, 1, len(sizes)))
    table = intervals.proportions(group, counts, sizes)
    assert 0.92 < ((table["low"] < 0.01) & (table["high"] > 0.01)).mean() < 0.98


def test_q_values_are_benjamini_and_hochbergs():
    p = np.random.default_rng(0).random(50) ** 3
    assert significance.q_values(p, 50) == pytest.approx(stats.false_discovery_control(p))


def test_a_thin_group_is_no_peak(new_corpus):
    tweet = {"id": "tweet", "month": 5, "text": "Flood after flood."}
    corpus = new_corpus([*months([1, 2, 3, 12]), tweet])
    rates = corpus.trend("flood", by="month")
    assert rates["per_million"].idxmax() == 4
    assert list(rates["thin"]) == [False] * 4 + [True]
    assert corpus.trend(by="month").set_index("lemma")["peak"]["flood"] == 4


def test_words_that_clump_by_chance_do_not_rise(new_corpus, tmp_path, caplog):
    rng = random.Random(0)
    words = [a + b for a in ("ka", "lo", "mi", "nu", "po") for b in ("b", "d", "g", "k", "m", "t")]
    documents = {}
    for i in range(30):
        chosen = rng.choices(words, [rng.gammavariate(0.3, 1) for _ in words], k=100)
        chosen += ["riser"] * (i // 2)
        documents[f"d{i:02}"] = [sentence(" ".join(f"{w}/{w}/NOUN/0/dep" for w in chosen))]
    shuffled = rng.sample(range(30), 30)
    rows = (f"d{i:02},{i // 3},{shuffled[i] // 3}" for i in range(30))
    (tmp_path / "meta.csv").write_text("\n".join(["id,year,lot", *rows]))
    corpus = new_corpus(
        write_conllu(tmp_path / "a.conllu", documents), metadata=tmp_path / "meta.csv"
    )
    assert list(corpus.trend(by="year")["term"]) == ["riser"]
    with caplog.at_level("INFO", "gowdb"):
        assert corpus.trend(by="lot").empty
    assert "No word rises or falls" in caplog.text
