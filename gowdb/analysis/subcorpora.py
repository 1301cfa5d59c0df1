"""Groups of documents as `contrast` and `trend` count them, from one corpus or two."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from gowdb.analysis import labels, terms
from gowdb.analysis.frames import limit
from gowdb.analysis.lookup import SearchTerm, TermList, of_lemmas, resolve
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection

_SHORTLIST = 2
"""Candidate phrases that are counted again in the text, for each that is asked for."""


class Subcorpus(NamedTuple):
    """Some documents, and the reader of their corpus."""

    reader: Reader
    selection: Selection


class Subcorpora:
    """Numbered groups, which may overlap, and other documents that only count against them."""

    def __init__(self, groups: Sequence[Subcorpus], others: Sequence[Subcorpus] = ()) -> None:
        self.groups = groups
        self._all = [*groups, *others]

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """How `commands/contrast.cypher` and `commands/trend.cypher` are told of the documents."""
        members: dict[str, dict[str, Any]] = {}
        for number, (reader, selection) in enumerate(self._all):
            for id_ in selection.documents:
                key = _key(reader, id_)
                new = {"key": key, "tokens": selection.tokens[id_], "groups": []}
                member = members.setdefault(key, new)
                if number < len(self.groups):
                    member["groups"].append(number)
        return {
            "members": list(members.values()),
            "group_tokens": [group.selection.length for group in self.groups],
            "tokens": sum(member["tokens"] for member in members.values()),
        }

    def place(self, reader: Reader, document: str) -> int:
        """A document's place in `$members`."""
        return self._places[_key(reader, document)]

    def phrases_in_text(self, lemmas: list[str]) -> dict[str, Any]:
        """The parameters that give a statement some phrases' counts in the text.

        These also cover documents that have a phrase only inside a longer one.
        """
        return self._given(lemmas, lambda reader, _: of_lemmas(reader, lemmas))

    def lists_in_text(self, lists: Sequence[TermList]) -> dict[str, Any]:
        """Like `phrases_in_text`, with the name of each list as its `lemma`."""
        names = [each.name for each in lists]
        return self._given(names, lambda reader, among: resolve(reader, among, lists))

    def _given(
        self, lemmas: list[str], look_up: Callable[[Reader, list[str] | None], list[SearchTerm]]
    ) -> dict[str, Any]:
        given: list[dict[str, Any]] = [
            {"lemma": lemma, "places": [], "counts": []} for lemma in lemmas
        ]
        for reader, selection in self._corpora:
            wanted = look_up(reader, selection.among)
            terms.show_frequencies(reader, selection.among, wanted)
            found = terms.frequencies(reader, selection, wanted)
            totals = found.groupby(["term", "document"], as_index=False)["count"].sum()
            for term, document, count in totals.to_numpy().tolist():
                given[term]["places"].append(self.place(reader, document))
                given[term]["counts"].append(count)
        return {"counts": "counts/given_counts", "given": given}

    def labels(self, lemmas: list[str]) -> dict[str, str]:
        """The label of each lemma, from the first corpus that has it."""
        found: dict[str, str] = {}
        for reader, _ in self._corpora:
            found |= labels.labels(reader, [lemma for lemma in lemmas if lemma not in found])
        return labels.distinct(self._all[0].reader, found)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {member["key"]: place for place, member in enumerate(self.parameters["members"])}

    @cached_property
    def _corpora(self) -> list[Subcorpus]:
        """All the documents, in one subcorpus for each corpus."""
        tokens: dict[Reader, dict[str, int]] = defaultdict(dict)
        words: dict[Reader, dict[str, int]] = defaultdict(dict)
        for reader, selection in self._all:
            tokens[reader] |= {id_: selection.tokens[id_] for id_ in selection.documents}
            words[reader] |= {id_: selection.words[id_] for id_ in selection.documents}
        return [Subcorpus(r, Selection(sorted(tokens[r]), tokens[r], words[r])) for r in tokens]


def _key(reader: Reader, document: str) -> str:
    return f"{reader.corpus.name}/{document}"


def shortlist(top: int) -> int:
    """How many candidate phrases to count in the text, when `top` are asked for."""
    return limit(top * _SHORTLIST + 5 if top > 0 else top)


def default_min_count(tokens: int) -> int:
    """The fewest occurrences worth ranking in so much text: 1, and up to 5 from 100,000 tokens."""
    return 1 + sum(tokens >= size for size in (1_000, 10_000, 30_000, 100_000))
