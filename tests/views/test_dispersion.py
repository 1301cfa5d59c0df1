"""A dispersion plot has a tick for each concordance line, where the text has the term."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from gowdb.errors import GowdbError, UsageError
from gowdb.views.plots import dispersion

TEXTS = {
    "a": "The river rose . A cold rain fell on the river , and the river bank broke .",
    "b": "Nothing happened here .",
    "c": "River bank repairs began . They ended in May . We like the river .",
}


@pytest.fixture(scope="module")
def rivers(new_corpus):
    years = {"a": 2003, "b": 2002, "c": 2001}
    return new_corpus([{"id": id_, "text": TEXTS[id_], "year": years[id_]} for id_ in TEXTS])


def ticks(axes):
    return sorted((row, x) for x, row in axes.lines[0].get_xydata())


def labels(figure):
    return [text.get_text() for text in figure.axes[0].get_yticklabels()]


@pytest.mark.parametrize(("by", "order"), [(None, "abc"), ("year", "cba")])
def test_ticks_lie_where_a_count_of_the_text_puts_them(rivers, by, order):
    terms = ["river", "river bank", "the", "unheard"]
    figure = rivers.plot_dispersion(terms, by=by)
    assert [text[-1] for text in labels(figure)] == list(order)
    for term, axes in zip(terms, figure.axes, strict=True):
        expected, wanted = [], term.split()
        for row, id_ in enumerate(order):
            words = TEXTS[id_].lower().split()
            starts = [i for i in range(len(words)) if words[i : i + len(wanted)] == wanted]
            expected += [(row, (i + 0.5) / len(words)) for i in starts]
        assert ticks(axes) == expected
        assert axes.get_title("left") == term
        counts = [str(sum(row == place for row, _ in expected)) for place in range(3)]
        assert [text.get_text() for text in axes.texts[:3]] == counts


@pytest.mark.parametrize("where", [None, "bench=kitchen"])
def test_there_is_a_tick_for_each_concordance_line(demo, where):
    terms = ["owner", "heating element", "the"]
    figure = demo.plot_dispersion(terms, where=where)
    for term, axes in zip(terms, figure.axes, strict=True):
        lines = demo.concordance(term, where=where, top=0)
        drawn = [labels(figure)[int(row)] for row, _ in ticks(axes)]
        assert drawn and sorted(drawn) == sorted(lines["document"])


def test_many_documents_keep_every_tick_and_labels_that_fit():
    ids = [f"d{i:05}" for i in range(20_000)]
    rows = pd.DataFrame({"document": ids, "group": np.arange(len(ids)) // 50})
    found = pd.DataFrame({"term": 0, "document": ids[::4], "position": 3, "length": 10})
    figure = dispersion.chart(rows.assign(label=rows["group"].map(str)), found, ["x"], "lot")
    assert len(ticks(figure.axes[0])) == 5_000
    assert "15,000 of 20,000" in figure.get_supxlabel()
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in figure.axes[0].get_yticklabels()]
    assert len(boxes) > 10 and not any(a.overlaps(b) for a, b in pairwise(boxes))


def test_what_cannot_be_drawn_is_refused(rivers):
    with pytest.raises(UsageError, match="Name the terms"):
        rivers.plot_dispersion([])
    with pytest.raises(UsageError, match="up to 10 terms"):
        rivers.plot_dispersion(list("abcdefghijk"))
    with pytest.raises(GowdbError, match="nothing to draw"):
        rivers.plot_dispersion("river", where="year>3000", by="year")
