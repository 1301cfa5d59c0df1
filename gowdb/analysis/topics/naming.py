"""What to call a topic: the phrases and words that mark its documents off from the others."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count

import pandas as pd

from gowdb.analysis import labels
from gowdb.analysis.narrowing import Exclusion
from gowdb.analysis.reader import Reader
from gowdb.text.stems import stemmer_for

_CANDIDATES = 40
_LISTED = 8
_IN_LABEL = 3
_LEAST_IN_LABEL = 0.2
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
    stem = stemmer_for(reader.corpus.recipe.parser.language)
    stems = [frozenset(stem(lemma.lower().replace("-", "").split())) for lemma in table["lemma"]]
    by_topic = table.assign(stems=pd.Series(stems, dtype=object)).groupby("topic")
    table = table.loc[[row for _, rows in by_topic for row in _without_overlaps(rows)]]
    texts = labels.applied(labels.spellings(reader, table["lemma"]), table["lemma"])
    return table.assign(text=texts).reset_index(drop=True)


def named(topics: Iterable[int], marks: pd.DataFrame, given: Mapping[int, str]) -> dict[int, str]:
    """A label for each topic that no other has. Those that were `given` stay."""
    found = dict(given)
    taken = {label.lower() for label in found.values()}
    by_topic = dict(list(marks.groupby("topic")))
    for topic in topics:
        if topic not in found:
            options = _labels(topic, by_topic.get(topic, marks.head(0)))
            found[topic] = next(label for label in options if label.lower() not in taken)
            taken.add(found[topic].lower())
    return found


def _labels(topic: int, marks: pd.DataFrame) -> Iterator[str]:
    """Ever longer labels, from the strong terms alone. Each has a letter, unlike a number."""
    texts = marks["text"].tolist()
    strong = int((marks["score"] >= _LEAST_IN_LABEL * marks["score"].max()).sum())
    for length in range(min(strong, _IN_LABEL), len(texts) + 1):
        if any(map(str.isalpha, label := _SEPARATOR.join(texts[:length]))):
            yield label
    for number in count(topic):
        yield f"topic {number}"


def _without_overlaps(rows: pd.DataFrame) -> list[int]:
    """The index of the best terms that share no stem.

    A word gives way to a phrase that a third of its documents have: *rate* to *exchange rate*.
    """
    terms = list(zip(rows.index, rows["stems"], rows["documents"], strict=True))
    kept, used = [], set[str]()
    for index, words, documents in terms:
        longer = (
            (other, its_words)
            for other, its_words, its_documents in terms
            if words < its_words and 3 * its_documents >= documents and used.isdisjoint(its_words)
        )
        if used.isdisjoint(words):
            chosen, chosen_words = next(longer, (index, words))
            kept.append(chosen)
            used |= chosen_words
    return kept[:_LISTED]
