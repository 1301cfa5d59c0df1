"""A term in the form that `terms/occurrences.cypher` takes. That file explains each key."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Slot = dict[str, Any]
Pattern = dict[str, Any]

SPACE_OR_NOTHING = (" ", "")


class TermList(NamedTuple):
    """Terms that are counted as one, under a name."""

    name: str
    terms: tuple[str, ...]


Typed = str | TermList


@dataclass(frozen=True)
class SearchTerm:
    """A word, phrase, pattern or list, ready to be looked for."""

    typed: str
    parameter: dict[str, Any]
    """Its entry in the `$terms` of `terms/occurrences.cypher`."""
    lemmas: tuple[str, ...] = ()
    """If it is one word, the lemmas of its tokens, the usual one first."""
    is_word: bool = False
    """Whether it is one word, which the graphs mostly keep."""
    unknown: str = ""
    """A word of it that the corpus's vocabulary lacks."""
    is_pattern: bool = False
    """Whether it can match many different words."""
    is_open: bool = False
    """Whether it is a pattern of any words, which has about as many matches as tokens."""

    @classmethod
    def of_graphs(cls, lemma: str) -> "SearchTerm":
        """The tokens that the graphs keep under a lemma."""
        return cls(f"[{lemma}]", {"words": [{"lemma": lemma}]}, (lemma,), is_word=True)

    @property
    def is_of_graphs(self) -> bool:
        """Whether its occurrences are just the tokens that the graphs keep under its one lemma."""
        return self.is_word and self.parameter.keys() == {"words"}

    @property
    def scans(self) -> bool:
        """Whether every sentence must be read to find it."""
        return any(search.get("anywhere") for search in self.parameter.get("searches", ()))


def union(typed: str, terms: Sequence[SearchTerm]) -> SearchTerm:
    """One term that finds what any of several does."""
    parameter = {
        key: [entry for term in terms for entry in term.parameter.get(key, ())]
        for key in ("words", "searches")
    }
    unknown = terms[0].unknown if all(term.unknown for term in terms) else ""
    return SearchTerm(typed, parameter, unknown=unknown, is_pattern=True)


def as_matched(text: str) -> str:
    """Text in lower case as the matcher has it, which reads a dotted capital I as i."""
    return text.replace("i\u0307", "i")


def spelling_slot(forms: Iterable[str], gaps: Sequence[str], *, capitals: bool = False) -> Slot:
    """Each form after each gap, the longest first."""
    spellings = {gap + as_matched(form) for gap in gaps for form in forms}
    if capitals:
        spellings = set(map(str.upper, spellings))
    return {"spellings": sorted(spellings, key=lambda s: (-len(s), s)), "capitals": capitals}
