"""Documents with their topics, and the tables that describe them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from gowdb.analysis import intervals, vectors
from gowdb.analysis.groups import grouped
from gowdb.analysis.narrowing import NOTHING_EXCLUDED, Exclusion
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.topics import naming
from gowdb.analysis.topics.neighbours import Numbers
from gowdb.analysis.topics.partition import NONE, centres
from gowdb.parsing.encoder import Vectors

_SOURCES = 5
"""Typical documents in which a typical sentence is sought."""
_SHARES = ["topic", "label", "documents", "share", "low", "high", "group_documents"]


@dataclass(frozen=True)
class Space:
    """The vectors of some documents, fetched when they are first used."""

    reader: Reader
    selection: Selection
    by_words: bool

    @cached_property
    def vectors(self) -> Vectors:
        if self.by_words or not vectors.require(self.reader, self.selection.among):
            return vectors.of_words(self.reader, self.selection)
        return vectors.stored(self.reader, self.selection)


@dataclass(frozen=True)
class Topics:
    """The topic of each document of a space."""

    space: Space
    numbers: Numbers
    """For each document, its topic's number, or NONE."""
    given: Mapping[int, str] = field(default_factory=dict)
    """The labels that are saved. The others are worked out."""
    exclusion: Exclusion = NOTHING_EXCLUDED

    @cached_property
    def members(self) -> dict[int, list[str]]:
        """The ids of each topic's documents, the largest topic first."""
        found: dict[int, list[str]] = {}
        for id_, number in zip(self.space.selection.documents, self.numbers.tolist(), strict=True):
            if number != NONE:
                found.setdefault(number, []).append(id_)
        return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))

    @cached_property
    def labels(self) -> dict[int, str]:
        if self.members.keys() <= self.given.keys():
            return dict(self.given)
        return naming.named(self.members, self._marks, self.given)

    def overview(self) -> pd.DataFrame:
        """`topic label documents share phrases document text`: one row a topic."""
        table = pd.DataFrame({"topic": list(self.members)}, dtype=int)
        phrases = self._marks.groupby("topic")["text"].agg(list)
        sentences = self._typical_sentences()
        table["label"] = [self.labels[topic] for topic in self.members]
        table["documents"] = np.array(list(map(len, self.members.values())), dtype=int)
        table["share"] = table["documents"] / len(self.numbers)
        table["phrases"] = pd.Series([phrases.get(each, []) for each in self.members], dtype=object)
        return table.join(sentences[["document", "text"]])

    def documents(self) -> pd.DataFrame:
        """`document topic label typicality`, topic by topic, the most typical first.

        Typicality is the cosine between a document and the mean of its topic.
        """
        has_topic, of_each = self.numbers != NONE, self.space.vectors
        typicality = np.full(len(self.numbers), np.nan)
        means = centres(of_each, self.numbers)
        for topic in self.members:
            rows = self.numbers == topic
            typicality[rows] = (of_each[rows] * means[topic]).sum(axis=1, dtype=float).round(4)
        topics = pd.Series(self.numbers, dtype="Int64").where(has_topic)
        table = pd.DataFrame(
            {
                "document": self.space.selection.documents,
                "topic": topics,
                "label": [self.labels.get(number) for number in self.numbers.tolist()],
                "typicality": typicality,
                "place": topics.map({topic: place for place, topic in enumerate(self.members)}),
            }
        )
        table = table.sort_values(
            ["place", "typicality", "document"], ascending=[True, False, True]
        )
        return table.drop(columns="place").reset_index(drop=True)

    def shares(self, by: str) -> pd.DataFrame:
        """The field of `by`, then `topic label documents share low high group_documents`.

        Zeros are included. `low` and `high` are the 95% interval of the share.
        """
        reader, selection = self.space.reader, self.space.selection
        groups = grouped(reader, selection, by)
        groups.show(reader)
        numbers = pd.Series(self.numbers, selection.documents)[groups.members["document"]]
        table = pd.crosstab(groups.members["group"], numbers.to_numpy()).rename_axis(
            columns="topic"
        )
        sizes = table.sum(axis="columns").rename("group_documents")
        table = table.reindex(columns=pd.Index(list(self.members), name="topic"), fill_value=0)
        rows = pd.Series(table.stack(), name="documents").reset_index().join(sizes, on="group")
        found = intervals.proportions(range(len(rows)), rows["documents"], rows["group_documents"])
        rows = rows.assign(label=rows["topic"].map(self.labels), share=found["proportion"])
        return groups.labelled(rows.join(found[["low", "high"]])[_SHARES], rows["group"])

    @cached_property
    def _marks(self) -> pd.DataFrame:
        return naming.marks(self.space.reader, self.members, self.exclusion)

    def _typical_sentences(self) -> pd.DataFrame:
        """By a topic's place: of its most typical documents, the sentence richest in its terms."""
        strengths: dict[int, dict[str, float]] = {topic: {} for topic in self.members}
        for topic, lemma, score in self._marks[["topic", "lemma", "score"]].to_numpy():
            strengths[topic] |= dict.fromkeys([lemma, *lemma.split(" ")], score)
        typical = self.documents().groupby("topic").head(_SOURCES).groupby("topic")["document"]
        sources = {topic: list(ids) for topic, ids in typical}
        return self.space.reader.step(
            "topics/topic_sentences",
            "a typical sentence of each topic",
            topics=[{"sources": sources[each], "words": strengths[each]} for each in self.members],
        )
