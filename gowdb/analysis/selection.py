"""The documents that a question is about."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from gowdb.analysis.filters import Condition
from gowdb.analysis.reader import Reader
from gowdb.errors import GowdbError, UsageError
from gowdb.messages import command, log, option, suggestion
from gowdb.parallel import batched

OneOrMore = str | Iterable[str] | None
"""A setting that can be repeated: one value, several or none."""


@dataclass(frozen=True)
class Selection:
    """Some documents of one corpus, by id."""

    documents: list[str]
    tokens: Mapping[str, int]
    """The length of each, excluding punctuation. It may have other documents too."""
    words: Mapping[str, int]
    """The number of distinct words in each, likewise."""
    is_whole_corpus: bool = False

    @property
    def among(self) -> list[str] | None:
        """`$documents` for a statement in which null stands for all, and saves a filter."""
        return None if self.is_whole_corpus else self.documents

    @cached_property
    def length(self) -> int:
        """Their tokens together."""
        return sum(self.tokens[id_] for id_ in self.documents)

    def only(self, documents: Iterable[str]) -> Self:
        """Some of these documents."""
        return replace(self, documents=list(documents), is_whole_corpus=False)

    def joined(self, other: Self) -> Self:
        """These documents, then those of a selection that shares none with them."""
        return type(self)(
            [*self.documents, *other.documents],
            {**self.tokens, **other.tokens},
            {**self.words, **other.words},
        )

    def batches(self, *, words: int) -> list[Self]:
        """These documents in order, about so many distinct words at a time."""
        return [self.only(ids) for ids in batched(self.documents, self.words.__getitem__, words)]


@dataclass(frozen=True)
class WholeCorpus:
    """Every document, not listed. Listing 100,000 takes longer than finding a word in them."""

    length: int
    among: None = None


Documents = Selection | WholeCorpus
"""What a question about a term needs to know of its documents."""


def select(reader: Reader, doc: OneOrMore = None, where: OneOrMore = None) -> Selection:
    """The documents named in `doc` that meet every condition in `where`.

    A `doc` of None names all documents, and an empty list names none.
    """
    named = None if doc is None else list(dict.fromkeys(as_list(doc)))
    conditions = [Condition.parse(text) for text in as_list(where)]
    chosen = _listed(reader, named, [reader.fields.filter(each) for each in conditions])
    if named and len(chosen.documents) < len(named):
        _require_known(reader, named)
    if conditions and named != [] and not chosen.documents:
        summaries = [reader.fields.summary(condition.field) for condition in conditions]
        log.warning("No document matches. %s", " ".join(summaries))
    return chosen


def select_others(reader: Reader, chosen: Selection | None, against: OneOrMore) -> Selection:
    """The documents that meet `against` (`rest` is no condition), excluding any `chosen`."""
    others = select(reader, where=[each for each in as_list(against) if each != "rest"])
    if chosen is None:
        return others
    rest = others.only(sorted(set(others.documents).difference(chosen.documents)))
    if others.documents and not rest.documents:
        raise UsageError(
            f"No documents are left to compare with. Choose a part with {option('where')} or "
            f"{option('doc')}, and the other with {option('against')}."
        )
    return rest


def as_list(values: OneOrMore) -> list[str]:
    """One value, several or none, as a list."""
    if values is None:
        return []
    return [values] if isinstance(values, str) else list(values)


def _listed(reader: Reader, named: list[str] | None, filters: list[dict[str, Any]]) -> Selection:
    [found] = reader.rows("catalog/select", named=named, filters=filters)
    ids = found["documents"]
    return Selection(
        documents=ids,
        tokens=dict(zip(ids, found["tokens"], strict=True)),
        words=dict(zip(ids, found["words"], strict=True)),
        is_whole_corpus=named is None and not filters,
    )


def _require_known(reader: Reader, ids: list[str]) -> None:
    known = select(reader).documents
    if unknown := sorted(set(ids).difference(known)):
        hint = suggestion(unknown[0], known) or f" List them with: {command('documents')}"
        raise GowdbError(f"{reader.corpus.name!r} has no document {unknown[0]!r}.{hint}")
