"""Which tokens a recipe keeps, and the word that each stands for."""

import re
from collections import defaultdict
from functools import lru_cache

from gowdb.recipe import Rules
from gowdb.text.model import Sentence
from gowdb.text.spelling import ACRONYMS_LIKE_PRONOUNS, BOILERPLATE, fold

LONGEST_WORD = 64
"""Characters. Anything longer was made by a machine."""

_MACHINE_MADE = re.compile(
    r"://|^www\.|\S@\S|[=\\{}<>|]|^/|/.*/|^(?=.*\d)[\da-f-]{16,}$|^(?=.*\d)\w{24,}$|(.)\1{5}"
    r"|\.[a-z]{2,3}/"
)


class Selection:
    """A recipe's verdict on tokens. Use `selection`, which remembers the verdicts."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._lemmas = dict(rules.lemmas)
        entries = rules.stop_words
        self._stop_words = {fold(entry) for entry in entries}
        self._stop_nouns = {noun for entry in self._stop_words for noun in _singulars(entry)}
        self._stop_acronyms = {entry for entry in entries if entry.isupper()}
        self._stop_phrases: dict[str, list[str]] = defaultdict(list)
        for entry in self._stop_words:
            if " " in entry:
                self._stop_phrases[entry[0]].append(entry.replace(" ", ""))
        self._word = lru_cache(maxsize=200_000)(self._judge)

    def words(self, sentence: Sentence) -> list[str | None]:
        """For each token, the lemma (or form) of its word, or None if it is left out."""
        words = list(map(self._word, sentence.forms, sentence.lemmas, sentence.pos, sentence.tags))
        if self._stop_phrases:
            forms = [fold(form) for form in sentence.forms]
            for start, form in enumerate(forms):
                for phrase in self._stop_phrases.get(form[0], ()):
                    end = _end_of(phrase, forms, sentence.lemmas, start)
                    words[start:end] = [None] * (end - start)
        return words

    def _judge(self, form: str, lemma: str, pos: str, tag: str) -> str | None:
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
            return None if word in self._stop_acronyms else self._lemmas.get(folded, word)
        chosen = self._lemmas.get(folded) or self._lemmas.get(word)
        if self._stop_words & {folded, word, chosen} or (
            pos == "NOUN" and word in self._stop_nouns
        ):
            return None
        return chosen or (folded if rules.unit == "form" else word)


@lru_cache(maxsize=4)
def selection(rules: Rules) -> Selection:
    return Selection(rules)


def stored_lemma(form: str, lemma: str) -> str:
    """A token's lemma as words are keyed: in lower case, but for US, IT and their like."""
    return lemma if lemma == form and lemma in ACRONYMS_LIKE_PRONOUNS else fold(lemma)


def _singulars(entry: str) -> list[str]:
    """What an entry may be the plural of: people stop a word as the keywords showed it."""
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
