"""A burst is found where one was planted, and not in noise, a trend or one document."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from gowdb.analysis import runs, scan
from gowdb.analysis.bursts import Bursts
from gowdb.analysis.groups import grouped
from gowdb.analysis.movement import rising_and_falling
from gowdb.analysis.narrowing import Choice

TERMS = 300
KINDS = {"speeches": (200, 1, 3_000, 3e-4), "tweets": (12, 200, 20, 1e-3)}
"""Groups, documents in each, their usual length, and the usual rate of a term."""


def listed(counts, group, tokens, thin=()):
    """The bursts in a matrix of terms by documents."""
    term, place = counts.nonzero()
    table = Bursts(
        pd.DataFrame({"term": term, "place": place, "count": counts[term, place]}),
        pd.DataFrame({"place": range(len(group)), "group": group, "tokens": tokens}),
        np.isin(np.arange(max(group) + 1), thin),
    ).table
    return table[table["q"] <= 0.05]


def simulated(groups, each, length, rate, course=lambda time: 1, stretch=1, seed=0):
    """The bursts of terms that clump in documents, whose rates follow a course from time 0 to 1."""
    rng, group = np.random.default_rng(seed), np.repeat(np.arange(groups), each)
    time = group / (groups - 1)
    tokens = np.ceil(
        rng.lognormal(np.log(length), 0.6, len(time)) * stretch ** np.sin(np.pi * time)
    )
    rates = rate * rng.lognormal(0, 1.3, (TERMS, 1)) * rng.gamma(0.5, 2, (TERMS, len(time)))
    return listed(rng.poisson(rates * course(time) * tokens), group, tokens.astype(int))


def planted(start, end, factor):
    """A course on which the first 30 terms are raised for a time."""
    return lambda time: 1 + factor * np.outer(np.arange(TERMS) < 30, (start < time) & (time < end))


@pytest.mark.parametrize("kind", KINDS)
def test_noise_has_no_bursts_though_words_clump_and_lengths_change(kind):
    found = [simulated(*KINDS[kind], stretch=10 ** (seed % 2), seed=seed) for seed in range(4)]
    assert sum(map(len, found)) == 0


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("course", "most"),
    [
        (lambda time: 2 * time, 0),
        (lambda time: np.exp(2 - 5 * time), 0),
        (lambda time: np.where(time > 0.5, 2, 0.2), TERMS // 50),
    ],
    ids=["rise", "fall", "step"],
)
def test_a_lasting_change_is_no_burst(kind, course, most):
    assert len(simulated(*KINDS[kind], course)) <= most


@pytest.mark.parametrize(("kind", "first", "last"), [("speeches", 88, 101), ("tweets", 5, 5)])
def test_planted_bursts_are_found_where_they_are(kind, first, last):
    found = simulated(*KINDS[kind], planted(0.44, 0.51, 30))
    true = found[found.index < 30]
    assert len(true) >= 24 and len(found) - len(true) <= 3
    assert ((true["first"] <= last) & (true["last"] >= first)).all()
    assert abs(true["first"].median() - first) <= 1 and abs(true["last"].median() - last) <= 1


def test_thousands_of_groups():
    found = simulated(5_000, 1, 50, 1e-3, planted(0.3, 0.305, 200))
    assert len(found.index.intersection(range(30))) >= 27 and len(found) <= 33


def test_one_document_or_one_thin_group_is_no_burst():
    group, counts = np.repeat(np.arange(10), 30), np.zeros((2, 300), int)
    counts[:, ::40] = 1
    counts[0, 125], counts[1, 120:140] = 900, 1
    tokens = np.full(300, 1_000)
    assert list(listed(counts, group, tokens).index) == [1]
    assert listed(counts, group, tokens, thin=[4]).empty


def test_a_document_is_evidence_once_however_many_groups_it_is_in():
    documents = pd.DataFrame({"place": range(300), "group": range(300), "tokens": 100})
    documents.loc[140:147, "place"] = 140
    counts = pd.DataFrame({"term": [0], "place": [140], "count": [50]})
    assert Bursts(counts, documents, np.zeros(300, bool)).table.empty


def test_p_is_the_hypergeometric_tail_times_the_runs_tried():
    documents = pd.DataFrame({"place": range(900), "tokens": 10, "evidence": True})
    documents["group"] = documents["place"] // 100
    counts = pd.DataFrame({"term": 0, "place": [50, *range(400, 420), 850], "count": 1})
    [run] = scan.likeliest_runs(counts, documents).itertuples()
    assert (run.first, run.last, run.count, run.tokens) == (4, 4, 20, 1_000)
    assert run.p == pytest.approx(stats.hypergeom.sf(19, 900, 22, 100) * 9 * 3 * 2)


def test_short_runs():
    assert [runs.widths(groups) for groups in (2, 3, 9, 233)] == [
        [],
        [1],
        [1, 2, 3],
        [1, 2, 3, 4, 6, 8, 12, 16],
    ]


@pytest.fixture(scope="module")
def days(new_corpus):
    """A storm on days 4 and 5, a strike on day 7, and ever more of eight new things."""
    things = ["app", "lounge", "menu", "seat", "gate", "fare", "route", "desk"]

    def text(day, i):
        news = [f"The new {thing} opened." for thing in things] * (i < 2 * (day - 1))
        news += ["The snow storm came."] * ((day in (4, 5) and i < 14) or (day, i) == (8, 0))
        news += ["The pilot strike began."] * (day == 7 and i < 10)
        return " ".join(["The plane landed and the crew left the cabin at noon."] * 3 + news)

    return new_corpus(
        [{"id": f"{d}-{i}", "day": d, "text": text(d, i)} for d in range(1, 10) for i in range(16)]
    )


@pytest.mark.parametrize(("unit", "lemma"), [("word", "storm"), ("phrase", "snow storm")])
def test_a_bursts_figures_are_those_of_its_term(days, unit, lemma):
    table = days.trend(by="day", unit=unit, top=0)
    order = list(table["direction"].map(["rising", "falling", "burst"].index))
    assert order == sorted(order) and order[0] == 0
    assert table.loc[table["direction"] != "burst", "burst_first":].isna().all(axis=None)
    bursts = table[table["direction"] == "burst"].set_index("lemma")
    assert list(bursts.loc[lemma, ["burst_first", "burst_last", "burst_count"]]) == [4, 5, 28]
    assert not any("new" in lemma for lemma in bursts.index)
    for row in bursts.itertuples():
        series = days.trend(f"[{row.Index}]", by="day")
        within = series["day"].between(row.burst_first, row.burst_last)
        inside, outside = (
            series.loc[rows, ["count", "tokens"]].sum() for rows in (within, ~within)
        )
        assert [row.burst_count, row.burst_tokens] == list(inside)
        assert row.count == series["count"].sum()
        assert row.burst_per_million == pytest.approx(1e6 * inside["count"] / inside["tokens"])
        assert row.other_per_million == pytest.approx(1e6 * outside["count"] / outside["tokens"])


@pytest.mark.parametrize("unit", ["word", "phrase"])
def test_an_exclusion_makes_room_and_changes_no_figure(days, unit):
    def ask(lemmas, top=1):
        return days.trend(by="day", unit=unit, top=top, exclude=[f"[{each}]" for each in lemmas])

    usual, everything = ask([], top=2), set(ask([], top=0)["lemma"])
    gone = set(usual.drop_duplicates("direction")["lemma"])
    kept = usual[~usual["lemma"].isin(gone)].reset_index(drop=True)
    table = ask(gone, top=2)
    assert not gone & set(table["lemma"])
    pd.testing.assert_frame_equal(table.drop_duplicates("direction", ignore_index=True), kept)
    # The last of eight equal terms is beyond the phrases that are usually counted again.
    assert list(ask({each for each in everything if "seat" not in each})["direction"]) == ["rising"]
    assert ask(everything).empty


def test_the_reports_rising_and_falling_are_the_same_rows_without_bursts(days):
    def moving(reader, selection):
        return rising_and_falling(reader, selection, grouped(reader, selection, "day"), "word", 10)

    table, expected = days.trend(by="day"), days._about_documents(moving, Choice())
    pd.testing.assert_frame_equal(table[table["direction"] != "burst"][list(expected)], expected)
