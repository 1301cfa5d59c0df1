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
from gowdb.parsing.lemma_cache import Annotation, LemmaCache
from gowdb.parsing.paragraphs import paragraphs
from gowdb.parsing.proper_names import demote_false_names, restore_names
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
        self.language_code = models.describe(location)[2]
        self._language = language = languages.language(self.language_code)
        unused = ["ner", "senter", "lemmatizer"] if language.has_lexicon else ["ner", "senter"]
        try:
            self._nlp = spacy.load(location, exclude=unused)
        except (OSError, ValueError, ImportError) as error:
            raise GowdbError(f"spaCy could not load {location}: {error}") from error
        if not any("token.dep" in self._nlp.get_pipe_meta(n).assigns for n in self._nlp.pipe_names):
            raise GowdbError(f"{location} has no dependency parser. Name a model that has one.")
        _adjust_tokenizer(self._nlp)
        self._dictionary = frozenset(self._nlp.vocab.strings)
        self._lemma_cache = LemmaCache(self._nlp, self._dictionary)
        self.stop_words = self._nlp.Defaults.stop_words
        self._connectives = language.connectives | language.of | language.articles
        self._spacer = Spacer(self._is_word, self._is_common, language.after_dash)

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each text. They have no constituency trees yet."""
        documents = [
            [
                piece
                for paragraph in paragraphs(text, self._dictionary, self._connectives)
                for piece in boilerplate.split_copyright(paragraph)
            ]
            for text in texts
        ]
        prepared = [
            text for pieces in documents for text in self._model_input([text for text, _ in pieces])
        ]
        docs = (doc for batch in batched(prepared, len, _BATCH) for doc in self._annotate(batch))
        parsed = []
        for pieces in documents:
            sentences = []
            for (text, is_copyright), (doc, annotations) in zip(
                pieces, islice(docs, len(pieces)), strict=True
            ):
                found = list(_sentences(text, doc, annotations))
                boilerplate.mark(found, text, is_copyright)
                sentences += found
            if not self._language.capitalises_nouns:
                demote_false_names(sentences)
            if self._language.has_lexicon:
                restore_names(sentences)
            parsed.append(sentences)
        return parsed

    def needs_reload(self) -> bool:
        """Whether to load the model afresh to free memory: spaCy keeps every string it meets."""
        return len(self._nlp.vocab.strings) > len(self._dictionary) + _MOST_STRINGS

    def _model_input(self, written: list[str]) -> list[str]:
        """One document's paragraphs, truecased and spaced for the model.

        Apart from added spaces each keeps its length, so tokens can be found in the written text.
        """
        lower_case = self.stop_words if self._language.capitalises_nouns else None
        prepared = [
            _APOSTROPHE.sub("'", text) for text in truecase(written, self._dictionary, lower_case)
        ]
        if isinstance(self._nlp.tokenizer, Tokenizer):  # the others are for unspaced scripts
            return list(map(self._spacer.spaced, prepared))
        return prepared

    def _is_word(self, word: str) -> bool:
        if word in self.stop_words:
            return True
        if self._language.has_lexicon:
            return bool(lexicon.lemmas(word)) or (len(word) > 3 and word in self._dictionary)
        return word in self._dictionary

    def _is_common(self, word: str) -> bool:
        is_listed = self._language.has_lexicon and lexicon.is_common(word)
        return is_listed or word.lower() in self.stop_words

    def _annotate(self, texts: list[str]) -> Iterator[tuple[Doc, list[Annotation]]]:
        docs = list(self._nlp.pipe(map(self._tokenized, texts)))
        return zip(docs, self._lemma_cache.annotate(docs), strict=True)

    def _tokenized(self, text: str) -> Doc:
        """A citation mark after the last full stop is kept from being a sentence of its own."""
        doc = self._nlp.make_doc(text)
        if not text.endswith(".") and (mark := _LAST_CITATION.search(text, max(len(text) - 80, 0))):
            for token in doc[-40:]:
                if token.idx >= mark.start():
                    token.is_sent_start = False
        return doc


def _sentences(text: str, doc: Doc, annotations: list[Annotation]) -> Iterator[Sentence]:
    """The sentences of a parsed paragraph, with their forms taken from `text` as it was written."""
    lengths, lemmas, pos, tags, relations = map(list, zip(*annotations, strict=True))
    offsets, to_head, sentence_start = doc.to_array([IDX, HEAD, SENT_START]).astype(np.int64).T
    if offsets[-1] + lengths[-1] != len(text):
        offsets = np.array(_offsets(text, lengths))
    is_first = sentence_start == 1
    is_first[0] = True
    firsts = np.flatnonzero(is_first)
    own_first = firsts[np.cumsum(is_first) - 1]  # for each token, the first of its sentence
    heads = np.where(to_head == 0, -1, np.arange(len(doc)) + to_head - own_first).tolist()
    starts = (offsets - offsets[own_first]).tolist()
    at = offsets.tolist()
    forms = [text[start : start + length] for start, length in zip(at, lengths, strict=True)]
    for first, end in pairwise([*firsts.tolist(), len(doc)]):
        yield Sentence(
            text=text[at[first] : at[end - 1] + lengths[end - 1]],
            starts=starts[first:end],
            forms=forms[first:end],
            lemmas=lemmas[first:end],
            pos=pos[first:end],
            tags=tags[first:end],
            heads=heads[first:end],
            relations=relations[first:end],
        )


def _offsets(text: str, lengths: list[int]) -> list[int]:
    """Where tokens start in the written text, when the model was given more spaces."""
    offsets, at = [], 0
    for length in lengths:
        if text[at] == " ":
            at += 1
        offsets.append(at)
        at += length
    return offsets


_loaded = threading.local()


def load(location: str) -> Pipeline:
    """The pipeline in an installed package or a folder, kept for this thread's next call."""
    kept: dict[str, Pipeline] = vars(_loaded)
    if location not in kept or kept[location].needs_reload():
        kept[location] = Pipeline(location)
    return kept[location]


def _adjust_tokenizer(nlp: Language) -> None:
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
    usual_match = tokenizer.token_match
    keep = re.compile(rf".{{{LONGEST_SPLIT}}}|[=*_~#-]{{4,}}$|[A-Z]#$|@\w+$|\dG$").match
    tokenizer.token_match = (lambda text: keep(text) or usual_match(text)) if usual_match else keep
