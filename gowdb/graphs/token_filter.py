"""Which tokens a recipe keeps, and the word that each stands for."""

import re
from collections import defaultdict
from functools import lru_cache

from gowdb.graphs.entries import PhraseEntries, Stretch
from gowdb.recipe import Rules
from gowdb.text.model import CONTENT_POS, Sentence
from gowdb.text.spelling import BOILERPLATE, fold, stored_lemma
from gowdb.text.thesaurus import phrase_lemmas, spaced

LONGEST_WORD = 64
"""Characters. A longer token is taken for a hash or a code, and left out."""

_MACHINE_MADE = re.compile(
    r"://|^www\.|\S@\S|[=\\{}<>|]|^/|/.*/|^(?=.*\d)[\da-f-]{16,}$|^(?=.*\d)\w{24,}$|(.)\1{5}"
    r"|\.[a-z]{2,3}/"
)
"""URLs, e-mail addresses, markup, paths, hashes and runs of one character."""


class TokenFilter:
    """Applies a recipe's rules to tokens. Get one from `token_filter`, to share its cache."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._lemmas = dict(rules.lemmas)
        self._phrases = PhraseEntries(phrase_lemmas(rules.lemmas))
        entries = rules.stop_words
        self._stop_words = {fold(entry) for entry in entries}
        self._stop_nouns = {noun for entry in self._stop_words for noun in _singulars(entry)}
        self._stop_spaced = set(map(spaced, self._stop_words | self._stop_nouns))
        self._stop_acronyms = {entry for entry in entries if entry.isupper()}
        self._stop_phrases: dict[str, list[str]] = defaultdict(list)
        for entry in self._stop_words:
            if " " in entry:
                self._stop_phrases[entry[0]].append(entry.replace(" ", ""))
        self._word = lru_cache(maxsize=200_000)(self._word_of)

    def words(self, sentence: Sentence) -> tuple[list[str | None], list[Stretch]]:
        """For each token, the lemma (or form) of its word, or None if it is left out.

        Also the words that are several tokens long. Only the head of each has the lemma.
        """
        words = list(map(self._word, sentence.forms, sentence.lemmas, sentence.pos, sentence.tags))
        stopped = []
        if self._stop_phrases:
            forms = [fold(form) for form in sentence.forms]
            for start, form in enumerate(forms):
                for phrase in self._stop_phrases.get(form[0], ()):
                    end = _end_of(phrase, forms, sentence.lemmas, start)
                    words[start:end] = [None] * (end - start)
                    if end > start:
                        stopped.append((start, end))
        stretches = []
        for found in self._phrases.longest(sentence) if self._phrases.lemmas else ():
            words[found.start : found.end] = [None] * (found.end - found.start)
            is_stopped = any(start <= found.start and found.end <= end for start, end in stopped)
            if not is_stopped and self._keeps(sentence, found):
                words[found.head] = self._phrases.lemmas[found.entry]
                if found.end - found.start > 1:
                    stretches.append(found)
        return words, stretches

    def _keeps(self, sentence: Sentence, found: Stretch) -> bool:
        """Whether a phrase of the thesaurus counts. A stop word inside it does not stop it.

        Taggers often take a compound for a function word, so only a content word's tag counts.
        """
        rules, pos = self._rules, sentence.pos[found.tagged]
        is_chosen = (
            sentence.tags[found.tagged].lower() in rules.tags if rules.tags else pos in rules.pos
        )
        if pos in CONTENT_POS and not is_chosen:
            return False
        return not (self._stops(found.entry) or self._stops(self._phrases.lemmas[found.entry]))

    def _stops(self, lemma: str) -> bool:
        """Whether an entry or a lemma of the thesaurus is a stop word."""
        return (
            lemma in self._stop_acronyms if lemma.isupper() else spaced(lemma) in self._stop_spaced
        )

    def _word_of(self, form: str, lemma: str, pos: str, tag: str) -> str | None:
        rules = self._rules
        folded, word = fold(form), stored_lemma(form, lemma)
        if max(len(form), len(word)) > LONGEST_WORD or tag == BOILERPLATE:
            return None
        if rules.tags:
            if tag.lower() not in rules.tags:
                return None
        elif pos not in rules.pos or not _is_word(folded, pos):
            return None
        if pos == "VERB" and word in rules.light_verbs:
            return None
        if word.isupper():  # `us` on a stop list does not mean the US
            meant = self._lemmas.get(folded, word)
            return None if self._stops(word) or self._stops(meant) else meant
        override = self._lemmas.get(folded) or self._lemmas.get(word)
        is_stop_noun = pos == "NOUN" and word in self._stop_nouns
        if (
            is_stop_noun
            or self._stop_words & {folded, word}
            or (override and self._stops(override))
        ):
            return None
        return override or (folded if rules.unit == "form" else word)


@lru_cache(maxsize=4)
def token_filter(rules: Rules) -> TokenFilter:
    return TokenFilter(rules)


def _singulars(entry: str) -> list[str]:
    """The nouns of which a stop word may be the plural, so that `pumps` also stops *pump*."""
    endings = (("s", ""), ("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("ies", "y"))
    found = (entry.removesuffix(end) + mend for end, mend in endings if entry.endswith(end))
    return [noun for noun in found if len(noun) > 3]  # `does` is not there to stop `doe`


def _is_word(form: str, pos: str) -> bool:
    if pos in ("NUM", "SYM"):
        return True
    return any(map(str.isalpha, form)) and not _MACHINE_MADE.search(form)


def _end_of(phrase: str, forms: list[str], lemmas: list[str], start: int) -> int:
    """Where a phrase, given without its spaces, ends if it begins at `start`; else `start`."""
    for end in range(start, len(forms)):
        if phrase in (forms[end], lemmas[end]):
            return end + 1
        piece = forms[end] if phrase.startswith(forms[end]) else lemmas[end]
        if not phrase.startswith(piece):
            break
        phrase = phrase[len(piece) :]
    return start
