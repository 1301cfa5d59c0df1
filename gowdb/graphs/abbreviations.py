"""Abbreviations that a text defines, as in *support vector machine (SVM)*.

`before_brackets` is the loose test, which is evidence enough for a keyphrase. `definitions` narrows
it by the letters, after Schwartz and Hearst (2003), with one more condition: every word of the long
form, other than a minor one such as *of*, gives its initial.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from gowdb.text.thesaurus import spaced

_MOST_TOKENS = 15
_SHORT = re.compile(r"[^\W_](?:[^\W_]|[&-]){1,9}")
_IN_LONG_FORM = re.compile(r"[^\W_][\w'’&-]*|-|&|['’]s?")
_MINOR = frozenset(
    "a an and at by for from in of on plus the to with & "  # noqa: SIM905
    "au aux de des du en et la le les pour sur der die für und von".split()
)
_DIGITS = {"to": "2", "two": "2", "three": "3", "for": "4", "four": "4"}


class Definition(NamedTuple):
    """An abbreviation in the singular, and the tokens of what it stands for."""

    short: str
    start: int
    end: int
    is_plural: bool


def before_brackets(forms: Sequence[str], most: int) -> Iterator[tuple[int, int]]:
    """Runs of up to `most` tokens before one in brackets that begins alike, the longest first."""
    for end, form in enumerate(forms):
        if form == "(" and end + 2 < len(forms) and forms[end + 2] == ")":
            for start in range(max(end - most, 0), end):
                if forms[start][0].lower() == forms[end + 1][0].lower():
                    yield start, end


def definitions(forms: Sequence[str]) -> Iterator[Definition]:
    """Each *long form (LF)* and *LF (long form)* among a sentence's tokens."""
    candidates = [(end + 1, start, end) for start, end in before_brackets(forms, _MOST_TOKENS)]
    for start in range(2, len(forms)):
        if forms[start - 1] == "(" and ")" in forms[start : start + _MOST_TOKENS]:
            candidates.append((start - 2, start, forms.index(")", start)))
    defined = set()
    for at, start, end in candidates:
        short = forms[at].removesuffix("s")
        if at not in defined and _looks_short(short) and _abbreviates(short, forms[start:end]):
            defined.add(at)
            yield Definition(short, start, end, short != forms[at])


def main_words(phrase: str) -> list[str]:
    """The words of a long form, in lower case, other than the minor ones."""
    return [word for word in spaced(phrase).split() if word not in _MINOR]


def _looks_short(form: str) -> bool:
    marked = sum(character.isupper() or character.isdigit() for character in form)
    return bool(_SHORT.fullmatch(form)) and marked > 1 and form != form.lower()


def _abbreviates(short: str, forms: Sequence[str]) -> bool:
    """Whether the letters of `short` come in order in the words, and include each main initial."""
    if not forms or not all(map(_IN_LONG_FORM.fullmatch, forms)):
        return False
    if not (forms[0][0].isalnum() and forms[-1][-1].isalnum()):
        return False
    words = [word for word in spaced(" ".join(forms)).split() if not word.startswith("'")]
    letters = "".join(filter(str.isalnum, short.lower()))
    if not words or letters in words or _MINOR & {words[0], words[-1]}:
        return False
    if len("".join(words)) < 2 * len(letters):
        return False

    @cache
    def fits(word: int, letter: int) -> bool:
        if word == len(words):
            return letter == len(letters)
        if words[word] in _MINOR and fits(word + 1, letter):
            return True
        if letters[letter : letter + 1] not in (words[word][0], _DIGITS.get(words[word])):
            return False
        rest = iter(words[word][1:])
        for following in range(letter + 1, len(letters) + 1):
            if fits(word + 1, following):
                return True
            if following == len(letters) or letters[following] not in rest:
                break
        return False

    return fits(0, 0)
