"""The parts of a parsed term, which do not yet depend on any corpus."""

from typing import NamedTuple


class Condition(NamedTuple):
    """What one attribute of a token must be: one of some `values`, or a match of a `regex`."""

    attribute: str
    values: tuple[str, ...] = ()
    regex: str = ""
    negated: bool = False
    any_case: bool = False
    needles: tuple[str, ...] = ()
    """If any, every value that meets it contains one of these, once it is in lower case."""


Test = tuple[Condition, ...]
"""Conditions that a token must all meet."""

NOT_PUNCTUATION: Test = (Condition("pos", ("PUNCT",), negated=True),)


class Words(NamedTuple):
    """Words and marks that mean themselves. In double quotes, they are not inflected."""

    text: str


class Wildcard(NamedTuple):
    """A word in which each `*` stands for any letters."""

    text: str
    pos: tuple[str, ...] = ()
    """If any, the parts of speech that it can have."""


class Tokens(NamedTuple):
    """From `least` to `most` tokens, each of which passes one of the tests, if there are any."""

    tests: tuple[Test, ...] = ()
    least: int = 1
    most: int = 1


class Entity(NamedTuple):
    """A mention of any entity of a type, or of the one with a name."""

    type: str
    name: str = ""


class Lemma(NamedTuple):
    """A word or phrase as the graphs keep it."""

    text: str


Item = Words | Wildcard | Tokens | Entity | Lemma
Run = tuple[Item, ...]
"""Items side by side. A term is one run, or several if it has alternatives."""

ANY_WORD = Tokens((NOT_PUNCTUATION,))
