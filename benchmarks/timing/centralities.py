"""Weighted centralities from Python, beside NetworkX on graphs that are already in memory."""

from collections.abc import Iterator
from functools import partial

import networkx as nx

from timing.bench import Bench, Row, pieces, seconds

NETWORKX = {
    "pagerank": partial(nx.pagerank, weight="weight"),
    "closeness": partial(nx.closeness_centrality, distance="length"),
    "betweenness": partial(nx.betweenness_centrality, weight="length"),
    "eigenvector": partial(nx.eigenvector_centrality, weight="weight", max_iter=100_000),
}


def run(bench: Bench) -> Iterator[Row]:
    short = (bench.short[:2_000] + pieces(bench.long[::2], 110))[:5_000]
    for name, texts, targets in (
        ("short", short, dict.fromkeys(NETWORKX, 1)),
        ("long", bench.long[15::45], {"closeness": 10, "betweenness": 20, "eigenvector": 5}),
    ):
        corpus = bench.loaded(f"centralities-{name}", texts)
        ids = corpus.documents()["document"].tolist()
        graphs = [corpus.graph(id_) for id_ in ids]
        for graph in graphs:
            for *_, edge in graph.edges(data=True):
                edge["length"] = 1 / edge["weight"]
        for method, target in targets.items():
            corpus.keywords(method=method, doc=ids[: max(3, len(ids) // 10)])  # warms the JVM
            ours = seconds(partial(corpus.keywords, method=method))
            theirs = seconds(lambda: list(map(NETWORKX[method], graphs)))  # noqa: B023
            yield Row(f"{method}, {len(graphs):,} {name} documents", ours, theirs, target)
