"""Run one score over documents, in batches that share the server's cores."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import pandas as pd

from gowdb.analysis import methods, projections
from gowdb.analysis.methods import METHODS, Method
from gowdb.analysis.scope import Scope
from gowdb.errors import GowdbError, UsageError, require_choice
from gowdb.messages import log
from gowdb.store.connection import Transaction

UNIT = 2_329_089_562_800
"""A path length of 1 in GDS. Every number up to 30 divides it, and sums of lengths stay exact."""
_BATCH = 20_000
"""Words scored by one statement in plain Cypher."""


def graph_kinds(scope: Scope, graph: str) -> list[str]:
    """The relationship types that `--graph` stands for, if the corpus has that graph."""
    if graph == "constituency" and scope.stored.recipe.parser.constituency == "none":
        raise GowdbError(
            f"{scope.stored.name!r} has no constituency trees. Choose another --graph."
        )
    return methods.kinds(graph)


@dataclass(frozen=True)
class Scoring:
    """A method with its graph and weight, scoring words or phrases."""

    name: str
    method: Method
    kinds: list[str]
    weight: str
    wrappers: tuple[str, ...] = ()

    @classmethod
    def choose(
        cls, scope: Scope, unit: str, method: str | None, graph: str, weight: str | None
    ) -> Self:
        """Check the options of `keywords` (unit `word`) or `keyphrases`, and fill in defaults."""
        recipe = scope.stored.recipe
        kinds = graph_kinds(scope, graph)
        if unit == "phrase" and method is None and recipe.rules.candidates != "runs":
            if weight or graph != "proximity":
                raise UsageError(
                    "The default ranker has no choice of graph or weight. Add --method."
                )
            return cls("default", methods.KEYPHRASES, kinds, "weight")
        method = method or ("pagerank" if recipe.rules.preset == "boudin2013" else "twidf")
        require_choice("method", method, METHODS)
        weight = weight or methods.default_weight(recipe.rules.preset, method)
        require_choice("weight", weight, methods.WEIGHTS)
        chosen = METHODS[method]
        if weight == "distance" and not chosen.takes_distance:
            raise UsageError(
                f"{method} cannot weigh by distance, which only closeness, betweenness and twidf "
                "can. Choose weight, count or none."
            )
        if chosen.file == "closeness" and weight == "none":
            chosen = methods.HOPS
        return cls(method, chosen, kinds, weight, ("phrases",) if unit == "phrase" else ())

    def batches(self, scope: Scope, words: int = _BATCH) -> list[Scope]:
        """The documents that have words, as many at a time as suits the method."""
        largest = max(scope.documents, key=scope.words.__getitem__, default="")
        if largest and 0 < self.method.most_words < scope.words[largest]:
            n = scope.words[largest]
            hops = "--weight none, or " if self.method.file == "closeness" else ""
            raise GowdbError(
                f"{largest!r} has {n:,} distinct words, so {self.name} would need {n * n:,} "
                f"shortest paths; its limit is {self.method.most_words:,} words.\n"
                f"Use {hops}--method pagerank, or leave it out with --where."
            )
        worded = scope.only(id_ for id_ in scope.documents if scope.words[id_])
        return worded.batches(words=self.method.pack or words)

    def run(self, batches: list[Scope], wrapper: str, **parameters: Any) -> Iterator[pd.DataFrame]:
        """For each batch in turn, what a file of `cypher/wrappers/` makes of its scores."""
        if not batches:
            return
        if self.method.pack:
            projections.sweep(batches[0].connection)
        score = partial(self._score, wrapper=wrapper, parameters=parameters)
        for table in batches[0].map(score, batches):
            if "score" in table and table["score"].isna().any():
                log.warning(
                    "%s did not converge for some documents, whose scores are blank.", self.name
                )
            yield table

    def _concurrency(self, batch: Scope) -> int:
        """Packs share the cores among them, but the paths of one long document need several.

        Closeness queues its paths in memory, so on a very long one it must not outrun its reader.
        """
        words = batch.words[batch.documents[0]]
        queued = self.method.file == "closeness" and words > 2_500
        return batch.threads if self.method.edges == "lengths" and words > 500 and not queued else 1

    def _score(self, batch: Scope, wrapper: str, parameters: dict[str, Any]) -> pd.DataFrame:
        bound: dict[str, Any] = parameters | {
            "kinds": self.kinds,
            "weight": self.weight,
            "lengths": self.method.edges == "lengths",
            "unit": UNIT,
            "concurrency": self._concurrency(batch),
            "wasserman_faust": self.name == "closeness",
        }
        if not self.method.pack:
            return batch.run(f"scores/{self.method.file}", *self.wrappers, wrapper, **bound)

        def in_gds(transaction: Transaction, projection: str) -> pd.DataFrame:
            named: dict[str, Any] = bound | {"projection": projection}
            words, edges = batch.step(transaction, "gds/project", **named).iloc[0].tolist()
            sized: dict[str, Any] = named | {"words": words, "property": "value" if edges else None}
            # With no weight to read, gds.allShortestPaths gives no row at all for a lone word.
            method = methods.HOPS if self.method.file == "closeness" and not edges else self.method
            return batch.step(
                transaction, f"scores/{method.file}", *self.wrappers, wrapper, **sized
            )

        return projections.with_projection(batch, in_gds)
