"""Run a spaCy model's entity recogniser over sentences that are already tokens."""

import threading
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from gowdb import languages
from gowdb.errors import GowdbError
from gowdb.parallel import batched
from gowdb.parsing.casing import truecase
from gowdb.parsing.entity_models import EntityModel
from gowdb.parsing.mentions import Found
from gowdb.text.model import Sentence

_MOST_STRINGS = 600_000
_PASSAGE = 1_000
"""Tokens of one document that the model reads as one text."""
_BATCH = 2_500
"""Tokens given to the model at once: more would overflow the processor's cache."""


class Recogniser:
    """The components of a model that find entities. Get one from `load`."""

    def __init__(self, model: EntityModel) -> None:
        set_current_ops(NumpyOps(use_blis=False))
        try:
            self._nlp = spacy.load(model.location, exclude=model.unused)
        except (OSError, ValueError, ImportError) as error:
            raise GowdbError(f"spaCy could not load {model.location}: {error}") from error
        self._dictionary = frozenset(self._nlp.vocab.strings)
        has_capitals = languages.language(model.language).capitalises_nouns
        self._lower_case = self._nlp.Defaults.stop_words if has_capitals else None

    def find(self, documents: Sequence[list[Sentence]]) -> list[list[Found]]:
        """The spans that the model marks in each document, in order."""
        found: list[list[Found]] = [[] for _ in documents]
        passages = (
            (place, numbers, doc)
            for place, sentences in enumerate(documents)
            for numbers, doc in self._passages(sentences)
        )
        for batch in batched(passages, lambda passage: len(passage[2]), _BATCH):
            docs = self._nlp.pipe(doc for _, _, doc in batch)
            for (place, numbers, _), doc in zip(batch, docs, strict=True):
                found[place] += _spans(doc, numbers, documents[place])
        return found

    def needs_reload(self) -> bool:
        """Whether to load the model afresh to free memory: spaCy keeps every string it meets."""
        return len(self._nlp.vocab.strings) > len(self._dictionary) + _MOST_STRINGS

    def _passages(self, sentences: list[Sentence]) -> Iterator[tuple[list[int], Doc]]:
        """A document in runs of whole sentences: their numbers, and their tokens for the model."""
        texts = truecase([s.text for s in sentences], self._dictionary, self._lower_case)
        for numbers in batched(range(len(sentences)), lambda n: len(sentences[n].forms), _PASSAGE):
            words: list[str] = []
            spaces: list[bool] = []
            is_first: list[bool | int | None] = []
            for number in numbers:
                sentence = sentences[number]
                words += _words(sentence, texts[number])
                spaces += _spaces(sentence)
                is_first += [i == 0 for i in range(len(sentence.forms))]
            yield numbers, Doc(self._nlp.vocab, words, spaces, sent_starts=is_first)


def _words(sentence: Sentence, truecased: str) -> list[str]:
    """The tokens as the parser saw them, except that those it took for names keep a capital."""
    words = sentence.forms
    if truecased != sentence.text:
        words = []
        for start, form, pos in zip(sentence.starts, sentence.forms, sentence.pos, strict=True):
            word = truecased[start : start + len(form)]
            words.append(
                word.title() if pos == "PROPN" and word != form and word.islower() else word
            )
    return [word.replace("’", "'") for word in words]


def _spaces(sentence: Sentence) -> list[bool]:
    """Whether a space follows each token."""
    pairs = zip(pairwise(sentence.starts), sentence.forms, strict=False)
    return [*(start + len(form) < following for (start, following), form in pairs), True]


def _spans(doc: Doc, numbers: list[int], sentences: list[Sentence]) -> Iterator[Found]:
    """A passage's entities. One from a rule that runs past its sentence's end is cut there."""
    offsets = [0, *accumulate(len(sentences[number].forms) for number in numbers)]
    at = 0
    for span in doc.ents:
        while span.start >= offsets[at + 1]:
            at += 1
        end = min(span.end, offsets[at + 1])
        yield Found(numbers[at], span.start - offsets[at], end - offsets[at], span.label_)


_loaded = threading.local()


def load(model: EntityModel) -> Recogniser:
    """A model's recogniser, kept for this thread's next call."""
    kept: dict[str, Recogniser] = vars(_loaded)
    if model.location not in kept or kept[model.location].needs_reload():
        kept[model.location] = Recogniser(model)
    return kept[model.location]
