"""Run a spaCy pipeline over documents and copy its annotation into plain sentences."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, pairwise

import numpy as np
import spacy
from spacy.attrs import DEP, HEAD, IDX, LEMMA, ORTH, POS, SENT_START, TAG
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
from gowdb.parsing.corrections import correct, demote_false_names
from gowdb.parsing.language import other_language
from gowdb.parsing.paragraphs import paragraphs

_LONGEST_SPLIT = 200
"""Characters. Splitting affixes off is quadratic, so a longer unbroken string stays one token."""
_BATCH = 12_000
"""Characters given to the model at once: more would overflow the processor's cache."""


class Pipeline:
    """A loaded spaCy model. Use `load`, which keeps one for the life of the process."""

    def __init__(self, location: str) -> None:
        set_current_ops(NumpyOps(use_blis=False))
        try:
            self._nlp = spacy.load(location, exclude=["ner", "senter"])
        except (OSError, ValueError, ImportError) as error:
            raise GowdbError(f"spaCy could not load {location}: {error}") from error
        if not any("token.dep" in self._nlp.get_pipe_meta(n).assigns for n in self._nlp.pipe_names):
            raise GowdbError(f"{location} has no dependency parser. Name a model that has one.")
        _keep_words_whole(self._nlp)
        self._language = str(self._nlp.lang)
        self._dictionary = frozenset(self._nlp.vocab.strings)
        self._reading = lru_cache(maxsize=200_000)(self._read)

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each text. They have no constituency trees yet."""
        documents = [list(paragraphs(text, self._dictionary)) for text in texts]
        shown = [text.replace("’", "'") for written in documents for text in truecase(written)]
        docs = (doc for batch in batched(shown, len, _BATCH) for doc in self._nlp.pipe(batch))
        parsed = []
        for written in documents:
            pairs = zip(written, islice(docs, len(written)), strict=True)
            sentences = [s for text, doc in pairs for s in self._sentences(text, doc)]
            demote_false_names(sentences)
            parsed.append(sentences)
        return parsed

    def other_language(self, sentences: list[Sentence]) -> str | None:
        """The code of the sentences' language, if it is surely not this pipeline's."""
        return other_language(sentences, self._language, self._nlp.Defaults.stop_words)

    def _read(
        self, orth: int, lemma: int, pos: int, tag: int, dep: int
    ) -> tuple[int, *tuple[str, ...]]:
        strings = self._nlp.vocab.strings
        seen = strings[orth]
        base = self._singular(seen) if strings[tag] == "NNPS" else strings[lemma]
        mended, part = correct(seen, base, strings[pos] or "X", self._language)
        return len(seen), mended, part, strings[tag] or part, strings[dep]

    def _singular(self, name: str) -> str:
        """The lemma of a plural that was taken for a name, which spaCy leaves as it is."""
        if "lemmatizer" not in self._nlp.pipe_names:
            return name
        noun = Doc(self._nlp.vocab, words=[name.lower()], pos=["NOUN"], morphs=["Number=Plur"])
        return self._nlp.get_pipe("lemmatizer")(noun)[0].lemma_

    def _sentences(self, text: str, doc: Doc) -> Iterator[Sentence]:
        labels = doc.to_array([ORTH, LEMMA, POS, TAG, DEP]).T.tolist()
        lengths, lemmas, pos, tags, relations = map(
            list, zip(*map(self._reading, *labels), strict=True)
        )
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


@cache
def load(location: str) -> Pipeline:
    """The pipeline in an installed package or a folder."""
    return Pipeline(location)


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
