"""Statistics over parts of a corpus, from the counts of words, phrases or edges in documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from gowdb.analysis.labels import distinct, labels
from gowdb.analysis.patterns import of_lemmas
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import graph_kinds
from gowdb.analysis.tables import joined, limit
from gowdb.analysis.terms import tally

_SHORTLIST = 2
"""Candidate phrases that are counted again in the text, for each that is asked for."""


@dataclass(frozen=True)
class Parts:
    """Groups of documents, which may overlap, and others that they are measured against."""

    groups: Sequence[Scope]
    others: Sequence[Scope] = ()

    def ranked(
        self, statistic: str, unit: str, graph: str, top: int, **parameters: Any
    ) -> pd.DataFrame:
        """The best that a wrapper finds in the counts, each with its label as `term`."""
        if unit == "edge":
            return self._edges(statistic, graph, top, parameters | self._parameters())
        source = f"statistics/{unit}_counts"
        if unit == "phrase":
            candidates = self.run(source, statistic, top=shortlist(top), **parameters)
            parameters["counts"] = self.counted_in_text(list(candidates["lemma"].unique()))
            source = "statistics/given_counts"
        table = self.run(source, statistic, top=limit(top), **parameters)
        return table.assign(term=table["lemma"].map(self.labels(list(table["lemma"]))))

    def run(self, source: str, statistic: str, **parameters: Any) -> pd.DataFrame:
        """What a wrapper makes of the counts that a file of `cypher/statistics/` gives."""
        return self._corpora()[0].run(source, statistic, **parameters, **self._parameters())

    def places(self, corpus: Scope) -> dict[str, int]:
        """The place by which the counts name each document of one corpus."""
        prefix = _key(corpus, "")
        keys = enumerate(self._parameters()["keys"])
        return {key.removeprefix(prefix): i for i, key in keys if key.startswith(prefix)}

    def counted_in_text(self, lemmas: list[str]) -> list[dict[str, Any]]:
        """The counts of some phrases, also in documents that have them only inside longer ones."""
        counts: list[dict[str, Any]] = [{"lemma": lemma, "uses": []} for lemma in lemmas]
        for scope in self._corpora():
            places = self.places(scope)
            uses = tally(scope, of_lemmas(scope, lemmas))
            totals = uses.groupby(["term", "document"], as_index=False)["count"].sum()
            for term, id_, count in totals.to_numpy().tolist():
                counts[term]["uses"].append([places[id_], count])
        return counts

    def labels(self, lemmas: list[str]) -> dict[str, str]:
        """The label of each lemma, from the first corpus that has it."""
        corpora = self._corpora()
        shown: dict[str, str] = {}
        for scope in corpora:
            shown |= labels(scope, [lemma for lemma in lemmas if lemma not in shown])
        return distinct(corpora[0], shown)

    def _edges(
        self, statistic: str, graph: str, top: int, parameters: dict[str, Any]
    ) -> pd.DataFrame:
        """Rank the pairs in shards that share the server's cores, and merge the best of each."""
        scope = self._corpora()[0]
        shards = scope.threads
        parameters |= {"kinds": graph_kinds(scope, graph), "top": limit(top), "shards": shards}

        def best(shard: int) -> pd.DataFrame:
            return scope.run("statistics/edge_counts", statistic, shard=shard, **parameters)

        table = joined(scope.map(best, range(shards))).sort_values("sort_key")
        table = table.groupby("part").head(limit(top)).reset_index(drop=True)
        shown = self.labels([lemma for pair in table["lemma"] for lemma in pair])
        pairs = [[shown[lemma] for lemma in pair] for pair in table["lemma"]]
        return table.assign(
            term=[" + ".join(pair) for pair in pairs],
            one=[pair[0] for pair in pairs],
            other=[pair[1] for pair in pairs],
            lemma=[" + ".join(pair) for pair in table["lemma"]],
        )

    def _corpora(self) -> list[Scope]:
        """All the documents, in one scope for each corpus."""
        merged: dict[str, Scope] = {}
        for scope in (*self.groups, *self.others):
            known = merged.get(scope.stored.name, scope)
            merged[scope.stored.name] = scope.only(sorted({*known.documents, *scope.documents}))
        return list(merged.values())

    def _parameters(self) -> dict[str, Any]:
        lengths = {
            _key(scope, id_): scope.tokens[id_]
            for scope in (*self.groups, *self.others)
            for id_ in scope.documents
        }
        parts: dict[str, list[int]] = {key: [] for key in lengths}
        for part, scope in enumerate(self.groups):
            for id_ in scope.documents:
                parts[_key(scope, id_)].append(part)
        return {
            "keys": list(lengths),
            "lengths": list(lengths.values()),
            "parts": list(parts.values()),
            "sizes": [scope.length() for scope in self.groups],
            "length": sum(lengths.values()),
        }


def _key(scope: Scope, id_: str) -> str:
    return f"{scope.stored.name}/{id_}"


def shortlist(top: int) -> int:
    """How many candidate phrases to count in the text, when `top` are asked for."""
    return limit(top and top * _SHORTLIST + 5)


def default_min_count(tokens: int) -> int:
    """The fewest uses worth ranking in so much text: 1, and up to 5 from 100,000 tokens."""
    return 1 + sum(tokens >= size for size in (1_000, 10_000, 30_000, 100_000))
