"""A document's entities, as the tables that are stored."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from gowdb.languages.names import PERSON_TYPES, NameWords, name_words
from gowdb.parsing.entity_models import EntityModel
from gowdb.parsing.mentions import Found, Mention, mentions, text_of
from gowdb.parsing.people import is_by_husbands_name, people
from gowdb.text.model import Sentence
from gowdb.text.spelling import fold

RULES = 1
"""The version of the rules that trim and join names. Raising it has entities found again."""

Tables = dict[str, dict[str, list[Any]]]


def recognise(model: EntityModel, documents: list[list[Sentence]]) -> list[Tables]:
    """The tables of each document."""
    from gowdb.parsing.recogniser import load

    person = next((type_ for type_ in model.types if type_ in PERSON_TYPES), "")
    found = zip(documents, load(model).find(documents), strict=True)
    return [tables(sentences, spans, model.language, person) for sentences, spans in found]


def tables(sentences: list[Sentence], spans: Sequence[Found], language: str, person: str) -> Tables:
    """The columns of `entities` and of their `mentions`. `person` is the type that people have."""
    words = name_words(language)
    alone = list(mentions(sentences, spans, words, person))
    named: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    joined: set[int] = set()
    for each in people(alone, words):
        written = Counter(mention.text for mention in each.in_full)
        key = fold(_commonest(written)), person
        spellings[key].update({text: n for text, n in written.items() if fold(text) == key[0]})
        named[key] += each.in_full + each.in_short
        joined.update(map(id, named[key]))
    for mention in alone:
        if id(mention) not in joined:
            _keep_title(mention, sentences[mention.sentence], words)
            key = fold(mention.text), mention.type
            spellings[key][mention.text] += 1
            named[key].append(mention)
    keys = sorted(named)
    places = [(place, mention) for place, key in enumerate(keys) for mention in named[key]]
    return {
        "entities": {
            "name": [name for name, _ in keys],
            "type": [type_ for _, type_ in keys],
            "text": [_commonest(spellings[key]) for key in keys],
            "count": [len(named[key]) for key in keys],
        },
        "mentions": {
            "entity": [place for place, _ in places],
            "sentence": [mention.sentence for _, mention in places],
            "token": [mention.start for _, mention in places],
            "length": [mention.end - mention.start for _, mention in places],
        },
    }


def _keep_title(mention: Mention, sentence: Sentence, words: NameWords) -> None:
    """Widen a mention to *Mrs. Lincoln*, so that she is not counted with any other *Lincoln*."""
    title = mention.titles[-1] if mention.titles else ""
    if title in words.feminine or title in words.ranks or is_by_husbands_name(mention, words):
        mention.start -= 1
        mention.text = text_of(sentence, mention.start, mention.end, words)


def _commonest(spellings: Counter[str]) -> str:
    """A tie goes to the last in order, which puts *Congress* before *CONGRESS*."""
    return max(spellings, key=lambda text: (spellings[text], text))
