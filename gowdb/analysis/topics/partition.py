"""Dividing the document graph into topics: at the best resolution, or into a given number."""

import numpy as np

from gowdb.analysis.communities import leiden
from gowdb.analysis.reader import Reader
from gowdb.analysis.topics.neighbours import DocumentGraph, Floats, Numbers, document_graph
from gowdb.errors import UsageError
from gowdb.parsing.encoder import Vectors, unit

NONE = -1
"""The community of a document that is like no other."""
_RESOLUTIONS = [2 ** (step / 2) for step in range(-1, 9)]
"""From 0.7 to 16."""
_ALIKE, _ALIKE_IN_WORDS = 0.75, 0.5
"""The weight of likeness within communities, where their being apart has 1. By words it is less,
since any few texts that share a word are very alike."""
_CENTRAL = 2
"""The weight of a node's cosine to a community, where its share of links there has 1."""
_HIGHEST = 2**20


def partition(
    reader: Reader, vectors: Vectors, count: int | None, *, by_words: bool = False, fewest: int = 1
) -> Numbers:
    """A community for each vector, or NONE. They are numbered from 0, the largest first.

    Without a `count`, there are at least `fewest` if the documents allow.
    """
    graph = document_graph(vectors)
    found = _at(reader, graph, _RESOLUTIONS)
    if count:
        communities = _exactly(reader, graph, found, count)
    else:
        several = [each for each in found if each.max() + 1 >= fewest] or found
        alike = _ALIKE_IN_WORDS if by_words else _ALIKE
        communities = max(several, key=lambda each: round(_quality(graph, each, alike), 9))
    communities = _settled(graph, communities)
    linked = communities != NONE
    sizes = np.bincount(communities[linked], graph.copies[linked])
    communities[linked] = np.argsort(np.argsort(-sizes, kind="stable"))[communities[linked]]
    return communities[graph.node_of]


def centres(vectors: Vectors, communities: Numbers) -> Vectors:
    """The direction of each community's mean."""
    return unit(_sums(vectors, communities).astype(np.float32))


def _sums(vectors: Vectors, communities: Numbers) -> Floats:
    """The sum of each community's vectors. Those of NONE are left out."""
    from scipy import sparse

    rows = np.flatnonzero(communities != NONE)
    shape = (communities.max(initial=NONE) + 1, len(vectors))
    members = sparse.csr_array((np.ones(len(rows), np.float32), (communities[rows], rows)), shape)
    return np.asarray(members @ vectors, dtype=float)


def _at(reader: Reader, graph: DocumentGraph, resolutions: list[float]) -> list[Numbers]:
    """Each node's community at each resolution. Copies with no link are a community."""
    is_linked = np.isin(np.arange(len(graph.copies)), [graph.sources, graph.targets])
    is_repeated = (graph.copies > 1) & graph.vectors.any(axis=1)
    apart = [[node] for node in np.flatnonzero(is_repeated & ~is_linked).tolist()]
    edges = (graph.sources.tolist(), graph.targets.tolist(), graph.weights.round(5).tolist())
    nodes = "the graph that links each document to its nearest"
    found = []
    for members in leiden(reader, edges, resolutions, nodes) if is_linked.any() else [[]]:
        communities = np.full(len(graph.copies), NONE)
        for number, each in enumerate([*members, *apart]):
            communities[each] = number
        found.append(communities)
    return found


def _quality(graph: DocumentGraph, communities: Numbers, alike: float) -> float:
    """How well communities are apart, plus how alike their documents are.

    The first is the share of the links' weight that stays inside them, as Cohen's kappa, and falls
    as they are divided. The second is the share of the vectors' variance that they explain, as an
    adjusted R², and rises.
    """
    linked, count = communities != NONE, communities.max() + 1
    if count < 2 or count >= linked.sum():
        return 0.0
    sizes, total = np.bincount(communities[linked]), linked.sum()
    is_inside = communities[graph.sources] == communities[graph.targets]
    inside = np.average(is_inside, weights=graph.weights)
    shares = np.bincount(communities[graph.sources], graph.weights) / graph.weights.sum()
    chance = shares @ shares
    kappa = (inside - chance) / (1 - chance) if chance < 1 else 1.0
    of_each = _sums(graph.vectors, communities)
    within = total - ((of_each**2).sum(axis=1) / sizes).sum()
    overall = total - (of_each.sum(axis=0) ** 2).sum() / total
    return float(kappa + alike * (1 - (within / (total - count)) / (overall / (total - 1))))


def _settled(graph: DocumentGraph, communities: Numbers) -> Numbers:
    """Move each node on a border to the neighbouring community that suits it best, once.

    It suits by the share of the node's links that lead there, and by the node's cosine to its mean.
    A community that all its nodes would leave keeps them.
    """
    ends = np.concatenate([graph.sources, graph.targets])
    reached = communities[np.concatenate([graph.targets, graph.sources])]
    count, weights = max(communities.max() + 1, 1), np.tile(graph.weights, 2)
    pairs, of_link = np.unique(ends * count + reached, return_inverse=True)
    nodes, options = np.divmod(pairs, count)
    scores = np.bincount(of_link, weights) / np.bincount(ends, weights)[nodes]
    for community, centre in enumerate(centres(graph.vectors, communities)):
        rows = np.flatnonzero(options == community)
        scores[rows] += _CENTRAL * (graph.vectors[nodes[rows]] @ centre)
    order = np.lexsort((-scores.round(5), nodes))
    best = order[np.unique(nodes[order], return_index=True)[1]]
    moved = communities.copy()
    moved[nodes[best]] = options[best]
    while emptied := list(np.setdiff1d(communities, moved)):
        moved = np.where(np.isin(communities, emptied), communities, moved)
    return moved


def _exactly(reader: Reader, graph: DocumentGraph, found: list[Numbers], count: int) -> Numbers:
    """The coarsest partition that has enough communities, merged until it has so many."""
    most = int((found[0] != NONE).sum())
    if count > most:
        raise UsageError(f"These documents can make at most {most:,} topics, not {count:,}.")
    resolution = _RESOLUTIONS[-1]
    while found[-1].max() + 1 < count:
        resolution *= 2
        if resolution > _HIGHEST:
            raise UsageError(f"These documents do not divide into as many as {count:,} topics.")
        found += _at(reader, graph, [resolution])
    return _merged(graph, next(each for each in found if each.max() + 1 >= count), count)


def _merged(graph: DocumentGraph, communities: Numbers, count: int) -> Numbers:
    """Ward's method: merge the two communities that add least to the variance, again and again."""
    communities = communities.copy()
    totals = _sums(graph.vectors, communities)
    sizes = np.bincount(communities[communities != NONE]).astype(float)
    while len(sizes) > count:
        means = totals / sizes[:, None]
        squares = (means**2).sum(axis=1)
        distances = squares[:, None] + squares - 2 * means @ means.T
        costs = (distances / (1 / sizes[:, None] + 1 / sizes)).round(9)
        costs[np.tril_indices(len(sizes))] = np.inf
        kept, gone = np.unravel_index(costs.argmin(), costs.shape)
        totals[kept] += totals[gone]
        sizes[kept] += sizes[gone]
        totals, sizes = np.delete(totals, gone, axis=0), np.delete(sizes, gone)
        communities[communities == gone] = kept
        communities[communities > gone] -= 1
    return communities
