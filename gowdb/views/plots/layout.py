"""Where to put labelled words, so that joined ones are near and none covers another."""

from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
_STEPS = 300
_GAP = np.array([0.16, 0.2])
"""Inches kept clear around a label, where its edges can be seen."""
CLUSTER_MARGIN = 0.1
"""Inches around a cluster's boxes that are its own."""


def place(graph: "nx.Graph[Any]", boxes: Points, width: float, height: float) -> Points:
    """The centres of boxes, one for each node in order, over about so many inches."""
    if len(graph) == 1:
        return np.zeros((1, 2))
    points = _by_stress(nx.floyd_warshall_numpy(graph, weight=None))
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T  # the long way across
    spread = np.ptp(points, axis=0)
    points *= [width, height] / np.maximum(spread, spread.max() / 2)
    return _apart(points, boxes + _GAP)


def in_clusters(
    graph: "nx.Graph[int]", clusters: list[int], boxes: Points, aspect: float
) -> Points:
    """Like `place`, with the boxes of each cluster together, and clear of all the others.

    The nodes count from 0, and `clusters` has the cluster of each. `aspect` is width over height.
    """
    members = [np.flatnonzero(np.equal(clusters, each)) for each in dict.fromkeys(clusters)]
    points, extents = np.zeros_like(boxes), []
    for nodes in members:
        inner: nx.Graph[int] = nx.empty_graph(nodes.tolist())
        inner.add_edges_from(graph.subgraph(inner).edges)
        placed = place(inner, boxes[nodes], *_room(boxes[nodes], 1.6, 0.9))
        low, high = bounds(placed, boxes[nodes])
        points[nodes] = placed - (low + high) / 2
        extents.append(high - low + 2 * CLUSTER_MARGIN)
    between = nx.quotient_graph(graph, [set(nodes.tolist()) for nodes in members], relabel=False)
    outer = np.array(extents)
    centres = _packed(place(between, outer, *_room(outer, aspect, 1)), outer + _GAP, aspect)
    for nodes, centre in zip(members, centres, strict=True):
        points[nodes] += centre
    return points


def bounds(points: Points, boxes: Points) -> tuple[Points, Points]:
    """The lower left and the upper right corner of all the boxes."""
    return (points - boxes / 2).min(axis=0), (points + boxes / 2).max(axis=0)


def _room(boxes: Points, aspect: float, share: float) -> tuple[float, float]:
    """The width and height of a share of the area that some boxes need."""
    height = float(np.sqrt(share * (boxes + _GAP).prod(axis=1).sum() / aspect))
    return aspect * height, height


def _packed(wanted: Points, boxes: Points, aspect: float) -> Points:
    """Boxes side by side, the largest first: each near the middle, and toward its wanted spot."""
    points = np.zeros_like(wanted)
    done: list[int] = []
    for i in np.argsort(-boxes.prod(axis=1), kind="stable"):
        if done:
            needed = (boxes[done] + boxes[i]) / 2
            xs, ys = np.vstack([points[done] + side * needed for side in (-1, 0, 1)]).T
            spots = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
            clear = np.abs(spots[:, None] - points[done]) >= needed - 1e-9
            spots = spots[clear.any(axis=2).all(axis=1)]
            outward = np.linalg.norm(spots / [aspect, 1], ord=4, axis=1)
            astray = np.linalg.norm(spots - (wanted[i] - wanted[done[0]]), axis=1)
            points[i] = spots[np.argmin((outward + 0.2 * astray).round(6))]
        done.append(int(i))
    return points


def _by_stress(hops: Points) -> Points:
    """Stress majorization (Gansner, Koren and North), from a start by classical scaling."""
    n = len(hops)
    hops = np.where(np.isinf(hops), max(hops[np.isfinite(hops)].max() * 0.7, 2), hops)
    centring = np.eye(n) - 1 / n
    values, vectors = np.linalg.eigh(-centring @ hops**2 @ centring / 2)
    points: Points = vectors[:, -2:] * np.sqrt(np.abs(values[-2:]))
    points += np.random.default_rng(0).normal(0, 0.05, (n, 2))
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True, rcond=1e-10)
    for _ in range(_STEPS):
        distances = np.linalg.norm(points[:, None] - points, axis=2)
        pull = weights * hops / np.maximum(distances, 1e-9)
        points = inverse @ (np.diag(pull.sum(axis=1)) - pull) @ points
    return points


def _apart(points: Points, boxes: Points) -> Points:
    """Push overlapping boxes the shorter way apart, and spread them all if that is not enough."""
    needed = (boxes[:, None] + boxes) / 2
    order = np.arange(len(points))
    tie = np.sign(order[:, None] - order)[..., None]
    for step in range(10 * _STEPS):
        offsets = points[:, None] - points
        depth = needed - np.abs(offsets)
        overlapping = (depth > 0).all(axis=2) & (tie[..., 0] != 0)
        if not overlapping.any():
            break
        shorter = depth == depth.min(axis=2, keepdims=True)
        push = np.where(offsets == 0, tie, np.sign(offsets)) * (depth / 2 + 0.01)
        points = points + (push * shorter * overlapping[..., None]).sum(axis=1)
        if step % 10 == 9:
            points *= 1.02
    return points
