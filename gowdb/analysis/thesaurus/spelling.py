"""British and American spellings of one word."""

import re
from collections.abc import Iterator, Mapping

from gowdb.analysis.thesaurus.evidence import Proposal, Word
from gowdb.text.thesaurus import SPELLING

_SYLLABLE = r"[aeiouy][^\Waeiouy]+"
_ALTERNATIONS = [
    (re.compile(british), american)
    for british, american in (
        # A syllable must come first, or *four* would be *for* and *filling* would be *filing*.
        (rf"({_SYLLABLE}i?)our(?=$|s$|ed|er|ing|abl|al|it|ful|less|hood|ly|y$|is)", r"\1or"),
        (rf"({_SYLLABLE}|[aeiou]\w+[aeiou])is(?=e$|e[drs]|ing|ation|abl|ement)", r"\1iz"),
        (r"(\wl)ys(?=e$|e[dr]|ing)", r"\1yz"),
        (rf"({_SYLLABLE}u?[ae]l)l(?=ing|ed|er|or|ous)", r"\1"),
        (r"(cent|met|lit|theat|fib|calib|sab|somb|spect|lust|meag|sepulch)re(?=s?$)", r"\1er"),
        (r"(def|off|lic|pret)ence", r"\1ense"),
        (r"(\w{3})logue(?=s?$)", r"\1log"),
        (r"dgement", "dgment"),
        (r"(\w{3})gramme(?=s?$)", r"\1gram"),
        (r"^(enrol|fulfil|instal|instil|distil|skil|wil)(?=s?$|ment|ful)", r"\1l"),
        (r"ae(?=mi[ac]|sthe|diatr|dic|dia|olog|val|morrh|mogl|mat)", "e"),
        (r"(^|^f|rrh)oe(?=strog|soph|dema|tus|tal|a$)", r"\1e"),
    )
]


def american(word: str) -> str:
    """A word in lower case with each regular British spelling changed."""
    for british, replacement in _ALTERNATIONS:
        word = british.sub(replacement, word)
    return word


def proposals(words: Mapping[str, Word]) -> Iterator[Proposal]:
    """The rarer spelling of each word that has both, with the commoner as its lemma.

    Names are passed over: the *Labour* Party is not *labor*.
    """
    for british in sorted(words):
        pair = [british, american(british)]
        if pair[1] == british or not all(map(words.__contains__, pair)):
            continue
        if all(words[each].as_lemma and not words[each].is_mostly("PROPN") for each in pair):
            entry, lemma = sorted(pair, key=lambda each: words[each].count)
            if words[lemma].is_lemma:
                yield Proposal(entry, lemma, SPELLING, words[entry].count, words[lemma].count)
