"""Where a text has whole noun phrases, found by a pattern over one letter for each token.

N is a noun and P a name. A is an adjective or another word that only modifies; H is one that the
parser took for a phrase's head, and G one too general to open a phrase. `o` is *of* or its like and
`t` an article. K is a word like *walk-in* that was tagged as a verb. The rest are dots.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, pairwise

from gowdb.graphs.tokens import Tokens
from gowdb.recipe import Recipe
from gowdb.spelling import fold

Extent = tuple[int, int]
"""The position of a first token, and of the token after the last."""

MOST_WORDS = 7

_GENERAL = {
    "en": """
        above able actual additional aforementioned appropriate available basic best better certain
        considerable conventional corresponding current desired different due earlier effective
        efficient enough entire excellent existing few fewer following former further future given
        good great greater greatest important increased increasing interesting last latest latter
        less little main major many more most much necessary new next novel numerous obtained only
        original other overall own particular past possible potential powerful practical preceding
        present previous proper proposed recent related relevant respective resulting said same
        serious several significant similar simple so-called specific substantial successful such
        sufficient suitable traditional typical useful usual valuable various very well-known whole
        """,
    "fr": """
        autre autres certain certaine certaines certains différent différente différentes différents
        divers diverses même mêmes possible possibles seul seule seules seuls suivant suivante
        suivantes suivants tel telle telles tels tous tout toute toutes
        """,
}
_OF = {
    "en": "of",
    "ca": "de d' del dels",
    "es": "de del",
    "fr": "de d' du des",
    "it": "di d' del dello della dell' dei degli delle",
    "pt": "de do da dos das",
    "ro": "de",
}
_ARTICLES = frozenset({"the", "la", "l'"})
_NOUN_FIRST = frozenset(_OF) - {"en"}
"""Languages whose modifiers follow the noun."""

_NOUN_LAST_PATTERN = re.compile(r"[NPA][NPAGH]*|(?<=t)H")
_NOUN_FIRST_PATTERN = re.compile(r"[NP][NPAH]*")
_PARTICLES = ("-back", "-down", "-in", "-off", "-on", "-out", "-over", "-through", "-up")
_MISPLACED_VERB = re.compile(r"(?<=[NP])NK(?=[NPA])")
_NOMINAL_ROLES = frozenset({"nsubj", "nsubjpass", "dobj", "pobj"})
_MODIFYING_ROLES = frozenset({"amod", "compound", "nmod"})


class NounPhrases:
    """The noun phrases of one document."""

    def __init__(self, tokens: Tokens, recipe: Recipe) -> None:
        language = recipe.parser.language
        self._noun_first = language in _NOUN_FIRST
        relations = chain.from_iterable(sentence.relations for sentence in tokens.sentences)
        letter = _lettering(language, recipe.rules.stop_words)
        letters = "".join(map(letter, tokens.forms, tokens.keys, tokens.pos, relations))
        # In `the clinic treats walk-in patients`, taggers can put the verb one word too late.
        self._letters = _MISPLACED_VERB.sub(
            lambda match: ".A" if tokens.forms[match.start()].endswith("s") else match[0], letters
        )
        self._bounds = tokens.bounds
        self.keys = tokens.keys.copy()
        """The key of each token's word, and the lemmas of the little words that link phrases."""
        lemmas = list(chain.from_iterable(sentence.lemmas for sentence in tokens.sentences))
        for link in re.finditer("ot?", self._letters):
            for i in range(*link.span()):
                self.keys[i] = fold(lemmas[i])

    def whole(self) -> list[Extent]:
        """Each longest run of nouns and their modifiers, in order.

        Two that are joined by *of* are one phrase if they are names, or if the pair recurs.
        """
        sentences = [list(self._plain(first, last)) for first, last in pairwise(self._bounds)]
        pairs = [
            (left, right, tuple(self.keys[left[0] : right[1]]))
            for sentence in sentences
            for left, right in pairwise(sentence)
            if right[0] - left[1] <= 2 and self._linked(left, right)
        ]
        counts = Counter(key for _, _, key in pairs)
        found = set(chain.from_iterable(sentences))
        for left, right, key in pairs:
            if counts[key] > 1 or self._names(left, right):
                found -= {left, right}
                found.add((left[0], right[1]))
        return sorted(found)

    def before_of(self, end: int) -> bool:
        """Whether *of* follows a phrase, as it does *large number* and *wide range*."""
        return self._letters[end : end + 1] == "o"

    def _plain(self, first: int, last: int) -> Iterator[Extent]:
        pattern = _NOUN_FIRST_PATTERN if self._noun_first else _NOUN_LAST_PATTERN
        for match in pattern.finditer(self._letters, first, last):
            length = len(match[0] if self._noun_first else match[0].rstrip("AG"))
            if 0 < length <= MOST_WORDS:
                yield match.start(), match.start() + length

    def _linked(self, left: Extent, right: Extent) -> bool:
        link = self._letters[left[1] : right[0]]
        article = link == "ot" and (self._noun_first or self._names(left, right))
        return (link == "o" or article) and right[1] - left[0] <= MOST_WORDS

    def _names(self, left: Extent, right: Extent) -> bool:
        return self._letters[left[1] - 1] == self._letters[right[0]] == "P"


@lru_cache(maxsize=4)
def _lettering(language: str, stop_words: tuple[str, ...]) -> Callable[..., str]:
    stopped = set(map(fold, stop_words))
    general = set(_GENERAL.get(language, "").split())
    little = dict.fromkeys(_OF.get(language, "").split(), "o") | dict.fromkeys(_ARTICLES, "t")

    @lru_cache(maxsize=200_000)
    def letter(form: str, key: str | None, pos: str, relation: str) -> str:
        folded = fold(form)
        if key is None:
            return "." if folded in stopped else little.get(folded, ".")
        if pos == "NOUN" and (language, key) == ("en", "one"):
            return "."
        if pos in ("NOUN", "PROPN"):
            return pos[0]
        if pos == "ADJ" and relation in _NOMINAL_ROLES and folded not in general:
            return "H"
        if pos == "ADJ" or (pos == "VERB" and relation in _MODIFYING_ROLES):
            return "G" if folded in general else "A"
        return "K" if pos == "VERB" and folded.endswith(_PARTICLES) else "."

    return letter
