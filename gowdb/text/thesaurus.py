"""The pairs of a thesaurus: how entries are spelt and compared, and where their chains end."""

from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from gowdb.errors import GowdbError
from gowdb.text.spelling import fold, stored_lemma, tidied

Pairs = tuple[tuple[str, str], ...]
"""Entries, each with its lemma."""

ABBREVIATION, HYPHENATION, SPELLING = KINDS = ("abbreviation", "hyphenation", "spelling")
"""The kinds of pair that gowdb proposes."""


class Line(NamedTuple):
    """An entry and its lemma, as they were typed."""

    entry: str
    lemma: str
    place: str = ""
    """Where it stands, for an error message: `line 3`."""

    def __str__(self) -> str:
        return f"{self.entry} = {self.lemma}" + (f" ({self.place})" if self.place else "")


def spaced(text: str) -> str:
    """The spelling by which entries and text are compared: folded, each hyphen a space."""
    return fold(text).replace("-", " ").replace("\N{EN DASH}", " ")


def is_phrase(text: str) -> bool:
    """Whether it has several words, with spaces or hyphens between."""
    return " " in spaced(text).strip()


def phrase_lemmas(pairs: Pairs) -> dict[str, str]:
    """The lemma of each phrase, by its `spaced` spelling.

    A lemma that is a phrase is its own entry: `SVM = support vector machine` must count both.
    """
    own = {spaced(lemma): lemma for _, lemma in pairs if is_phrase(lemma)}
    return own | {spaced(entry): lemma for entry, lemma in pairs if is_phrase(entry)}


def resolved(lines: Iterable[Line], source: str = "the lemmas") -> Pairs:
    """The pairs, folded and sorted, each entry with the lemma at the end of its chain.

    A lemma is spelt as words are keyed, so US, IT and WHO keep their capitals. A circle, or an
    entry whose lines lead to two lemmas, is an error.
    """
    onward: dict[str, dict[str, Line]] = defaultdict(dict)
    respelt: dict[str, dict[str, Line]] = defaultdict(dict)  # as in `real time = real-time`
    spellings: dict[str, set[str]] = defaultdict(set)
    entries = set()
    for line in lines:
        entry, lemma = fold(tidied(line.entry)), tidied(line.lemma)
        if not (entry and lemma):
            raise GowdbError(f"In {source}, an entry or its lemma is blank: {line}.")
        lemma = stored_lemma(lemma, lemma)
        entries.add(entry)
        spellings[spaced(lemma)].add(lemma)
        if spaced(entry) == spaced(lemma):
            respelt[spaced(entry)].setdefault(lemma, line)
        else:
            onward[spaced(entry)].setdefault(spaced(lemma), line)

    ends: dict[str, str] = {}
    for key in [*_lemmas_first(onward, source), *respelt]:
        if key in onward:
            choices = {ends[lemma]: line for lemma, line in onward[key].items()}
        else:
            choices = respelt[key]
        if len(choices) > 1:
            one, other, *_ = choices.values()
            raise GowdbError(f"In {source}, one entry has two lemmas: {one} and {other}. Keep one.")
        ends[key] = min(choices or spellings[key])
    return tuple(sorted((entry, ends[spaced(entry)]) for entry in entries))


def _lemmas_first(onward: dict[str, dict[str, Line]], source: str) -> list[str]:
    """Entries and lemmas in an order in which each lemma comes before its entries."""
    try:
        return list(TopologicalSorter(onward).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        steps = ", ".join(str(onward[a][b]) for a, b in pairwise(circle))
        raise GowdbError(
            f"In {source}, entries lead round in a circle: {steps}. Delete one."
        ) from None
