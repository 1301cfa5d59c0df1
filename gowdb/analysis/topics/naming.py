"""What to call a topic: the phrases and words that mark its documents off from the others."""

from collections.abc import Iterable, Mapping

import pandas as pd

from gowdb.analysis import labels
from gowdb.analysis.narrowing import Exclusion
from gowdb.analysis.reader import Reader

_CANDIDATES = 40
_LISTED = 8
_IN_LABEL = 3
_LEAST_IN_LABEL = 0.5
"""The share of the best score that a term needs. Below it lie the words of any topic."""
_SEPARATOR = " / "
"""A label is typed in conditions, where a comma parts alternatives."""


def marks(reader: Reader, members: Mapping[int, list[str]], exclusion: Exclusion) -> pd.DataFrame:
    """`topic lemma documents score text`: each topic's terms, best first, with no word twice."""
    table = reader.step(
        "topics/marks",
        "the words and phrases that mark each topic off",
        topics=list(members.values()),
        excluded=exclusion.parameter,
        top=_CANDIDATES,
    )
    table["topic"] = table["topic"].map(dict(enumerate(members)))
    kept = [row for _, rows in table.groupby("topic") for row in _without_overlaps(rows)]
    table = table.loc[kept].reset_index(drop=True)
    return table.assign(text=labels.applied(labels.labels(reader, table["lemma"]), table["lemma"]))


def named(topics: Iterable[int], marks: pd.DataFrame, given: Mapping[int, str]) -> dict[int, str]:
    """A label for each topic that no other has. Those that were `given` stay."""
    found = dict(given)
    taken = {label.lower() for label in found.values()}
    by_topic = dict(list(marks.groupby("topic")))
    for topic in topics:
        if topic not in found:
            rows = by_topic.get(topic, marks.head(0)).head(_IN_LABEL)
            strong = rows[rows["score"] >= _LEAST_IN_LABEL * rows["score"].max()]
            label = _SEPARATOR.join(strong["text"])
            if not any(map(str.isalpha, label)) or label.lower() in taken:
                label = f"{label} (topic {topic})" if label else f"topic {topic}"
            found[topic] = label
            taken.add(label.lower())
    return found


def _without_overlaps(rows: pd.DataFrame) -> list[int]:
    """The index of the best terms that share no word.

    A word gives way to a phrase that half of its documents have, as *exchange* to *exchange rate*.
    """
    terms = list(zip(rows.index, rows["lemma"].map(_words), rows["documents"], strict=True))
    kept, used = [], set[str]()
    for index, words, documents in terms:
        longer = (
            (other, its_words)
            for other, its_words, its_documents in terms
            if words < its_words and 2 * its_documents >= documents and used.isdisjoint(its_words)
        )
        if used.isdisjoint(words):
            chosen, chosen_words = next(longer, (index, words))
            kept.append(chosen)
            used |= chosen_words
    return kept[:_LISTED]


def _words(lemma: str) -> frozenset[str]:
    return frozenset(lemma.lower().replace("-", " ").split())
