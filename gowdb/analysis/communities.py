"""Leiden communities, by GDS."""

from collections.abc import Sequence

from gowdb.analysis import projections
from gowdb.analysis.reader import Reader

Communities = list[list[int]]

_NEGLIGIBLE = 1e-12


def leiden(
    reader: Reader,
    edges: tuple[list[int], list[int], list[float]],
    resolutions: Sequence[float],
    nodes: str,
) -> list[Communities]:
    """The communities at each resolution, ascending, of a graph with at least one edge.

    `edges` is their sources, targets and weights, and `nodes` says what the numbers stand for.
    """
    sources, targets, weights = edges
    # GDS fails if a resolution is so high that it joins no nodes, so it gets a pair that any joins.
    spare = max(*sources, *targets) + 1
    with projections.swept(reader.connection):
        found = reader.step(
            "gds/communities",
            f"the communities of {nodes}",
            sources=[*sources, spare],
            targets=[*targets, spare + 1],
            weights=[*weights, _NEGLIGIBLE],
            resolutions=list(map(float, resolutions)),
        )
    return [[each for each in all_ if each[0] < spare] for all_ in found["communities"]]
