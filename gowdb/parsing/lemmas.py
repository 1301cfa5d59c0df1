"""English lemmas, chosen by spelling, so that a slip of the tagger cannot split a word in two.

*Clustering* is a form of *cluster* whether it is tagged as a noun or as a verb. The tagger decides
only between the two words of a homograph, and about words that the lexicon lacks. Comparatives and
superlatives are words of their own, since a count of *worst* is no count of *bad*.
"""

import re
from collections.abc import Container

from gowdb.languages import LANGUAGES
from gowdb.text import lexicon
from gowdb.text.spelling import fold

_NOT_INFLECTIONS = """
    accounting advanced advertising agenda amazing armed ashamed bacteria banking bedding belongings
    boring boxing casing catering ceiling charming clothing commons complicated computing crooked
    cunning customs daring data detailed disabled dwelling earnings economics engineering ethics
    evening exciting fishing funding gifted goods graffiti heating housing imaging inning interested
    interesting lighting lightning marketing media metadata morning multimedia nursing okay ours
    outing outstanding parking plumbing premises proceedings programming promising ragged rating
    rugged sophisticated spelling statistics stocking stunning surroundings talented thanks tired
    training united wedding wicked willing wiring
    """
"""These look like inflections, but seldom mean what the shorter word does."""
_CLIPPED_UNITS = {f"{unit}s": unit for unit in ("hr", "lb", "wk", "yr")}
"""Listed because no plural ending is cut from a word this short: *gps* is not *gp*."""
_OVERRIDES = (
    {word: word for word in _NOT_INFLECTIONS.split()}
    | _CLIPPED_UNITS
    | {
        "billions": "billion",
        "comes": "come",
        "does": "do",
        "fell": "fall",
        "routed": "route",
        "routing": "route",
        "singing": "sing",
    }
)
"""Lemmas that take precedence over the lexicon, whose first choice is not the usual one."""
_HOMOGRAPHS = LANGUAGES["en"].homographs
_MODIFYING_ROLES = frozenset({"amod", "compound"})
_PLURAL_TAGS = ("NNS", "NNPS")
_LONGEST_ACRONYM = 4
_NOT_PLURAL = ("ss", "us", "is", "ics", "'s", ".s")
_PARTICIPLE = re.compile(r"(re-?|pre-?|de-?|co-|over|mis|sub|)([a-z]{3,})(?:ed|ing)")


def lemma(written: str, pos: str, tag: str, relation: str, vocabulary: Container[str]) -> str:
    """The lemma of a token, in lower case. `vocabulary` has the spellings that the model knows.

    A capitalised inflection gets its common lemma here; `proper_names.py` sees from its context
    whether it is a name.
    """
    form = fold(written)
    is_verb = pos in ("VERB", "AUX")
    if tag == "MD":
        return form
    if written.isupper() and not is_verb and _is_acronym(written, vocabulary):
        return form
    if len(written) > 2 and written[:-1].isupper() and written.endswith("s"):
        return form[:-1]  # CPUs
    if form in _HOMOGRAPHS:
        return _homograph_lemma(form, tag, is_verb and relation not in _MODIFYING_ROLES)
    listed = _lexicon_lemma(form)
    if lexicon.is_name(form) and (listed is None or listed not in vocabulary):
        return form  # wales, texas
    return listed or _regular_lemma(written, tag, vocabulary)


def _is_acronym(written: str, vocabulary: Container[str]) -> bool:
    """Whether a word in capitals is an acronym (AIDS), and not just emphasised (BAGS)."""
    if len(written) <= _LONGEST_ACRONYM and written in vocabulary:
        return True
    return not lexicon.lemmas(written.lower()) and not lexicon.lemmas(written.capitalize())


def _homograph_lemma(form: str, tag: str, is_verb: bool) -> str:
    found = lexicon.lemmas(form)
    if not is_verb:
        return "leaf" if form == "leaves" else found.get("noun", [form])[0]
    return form if form in found["verb"] and tag not in ("VBD", "VBN") else found["verb"][0]


def _lexicon_lemma(form: str) -> str | None:
    """The usual lemma of a spelling that the lexicon has."""
    if form in _OVERRIDES:
        return _OVERRIDES[form]
    found = lexicon.lemmas(form)
    if not found:
        return None
    nouns, verbs = found.get("noun", []), found.get("verb", [])
    if nouns and (form.endswith("s") or not verbs):
        singular = fold(nouns[0])
        if form.endswith("ings") and singular not in _HOMOGRAPHS and singular != form:
            return _lexicon_lemma(singular)  # `warnings` goes where `warning` does
        return singular
    if not verbs or (nouns and form in verbs):
        return form  # `feed` is not the past of `fee`
    return verbs[0]


def _regular_lemma(written: str, tag: str, vocabulary: Container[str]) -> str:
    """The lemma of a spelling that the lexicon lacks in lower case, by the regular endings."""
    form = fold(written)
    if form[0].isdigit():
        return form  # 1990s
    as_name = lexicon.lemmas(form.capitalize())
    if nouns := as_name.get("noun"):  # Mondays, Americans
        return fold(nouns[0]) if tag != "NNP" or form.endswith(("ans", "days")) else form
    if (
        written[0].isupper()
        and not form.endswith("ed")
        and _is_unlisted_name(written, tag, vocabulary)
    ):
        return form
    if form.endswith("s") and not form.endswith(_NOT_PLURAL) and len(form) > 3:
        start, hyphen, last = form.rpartition("-")
        if hyphen and (nouns := lexicon.lemmas(last).get("noun")):
            return f"{start}-{_OVERRIDES.get(last, nouns[0])}"
        if tag in (*_PLURAL_TAGS, "VBZ") or form.capitalize() not in vocabulary:
            return _singular(form, vocabulary)
    if participle := _PARTICIPLE.fullmatch(form):
        prefix, stem = participle.groups()
        undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
        for base in (stem, stem + "e", undoubled):
            if any(base in lexicon.lemmas(base).get(part, ()) for part in ("verb", "noun")):
                return prefix + base
    return form


def _is_unlisted_name(written: str, tag: str, vocabulary: Container[str]) -> bool:
    """Whether a capitalised word is a name (Reuters), and not a plural (Selfies, Pentiums)."""
    if tag == "NNP" or ("-" not in written and not written.istitle()):
        return True
    if tag == "NNPS" and written[:-1] not in vocabulary:
        return True
    return tag in _PLURAL_TAGS and written in vocabulary


def _singular(form: str, vocabulary: Container[str]) -> str:
    if form.endswith(("ches", "shes", "sses", "xes")) and form[:-1] not in vocabulary:
        return form[:-2]
    if form.endswith("ies") and (form[:-3] + "y" in vocabulary or len(form) > 8):
        return form[:-3] + "y"  # but selfies and hoodies
    return form[:-1]
