"""The term language: from what a user types to what `terms/occurrences.cypher` looks for."""

from collections.abc import Sequence
from dataclasses import replace

from gowdb.analysis import entity_layer
from gowdb.analysis.lookup import patterns, plain
from gowdb.analysis.lookup.items import Entity, Lemma, Run, Tokens, Words
from gowdb.analysis.lookup.lemmas import of_lemmas
from gowdb.analysis.lookup.syntax import parse
from gowdb.analysis.lookup.term import SearchTerm, TermList, Typed, union
from gowdb.analysis.reader import Reader
from gowdb.analysis.vocabulary import Vocabulary
from gowdb.errors import GowdbError, UsageError
from gowdb.text.spelling import fold, tidied

__all__ = [
    "SearchTerm",
    "TermList",
    "Typed",
    "name_of",
    "of_lemmas",
    "of_runs",
    "resolve",
    "runs_of",
]


def resolve(reader: Reader, among: list[str] | None, typed: Sequence[Typed]) -> list[SearchTerm]:
    """What each typed term stands for in some documents (None is all)."""
    return of_runs(reader, among, [(name_of(each), runs_of(each)) for each in typed])


def name_of(typed: Typed) -> str:
    return typed.name if isinstance(typed, TermList) else tidied(typed)


def runs_of(typed: Typed) -> list[Run]:
    """The parse of a term, or of all those of a list."""
    if not isinstance(typed, TermList):
        return parse(typed)
    try:
        return [run for term in typed.terms for run in parse(term)]
    except UsageError as error:
        raise UsageError(f"In the list {typed.name!r}: {error}") from None


def of_runs(
    reader: Reader, among: list[str] | None, parsed: Sequence[tuple[str, list[Run]]]
) -> list[SearchTerm]:
    """A term for each name and its runs, in a few round trips for them all."""
    varied = [(name, [v for run in runs for v in patterns.variants(run)]) for name, runs in parsed]
    runs = [run for _, each in varied for run in each]
    items = [item for run in runs for item in run]
    _require_valid_regexes(reader, [item for item in items if isinstance(item, Tokens)])
    types = {
        i.type: entity_layer.stored_types(reader, i.type) for i in items if isinstance(i, Entity)
    }
    if types:
        entity_layer.require(reader, among)
    vocabulary = Vocabulary(reader)
    plain.read(vocabulary, {item.text for item in items if isinstance(item, Words)})
    lone = [run[0].text for run in runs if len(run) == 1 and isinstance(run[0], Lemma)]
    by_lemma = dict(zip(lone, of_lemmas(reader, lone), strict=True))
    patterns.read(vocabulary, runs)

    def term(name: str, run: Run) -> SearchTerm:
        match run:
            case (Lemma(text),):
                return by_lemma[text]
            case (Words(text),):
                return _with_thesaurus(plain.term(text, vocabulary), vocabulary)
        return patterns.term(name, run, vocabulary, types)

    terms = [(name, [term(name, run) for run in dict.fromkeys(each)]) for name, each in varied]
    return [
        replace(each[0], typed=name) if len(each) == 1 else union(name, each)
        for name, each in terms
    ]


def _with_thesaurus(term: SearchTerm, vocabulary: Vocabulary) -> SearchTerm:
    """A term that also finds the phrases that the thesaurus counts as the same word."""
    lemma = vocabulary.in_thesaurus(fold(term.typed))
    if not lemma:
        return term
    joined = union(term.typed, [term, SearchTerm.of_graphs(lemma)])
    lemmas = tuple(dict.fromkeys([lemma, *term.lemmas]))
    return SearchTerm(term.typed, joined.parameter, lemmas, is_word=True)


def _require_valid_regexes(reader: Reader, items: list[Tokens]) -> None:
    """Let the server read each regular expression, since it is stricter than Python."""
    for regex in sorted({c.regex for item in items for test in item.tests for c in test} - {""}):
        try:
            reader.connection.rows("RETURN '' =~ $regex", {"regex": regex})
        except GowdbError as error:
            if "Invalid Regex" not in str(error):
                raise
            reason = str(error).partition("Invalid Regex: ")[2].partition(" near index")[0]
            typed = regex.partition("(?:")[2][:-1]
            raise UsageError(f"The regular expression {typed} is wrong: {reason}.") from None
