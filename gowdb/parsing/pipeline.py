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
from spacy.util import compile_infix_regex, compile_suffix_regex
from thinc.api import NumpyOps, set_current_ops

from gowdb import languages
from gowdb.errors import GowdbError
from gowdb.parallel import batched
from gowdb.parsing import boilerplate, models
from gowdb.parsing.casing import truecase
from gowdb.parsing.language import has_other_script, other_language
from gowdb.parsing.lemma_cache import Reading, Readings
from gowdb.parsing.names import demote_false_names, restore_names
from gowdb.parsing.paragraphs import paragraphs
from gowdb.parsing.spacing import LONGEST_SPLIT, Spacer
from gowdb.text import lexicon
from gowdb.text.model import Sentence
from gowdb.text.spelling import SUPERSCRIPTS

_APOSTROPHE = re.compile(r"[’ʼ]|[´`‘](?<=\w.)(?=\w\w?\b)")
_LAST_CITATION = re.compile(rf"(?<=[.!?\"”] )(?:(?: ?\[[^\[\]]+\])+|[{SUPERSCRIPTS},]+)$")
_MOST_STRINGS = 600_000
_BATCH = 12_000
"""Characters given to the model at once: more would overflow the processor's cache."""


class Pipeline:
    """A loaded spaCy model. Get one from `load`."""

    def __init__(self, location: str) -> None:
        set_current_ops(NumpyOps(use_blis=False))
        self._code = models.describe(location)[2]
        self._language = language = languages.language(self._code)
        unused = ["ner", "senter", "lemmatizer"] if language.has_lexicon else ["ner", "senter"]
        try:
            self._nlp = spacy.load(location, exclude=unused)
        except (OSError, ValueError, ImportError) as error:
            raise GowdbError(f"spaCy could not load {location}: {error}") from error
        if not any("token.dep" in self._nlp.get_pipe_meta(n).assigns for n in self._nlp.pipe_names):
            raise GowdbError(f"{location} has no dependency parser. Name a model that has one.")
        _keep_words_whole(self._nlp)
        self._dictionary = frozenset(self._nlp.vocab.strings)
        self._readings = Readings(self._nlp, self._dictionary)
        self._stop_words = self._nlp.Defaults.stop_words
        self._connectives = language.connectives | language.of | language.articles
        self._spacer = Spacer(self._is_word, self._is_common, language.after_dash)

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each text. They have no constituency trees yet."""
        documents = [
            [
                piece
                for paragraph in paragraphs(text, self._dictionary, self._connectives)
                for piece in boilerplate.apart(paragraph)
            ]
            for text in texts
        ]
        shown = [text for pieces in documents for text in self._shown([text for text, _ in pieces])]
        docs = (doc for batch in batched(shown, len, _BATCH) for doc in self._annotate(batch))
        parsed = []
        for pieces in documents:
            sentences = []
            for (text, is_copyright), doc in zip(pieces, islice(docs, len(pieces)), strict=True):
                found = list(_sentences(text, *doc))
                boilerplate.mark(found, text, is_copyright)
                sentences += found
            if not self._language.capitalises_nouns:
                demote_false_names(sentences)
            if self._language.has_lexicon:
                restore_names(sentences)
            parsed.append(sentences)
        return parsed

    def other_language(self, sentences: list[Sentence]) -> str | None:
        """The code of the sentences' language, if it is surely not this pipeline's."""
        return other_language(sentences, self._code, self._stop_words)

    def has_other_script(self, sentences: list[Sentence]) -> bool:
        """Whether some passage is in a script that this pipeline cannot read."""
        return has_other_script(sentences, self._code)

    def is_worn(self) -> bool:
        """spaCy keeps every string that it meets, so a pipeline is replaced when it has many."""
        return len(self._nlp.vocab.strings) > len(self._dictionary) + _MOST_STRINGS

    def _shown(self, written: list[str]) -> list[str]:
        """One document's paragraphs as the model reads them best: only spaces change lengths."""
        lower_case = self._stop_words if self._language.capitalises_nouns else None
        shown = [
            _APOSTROPHE.sub("'", text) for text in truecase(written, self._dictionary, lower_case)
        ]
        if isinstance(self._nlp.tokenizer, Tokenizer):  # the others are for unspaced scripts
            return list(map(self._spacer.spaced, shown))
        return shown

    def _is_word(self, word: str) -> bool:
        if word in self._stop_words:
            return True
        if self._language.has_lexicon:
            return bool(lexicon.lemmas(word)) or (len(word) > 3 and word in self._dictionary)
        return word in self._dictionary

    def _is_common(self, word: str) -> bool:
        is_listed = self._language.has_lexicon and lexicon.is_common(word)
        return is_listed or word.lower() in self._stop_words

    def _annotate(self, texts: list[str]) -> Iterator[tuple[Doc, list[Reading]]]:
        docs = list(self._nlp.pipe(map(self._tokenized, texts)))
        return zip(docs, self._readings.of(docs), strict=True)

    def _tokenized(self, text: str) -> Doc:
        """A citation mark after the last full stop is kept from being a sentence of its own."""
        doc = self._nlp.make_doc(text)
        if not text.endswith(".") and (mark := _LAST_CITATION.search(text, max(len(text) - 80, 0))):
            for token in doc[-40:]:
                if token.idx >= mark.start():
                    token.is_sent_start = False
        return doc


def _sentences(text: str, doc: Doc, readings: list[Reading]) -> Iterator[Sentence]:
    lengths, lemmas, pos, tags, relations = map(list, zip(*readings, strict=True))
    offsets, steps, opens = doc.to_array([IDX, HEAD, SENT_START]).astype(np.int64).T
    if offsets[-1] + lengths[-1] != len(text):
        offsets = np.array(_offsets(text, lengths))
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


def _offsets(text: str, lengths: list[int]) -> list[int]:
    """Where tokens start in the written text, when the model was shown more spaces."""
    offsets, at = [], 0
    for length in lengths:
        at += text[at] == " "
        offsets.append(at)
        at += length
    return offsets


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
    # The m of £5m would be a noun, and the commonest word of any business news.
    suffixes = [str(rule).replace("|m|", "|") for rule in nlp.Defaults.suffixes or ()]
    if suffixes:
        tokenizer.suffix_search = compile_suffix_regex(suffixes).search
    whole = tokenizer.token_match
    keep = re.compile(rf".{{{LONGEST_SPLIT}}}|[=*_~#-]{{4,}}$|[A-Z]#$|@\w+$|\dG$").match
    tokenizer.token_match = (lambda text: keep(text) or whole(text)) if whole else keep
