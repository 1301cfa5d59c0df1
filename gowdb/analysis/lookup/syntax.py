"""The parser of the term language. `docs/terms.md` describes it."""

import re
from itertools import groupby, product
from math import prod

from gowdb.analysis.lookup import cql
from gowdb.analysis.lookup.items import (
    ANY_WORD,
    Condition,
    Entity,
    Item,
    Lemma,
    Run,
    Tokens,
    Wildcard,
    Words,
)
from gowdb.analysis.lookup.scanner import Scanner
from gowdb.errors import UsageError
from gowdb.text.spelling import fold, tidied

LONGEST_TERM = 500
"""Characters."""
MOST_REPEATS = 50
MOST_COMBINATIONS = 500
"""Of a term's alternatives and the lengths of its repeats."""
_MOST_STARS = 3

_POS_NAMES = frozenset(cql.POS_NAMES) - {"X"}  # which is more often Malcolm's
_ENTITY_TYPES = frozenset(
    """
    CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MISC MONEY NORP ORDINAL ORG PER PERCENT PERSON
    PRODUCT QUANTITY TIME WORK_OF_ART
    """.split()  # noqa: SIM905
)
_END = r"(?=[ |]|$)"
_QUOTED = rf"""["“„](.+?)["”“]{_END}"""
_CQL = r"""\[ ?(?:\]|[^\]]*["“„=])"""
_REPEAT = r"\{ ?(\d{0,9}) ?(,?) ?(\d{0,9}) ?\}"
_QUOTE_IT = "To find it as it is written, put the word in double quotes."


def parse(typed: str) -> list[Run]:
    """The runs that a term stands for: one for each combination of its alternatives."""
    scanner = Scanner(tidied(typed))
    if not 0 < len(scanner.text) <= LONGEST_TERM:
        raise UsageError(f"A term is a word, phrase or pattern of 1 to {LONGEST_TERM} characters.")
    places: list[list[Item]] = []
    while not scanner.is_done:
        at = scanner.at
        places.append(_alternatives(scanner))
        if prod(sum(map(_lengths, place)) for place in places) > MOST_COMBINATIONS:
            raise scanner.error(
                f"With this, the alternatives and repeats make over {MOST_COMBINATIONS} "
                "combinations, which would take too long. Shorten a repeat, or use a list.",
                at,
            )
        scanner.take(" ")
    runs = [_joined(run) for run in product(*places)]
    if any(all(isinstance(item, Tokens) and not item.least for item in run) for run in runs):
        raise scanner.error("Every part of this pattern is optional. One must not be.", 0)
    return runs


def is_plain(typed: str) -> bool:
    """Whether a term is only words that mean themselves, in any inflection."""
    text = tidied(typed)
    return parse(text) == [(Words(text),)] and not is_quoted(text)


def is_quoted(text: str) -> bool:
    return bool(re.fullmatch(_QUOTED, text))


def _lengths(item: Item) -> int:
    return item.most - item.least + 1 if isinstance(item, Tokens) else 1


def _joined(run: Run) -> Run:
    """A run in which neighbouring plain words are one phrase."""
    items: list[Item] = []
    for are_plain, group in groupby(run, lambda i: isinstance(i, Words) and not is_quoted(i.text)):
        if are_plain:
            items.append(Words(" ".join(item.text for item in group if isinstance(item, Words))))
        else:
            items += group
    return tuple(items)


def _alternatives(scanner: Scanner) -> list[Item]:
    """What can stand in one place. Tests of one token are merged, so that it is read once."""
    items = [_item(scanner)]
    while scanner.take(r"\|"):
        items.append(_item(scanner))
    singles = [i for i in items if isinstance(i, Tokens) and i.tests and i.least == i.most == 1]
    merged = [Tokens(tuple(test for item in singles for test in item.tests))] if singles else []
    return [*(item for item in items if item not in singles), *merged]


def _item(scanner: Scanner) -> Item:
    if scanner.sees(_END):
        raise scanner.error(f"A | needs a word on each side, with no spaces. {_QUOTE_IT}")
    if scanner.sees(_CQL):
        return _repeated(scanner, Tokens(cql.tests(scanner)))
    if scanner.sees(r"\["):
        problem = f"This bracket is not closed at the end of a word. {_QUOTE_IT}"
        return Lemma(scanner.expect(rf"\[ ?(.+?) ?\]{_END}", problem)[1])
    if scanner.sees(r"""["“„]."""):
        return Words(scanner.expect(_QUOTED, "This quotation mark is not closed.")[0])
    if named := scanner.take(rf"([A-Z][A-Z_]+):{_QUOTED}"):
        return Entity(named[1], fold(named[2].strip()))
    if scanner.take(r"\*(?=[ |{]|$)"):
        return _repeated(scanner, ANY_WORD)
    label = scanner.sees(r"[A-Z_]+(?=[ |{+]|$)")
    if label and label[0] in _POS_NAMES:
        scanner.at = label.end()
        return _repeated(scanner, Tokens(((Condition("pos", (label[0],)),),)))
    return _word(scanner)


def _word(scanner: Scanner) -> Item:
    at = scanner.at
    word = scanner.expect(r"[^ |]+", "Expected a word.")[0]
    type_, colon, name = word.partition(":")
    if type_ in _ENTITY_TYPES and bool(colon) == bool(name):
        if name.startswith(('"', "“", "„")):
            raise scanner.error("This quotation mark is not closed.", at + len(type_) + 1)
        return Entity(type_, fold(name))
    if word.startswith("([") or (word.startswith("(") and scanner.sees(r"\|")):
        raise scanner.error("Write alternatives with no parentheses, as in: we must|shall", at)
    if repeat := re.search(r"\{\d*,?\d+\}$|\{\d+,\}$", word):
        problem = f"Only a token in brackets, * or a part of speech can be repeated. {_QUOTE_IT}"
        raise scanner.error(problem, at + repeat.start())
    if "*" not in word:
        return Words(word)
    if ".*" in word and word.count(".") == word.count(".*"):
        problem = 'Write * with no full stop, or give a regular expression as [word="…"].'
        raise scanner.error(problem, at + word.index(".*"))
    if "**" in word or word.count("*") > _MOST_STARS:
        problem = f"A word can have up to {_MOST_STARS} of *, and not side by side. {_QUOTE_IT}"
        raise scanner.error(problem, at + word.rindex("*"))
    return Wildcard(fold(word))


def _repeated(scanner: Scanner, tokens: Tokens) -> Tokens:
    """The tokens with the repeat that follows them, if one does."""
    at, least, most = scanner.at, 1, 1
    if scanner.take(r"\?"):
        least = 0
    elif scanner.sees(r"[*+]|\{ ?\d* ?, ?\}"):
        raise scanner.error("A repeat needs a limit, as in {0,5}, or it could run away.")
    elif scanner.sees(r"\{"):
        low, comma, high = scanner.expect(_REPEAT, "Write a repeat as {2} or {0,3}.").groups()
        least = int(low or 0)
        most = int(high) if comma else least
        if (high and not comma) or not max(least, 1) <= most <= MOST_REPEATS:
            problem = f"A repeat goes from a lower number to a higher one, of 1 to {MOST_REPEATS}."
            raise scanner.error(problem, at)
    if not scanner.sees(r"[ |\[]|$"):
        raise scanner.error("Expected a space here.")
    return tokens._replace(least=least, most=most)
