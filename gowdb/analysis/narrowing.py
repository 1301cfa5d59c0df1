"""`--containing`, `--exclude` and `--pos`: fewer documents, and fewer rows."""

from itertools import combinations
from typing import Any, NamedTuple

from gowdb.analysis import terms
from gowdb.analysis.lookup import resolve
from gowdb.analysis.lookup.cql import POS_NAMES
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import (
    Documents,
    OneOrMore,
    Selection,
    WholeCorpus,
    as_list,
    select,
)
from gowdb.errors import require_choice
from gowdb.readers.term_lists import split_terms
from gowdb.text.spelling import fold


class Choice(NamedTuple):
    """How the user chose some documents."""

    doc: OneOrMore = None
    where: OneOrMore = None
    containing: OneOrMore = None

    def __str__(self) -> str:
        having = [f"containing {term}" for term in as_list(self.containing)]
        return ", ".join(as_list(self.doc) + as_list(self.where) + having)

    @property
    def is_everything(self) -> bool:
        return self.doc is None and not as_list(self.where) and not as_list(self.containing)

    def listed(self, reader: Reader) -> Selection:
        """The documents of `select` that contain every term of `containing`."""
        selection = select(reader, self.doc, self.where)
        for typed in as_list(self.containing):
            selection = selection.only(terms.find(reader, selection, typed).documents)
        return selection

    def for_terms(self, reader: Reader) -> Documents:
        """Like `listed`, but the whole corpus is not listed."""
        return WholeCorpus(reader.corpus.tokens) if self.is_everything else self.listed(reader)


class Exclusion(NamedTuple):
    """Words and phrases that no row of a ranking may be or contain."""

    texts: frozenset[str] = frozenset()

    def covers(self, lemma: str) -> bool:
        words = lemma.split(" ")
        runs = (" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2))
        return not self.texts.isdisjoint(runs)

    @property
    def parameter(self) -> dict[str, Any] | None:
        """The `$excluded` of `commands/keywords.cypher` and its like."""
        if not self.texts:
            return None
        return {
            "words": sorted(text for text in self.texts if " " not in text),
            "phrases": sorted(f" {text} " for text in self.texts if " " in text),
        }


NOTHING_EXCLUDED = Exclusion()


def excluded_lemmas(reader: Reader, exclude: OneOrMore) -> Exclusion:
    """The lemmas of some terms. As on a stop list, a word does not stand for its compounds."""
    lemmas: set[str] = set()
    for term in _found(reader, exclude):
        lemmas.update(term.lemmas)
        if term.is_pattern or not term.lemmas or " " in term.typed:
            lemmas.update(term.frequencies["lemma"])
    return Exclusion(frozenset(lemmas))


def excluded_forms(reader: Reader, exclude: OneOrMore) -> Exclusion:
    """The spellings of some terms, in lower case."""
    found = _found(reader, exclude)
    return Exclusion(frozenset(fold(form) for term in found for form in term.frequencies["form"]))


def _found(reader: Reader, exclude: OneOrMore) -> list[terms.CountedTerm]:
    typed = [term for text in as_list(exclude) for term in split_terms(text)]
    if not typed:
        return []
    everything = WholeCorpus(reader.corpus.tokens)
    found = terms.counted(reader, everything, resolve(reader, None, typed))
    for term in found:
        if not term.count:
            terms.say_why_absent(reader, everything, term)
    return found


def parts_of_speech(pos: OneOrMore) -> list[str]:
    """The names in `NOUN,PROPN` or in several such, checked."""
    names = [name.upper() for text in as_list(pos) for name in text.replace(",", " ").split()]
    for name in names:
        require_choice("part of speech", name, POS_NAMES)
    return sorted(set(names))
