"""From a run with open places to its slots, and the quickest way to find where it can be."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

from gowdb.analysis.lookup import lemmas, plain
from gowdb.analysis.lookup.items import (
    ANY_WORD,
    Condition,
    Entity,
    Lemma,
    Run,
    Tokens,
    Wildcard,
    Words,
)
from gowdb.analysis.lookup.syntax import is_quoted
from gowdb.analysis.lookup.term import Pattern, SearchTerm, Slot, as_matched
from gowdb.analysis.vocabulary import Vocabulary
from gowdb.errors import UsageError
from gowdb.text.spelling import fold

MOST_LENGTHS_WITHOUT_WORDS = 25
"""Combinations of repeats in a pattern that must be tried at every token."""
_ATTRIBUTES = {"word": "text"}


class _Part(NamedTuple):
    """What one item of a run adds to its pattern."""

    slots: list[Slot]
    spellings: set[str] | None = None
    """If known, each sentence with a match has a token of one of these."""
    unknown: str = ""


def read(vocabulary: Vocabulary, runs: Iterable[Run]) -> None:
    """Look up what `term` needs, apart from plain words."""
    items = [item for run in runs for item in run]
    lemmas.read(vocabulary, [item.text for item in items if isinstance(item, Lemma)])
    tests = [test for item in items if isinstance(item, Tokens) for test in item.tests]
    named = {v for test in tests for c in test if c.attribute == "lemma" for v in c.values}
    words = {fold(v) for test in tests for c in test if c.attribute == "word" for v in c.values}
    vocabulary.read(words, named | set(map(str.upper, named)))
    vocabulary.read_containing(_needle(item) for item in items if isinstance(item, Wildcard))


def variants(run: Run) -> Iterator[Run]:
    """Runs that between them find what one does, each of which opens with something it needs.

    A hyphen can stand for a space beside a wildcard, as it can between plain words.
    """
    first = run[0]
    if isinstance(first, Tokens) and not first.least:
        yield from variants((first._replace(least=1), *run[1:]))
        yield from variants(run[1:])
        return
    yield run
    for at, (one, other) in enumerate(pairwise(run)):
        if not (isinstance(one, Words | Wildcard) and isinstance(other, Words | Wildcard)):
            continue
        wildcards = [item for item in (one, other) if isinstance(item, Wildcard)]
        if wildcards and not (is_quoted(one.text) or is_quoted(other.text)):
            before, _, left = one.text.rpartition(" ")
            right, _, after = other.text.partition(" ")
            joined = wildcards[0]._replace(text=fold(f"{left}-{right}"))
            middle = [item for item in (Words(before), joined, Words(after)) if item.text]
            yield (*run[:at], *middle, *run[at + 2 :])


def term(typed: str, run: Run, vocabulary: Vocabulary, types: dict[str, list[str]]) -> SearchTerm:
    """The term for one of `variants`. `types` has the stored labels of each type of entity."""
    parts = [_part(run, place, vocabulary, types) for place in range(len(run))]
    slots = [slot for part in parts for slot in part.slots]
    for slot, following in pairwise(slots):
        if "spellings" in slot and "spellings" not in following:
            slot["ends_token"] = True
    if "times" in slots[-1]:
        slots[-1]["times"].reverse()  # the last repeat takes all that it can
    known = [part.spellings for part in parts if part.spellings]
    rarest = min(known, key=vocabulary.cost, default=set[str]())
    search = vocabulary.places_of(rarest)
    entities = [slot["entity"] for slot in slots if "entity" in slot]
    if entities and not rarest:
        search["entity"] = entities[0]
    has_words = entities or any("spellings" in slot or "needles" in slot for slot in slots)
    if not (has_words or rarest):
        _require_few_lengths(typed, slots)
    search["patterns"] = [{"slots": slots} | _starts(slots)]
    unknown = next((part.unknown for part in parts if part.unknown), "")
    is_open = all(isinstance(item, Tokens) and item.tests in ((), ANY_WORD.tests) for item in run)
    parameter = {"searches": [search]}
    return SearchTerm(typed, parameter, unknown=unknown, is_pattern=True, is_open=is_open)


def _require_few_lengths(typed: str, slots: list[Slot]) -> None:
    lengths = prod(len(slot.get("times", [1])) for slot in slots)
    if lengths > MOST_LENGTHS_WITHOUT_WORDS:
        raise UsageError(
            f"{typed} would be tried in {lengths} ways at every token, which would take too long. "
            f"Add a word to it, or shorten its repeats to {MOST_LENGTHS_WITHOUT_WORDS} ways."
        )


def _part(run: Run, place: int, vocabulary: Vocabulary, types: dict[str, list[str]]) -> _Part:
    item = run[place]
    match item:
        case Words():
            return _Part(*plain.phrase(item.text, vocabulary, follows=place > 0))
        case Wildcard():
            return _of_wildcard(item, vocabulary, opens=place == 0, closes=place == len(run) - 1)
        case Entity():
            return _Part([{"entity": {"types": types[item.type], "name": item.name or None}}])
        case Lemma():
            words = lemmas.words_of(item.text, vocabulary)
            unknown = next((word for word in words if not vocabulary.forms[word]), "")
            return _Part(lemmas.token_slots(words, vocabulary), vocabulary.forms[words[0]], unknown)
        case Tokens():
            return _Part([_of_tokens(item, vocabulary)], _spellings(item, vocabulary))


def _of_wildcard(item: Wildcard, vocabulary: Vocabulary, *, opens: bool, closes: bool) -> _Part:
    """At either end of a pattern, the word can be a part of its token, as a plain word can."""
    regex = ".*".join(map(_escaped, item.text.split("*")))
    if opens and not item.text.startswith("*"):
        regex = rf"(?:.*[\W_])?{regex}"
    if closes and not item.text.endswith("*"):
        regex = rf"{regex}(?:[\W_].*)?"
    test = [Condition("word", regex=f"(?Ui){regex}")]
    if item.pos:
        test.append(Condition("pos", item.pos))
    needle = _needle(item)
    slot = {"times": [1], "tests": [[_condition(c, vocabulary) for c in test]], "needles": [needle]}
    return _Part([slot], vocabulary.containing(needle))


def _needle(item: Wildcard) -> str:
    return as_matched(max(item.text.split("*"), key=len))


def _escaped(text: str) -> str:
    """Text as a regular expression in Java's syntax."""
    return "".join(f"\\{c}" if c.isascii() and not c.isalnum() else c for c in as_matched(text))


def _of_tokens(item: Tokens, vocabulary: Vocabulary) -> Slot:
    slot: Slot = {"times": list(range(item.least, item.most + 1))}
    if item.tests:
        slot["tests"] = [[_condition(c, vocabulary) for c in test] for test in item.tests]
    needles = [
        next(filter(None, (_needles(condition, vocabulary) for condition in test)), None)
        for test in item.tests
    ]
    if item.least and needles and all(needles):
        slot["needles"] = sorted({as_matched(text) for texts in needles for text in texts or ()})
    return slot


def _spellings(item: Tokens, vocabulary: Vocabulary) -> set[str] | None:
    """The spellings that the tokens can have, if each test lists words or lemmas."""
    found: set[str] = set()
    for test in item.tests if item.least else ():
        listing = [c for c in test if c.values and all(v[:1].isalpha() for v in c.values)]
        needles = next(filter(None, (_needles(c, vocabulary) for c in listing)), None)
        if needles is None:
            return None
        found.update(needles)
    return found


def _needles(condition: Condition, vocabulary: Vocabulary) -> Iterable[str]:
    """Texts, one of which is in every token that meets a condition. Empty if none is known."""
    if condition.attribute != "lemma":
        return condition.needles
    is_known = vocabulary.has_lemmas and all(value[:1].isalpha() for value in condition.values)
    if condition.negated or not is_known:
        return ()
    named = {*condition.values, *map(str.upper, condition.values)}
    return {form for lemma in named for form in (fold(lemma), *vocabulary.forms[lemma])}


def _condition(condition: Condition, vocabulary: Vocabulary) -> dict[str, Any]:
    attribute = _ATTRIBUTES.get(condition.attribute, condition.attribute)
    if attribute == "lemma":
        attribute = vocabulary.lemma_attribute
    wanted: dict[str, Any] = {"attribute": attribute, "negated": condition.negated}
    if condition.regex:
        return wanted | {"regex": condition.regex}
    return wanted | {"values": list(condition.values), "any_case": condition.any_case}


def _starts(slots: list[Slot]) -> Pattern:
    """The keys of a pattern that say where it is tried."""
    if "spellings" in slots[0]:
        return {}
    least = most = 0
    for slot in slots:
        if needles := slot.get("needles") or [s for s in slot.get("spellings", ()) if s[0] != " "]:
            return {"needles": needles, "back": list(range(least, most + 1))}
        if "times" not in slot:
            break
        least, most = least + min(slot["times"]), most + max(slot["times"])
    return {"opening": _opening(slots[0].get("tests", []))}


def _opening(tests: list[list[dict[str, Any]]]) -> dict[str, Any]:
    """The values of one attribute that a first token must have, as far as the tests say."""
    for attribute in ("tag", "pos"):
        usable = [
            [c for c in test if c["attribute"] == attribute and _is_list_of_values(c)]
            for test in tests
        ]
        if usable and all(usable):
            values = {value for conditions in usable for value in conditions[0]["values"]}
            return {"attribute": attribute, "values": sorted(values)}
    return {}


def _is_list_of_values(condition: dict[str, Any]) -> bool:
    return "values" in condition and not (condition["negated"] or condition["any_case"])
