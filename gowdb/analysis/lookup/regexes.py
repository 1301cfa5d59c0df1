"""The regular expressions of CQL: refusing those that could run away, and finding their letters.

The server runs them with Java's engine, which backtracks and cannot be interrupted meanwhile. So
each is first read by Python's parser, whose syntax is nearly the same.
"""

import re
import warnings
from itertools import groupby
from math import prod
from re import _parser  # type: ignore[attr-defined]  # the only parser of them that Python has
from typing import Any

from gowdb.text.spelling import fold

_WORD = 30
"""The characters of a long word."""
_MOST_WAYS = (_WORD + 1) ** 3 * 4
"""Enough for three open-ended repeats and a choice."""
_PROPERTY = re.compile(r"(?<!\\)\\[pP]\{\w+\}")
_ESCAPE_IT = r"To match a mark itself, put \ before it."
_REFUSED = {
    "POSSESSIVE_REPEAT": f"One repeat follows another. {_ESCAPE_IT}",
    "GROUPREF_EXISTS": "A regular expression cannot have a condition.",
}

Tree = list[tuple[Any, Any]]


def parse(regex: str) -> Tree:
    """The parts of a regular expression. Raises `re.error` if it is wrong or could run away."""
    if posix := re.search(r"\[:\w+:\]", regex):
        raise re.error(r"Write such a class as \p{L}, \p{Lu}, \p{Ll} or \d.", regex, posix.start())
    # Python lacks Unicode properties. A stand-in of the same length keeps the places of errors.
    known = _PROPERTY.sub(lambda found: "." * (len(found[0]) - 2) + r"\w", regex)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree: Tree = list(_parser.parse(known))
    except re.error as error:
        problem = f"This regular expression is wrong: {error.msg}. {_ESCAPE_IT}"
        raise re.error(problem, regex, error.pos) from None
    except OverflowError:
        raise re.error("A repeat in this regular expression is too large.") from None
    if _ways(tree) > _MOST_WAYS:
        raise re.error(
            "This regular expression could take for ever on some words. Use at most three of "
            "* and +, and none on a group that has a repeat or a choice inside it."
        )
    return tree


def literals(tree: Tree) -> list[str] | None:
    """Every text that a regular expression matches, if it has only letters and choices."""
    texts = [""]
    for kind, value in tree:
        choices = _choices(kind.name, value)
        if choices is None or len(texts) * len(choices) > _WORD**2:
            return None
        texts = [text + choice for text in texts for choice in choices]
    return texts


def needles(tree: Tree) -> tuple[str, ...]:
    """Texts in lower case, one of which every match contains. Empty if none is known."""
    parts = groupby(tree, lambda part: literals([part]) is not None)
    candidates = [literals(list(run)) or [""] for is_literal, run in parts if is_literal]
    for kind, value in tree:
        if kind.name == "BRANCH":
            candidates.append([text for each in value[1] for text in needles(each) or [""]])
        elif kind.name == "SUBPATTERN":
            candidates.append(list(needles(value[3]) or [""]))
    best = max(candidates, key=lambda texts: min(map(len, texts)), default=[""])
    return tuple(sorted(set(map(fold, best)))) if all(best) else ()


def _choices(kind: str, value: Any) -> list[str] | None:
    if kind == "LITERAL":
        return [chr(value)]
    if kind == "IN" and all(each.name == "LITERAL" for each, _ in value):
        return [chr(code) for _, code in value]
    if kind == "SUBPATTERN":
        return None if value[1] or value[2] else literals(value[3])  # unless it sets a flag
    if kind == "BRANCH":
        branches = list(map(literals, value[1]))
        return None if None in branches else [text for each in branches for text in each or ()]
    return None


def _ways(tree: Tree) -> int:
    """The most ways in which a long word could be matched, and so have to be tried."""
    return prod(_ways_of(kind.name, value) for kind, value in tree)


def _ways_of(kind: str, value: Any) -> int:
    if kind in _REFUSED:
        raise re.error(_REFUSED[kind])
    if kind in ("MAX_REPEAT", "MIN_REPEAT"):
        least, most, inner = value
        ways = min(_ways(inner), _MOST_WAYS + 1)
        return sum(ways**times for times in range(min(least, _WORD), min(most, _WORD) + 1))
    if kind == "BRANCH":
        return sum(map(_ways, value[1]))
    if kind in ("SUBPATTERN", "ASSERT", "ASSERT_NOT"):
        return _ways(value[-1])
    return _ways(value) if kind == "ATOMIC_GROUP" else 1
