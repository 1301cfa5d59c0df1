"""A choice of method, graph and weight, and running it over documents in batches."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from gowdb.analysis import methods, projections
from gowdb.analysis.methods import METHODS, Method
from gowdb.analysis.narrowing import NOTHING_EXCLUDED, Exclusion, excluded_lemmas, parts_of_speech
from gowdb.analysis.reader import THREADS, Reader
from gowdb.analysis.selection import OneOrMore, Selection
from gowdb.errors import GowdbError, UsageError, require_choice
from gowdb.messages import command, log, option

_BATCH = 20_000
"""Words scored by one statement in plain Cypher."""


@dataclass(frozen=True)
class Scoring:
    """How to score words or phrases."""

    unit: str
    """`word` or `phrase`."""
    name: str
    method: Method
    kinds: list[str]
    weight: str
    exclusion: Exclusion = NOTHING_EXCLUDED
    pos: tuple[str, ...] = ()
    """If any, the parts of speech of the words to list."""

    @classmethod
    def choose(
        cls,
        reader: Reader,
        unit: str,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
    ) -> Self:
        """Check the settings of `keywords` or `keyphrases`, and fill in the corpus's defaults."""
        require_choice("unit", unit, ("word", "phrase"))
        rules, kinds = reader.corpus.recipe.rules, reader.edge_types(graph)
        if unit == "phrase" and method is None and rules.candidates != "runs":
            if weight or graph != "proximity":
                raise UsageError(
                    f"The default ranker has no choice of graph or weight. Add {option('method')}."
                )
            return cls(unit, "default", methods.KEYPHRASES, kinds, "weight")
        method = method or ("pagerank" if rules.preset == "boudin2013" else "twidf")
        require_choice("method", method, METHODS)
        weight = weight or methods.default_weight(rules.preset, method)
        require_choice("weight", weight, methods.WEIGHTS)
        chosen = METHODS[method]
        if weight == "distance" and not chosen.takes_distance:
            raise UsageError(
                f"{method} cannot weigh by distance, which only closeness, betweenness and twidf "
                "can. Choose weight, count or none."
            )
        if chosen.file == "closeness" and weight == "none":
            chosen = methods.CLOSENESS_BY_HOPS
        return cls(unit, method, chosen, kinds, weight)

    def narrowed(self, reader: Reader, exclude: OneOrMore, pos: OneOrMore) -> Self:
        """The same scores, with fewer terms listed."""
        wanted, rules = parts_of_speech(pos), reader.corpus.recipe.rules
        if lacking := [name for name in wanted if name not in rules.pos]:
            raise UsageError(
                f"The graphs keep {', '.join(rules.pos)}, so no {lacking[0]} has a score. "
                f"Count them with: {command('frequencies', pos=lacking[0])}"
            )
        return replace(self, exclusion=excluded_lemmas(reader, exclude), pos=tuple(wanted))

    @property
    def is_by_words(self) -> bool:
        """Whether it scores phrases by the scores of their words."""
        return self.unit == "phrase" and self.name != "default"

    def parameters(self, batch: Selection | None = None) -> dict[str, Any]:
        """What `commands/keywords.cypher` and its like need to know of the score."""
        return {
            "score": f"scores/{self.method.file}",
            "candidates": "steps/phrases_by_words" if self.is_by_words else "steps/as_scored",
            "kinds": self.kinds,
            "weight": self.weight,
            "wasserman_faust": self.name == "closeness",
            "concurrency": self._concurrency(batch) if batch else 1,
            "excluded": self.exclusion.parameter,
            "pos": list(self.pos) or None,
        }

    def batches(self, selection: Selection, words: int = _BATCH) -> list[Selection]:
        """The documents that have words, as many at a time as suits the method."""
        largest = max(selection.documents, key=selection.words.__getitem__, default="")
        if largest and 0 < self.method.most_words < selection.words[largest]:
            raise self._too_large(largest, selection.words[largest])
        with_words = selection.only(id_ for id_ in selection.documents if selection.words[id_])
        return with_words.batches(words=self.method.batch_words or words)

    def run(
        self, reader: Reader, score: Callable[[Selection], pd.DataFrame], batches: list[Selection]
    ) -> Iterator[pd.DataFrame]:
        """The table that `score` gives for each batch. Batches share the server's cores."""
        uses_gds = batches and self.method.uses_gds
        with projections.swept(reader.connection) if uses_gds else nullcontext():
            for table in reader.map(score, batches):
                if table["score"].isna().any():
                    log.warning(
                        "%s did not converge for some documents, whose scores are blank.", self.name
                    )
                yield table

    def _concurrency(self, batch: Selection) -> int:
        """GDS's threads: one for most batches, but all for the shortest paths of a long document.

        Closeness queues its paths in memory, so on a very long one it must not outrun its reader.
        """
        words = batch.words[batch.documents[0]]
        would_queue = self.method.file == "closeness" and words > 2_500
        return THREADS if self.method.edges == "lengths" and words > 500 and not would_queue else 1

    def _too_large(self, document: str, words: int) -> GowdbError:
        advice = option("method", "pagerank")
        if self.method.file == "closeness":
            advice = f"{option('weight', 'none')}, or {advice}"
        return GowdbError(
            f"{document!r} has {words:,} distinct words, so {self.name} would need "
            f"{words * words:,} shortest paths; its limit is {self.method.most_words:,} words.\n"
            f"Use {advice}, or leave it out with {option('where')}."
        )
