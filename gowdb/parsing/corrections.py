"""Mend the tags and lemmas that statistical pipelines are known to get wrong."""

import re
from collections.abc import Callable, Container

from spacy.lang.en.lex_attrs import like_num

from gowdb import languages
from gowdb.parsing import lemmas
from gowdb.text.model import CONTENT_POS
from gowdb.text.spelling import ACRONYMS_LIKE_PRONOUNS, SUPERSCRIPTS, fold, is_handle

_CODE = re.compile(r"[^\W\d_][\w.+-]*\d[\w+-]*|\d+[A-Z][A-Za-z\d]*|[A-Z](?:\+\+|#)")
"""Names with digits or signs in them: X-200, 5G, C++."""
_DAYS_AS_ADVERBS = frozenset({"today", "tonight", "tomorrow", "yesterday"})
"""Treebanks call these nouns, which would make them the keywords of every speech."""
_CLIPPED = {"gon": "go", "ai": "be", "c'm": "come"}
"""The first tokens of gonna, ain't and c'mon."""


def correct(
    written: str,
    lemma: str,
    pos: str,
    tag: str,
    relation: str,
    language: str,
    vocabulary: Container[str],
) -> tuple[str, str]:
    """The lemma and part of speech to store for a token, corrected where need be.

    `written` is the token as the tagger saw it. `lemma` is the pipeline's, if it gave one.
    Lemmas are in lower case, except for the acronyms that would then be pronouns.
    """
    form = fold(written)
    if language == "en" and written in ACRONYMS_LIKE_PRONOUNS:
        return written, "PROPN"
    if is_handle(written):
        return form, "PROPN"
    if _CODE.fullmatch(written):
        return form, pos if pos in ("NOUN", "ADJ") else "PROPN"
    if not any(map(str.isalnum, written)):
        return form, pos if pos in ("SYM", "CCONJ", "PART") else "PUNCT"
    if not written.strip(SUPERSCRIPTS):
        return form, "SYM"
    if pos == "PUNCT":
        pos = "X"
    if language == "en" and pos not in (*CONTENT_POS, "ADV", "INTJ") and _is_compound_word(form):
        pos = "ADJ"  # the tagger never saw tokens such as rank-and-file in training
    if language == "en" and form in _DAYS_AS_ADVERBS and pos == "NOUN":
        return form, "ADV"
    if language == "en" and pos in ("VERB", "AUX") and form in _CLIPPED:
        return _CLIPPED[form], pos
    if languages.language(language).has_lexicon:
        if not lemma and pos in (*CONTENT_POS, "AUX", "ADV", "INTJ", "X"):
            lemma = lemmas.lemma(written, pos, tag, relation, vocabulary)
    elif pos in CONTENT_POS and written[:-1].isupper() and len(written) > 2:
        return fold(written.removesuffix("s")), pos  # SIDA is no plural, and CPUs is
    elif pos == "X" or ("-" in written and pos in ("ADJ", "VERB")):
        return form, pos  # rules for endings would take the last part for the whole
    return (fold(lemma) if any(map(str.isalnum, lemma)) else form), pos


def _is_compound_word(form: str) -> bool:
    """Whether it is several words joined by hyphens, none of which is a number."""
    parts = form.split("-")
    is_number: Callable[[str], bool] = like_num
    return len(parts) > 1 and all(part.isalpha() and not is_number(part) for part in parts)
