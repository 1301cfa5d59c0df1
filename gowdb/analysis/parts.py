"""Statistics over parts of a corpus, from the counts of words, phrases or edges in documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from gowdb.analysis.concordance import tally
from gowdb.analysis.ranking import spellings
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import graph_kinds
from gowdb.analysis.tables import joined, limit
from gowdb.analysis.terms import names, resolve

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
        """What a wrapper makes of the counts, with a `term` that finds those uses when typed."""
        parameters |= self._parameters()
        if unit == "phrase":
            return self._phrases(statistic, top, parameters)
        if unit == "edge":
            return self._edges(statistic, graph, top, parameters)
        table = self._corpora()[0].run(
            "statistics/word_counts", statistic, top=limit(top), **parameters
        )
        return table.assign(term=table["lemma"].map(self._names(list(table["lemma"]))))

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
        shown = self._names([lemma for pair in table["lemma"] for lemma in pair])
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

    def _names(self, lemmas: list[str]) -> dict[str, str]:
        shown: dict[str, str] = {}
        for scope in self._corpora():
            shown |= names(scope, [lemma for lemma in lemmas if lemma not in shown])
        return shown

    def _phrases(self, statistic: str, top: int, parameters: dict[str, Any]) -> pd.DataFrame:
        """Rank the candidates, count the best in the text, and rank those."""
        corpora = self._corpora()
        most = limit(top and top * _SHORTLIST + 5)
        best = corpora[0].run("statistics/phrase_counts", statistic, top=most, **parameters)
        lemmas = pd.Series(best["lemma"].unique(), dtype=object)
        texts = lemmas
        for scope in corpora:
            texts = texts.where(texts != lemmas, spellings(scope, lemmas))
        # Candidates that the tagger told apart can be the same words in the text.
        distinct: dict[str, tuple[str, str]] = {}
        for lemma, term in zip(lemmas, resolve(corpora[0], texts), strict=True):
            distinct.setdefault(str(term.slots or term.typed), (lemma, term.typed))
        shown = dict(distinct.values())
        places = {key: place for place, key in enumerate(parameters["keys"])}
        counts: list[dict[str, Any]] = [{"lemma": lemma, "uses": []} for lemma in shown]
        for scope in corpora:
            for i, id_, count in tally(scope, resolve(scope, shown.values())).to_numpy().tolist():
                counts[i]["uses"].append([places[_key(scope, id_)], count])
        table = corpora[0].run(
            "statistics/given_counts", statistic, counts=counts, top=limit(top), **parameters
        )
        return table.assign(term=table["lemma"].map(shown))


def _key(scope: Scope, id_: str) -> str:
    return f"{scope.stored.name}/{id_}"


def default_min_count(tokens: int) -> int:
    """The fewest uses worth ranking in so much text: 1, and up to 5 from 100,000 tokens."""
    return 1 + sum(tokens >= size for size in (1_000, 10_000, 30_000, 100_000))
