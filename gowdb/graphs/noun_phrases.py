"""Find a document's noun phrases: nouns with their modifiers, such as *heat pump*.

Each token is given a letter for its class, so that the grammar can be a regular expression:

    N  a noun                  A  an adjective, or a verb that modifies a noun
    P  a proper name           H  an adjective that the parser took for a noun phrase's head
    U  a user's @handle        G  a general adjective, such as *main* or *new*
    o  *of* or its like        D  an adjective that counts or points, such as *other*
    t  an article              .  anything else

*The main cost of living* is `tGNoN`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, groupby, pairwise

from gowdb import languages
from gowdb.graphs.tokens import Extent, Tokens
from gowdb.recipe import Recipe
from gowdb.text.spelling import fold, is_handle

MOST_WORDS = 7

_PATTERNS = {
    "noun last": re.compile(r"[NPA][NPAGDH]*|(?<=t)H|U"),  # the second is for *the poor*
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
        self._relations = tokens.relations
        self._heads = tokens.head
        letter = _classifier(language, recipe.rules.stop_words)
        self._letters = "".join(map(letter, tokens.forms, tokens.keys, tokens.pos, self._relations))
        self._bounds = tokens.bounds
        self.keys = tokens.keys.copy()
        """The key of each token's word, and the lemmas of the *of* and article between phrases."""
        for link in re.finditer("ot?", self._letters):
            for i in range(*link.span()):
                self.keys[i] = fold(tokens.lemmas[i])

    def maximal(self) -> list[Extent]:
        """Each longest run of nouns and their modifiers, in order.

        Two that are joined by *of* are one phrase if they are names, or if the pair recurs. A run
        after a general adjective is given both with it and without, unless they recur together.
        """
        sentences = [
            list(self._simple_phrases(first, last)) for first, last in pairwise(self._bounds)
        ]
        pairs = [
            (left, right, tuple(self.keys[left[0] : right[1]]))
            for sentence in sentences
            for left, right in pairwise(sentence)
            if right[0] - left[1] <= 2 and self._are_joined_by_of(left, right)
        ]
        counts = Counter(key for _, _, key in pairs)
        found = set(chain.from_iterable(sentences))
        for left, right, key in pairs:
            if counts[key] > 1 or self._are_names(left, right):
                found -= {left, right}
                found.add((left[0], right[1]))
        return sorted(self._with_general_adjectives(found))

    def is_general_adjective(self, position: int) -> bool:
        return self._letters[position] == "G"

    def before_of(self, end: int) -> bool:
        """Whether *of* follows a phrase, as it does *large number* and *wide range*."""
        return self._letters[end : end + 1] == "o"

    def _simple_phrases(self, first: int, last: int) -> Iterator[Extent]:
        for match in _PATTERNS[self._order].finditer(self._letters, first, last):
            if self._order == "as parsed":
                extents = self._split_by_parse(*match.span())
            elif self._order == "noun last":
                extents = [(match.start(), match.start() + len(match[0].rstrip("AGD")))]
            else:
                extents = [match.span()]
            yield from ((start, end) for start, end in extents if 0 < end - start <= MOST_WORDS)

    def _split_by_parse(self, start: int, end: int) -> list[Extent]:
        """Cut a run of nouns and adjectives into the phrases that its parse, if any, shows."""
        heads = self._heads[start:end].tolist()

        def phrase_head(i: int) -> int:
            if max(heads) < 0:
                return start
            while start <= heads[i - start] < end:
                if self._relations[i].partition(":")[0] not in _INNER_ROLES:
                    break
                i = heads[i - start]
            return i

        groups = (list(group) for _, group in groupby(range(start, end), phrase_head))
        extents = ((group[0], group[-1] + 1) for group in groups)
        return [extent for extent in extents if _NOUN.search(self._letters, *extent)]

    def _with_general_adjectives(self, found: set[Extent]) -> set[Extent]:
        """Add *main reason* beside *reason*. If the longer phrase recurs, drop the shorter."""
        openings = set(self._bounds)
        longer = {
            (start - 1, end): tuple(self.keys[start - 1 : end])
            for start, end in found
            if start not in openings
            and self.is_general_adjective(start - 1)
            and end - start < MOST_WORDS
        }
        counts = Counter(longer.values())
        absorbed = {(start + 1, end) for (start, end), key in longer.items() if counts[key] > 1}
        return (found - absorbed) | longer.keys()

    def _are_joined_by_of(self, left: Extent, right: Extent) -> bool:
        link = self._letters[left[1] : right[0]]
        if "U" in self._letters[left[0] : right[1]]:
            return False
        article = link == "ot" and (self._order == "noun first" or self._are_names(left, right))
        return (link == "o" or article) and right[1] - left[0] <= MOST_WORDS

    def _are_names(self, left: Extent, right: Extent) -> bool:
        return self._letters[left[1] - 1] == self._letters[right[0]] == "P"


@lru_cache(maxsize=4)
def _classifier(language: str, stop_words: tuple[str, ...]) -> Callable[..., str]:
    """A function that gives a token its letter."""
    stopped = set(map(fold, stop_words))
    known = languages.language(language)
    links = dict.fromkeys(known.of, "o") | dict.fromkeys(known.articles, "t")
    modifiers = dict.fromkeys(known.general_adjectives, "G") | dict.fromkeys(known.determiners, "D")

    @lru_cache(maxsize=200_000)
    def letter(form: str, key: str | None, pos: str, relation: str) -> str:
        folded = fold(form)
        if key is None:
            return "." if folded in stopped else links.get(folded, ".")
        if pos == "NOUN" and (language, key) == ("en", "one"):
            return "."
        if is_handle(form):
            return "U"
        if pos in ("NOUN", "PROPN"):
            return "N" if pos == "NOUN" else "P"
        if pos == "ADJ" and relation in _NOMINAL_ROLES and folded not in modifiers:
            return "H"
        if pos == "ADJ" or (pos == "VERB" and relation in _MODIFYING_ROLES):
            return modifiers.get(folded, "A")
        return "."

    return letter
