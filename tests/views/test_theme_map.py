from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex

from gowdb.palette import theme_colour, tint
from gowdb.views.plots import layout
from gowdb.views.plots.themes import draw


@pytest.fixture(scope="module")
def found(demo):
    return demo.theme_map()


def words(figure):
    return [text for text in figure.axes[0].texts if not text.get_text().isdigit()]


def assert_readable(figure):
    """No text covers another or leaves the figure."""
    figure.draw_without_rendering()
    boxes = [text.get_bbox_patch().get_window_extent() for text in words(figure)]
    boxes += [each.get_window_extent() for each in (*figure.legends, *figure.texts)]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_the_map_has_each_word_in_its_colour_and_each_theme_in_the_legend(found):
    figure = draw(found, 100)
    themes = dict(found.words[["word", "theme"]].to_numpy())
    assert {text.get_text() for text in words(figure)} == set(themes) > {"heating element"}
    for text in words(figure):
        theme = themes[text.get_text()]
        is_named = text.get_text() in found.themes["label"][theme - 1].split(", ")
        ground = tint(theme_colour(theme - 1), 0.45 if is_named else 0.18)
        assert to_hex(text.get_bbox_patch().get_facecolor()) == ground
    assert [text.get_text() for text in figure.legends[0].texts] == [
        f"{row.theme}  {row.label}  ({row.share:.1%})" for row in found.themes.itertuples()
    ]
    assert_readable(figure)


def test_a_small_map_begins_with_the_labels(found):
    figure = draw(found, top=len(found.themes))
    firsts = [label.split(", ")[0] for label in found.themes["label"]]
    assert [text.get_text() for text in words(figure)] == firsts
    assert len(draw(found, top=1).legends[0].texts) == 1


def test_many_themes_are_numbered_and_readable(demo):
    many = demo.theme_map(words=400, resolution=4)
    figure = draw(many, 100)
    assert len(many.themes) >= 25
    numbers = [text.get_text() for text in figure.axes[0].texts if text not in words(figure)]
    assert numbers == [str(theme) for theme in many.themes["theme"][:30]]
    assert len(figure.legends[0].texts) == len(numbers)
    assert_readable(figure)


def test_no_themes_give_a_figure_that_says_so(demo):
    [text] = demo.plot_themes(doc=[]).texts
    assert "too few words" in text.get_text()


def test_words_stay_words_and_the_file_is_the_same_every_time(found, markup, tmp_path):
    nodes = found.nodes.copy()
    nodes.loc[nodes.index[nodes["in_label"] == 1][:5], "word"] = markup[:5]
    for name in "ab":
        draw(replace(found, nodes=nodes), 100).save(tmp_path / f"{name}.svg")
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    texts = [each.text for each in ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")]
    assert set(markup[:5]) < set(texts)
    assert any(text.startswith("3  $\\frac$, ") for text in texts)


@pytest.mark.parametrize("seed", range(6))
def test_no_layout_lets_clusters_overlap(seed):
    random = np.random.default_rng(seed)
    size = int(random.integers(1, 50))
    clusters = random.integers(0, 1 + 5 * seed, size)
    boxes = random.uniform([0.2, 0.2], [2.5, 0.4], (size, 2))
    graph = nx.gnp_random_graph(size, 0.08, seed=seed)
    points = layout.in_clusters(graph, clusters.tolist(), boxes, 1.5)
    for groups in (clusters, np.arange(size)):
        bounds = [layout.bounds(points[groups == g], boxes[groups == g]) for g in set(groups)]
        for (low, high), (other_low, other_high) in combinations(bounds, 2):
            assert (high < other_low).any() or (other_high < low).any()
