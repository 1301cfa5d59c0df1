"""Compounds that are written in several ways: *data set*, *data-set* and *dataset*."""

import re
from collections.abc import Iterator, Mapping

from gowdb.analysis.thesaurus.evidence import Proposal, Texts, Uses, Word, word_pairs
from gowdb.text import lexicon
from gowdb.text.thesaurus import HYPHENATION, spaced

_HYPHENATED = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)+")
_SHORTEST_PART = 3
_SHORTEST_SOLID = 5
"""Letters. A shorter word is too often another one, as *coop* is beside *co-op*."""
_TELLING_PREFIXES = ("re", "de", "ex", "in", "un")
"""A hyphen after these is there to tell two words apart: *re-sign* is not *resign*."""
_RARE = 10
"""A way of writing that is under one in so many uses is a slip: the writer's or the parser's."""


def compounds(texts: Texts, words: Mapping[str, Word]) -> set[str]:
    """The phrases to count, `spaced`: hyphenated words, and two nouns that are also one."""
    found = {spaced(key) for key in words if _HYPHENATED.fullmatch(key) and words[key].is_lemma}
    nouns = {
        key
        for key, word in words.items()
        if len(key) >= _SHORTEST_PART and key.isalpha() and word.is_mostly("NOUN")
    }
    for text in texts.plain():
        for first, second in word_pairs(text):
            if first + second in nouns and first in nouns and second in nouns:
                solid = first + second
                lemmas = (
                    key for key in (solid, solid[:-1]) if key in nouns and words[key].is_lemma
                )
                if lemma := next(lemmas, None):
                    found.add(f"{first} {lemma.removeprefix(first)}")
    return found


def proposals(
    phrases: set[str], words: Mapping[str, Word], uses: Mapping[str, Uses], is_english: bool
) -> Iterator[Proposal]:
    """The rarer way of writing each compound, with the commoner as its lemma.

    An entry matches a space as well as a hyphen. So a compound is passed over if its words also
    meet by accident, as those of *to-day* do, or are mostly an ordinary adjective and noun: *free
    men* are not *freemen*.
    """
    for phrase in sorted(phrases):
        used = uses[phrase]
        if _RARE * used.accidental > used.count or 2 * used.after_adjective >= used.count:
            continue
        if is_english and _singulars(phrase) & phrases:  # that entry matches this one too
            continue
        hyphenated, solid = phrase.replace(" ", "-"), phrase.replace(" ", "")
        written = hyphenated if used.hyphenated >= used.spaced else phrase
        word = words.get(solid)
        if word and word.is_lemma and _is_same_word(phrase, solid, word, is_english):
            if word.count >= used.count:
                yield Proposal(written, solid, HYPHENATION, used.count, word.count)
            else:
                yield Proposal(solid, written, HYPHENATION, word.count, used.count)
        elif _is_written_both_ways(used):
            other = phrase if written == hyphenated else hyphenated
            yield Proposal(other, written, HYPHENATION, *sorted([used.hyphenated, used.spaced]))


def _singulars(phrase: str) -> set[str]:
    stem, _, last = phrase.rpartition(" ")
    nouns = (entry.lemma for entry in lexicon.entries(last) if entry.category == "noun")
    return {f"{stem} {noun}" for noun in nouns if noun != last}


def _is_same_word(phrase: str, solid: str, word: Word, is_english: bool) -> bool:
    """Whether a compound means the same when it is written solid."""
    prefix, _, rest = phrase.partition(" ")
    if len(solid) < _SHORTEST_SOLID or not word.is_mostly("ADJ", "NOUN", "PROPN", "VERB"):
        return False
    if prefix in _TELLING_PREFIXES and rest[0] != prefix[-1]:
        return is_english and not lexicon.lemmas(solid)
    return True


def _is_written_both_ways(used: Uses) -> bool:
    """Whether hyphen and space are both usual, and the spaced ones are not mostly plurals.

    *High levels* is no way of writing *high-level*.
    """
    rarer = min(used.hyphenated, used.spaced)
    return rarer > 1 and _RARE * rarer >= used.count and _RARE * used.inflected <= used.count
