"""The document graph and its communities, on made-up vectors."""

from itertools import combinations

import numpy as np
import pytest

from gowdb.analysis.communities import leiden
from gowdb.analysis.reader import Reader
from gowdb.analysis.topics import neighbours
from gowdb.analysis.topics.partition import partition
from gowdb.parsing.encoder import unit


@pytest.fixture
def reader(demo):
    return Reader(demo._connect(), demo.name)


def planted(seed, clusters, size, noise):
    random = np.random.default_rng(seed)
    labels = np.repeat(np.arange(clusters), size)
    points = random.normal(size=(clusters, 64))[labels]
    return unit((points + noise * random.normal(size=points.shape)).astype(np.float32)), labels


@pytest.mark.parametrize(("seed", "size"), list(enumerate([1, 3, 20, 300])))
def test_neighbours_are_those_of_sorting_every_pair(monkeypatch, seed, size):
    monkeypatch.setattr(neighbours, "_CELLS", 50_000)
    vectors, _ = planted(seed, 4, size, 2)
    cosines = vectors.astype(float) @ vectors.T
    usual = np.mean([cosines[pair] for pair in combinations(range(min(len(vectors), 80)), 2)])
    assert neighbours.usual_cosine(vectors[:80]) == pytest.approx(usual, abs=1e-6)
    np.fill_diagonal(cosines, -1)
    sources, targets, weights = neighbours.nearest(vectors, vectors, 0.05, is_same=True)
    assert weights == pytest.approx(cosines[sources, targets], abs=1e-5)
    count = min(15, int(len(vectors) ** 0.5))
    for node, row in enumerate(cosines):
        best = np.sort(row)[::-1][:count]
        assert weights[sources == node] == pytest.approx(best[best >= 0.05], abs=2e-5)


@pytest.mark.parametrize(("clusters", "size"), [(2, 150), (6, 40), (60, 20)])
def test_the_resolution_follows_the_clusters_that_there_are(reader, clusters, size):
    vectors, labels = planted(clusters, clusters, size, 0.9)
    for count in (None, clusters):
        found = partition(reader, vectors, count)
        assert len(set(found)) == len(set(zip(found, labels, strict=True))) == clusters


def test_a_resolution_that_joins_nothing_leaves_each_node_alone(reader):
    edges = ([0, 1, 3], [1, 2, 4], [1.0, 1.0, 1.0])
    assert leiden(reader, edges, [0.1, 1000], "nodes") == [
        [[0, 1, 2], [3, 4]],
        [[0], [1], [2], [3], [4]],
    ]
