"""When a ranked term counts as a gold term."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice, product
from typing import Self

from gowdb.errors import UsageError, require_choice
from gowdb.evaluation.stems import SNOWBALL, folded, stemmer
from gowdb.messages import option
from gowdb.text.spelling import normalize

MATCHES = ("stem", "lemma", "exact")
_MOST_INFLECTIONS = 1000
_LEAST_EVIDENCE = 5
"""Gold words that are stems and not words, below which the gold is not taken to be stemmed."""


@dataclass(frozen=True)
class Matching:
    """By stems; by the lemma or any inflection that the document uses; or letter for letter."""

    kind: str
    stemmer: str = ""
    stemmed_gold: bool = False

    @classmethod
    def choose(
        cls, language: str, kind: str | None, named: str | None, stemmed_gold: bool | None
    ) -> Self:
        """Check the options. The default is by stems, if the language has a stemmer."""
        usual = "porter" if stemmed_gold and language == "en" else SNOWBALL.get(language)
        kind = kind or ("stem" if named or usual or stemmed_gold else "lemma")
        require_choice("match", kind, MATCHES)
        if kind != "stem":
            if named or stemmed_gold:
                raise UsageError(
                    f"{option('stemmer')} and {option('stemmed_gold')} go only with "
                    f"{option('match', 'stem')}."
                )
            return cls(kind)
        if not (name := named or usual):
            raise UsageError(
                f"The language {language!r} has no stemmer. Use {option('match', 'lemma')}, or "
                f"name a {option('stemmer')}."
            )
        stemmer(name)
        return cls(kind, name, bool(stemmed_gold))

    def gold(self, terms: Iterable[str]) -> set[str]:
        """The distinct gold terms, in the spelling that is compared."""
        if self.kind == "exact":
            return set(map(normalize, terms))
        plain = self.kind == "stem" and not self.stemmed_gold
        return set(map(stemmer(self.stemmer) if plain else folded, terms))

    def spellings(self, text: str, lemma: str, forms: Mapping[str, list[str]]) -> set[str]:
        """The gold terms that a ranked term would find. `forms` has each lemma's inflections."""
        if self.kind == "exact":
            return {text}
        if self.kind == "stem":
            return {stemmer(self.stemmer)(text)}
        inflected = product(*({word, *forms.get(word, ())} for word in lemma.split()))
        some = map(" ".join, islice(inflected, _MOST_INFLECTIONS))
        return set(map(folded, [text, lemma, *some]))

    def __str__(self) -> str:
        if self.kind != "stem":
            return "lemma or inflection" if self.kind == "lemma" else "exact spelling"
        stems = f"{self.stemmer.title()} stems"
        return f"{stems}, the gold being stemmed" if self.stemmed_gold else stems


def stemmed_by(terms: Iterable[str], words: Collection[str], names: Iterable[str]) -> str | None:
    """Which of these stemmers has already been run on the gold, if any.

    In such gold, words that are only stems of the texts' `words` far outnumber those that the
    texts have and a stemmer would cut.
    """
    gold = {word for term in terms for word in folded(term).split()}
    cut = {name: len(gold.intersection(map(stemmer(name), words)) - set(words)) for name in names}
    name = max(cut, key=cut.__getitem__)
    uncut = sum(stemmer(name)(word) != word for word in gold.intersection(words))
    return name if cut[name] >= max(_LEAST_EVIDENCE, 2 * uncut) else None
