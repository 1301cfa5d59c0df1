"""Run a spaCy pipeline over documents and copy its annotation into plain sentences."""

import re
import threading
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import numpy as np
import spacy
from spacy.attrs import HEAD, IDX, SENT_START
from spacy.lang.char_classes import HYPHENS
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import compile_infix_regex
from thinc.api import NumpyOps, set_current_ops

from gowdb.errors import GowdbError
from gowdb.model import Sentence
from gowdb.parallel import batched
from gowdb.parsing.casing import truecase
from gowdb.parsing.corrections import demote_false_names
from gowdb.parsing.language import other_language
from gowdb.parsing.paragraphs import paragraphs
from gowdb.parsing.readings import Reading, Readings

_LONGEST_SPLIT = 200
"""Characters. Splitting affixes off is quadratic, so a longer unbroken string stays one token."""
_MOST_STRINGS = 600_000
_BATCH = 12_000
"""Characters given to the model at once: more would overflow the processor's cache."""


class Pipeline:
    """A loaded spaCy model. Get one from `load`."""

    def __init__(self, location: str) -> None:
        set_current_ops(NumpyOps(use_blis=False))
        try:
            self._nlp = spacy.load(location, exclude=["ner", "senter"])
        except (OSError, ValueError, ImportError) as error:
            raise GowdbError(f"spaCy could not load {location}: {error}") from error
        if not any("token.dep" in self._nlp.get_pipe_meta(n).assigns for n in self._nlp.pipe_names):
            raise GowdbError(f"{location} has no dependency parser. Name a model that has one.")
        _keep_words_whole(self._nlp)
        self._dictionary = frozenset(self._nlp.vocab.strings)
        self._readings = Readings(self._nlp)

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each text. They have no constituency trees yet."""
        documents = [list(paragraphs(text, self._dictionary)) for text in texts]
        shown = [
            text.replace("’", "'")
            for written in documents
            for text in truecase(written, self._dictionary)
        ]
        docs = (doc for batch in batched(shown, len, _BATCH) for doc in self._annotate(batch))
        parsed = []
        for written in documents:
            pairs = zip(written, islice(docs, len(written)), strict=True)
            sentences = [s for text, doc in pairs for s in _sentences(text, *doc)]
            demote_false_names(sentences)
            parsed.append(sentences)
        return parsed

    def other_language(self, sentences: list[Sentence]) -> str | None:
        """The code of the sentences' language, if it is surely not this pipeline's."""
        return other_language(sentences, str(self._nlp.lang), self._nlp.Defaults.stop_words)

    def is_worn(self) -> bool:
        """spaCy keeps every string that it meets, so a pipeline is replaced when it has many."""
        return len(self._nlp.vocab.strings) > len(self._dictionary) + _MOST_STRINGS

    def _annotate(self, texts: list[str]) -> Iterator[tuple[Doc, list[Reading]]]:
        docs = list(self._nlp.pipe(texts))
        return zip(docs, self._readings.of(docs), strict=True)


def _sentences(text: str, doc: Doc, readings: list[Reading]) -> Iterator[Sentence]:
    lengths, lemmas, pos, tags, relations = map(list, zip(*readings, strict=True))
    offsets, steps, opens = doc.to_array([IDX, HEAD, SENT_START]).astype(np.int64).T
    opens[0] = 1
    firsts = np.flatnonzero(opens == 1)
    first_of = firsts[np.cumsum(opens == 1) - 1]
    heads = np.where(steps == 0, -1, np.arange(len(doc)) + steps - first_of).tolist()
    starts = (offsets - offsets[first_of]).tolist()
    at = offsets.tolist()
    forms = [text[start : start + length] for start, length in zip(at, lengths, strict=True)]
    for a, b in pairwise([*firsts.tolist(), len(doc)]):
        yield Sentence(
            text[at[a] : at[b - 1] + lengths[b - 1]],
            *(starts[a:b], forms[a:b], lemmas[a:b], pos[a:b], tags[a:b]),
            *(heads[a:b], relations[a:b]),
        )


_loaded = threading.local()


def load(location: str) -> Pipeline:
    """The pipeline in an installed package or a folder, kept for this thread's next call."""
    kept: dict[str, Pipeline] = vars(_loaded)
    if location not in kept or kept[location].is_worn():
        kept[location] = Pipeline(location)
    return kept[location]


def _keep_words_whole(nlp: Language) -> None:
    """Stop the tokenizer from splitting `drop-in` and `X-200`, or from dwelling on `=====`."""
    tokenizer = nlp.tokenizer
    if not isinstance(tokenizer, Tokenizer):
        return
    dashes = "|".join(dash for dash in HYPHENS.split("|") if dash != "-")
    infixes = [str(rule).replace(HYPHENS, dashes) for rule in nlp.Defaults.infixes or ()]
    if infixes:
        tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
    whole = tokenizer.token_match
    keep = re.compile(rf".{{{_LONGEST_SPLIT}}}|[=*_~#-]{{4,}}$|[A-Z]#$").match
    tokenizer.token_match = (lambda text: keep(text) or whole(text)) if whole else keep
