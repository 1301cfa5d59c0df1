"""Within one document, decide which short names stand for which full ones.

A short name joins a full one only if exactly one fits and nothing speaks against it, since a wrong
join credits one person with another's mentions, and a missed one only leaves two rows.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from gowdb.languages.names import (
    MENS_NAMES,
    ORGANISATION_TYPES,
    PERSON_TYPES,
    WOMENS_NAMES,
    NameWords,
)
from gowdb.parsing.mentions import Mention

Words = tuple[str, ...]


@dataclass(eq=False)
class Person:
    """Somebody who is named in full."""

    words: Words
    in_full: list[Mention] = field(default_factory=list)
    in_short: list[Mention] = field(default_factory=list)

    @property
    def titles(self) -> set[str]:
        return {title for mention in self.in_full for title in mention.titles}


def people(mentions: list[Mention], words: NameWords) -> Iterator[Person]:
    """Those whom a document names in full, each with the short names that stand for them."""
    families: dict[str, list[Mention]] = defaultdict(list)
    given_names: set[str] = set()
    in_other_names: set[str] = set()
    for mention in mentions:
        name = _without_suffix(mention.words, words)
        if mention.type in PERSON_TYPES:
            given_names.update(name[:-1])
        elif len(name) > 1:
            in_other_names.update(name)
            continue
        families[name[-1]].append(mention)
    for surname, members in families.items():
        family = _Family(members, words)
        if family.people:
            family.join_titled()
            if surname not in given_names:
                family.join_bare(is_in_other_name=surname in in_other_names)
            yield from family.people


def is_by_husbands_name(mention: Mention, words: NameWords) -> bool:
    """Whether a mention is, or may be, like *Mrs. Abraham Lincoln*."""
    if mention.words[0] in MENS_NAMES:
        return not words.feminine.isdisjoint(mention.titles)
    return mention.words[0] not in WOMENS_NAMES and not words.married.isdisjoint(mention.titles)


class _Family:
    """The mentions that end in one surname."""

    def __init__(self, mentions: list[Mention], words: NameWords) -> None:
        self._words = words
        self._short = [mention for mention in mentions if len(mention.words) == 1]
        self._strangers: list[Mention] = []
        """Those with a title that fit nobody, and so show that the surname is shared."""
        named: dict[Words, Person] = {}
        for mention in mentions:
            if len(mention.words) == 1:
                continue
            if is_by_husbands_name(mention, words):
                self._strangers.append(mention)
            else:
                named.setdefault(mention.words, Person(mention.words)).in_full.append(mention)
        self.people = [
            person
            for person in named.values()
            if not any(_abbreviates(person.words, other) for other in named)
        ]
        for person in named.values():
            if person not in self.people:
                self._short += person.in_full

    def join_titled(self) -> None:
        """Join *Mr. Lincoln*, *President Lincoln* and *A. Lincoln*."""
        for mention in self._short:
            if mention.titles or len(mention.words) > 1:
                fitting = [person for person in self.people if self._may_be(mention, person)]
                if len(fitting) == 1 and self._is_confirmed(mention, fitting[0]):
                    fitting[0].in_short.append(mention)
                else:
                    self._strangers.append(mention)

    def join_bare(self, *, is_in_other_name: bool) -> None:
        """Join *Lincoln*, if there is only one. A man's surname alone does not mean his wife."""
        if len(self.people) > 1:
            return
        [person] = self.people
        is_man = self._sex(person) == "m"
        if any(not (is_man and self._sex_by(each.titles) == "f") for each in self._strangers):
            return
        bare = [each for each in self._short if not each.titles and len(each.words) == 1]
        bare = [each for each in bare if not each.follows_name]
        as_person = [each for each in bare if each.type in PERSON_TYPES]
        person.in_short += as_person
        as_organisation = [each for each in bare if each.type in ORGANISATION_TYPES]
        if as_person and not is_in_other_name and not self._may_be_firm(as_organisation, person):
            person.in_short += as_organisation

    def _may_be_firm(self, mentions: list[Mention], person: Person) -> bool:
        """Whether the text sets a surname apart from its bearer, as it would *Ford* the company.

        It does so by calling the person *Mr Ford*, or by having both in one sentence.
        """
        if any(self._sex_by(mention.titles) for mention in person.in_short):
            return True
        sentences = {mention.sentence for mention in person.in_full}
        return any(mention.sentence in sentences for mention in mentions)

    def _may_be(self, mention: Mention, person: Person) -> bool:
        if len(mention.words) > 1 and not _abbreviates(mention.words, person.words):
            return False
        return {self._sex_by(mention.titles), self._sex(person)} != {"m", "f"}

    def _is_confirmed(self, mention: Mention, person: Person) -> bool:
        """Whether a title is evidently this person's, and not that of a relative left unnamed."""
        if not mention.titles or mention.titles[-1] in person.titles:
            return True
        sex = self._sex_by(mention.titles)
        if not sex:  # President Kennedy is not the Robert Kennedy of the same text
            return False
        in_use = {self._sex_by(each.titles) for each in self._short} - {""}
        return sex == self._sex(person) or in_use == {"m"}

    def _sex(self, person: Person) -> str:
        """`m`, `f`, or nothing if neither a title nor the given name tells."""
        given = person.words[0]
        by_name = "m" if given in MENS_NAMES else "f" if given in WOMENS_NAMES else ""
        return self._sex_by(tuple(person.titles)) or by_name

    def _sex_by(self, titles: Words) -> str:
        if not self._words.feminine.isdisjoint(titles):
            return "f"
        return "" if self._words.masculine.isdisjoint(titles) else "m"


def _without_suffix(name: Words, words: NameWords) -> Words:
    """*Martin Luther King* from *Martin Luther King, Jr.*"""
    if len(name) > 2 and name[-1] in words.suffixes:
        return name[:-2] if name[-2] == "," else name[:-1]
    return name


def _abbreviates(short: Words, full: Words) -> bool:
    """Whether a name is another with initials, or without its first word: *de Gaulle*.

    A middle name makes a different name: *John Adams* is not *John Quincy Adams*.
    """
    if len(short) == len(full):
        pairs = zip(short, full, strict=True)
        return short != full and all(word in (whole, whole[:1]) for word, whole in pairs)
    has_given_name = short[0] in MENS_NAMES or short[0] in WOMENS_NAMES
    return not has_given_name and full[1:] == short
