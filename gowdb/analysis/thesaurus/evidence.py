"""What the texts say about words and phrases, read a batch at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import Any, NamedTuple

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.graphs.entries import PhraseEntries, Stretch, has_space_before
from gowdb.text.model import Sentence
from gowdb.text.spelling import fold
from gowdb.text.thesaurus import is_phrase, spaced

_BATCH = 20_000
"""Distinct words of the documents that are read at a time."""
_LETTERS = re.compile(r"[^\W_]+")
_NOMINAL = frozenset({"ADJ", "NOUN", "PROPN"})


class Proposal(NamedTuple):
    """A row of the table."""

    entry: str
    lemma: str
    kind: str
    entry_count: int
    lemma_count: int
    definitions: int = 0


@dataclass(slots=True)
class Word:
    """The tokens that an entry of one word would match: those with that form or that lemma."""

    spellings: Counter[str] = field(default_factory=Counter)
    pos: Counter[str] = field(default_factory=Counter)
    as_lemma: int = 0
    """How many have it as their lemma."""

    @property
    def count(self) -> int:
        return self.pos.total()

    @property
    def is_lemma(self) -> bool:
        """Whether the graphs count all these tokens under it, so that it can be a pair's lemma."""
        return 0 < self.as_lemma == self.count

    def is_mostly(self, *parts_of_speech: str) -> bool:
        return 2 * sum(self.pos[pos] for pos in parts_of_speech) > self.count


@dataclass(slots=True)
class Uses:
    """The occurrences of a phrase."""

    hyphenated: int = 0
    """Those with no space in them."""
    spaced: int = 0
    inflected: int = 0
    """Those with a space whose last word is not as in the phrase."""
    accidental: int = 0
    """Those with a space that are no noun phrase in the parse, as in *from day to day*."""
    after_adjective: int = 0
    """Those with a space that are an adjective and its noun, as in *a long time*."""

    @property
    def count(self) -> int:
        return self.hyphenated + self.spaced


class Texts:
    """The sentences of some documents."""

    def __init__(self, reader: Reader, selection: Selection) -> None:
        self._reader = reader
        self._batches = selection.batches(words=_BATCH)
        shown = {"documents": selection.documents, "indexes": None}
        reader.show("thesaurus/token_counts", shown, "the counts of words")
        reader.show("thesaurus/sentence_texts", shown, "the sentences to search")
        reader.show("thesaurus/sentence_tokens", shown, "the tokens in which phrases are counted")

    def words(self) -> dict[str, Word]:
        """Each folded form and lemma."""
        words: dict[str, Word] = defaultdict(Word)
        for text, lemma, pos, count in self._rows("thesaurus/token_counts"):
            for key in {fold(text), fold(lemma)}:
                words[key].spellings[text] += count
                words[key].pos[pos] += count
            words[fold(lemma)].as_lemma += count
        return dict(words)

    def plain(self) -> Iterator[str]:
        """The text of every sentence."""
        return (row["text"] for row in self._rows("thesaurus/sentence_texts"))

    def parsed(self, is_wanted: Callable[[str], bool]) -> Iterator[Sentence]:
        """The sentences whose text passes a test. Tokens cost far more to read than texts."""

        def of_batch(batch: Selection) -> list[Sentence]:
            indexes = defaultdict(list)
            for row in self._reader.rows("thesaurus/sentence_texts", documents=batch.documents):
                if is_wanted(row["text"]):
                    indexes[row["document"]].append(row["index"])
            rows = self._reader.rows(
                "thesaurus/sentence_tokens", documents=list(indexes), indexes=dict(indexes)
            )
            columns = ("text", "starts", "forms", "lemmas", "pos", "tags", "heads")
            return [Sentence(**{name: row[name] for name in columns}, relations=[]) for row in rows]

        return chain.from_iterable(self._reader.map(of_batch, self._batches))

    def uses(self, phrases: Collection[str], words: dict[str, Word]) -> dict[str, Uses]:
        """The occurrences of some `spaced` phrases, found as the graphs would find each alone."""
        entries = PhraseEntries({phrase: phrase for phrase in phrases if is_phrase(phrase)})
        found = {phrase: Uses() for phrase in entries.lemmas}
        openings = {pair for phrase in found for pair in _openings(phrase, words)}
        for sentence in self.parsed(lambda text: not openings.isdisjoint(word_pairs(text))):
            ends: dict[str, int] = {}
            for stretch in entries.everywhere(sentence):
                if stretch.start >= ends.get(stretch.entry, 0):
                    ends[stretch.entry] = stretch.end
                    _count(found[stretch.entry], sentence, stretch)
        return found

    def _rows(self, name: str) -> Iterator[Any]:
        def of_batch(batch: Selection) -> list[Any]:
            return self._reader.rows(name, documents=batch.documents)

        return chain.from_iterable(self._reader.map(of_batch, self._batches))


def word_pairs(text: str) -> Iterator[tuple[str, str]]:
    """Each two runs of letters in a row, folded."""
    return pairwise(_LETTERS.findall(fold(text)))


def _openings(phrase: str, words: dict[str, Word]) -> Iterator[tuple[str, str]]:
    """The first of the `word_pairs` of each way in which the text may inflect a phrase."""
    stem, _, last = phrase.rpartition(" ")
    written = [phrase, f"{phrase}s"]
    if word := words.get(last):
        written += [f"{stem} {spelling}" for spelling in word.spellings]
    if word := words.get(phrase.replace(" ", "-")):
        written += word.spellings
    for each in written:
        yield next(word_pairs(each), ("", ""))


def _count(uses: Uses, sentence: Sentence, stretch: Stretch) -> None:
    tokens = range(stretch.start, stretch.end)
    if not any(has_space_before(sentence, token) for token in tokens[1:]):
        uses.hyphenated += 1
        return
    uses.spaced += 1
    uses.inflected += not stretch.entry.endswith(spaced(sentence.forms[tokens[-1]]))
    governors = {sentence.heads[token] for token in tokens}.difference(tokens)
    first, last = sentence.pos[tokens[0]], sentence.pos[tokens[-1]]
    uses.accidental += len(governors) > 1 or not {first, last} <= _NOMINAL
    uses.after_adjective += (first, last) == ("ADJ", "NOUN")
