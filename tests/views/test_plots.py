import random
from datetime import date
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from gowdb.views.plots import layout


def texts(figure, tmp_path):
    figure.save(tmp_path / "figure.svg")
    found = ElementTree.parse(tmp_path / "figure.svg").findall(".//{*}text")
    return [element.text for element in found]


@pytest.mark.parametrize(
    "command",
    [
        ["graph", "--doc", "kettle.txt", "--graph", "all"],
        ["sentence", "--doc", "kettle.txt", "--sentence", 2],
        ["trend", "battery", "chain", "--by", "date:quarter"],
        ["contrast", "--where", "bench=kitchen", "--phrases"],
        ["dispersion", "owner", "battery", "--by", "bench"],
    ],
    ids=lambda command: command[0],
)
def test_a_figure_is_the_same_every_time(cli, demo, tmp_path, command):
    for ending, start in (("png", b"\x89PNG"), ("svg", b"<?xml")):
        paths = [tmp_path / f"{name}.{ending}" for name in "ab"]
        for path in paths:
            cli("plot", *command, "--corpus", "demo", "-o", path)
        assert paths[0].read_bytes().startswith(start)
        assert paths[0].read_bytes() == paths[1].read_bytes()


def test_a_graph_shows_the_best_words_largest_and_apart(demo):
    figure = demo.plot_graph("kettle.txt", method="pagerank", top=25)
    [axes] = figure.axes
    ranked = demo.keywords(doc="kettle.txt", method="pagerank", top=25)
    assert [text.get_text() for text in axes.texts] == ranked["word"].tolist()
    sizes = [text.get_size() for text in axes.texts]
    assert sizes == sorted(sizes, reverse=True) and sizes[0] > sizes[-1]
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in axes.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("seed", range(12))
def test_no_layout_lets_labels_overlap(seed):
    chance = random.Random(seed)
    n = (1, 2, 3, 10, 40, 90)[seed % 6]
    graph = nx.gnp_random_graph(n, chance.choice([0, 0.05, 0.3, 1]), seed=seed)
    boxes = np.array([(chance.uniform(0.3, 2), chance.uniform(0.2, 0.4)) for _ in graph])
    points = layout.place(graph, boxes, n**0.5, n**0.5)
    assert np.isfinite(points).all()
    for a, b in combinations(graph, 2):
        assert (abs(points[a] - points[b]) >= (boxes[a] + boxes[b]) / 2).any()


def test_a_sentence_has_both_trees(new_corpus, tmp_path):
    figure = new_corpus({"a": "The dog chased a cat."}).plot_sentence("a")
    drawn = texts(figure, tmp_path)
    assert {"The", "dog", "chased", "S", "VP", "nsubj", "dobj"} <= set(drawn)
    assert (drawn.count("NP"), drawn.count("det")) == (2, 2)


def test_one_word_and_no_trees(new_corpus, tmp_path):
    corpus = new_corpus({"a": "Otters"}, constituency="none")
    assert texts(corpus.plot_graph("a", graph="all"), tmp_path).count("otters") == 2
    assert "constituency" not in texts(corpus.plot_sentence("a"), tmp_path)


def test_a_trend_draws_its_table(demo):
    table = demo.trend(["battery", "chain"], by="date:month")
    figure = demo.plot_trend(["battery", "chain"], by="date:month")
    for line, (_, rows) in zip(figure.axes[0].lines, table.groupby("term"), strict=True):
        assert list(line.get_ydata()) == rows["per_million"].tolist()
        assert list(line.get_xdata()) == [date.fromisoformat(f"{m}-01") for m in rows["date"]]
    bars = demo.plot_trend("battery", by="bench").axes[0].patches
    assert [b.get_width() for b in bars] == list(demo.trend("battery", by="bench")["per_million"])


def test_a_contrast_draws_its_table(demo):
    table = demo.contrast(by="bench", top=3, measure="log-ratio")
    [axes] = demo.plot_contrast(by="bench", top=3, measure="log-ratio").axes
    assert [bar.get_width() for bar in axes.patches] == table["log_ratio"].tolist()
    assert [tick.get_text() for tick in axes.get_yticklabels()] == table["term"].tolist()


def test_words_stay_words(awkward, markup, tmp_path, caplog):
    doc = "$a & <b>$"
    figure = awkward.plot_sentence(doc)
    assert {word.replace("\uffff", r"\uffff") for word in markup} < set(texts(figure, tmp_path))
    assert {"$\\frac$", f"{doc}: proximity"} < set(texts(awkward.plot_graph(doc), tmp_path))
    chart = awkward.plot_trend(["_hidden", "$\\frac$"], by="kind")
    assert {"_hidden", "$\\frac$", "$\\x$"} < set(texts(chart, tmp_path))
    assert "font lacks" not in caplog.text
    figure.save(tmp_path / "figure.png")
    assert "font lacks" in caplog.text


@pytest.mark.parametrize(
    ("command", "name", "status", "message"),
    [
        (["graph", "--doc", "kettle.txt"], "a.gif", 2, "ends in .png"),
        (["sentence", "--doc", "kettle.txt", "--sentence", 50], "a.png", 1, "no sentence 50"),
        (["trend", "kettle"], "a.png", 2, "--by"),
        (["contrast", "--by", "id"], "a.png", 2, "more than 200 bars"),
        (["graph", "--doc", "kettle.txt"], "missing/a.png", 1, "No such file"),
    ],
)
def test_refusals(cli, demo, tmp_path, command, name, status, message):
    result = cli("plot", *command, "--corpus", "demo", "-o", tmp_path / name, status=status)
    assert message in result.stderr
    assert not list(tmp_path.iterdir())
