"""A token in the Corpus Query Language of CQP and Sketch Engine: `[lemma="we" & pos!="X"]`."""

import re

from gowdb.analysis.lookup import regexes
from gowdb.analysis.lookup.items import Condition, Test
from gowdb.analysis.lookup.scanner import Scanner
from gowdb.recipe import PARTS_OF_SPEECH
from gowdb.text.spelling import ACRONYMS_LIKE_PRONOUNS, fold

POS_NAMES = tuple(sorted({*PARTS_OF_SPEECH, "PUNCT"}))
_ATTRIBUTES = ("word", "lemma", "pos", "tag", "dep")
_VALUE = r"""["“„]((?:\\.|[^"”“\\])*)["”“]|'((?:\\.|[^'\\])*)'"""
_MOST_TESTS = 100


def tests(scanner: Scanner) -> tuple[Test, ...]:
    """Read a token's brackets. It must pass one of the tests; `[]` has none."""
    scanner.take(r"\[ ?")
    if scanner.take(r"\]"):
        return ()
    found = _any_of(scanner)
    scanner.expect(r"\]", "Expected & or | and another condition, or the closing ].")
    return tuple(found)


def _any_of(scanner: Scanner) -> list[Test]:
    found = _all_of(scanner)
    while scanner.take(r"\| ?"):
        found += _all_of(scanner)
    return found


def _all_of(scanner: Scanner) -> list[Test]:
    found = _operand(scanner)
    while scanner.take(r"& ?"):
        others = _operand(scanner)
        found = [test + other for test in found for other in others]
        if len(found) > _MOST_TESTS:
            raise scanner.error(f"A token can have up to {_MOST_TESTS} combinations of choices.")
    return found


def _operand(scanner: Scanner) -> list[Test]:
    if scanner.sees(r"(?:\( ?){20}"):
        raise scanner.error("There are too many parentheses here.")
    if scanner.take(r"\( ?"):
        found = _any_of(scanner)
        scanner.expect(r"\) ?", "Expected the closing ).")
        return found
    return [(_condition(scanner),)]


def _condition(scanner: Scanner) -> Condition:
    choices = "|".join(_ATTRIBUTES)
    attribute = scanner.expect(rf"({choices})\b ?", f"Expected one of {', '.join(_ATTRIBUTES)}.")[1]
    negated = scanner.expect(r"(!?)= ?", "Expected = or !=.")[1] == "!"
    at = scanner.at + 1
    quoted = scanner.expect(_VALUE, 'Expected a value between double quotes, as in [pos="VERB"].')
    value = (quoted[1] or quoted[2] or "").replace("’", "'")
    if not value:
        raise scanner.error("The value is empty. Any token is written [].", at)
    any_case = bool(scanner.take(r" ?%c")) or value.startswith("(?i)") or attribute == "dep"
    scanner.take(" ")
    try:
        tree = regexes.parse(value)
    except re.error as error:
        raise scanner.error(error.msg, at + (error.pos or 0)) from None
    values = regexes.literals(tree) if "(?" not in value.removeprefix("(?i)") else None
    if attribute == "lemma":
        any_case = any_case or not ACRONYMS_LIKE_PRONOUNS.intersection(values or ())
    if attribute == "pos":
        values = _parts_of_speech(value, values)
        if not values:
            problem = f"There is no such part of speech. Choose from {', '.join(POS_NAMES)}."
            raise scanner.error(f"{problem} The treebank's own are under tag.", at)
        return Condition(attribute, tuple(values), negated=negated)
    needles = regexes.needles(tree) if attribute == "word" and not negated else ()
    if values is None:
        regex = f"(?U{'i' if any_case else ''})(?:{value})"
        return Condition(attribute, regex=regex, negated=negated, needles=needles)
    spellings = [fold(text) if any_case else text for text in values]
    spellings += [text.replace("'", "’") for text in spellings if "'" in text]
    return Condition(attribute, tuple(spellings), "", negated, any_case, needles)


def _parts_of_speech(regex: str, values: list[str] | None) -> list[str]:
    """Those that a value names, or none if it names an unknown one."""
    if values is not None:
        names = [value.upper() for value in values]
        return names if set(names) <= set(POS_NAMES) else []
    if "\\p" in regex.lower():
        return []
    return [name for name in POS_NAMES if re.fullmatch(regex, name, re.IGNORECASE)]
