"""A corpus's spellings and their lemmas, and which of those lemmas can be trusted."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from gowdb import languages
from gowdb.analysis.reader import Reader
from gowdb.text import lexicon, thesaurus

_STRAY = 10
"""A lemma found in this many times fewer documents than a spelling's commonest is an accident."""
_LEFT_OUT_COST = 20
"""A word that the graphs leave out is looked for in every sentence of its documents."""
_LETTER = r"[\p{L}\p{Nd}\p{M}&&[^\x{FE00}-\x{FE0F}]]"
"""In Java's syntax, the characters of `is_letter`."""
_SHORTEST_PART, _MOST_SPELLINGS = 3, 200
"""For a wildcard with fewer letters or more spellings, reading every sentence is quicker."""
_FEW_PARTS = 8
_GRADABLE = ("adj", "adv")
_LONGEST_SPLIT = 20
"""Characters in a word that a tokenizer might split, as it does `cannot` and `10km`."""


def is_letter(character: str) -> bool:
    """Whether it can be part of a word: a letter, a digit or an accent, but no emoji's modifier."""
    category = unicodedata.category(character)
    return (category[0] in "LM" or category == "Nd") and not "\ufe00" <= character <= "\ufe0f"


def pieces(text: str) -> list[str]:
    """The runs of letters in a text, and each other character by itself."""
    found: list[str] = []
    for letters, run in groupby(text, is_letter):
        characters = "".join(run)
        found += [characters] if letters else list(characters)
    return found


class Inflection(NamedTuple):
    """Another form of a lemma."""

    form: str
    lemmas: list[str] | None
    """If the spelling can be another word too, the lemmas that its tokens must have."""
    not_pos: str | None
    """The part of speech in which it is another word, whatever lemma the tagger gave it."""


class Vocabulary:
    """What has been looked up in one corpus. Each `read` method is one round trip or two."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        rules = reader.corpus.recipe.rules
        self.language = reader.corpus.recipe.parser.language
        self._has_lexicon = languages.language(self.language).has_lexicon
        self._overrides = {lemma for _, lemma in rules.lemmas}
        self._phrases = thesaurus.phrase_lemmas(rules.lemmas)
        self.phrase_lengths: dict[str, int] = {}
        """For each lemma that the thesaurus gives to a phrase, the most tokens that it can have."""
        for phrase, lemma in sorted(self._phrases.items(), key=lambda pair: len(pieces(pair[0]))):
            self.phrase_lengths[lemma] = 2 * len(pieces(phrase))
        self.has_lemmas = rules.unit == "lemma"
        """Whether words are lemmas. If they are forms, `forms` lacks their inflections."""
        self.lemma_attribute = "word_lemma" if rules.lemmas and self.has_lemmas else "lemma"
        """Where Cypher finds a token's lemma: on its word, if the user may have given another."""
        self.lemmas: dict[str, dict[str, int]] = defaultdict(dict)
        """For each spelling, the number of documents that have it under each lemma."""
        self.forms: dict[str, set[str]] = defaultdict(set)
        """For each lemma, its spellings."""
        self.kept: Counter[str] = Counter()
        """For each lemma, the documents whose graphs have it."""
        self.left_out: Counter[str] = Counter()
        """For each lemma, the documents whose graphs leave out an occurrence of it."""
        self._compounds: dict[str, set[str]] = defaultdict(set)
        self._containing: dict[str, set[str] | None] = {}

    def read(self, spellings: Iterable[str] = (), lemmas: Iterable[str] = ()) -> None:
        """Look up the lemmas of some spellings, and the spellings of some lemmas."""
        asked = {"spellings": sorted(set(spellings)), "lemmas": sorted(set(lemmas))}
        if not any(asked.values()):
            return
        for row in self._reader.rows("terms/lemmas", **asked):
            spelling, lemma = row["spelling"], row["lemma"]
            self.lemmas[spelling][lemma] = row["documents"]
            self.forms[lemma].add(spelling)
            self.kept[lemma], self.left_out[lemma] = row["kept"], row["left_out"]

    def read_containers(self, words: Iterable[str]) -> None:
        """Look up every token that can contain one of these words, for `containers`."""
        wanted = {word for word in words if is_letter(word[0])}
        if not wanted:
            return
        choices = "|".join(map(re.escape, sorted(wanted)))
        pattern = rf"(?s)(?!{_LETTER}*+$).*(?<!{_LETTER})(?:{choices})(?!{_LETTER}).*"
        found = self._matching(pattern, wanted)
        for compound in found:
            for piece in pieces(compound):
                self._compounds[piece].add(compound)
        halves = (half for word in wanted for split in _splits(word) for half in split)
        self.read([*wanted, *found, *halves])

    def read_containing(self, texts: Iterable[str]) -> None:
        """Look up the tokens that have each text anywhere in them, for `containing`."""
        wanted = {text for text in texts if is_letter(text[0]) and len(text) >= _SHORTEST_PART}
        found = self.having(wanted)
        for text in wanted:
            spellings = {spelling for spelling in found if text in spelling}
            self._containing[text] = spellings if len(spellings) <= _MOST_SPELLINGS else None
        self.read(spelling for text in wanted for spelling in self._containing[text] or ())

    def having(self, texts: set[str]) -> list[str]:
        """The corpus's spellings that have any of some texts in them."""
        pattern = f"(?s).*(?:{'|'.join(map(re.escape, sorted(texts)))}).*"
        return self._matching(pattern, texts) if texts else []

    def _matching(self, pattern: str, parts: set[str]) -> list[str]:
        """The spellings that match a regular expression, each of which has one of the parts."""
        few = sorted(parts) if len(parts) <= _FEW_PARTS else None
        return [row[0] for row in self._reader.rows("terms/compounds", pattern=pattern, parts=few)]

    def containing(self, text: str) -> set[str] | None:
        """The spellings that have a text in them, or None if they are too many to be of use."""
        return self._containing.get(text)

    def places_of(self, spellings: Iterable[str]) -> dict[str, Any]:
        """Where `terms/occurrences.cypher` is to look for some spellings: anywhere, if for none."""
        lemmas = sorted(self.lemmas_of(spellings))
        return {"kept": lemmas, "left_out": lemmas, "anywhere": not lemmas}

    def in_thesaurus(self, text: str) -> str | None:
        """The lemma of a word or phrase, if the thesaurus gives that lemma to some phrase."""
        *opening, last = thesaurus.spaced(text).split(" ")
        for entry in (" ".join([*opening, word]) for word in (last, self.usual_lemma(last))):
            lemma = self._phrases.get(entry, entry)
            if lemma in self.phrase_lengths:
                return lemma
        return None

    def containers(self, word: str) -> set[str]:
        """The spellings of the tokens that a word stands in: whole, as a part, or cut in two."""
        spellings = {word, *self._compounds[word]}
        for split in _splits(word):
            if all(self.lemmas[half] for half in split):
                spellings.add(min(split, key=lambda half: self.cost([half])))
        return {spelling for spelling in spellings if self.lemmas[spelling]}

    def lemmas_of(self, spellings: Iterable[str]) -> set[str]:
        return {lemma for spelling in spellings for lemma in self.lemmas[spelling]}

    def cost(self, spellings: Iterable[str]) -> int:
        """About how much must be read to find the tokens with some spellings."""
        lemmas = self.lemmas_of(spellings)
        return sum(self.kept[lemma] + _LEFT_OUT_COST * self.left_out[lemma] for lemma in lemmas)

    def usual_lemma(self, spelling: str) -> str:
        """The word that someone who types a spelling most likely means.

        A spelling that is a dictionary form in its own right is that word (*building*, *means*),
        and so is a comparative or a superlative: whoever asks for *worst* does not want *bad*.
        """
        entries = self.entries(spelling)
        nouns = [entry.lemma for entry in entries if entry.category == "noun"]
        documents: Counter[str] = Counter()
        for lemma, count in self.lemmas[spelling].items():
            if not lemma.isupper():
                documents[self.corrected(spelling, lemma)] += count
        if not documents:
            documents.update(entry.lemma for entry in entries)
        if not documents:
            return spelling
        [(usual, most)] = documents.most_common(1)
        if usual in self._overrides:
            return usual
        categories = {entry.category for entry in entries if entry.lemma == usual}
        graded = bool(categories) and categories.issubset(_GRADABLE)
        own_plural = nouns[:1] == [spelling] and usual in nouns
        return spelling if graded or own_plural or documents[spelling] * _STRAY >= most else usual

    def possible_forms(self, lemma: str) -> set[str]:
        """The spellings that the corpus or the lexicon gives a lemma."""
        return (
            {lemma}
            | self.forms[lemma]
            | (lexicon.inflections(lemma) if self._has_lexicon else set())
        )

    def inflections(self, lemma: str) -> list[Inflection]:
        """The forms of a lemma, itself included, without those that it has by a tagger's slip."""
        found = []
        for form in sorted(self.possible_forms(lemma)):
            entries, stored = self.entries(form), self.lemmas[form]
            possible = {entry.lemma for entry in entries} | {
                self.corrected(form, s) for s in stored
            }
            if form == lemma:
                found.append(Inflection(form, None, None))
            elif lemma in self._overrides and lemma in stored:
                found.append(Inflection(form, [lemma], None))
            elif lemma in possible:
                # Letters such as the `s` of `it s` are a word only where the tagger says so.
                doubtful = len(possible) > 1 or (not entries and len(form) <= 3)
                slips = [s for s in stored if s != lemma and self.corrected(form, s) == lemma]
                not_pos = "NOUN" if (form, "noun") in entries else None
                found.append(Inflection(form, [lemma, *slips] if doubtful else None, not_pos))
        return found

    def corrected(self, form: str, lemma: str) -> str:
        """The lemma that the tagger gave a form or, where that is a slip, the right one."""
        entries = self.entries(form)
        # The lexicon lacks many nouns in -ing, such as *shipping*.
        if lemma in self._overrides or lemma.isupper() or (lemma == form and form.endswith("ing")):
            return lemma
        if entries:
            return lemma if any(entry.lemma == lemma for entry in entries) else entries[0].lemma
        if self._has_lexicon and lemma == form and form.endswith("s"):
            # A plural that no lexicon has, taken now for a noun and now for a name.
            stored = self.lemmas[form]
            if stored.get(form[:-1], 0) * _STRAY >= stored.get(form, 1):
                return form[:-1]
        return lemma

    def entries(self, form: str) -> tuple[lexicon.Entry, ...]:
        """What the lexicon says of a form. It takes every `'s` for *be*, so it is not asked."""
        return lexicon.entries(form) if self._has_lexicon and "'" not in form else ()


def _splits(word: str) -> list[tuple[str, str]]:
    """The pairs of tokens that a word could be cut into.

    `don` ends inside `do` and `n't`, and a lone letter keeps the full stop after it.
    """
    if len(word) > _LONGEST_SPLIT:
        return []
    splits = [(word[:at], word[at:]) for at in range(1, len(word))]
    splits += [(first, f"{second}.") for first, second in splits if len(second) == 1]
    return splits + [(first, "n't") for first, second in splits if second == "n"]
