"""From the spans that a recogniser marks to mentions: just the name, and the titles before it."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gowdb.languages.names import MENS_NAMES, NUMERIC_TYPES, PERSON_TYPES, WOMENS_NAMES, NameWords
from gowdb.text import lexicon
from gowdb.text.model import Sentence
from gowdb.text.spelling import BOILERPLATE, fold

_MEANINGFUL_MARKS = "#%&@‰"
_PAIRS = {"(": ")", "[": "]", "“": "”", "«": "»"}


class Found(NamedTuple):
    """A span as the model marked it. `end` is the token after its last."""

    sentence: int
    start: int
    end: int
    type: str


@dataclass(slots=True)
class Mention:
    """A place where something is named."""

    sentence: int
    start: int
    end: int
    type: str
    text: str
    words: tuple[str, ...]
    """Its tokens, folded and without their final full stops."""
    titles: tuple[str, ...] = ()
    """Those that stand just before it, likewise."""
    follows_name: bool = False
    """Whether it may be just the end of a name, whose start the model missed."""


def mentions(
    sentences: list[Sentence], spans: Sequence[Found], words: NameWords, person: str
) -> Iterator[Mention]:
    """A mention for each span that has a name in it. The spans must be in order.

    Whatever follows *Mr* or *Mrs* is given the type `person`, if the model has one.
    """
    as_people = {
        tuple(sentences[span.sentence].forms[span.start : span.end])
        for span in spans
        if span.type in PERSON_TYPES
    }
    taken = (0, 0)
    for number, start, end, type_ in spans:
        sentence = sentences[number]
        free = taken[1] if taken[0] == number else 0
        start, end = _trimmed(sentence, start, end, type_, words)
        titles: tuple[str, ...] = ()
        if start < end and type_ not in NUMERIC_TYPES:
            before = _titles_before(sentence, start, free, words)
            if person and before and before[-1] not in words.offices:
                type_ = person
            if type_ in PERSON_TYPES:
                start = _start_of_person(sentence, start, end, free, words)
                if start == 0 and _opens_with_description(sentence.forms[:end], as_people):
                    start = 1
            titles = _titles_before(sentence, start, free, words)
        if start < end and BOILERPLATE not in sentence.tags[start:end]:
            keys = tuple(map(_key, sentence.forms[start:end]))
            text = text_of(sentence, start, end, words)
            follows_name = _follows_name(sentence, start)
            yield Mention(number, start, end, type_, text, keys, titles, follows_name)
            taken = (number, end)


def text_of(sentence: Sentence, start: int, end: int, words: NameWords) -> str:
    """Some tokens as they are written, less a possessive that the last has kept."""
    stop = sentence.starts[end - 1] + len(sentence.forms[end - 1])
    text = " ".join(sentence.text[sentence.starts[start] : stop].split())
    for ending in words.possessives:
        if len(text) > len(ending) and fold(text).endswith(ending):
            return text[: -len(ending)]
    return text


def _trimmed(
    sentence: Sentence, start: int, end: int, type_: str, words: NameWords
) -> tuple[int, int]:
    """A span without its article, its possessive, and punctuation that belongs outside it."""
    forms = sentence.forms
    while start < end and _is_punctuation(forms[start]) and not _is_sign(sentence, start, type_):
        start += 1
    if end - start > 1 and _is_article(sentence, start, type_, words):
        start += 1
        while start < end and _is_punctuation(forms[start]):
            start += 1
    for i in range(start, end):
        is_lone_quote = forms[i] == '"' and forms[start:end].count('"') == 1
        if is_lone_quote or (forms[i] in _PAIRS and _PAIRS[forms[i]] not in forms[i:end]):
            end = i
            break
    while start < end and _is_stray_ending(forms[start:end], words):
        end -= 1
    return start, end


def _is_sign(sentence: Sentence, i: int, type_: str) -> bool:
    return type_ in NUMERIC_TYPES and sentence.forms[i] == "-"


def _is_article(sentence: Sentence, i: int, type_: str, words: NameWords) -> bool:
    form = sentence.forms[i]
    if fold(form) in words.bare_articles:
        return True
    is_plain = form.islower() or i == 0
    return fold(form) in words.articles and is_plain and type_ not in PERSON_TYPES


def _is_stray_ending(forms: list[str], words: NameWords) -> bool:
    last = forms[-1]
    if any(last == _PAIRS.get(form) for form in forms):
        return False
    closes_quotation = last == '"' and forms.count('"') % 2 == 0
    return fold(last) in words.possessives or (_is_punctuation(last) and not closes_quotation)


def _is_punctuation(form: str) -> bool:
    return all(unicodedata.category(c)[0] == "P" and c not in _MEANINGFUL_MARKS for c in form)


def _start_of_person(sentence: Sentence, start: int, end: int, free: int, words: NameWords) -> int:
    """Where a person's name begins: after any titles, which for *Mr. Speaker* is at `end`.

    A surname gets back a given name or an initial that the model left out, if it is `free`.
    """
    forms = sentence.forms
    while start < end and (_is_title(forms[start], words) or _is_punctuation(forms[start])):
        start += 1
    is_cut = end - start == 1 and start > free and _is_given_name(sentence, start - 1)
    return start - 1 if is_cut and not _is_title(forms[start - 1], words) else start


def _is_given_name(sentence: Sentence, i: int) -> bool:
    """Whether a token is an initial or a common given name. *I* and an opening *A* are words."""
    form, key = sentence.forms[i], _key(sentence.forms[i])
    if len(key) == 1:
        return form.isupper() and form != "I" and (i > 0 or form.endswith("."))
    return sentence.pos[i] == "PROPN" and (key in MENS_NAMES or key in WOMENS_NAMES)


def _follows_name(sentence: Sentence, start: int) -> bool:
    """Whether a name or an initial comes just before a token, perhaps as a nickname in quotes."""
    i = start - 2 if start and sentence.forms[start - 1] in ('"', "”") else start - 1
    return i >= 0 and (sentence.pos[i] == "PROPN" or _is_given_name(sentence, i))


def _opens_with_description(forms: list[str], as_people: set[tuple[str, ...]]) -> bool:
    """Whether a sentence opens like *Actress Ellen Terry*, in a text that has *Ellen Terry* too."""
    if len(forms) < 3 or tuple(forms[1:]) not in as_people:
        return False
    first = fold(forms[0])
    return bool(lexicon.lemmas(first)) and first not in MENS_NAMES and first not in WOMENS_NAMES


def _titles_before(sentence: Sentence, start: int, free: int, words: NameWords) -> tuple[str, ...]:
    """The titles between the token `free` and a name."""
    first = start
    while first > free and _is_title(sentence.forms[first - 1], words):
        first -= 1
    return tuple(map(_key, sentence.forms[first:start]))


def _is_title(form: str, words: NameWords) -> bool:
    """In English, *miss* is a verb and *MS* an abbreviation. Only *MR.* is a title in capitals."""
    is_cased_as_one = form[0].isupper() and (not form.isupper() or form.endswith("."))
    return is_cased_as_one and words.is_title(_key(form))


def _key(form: str) -> str:
    return fold(form).removesuffix(".")
