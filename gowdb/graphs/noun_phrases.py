"""Where a text has whole noun phrases, found by a pattern over one letter for each token.

N is a noun, P a name and U a handle. A is an adjective or another word that only modifies; H is one
that the parser took for a phrase's head, G a general one such as *main*, and D one that counts or
points, such as *other*. `o` is *of* or its like and `t` an article. The rest are dots.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, groupby, pairwise

from gowdb import languages
from gowdb.graphs.tokens import Tokens
from gowdb.recipe import Recipe
from gowdb.text.spelling import fold, is_handle

Extent = tuple[int, int]
"""The position of a first token, and of the token after the last."""

MOST_WORDS = 7

_PATTERNS = {
    "noun last": re.compile(r"[NPA][NPAGDH]*|(?<=t)H|U"),
    "noun first": re.compile(r"[NP][NPAH]*|U"),
    "as parsed": re.compile(r"[NPAH]+|U"),
}
_NOUN = re.compile(r"[NPHU]")
_NOMINAL_ROLES = frozenset({"nsubj", "nsubjpass", "dobj", "pobj"})
_MODIFYING_ROLES = frozenset({"amod", "compound", "nmod"})
_INNER_ROLES = _MODIFYING_ROLES | {"flat", "name", "nk", "nn", "pnc"}
"""The relations that hold a noun phrase together, in Universal Dependencies and in TIGER."""


class NounPhrases:
    """The noun phrases of one document."""

    def __init__(self, tokens: Tokens, recipe: Recipe) -> None:
        language = recipe.parser.language
        self._order = languages.language(language).order
        self._relations = [each for sentence in tokens.sentences for each in sentence.relations]
        self._heads = tokens.head
        letter = _lettering(language, recipe.rules.stop_words)
        self._letters = "".join(map(letter, tokens.forms, tokens.keys, tokens.pos, self._relations))
        self._bounds = tokens.bounds
        self.keys = tokens.keys.copy()
        """The key of each token's word, and the lemmas of the little words that link phrases."""
        lemmas = list(chain.from_iterable(sentence.lemmas for sentence in tokens.sentences))
        for link in re.finditer("ot?", self._letters):
            for i in range(*link.span()):
                self.keys[i] = fold(lemmas[i])

    def whole(self) -> list[Extent]:
        """Each longest run of nouns and their modifiers, in order.

        Two that are joined by *of* are one phrase if they are names, or if the pair recurs. A run
        after a general adjective is given both with it and without, unless they recur together.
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
        return sorted(self._with_general_adjectives(found))

    def opens_generally(self, start: int) -> bool:
        """Whether a phrase opens with a general adjective."""
        return self._letters[start] == "G"

    def before_of(self, end: int) -> bool:
        """Whether *of* follows a phrase, as it does *large number* and *wide range*."""
        return self._letters[end : end + 1] == "o"

    def _plain(self, first: int, last: int) -> Iterator[Extent]:
        for match in _PATTERNS[self._order].finditer(self._letters, first, last):
            if self._order == "as parsed":
                extents = self._as_parsed(*match.span())
            elif self._order == "noun last":
                extents = [(match.start(), match.start() + len(match[0].rstrip("AGD")))]
            else:
                extents = [match.span()]
            yield from ((start, end) for start, end in extents if 0 < end - start <= MOST_WORDS)

    def _as_parsed(self, start: int, end: int) -> list[Extent]:
        """Cut a run of nouns and adjectives into the phrases that its parse, if any, shows."""
        heads = self._heads[start:end].tolist()

        def top(i: int) -> int:
            if max(heads) < 0:
                return start
            while start <= heads[i - start] < end:
                if self._relations[i].partition(":")[0] not in _INNER_ROLES:
                    break
                i = heads[i - start]
            return i

        groups = (list(group) for _, group in groupby(range(start, end), top))
        extents = ((group[0], group[-1] + 1) for group in groups)
        return [extent for extent in extents if _NOUN.search(self._letters, *extent)]

    def _with_general_adjectives(self, found: set[Extent]) -> set[Extent]:
        openings = set(self._bounds)
        longer = {
            (start - 1, end): tuple(self.keys[start - 1 : end])
            for start, end in found
            if start not in openings
            and self.opens_generally(start - 1)
            and end - start < MOST_WORDS
        }
        counts = Counter(longer.values())
        absorbed = {(start + 1, end) for (start, end), key in longer.items() if counts[key] > 1}
        return (found - absorbed) | longer.keys()

    def _linked(self, left: Extent, right: Extent) -> bool:
        link = self._letters[left[1] : right[0]]
        if "U" in self._letters[left[0] : right[1]]:
            return False
        article = link == "ot" and (self._order == "noun first" or self._names(left, right))
        return (link == "o" or article) and right[1] - left[0] <= MOST_WORDS

    def _names(self, left: Extent, right: Extent) -> bool:
        return self._letters[left[1] - 1] == self._letters[right[0]] == "P"


@lru_cache(maxsize=4)
def _lettering(language: str, stop_words: tuple[str, ...]) -> Callable[..., str]:
    stopped = set(map(fold, stop_words))
    known = languages.language(language)
    little = dict.fromkeys(known.of, "o") | dict.fromkeys(known.articles, "t")
    modifiers = dict.fromkeys(known.general_adjectives, "G") | dict.fromkeys(known.determiners, "D")

    @lru_cache(maxsize=200_000)
    def letter(form: str, key: str | None, pos: str, relation: str) -> str:
        folded = fold(form)
        if key is None:
            return "." if folded in stopped else little.get(folded, ".")
        if pos == "NOUN" and (language, key) == ("en", "one"):
            return "."
        if is_handle(form):
            return "U"
        if pos in ("NOUN", "PROPN"):
            return pos[0]
        if pos == "ADJ" and relation in _NOMINAL_ROLES and folded not in modifiers:
            return "H"
        if pos == "ADJ" or (pos == "VERB" and relation in _MODIFYING_ROLES):
            return modifiers.get(folded, "A")
        return "."

    return letter
