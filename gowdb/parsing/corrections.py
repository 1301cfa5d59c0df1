"""Mend the tags and lemmas that statistical pipelines are known to get wrong."""

import re

from gowdb.model import Sentence
from gowdb.spelling import ACRONYMS_LIKE_PRONOUNS, fold

_CODE = re.compile(r"[^\W\d_][\w.+-]*\d[\w+-]*|\d+[A-Z][A-Za-z\d]*|[A-Z](?:\+\+|#)")
_PLURALS_OF_THEIR_OWN = frozenset({"data", "media", "metadata", "multimedia", "agenda", "graffiti"})
_DAYS_AS_ADVERBS = frozenset({"today", "tonight", "tomorrow", "yesterday"})
"""Treebanks call these nouns, which would make them the keywords of every speech."""
_CLIPPED = {"gon": "go", "ai": "be", "c'm": "come"}
"""The first tokens of gonna, ain't and c'mon."""
_OPEN_CLASS = frozenset({"NOUN", "PROPN", "ADJ", "VERB"})


def correct(seen: str, lemma: str, pos: str, language: str) -> tuple[str, str]:
    """The lemma and part of speech to store for a token, from the form that the tagger saw.

    Lemmas are in lower case, except for the acronyms that would then be pronouns.
    """
    form = fold(seen)
    if language == "en" and seen in ACRONYMS_LIKE_PRONOUNS:
        return seen, "PROPN"
    if _CODE.fullmatch(seen):
        return form, pos if pos in ("NOUN", "ADJ") else "PROPN"
    if not any(map(str.isalnum, seen)):
        return form, pos if pos in ("SYM", "CCONJ", "PART") else "PUNCT"
    if pos == "PUNCT":
        return form, "X"
    if language == "en" and form in _DAYS_AS_ADVERBS and pos == "NOUN":
        return form, "ADV"
    if language == "en" and form in _PLURALS_OF_THEIR_OWN:
        return form, pos
    if language == "en" and pos == "VERB" and form in _CLIPPED:
        return _CLIPPED[form], pos
    if pos in _OPEN_CLASS and seen[:-1].isupper() and len(seen) > 2:
        return fold(seen.removesuffix("s")), pos  # AIDS is no plural, and CPUs is
    if "-" in seen and pos in ("ADJ", "VERB"):
        return form, pos  # rules for the last part would make `well-know` of `well-known`
    return fold(lemma) or form, pos


def demote_false_names(sentences: list[Sentence]) -> None:
    """Give a word taken for a name only for its capitals the reading it has elsewhere in the text.

    That is a lone name at the start of a sentence, or a long word in capitals for emphasis.
    """
    suspects = [
        (sentence, i)
        for sentence in sentences
        for i, pos in enumerate(sentence.pos)
        if (pos == "PROPN" and i == 0 and sentence.pos[1:2] != ["PROPN"])
        or (pos in _OPEN_CLASS and len(sentence.forms[i]) > 4 and sentence.forms[i].isupper())
    ]
    if not suspects:
        return
    wanted = {sentence.forms[i].lower() for sentence, i in suspects}
    readings = {
        form: (sentence.lemmas[i], sentence.pos[i], sentence.tags[i])
        for sentence in sentences
        for i, form in enumerate(sentence.forms)
        if form in wanted and sentence.pos[i] in _OPEN_CLASS
    }
    for sentence, i in suspects:
        if reading := readings.get(sentence.forms[i].lower()):
            sentence.lemmas[i], sentence.pos[i], sentence.tags[i] = reading
