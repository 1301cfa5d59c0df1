"""The term that a pattern makes with `--ngrams` and `--pos`, in `frequencies` and `concordance`."""

from dataclasses import replace

from gowdb.analysis.lookup import name_of, of_runs, runs_of
from gowdb.analysis.lookup.items import ANY_WORD, Condition, Item, Run, Tokens, Wildcard, Words
from gowdb.analysis.lookup.term import SearchTerm, Typed
from gowdb.analysis.reader import Reader
from gowdb.errors import UsageError
from gowdb.messages import option

LONGEST_NGRAM = 10


def require_length(ngrams: int | None) -> None:
    if ngrams is not None and not 1 <= ngrams <= LONGEST_NGRAM:
        raise UsageError(f"{option('ngrams')} is from 1 to {LONGEST_NGRAM}, not {ngrams}.")


def narrowed(
    reader: Reader, among: list[str] | None, typed: Typed | None, ngrams: int | None, pos: list[str]
) -> SearchTerm:
    """The n-grams that contain a term, or all of them if there is none.

    `pos` applies to each `*` and wildcard or, if there is none, to the match's last word.
    """
    require_length(ngrams)
    if typed is None:
        typed, ngrams = " ".join("*" * (ngrams or 1)), None
    runs = runs_of(typed)
    if ngrams:
        runs = [padded for run in runs for padded in _padded(run, ngrams)]
    has_open_places = any(_with_pos(item, pos) != item for run in runs for item in run)
    runs = [tuple(_with_pos(item, pos) for item in run) for run in runs]
    [term] = of_runs(reader, among, [(name_of(typed), runs)])
    if pos and not has_open_places:
        return replace(term, parameter=term.parameter | {"pos": pos})
    return term


def _padded(run: Run, ngrams: int) -> list[Run]:
    """The run at each place among any words that make up the length."""
    spare = ngrams - sum(map(_length, run))
    if spare < 0:
        raise UsageError(f"The term is longer than {option('ngrams', ngrams)}.")
    return [(ANY_WORD,) * at + run + (ANY_WORD,) * (spare - at) for at in range(spare + 1)]


def _length(item: Item) -> int:
    if not isinstance(item, Tokens):
        return len(item.text.split()) if isinstance(item, Words) else 1
    if item.least != item.most:
        raise UsageError(f"With {option('ngrams')}, a repeat must have one length.")
    return item.least


def _with_pos(item: Item, pos: list[str]) -> Item:
    if pos and isinstance(item, Wildcard):
        return item._replace(pos=tuple(pos))
    if pos and isinstance(item, Tokens) and item.tests in ((), ANY_WORD.tests):
        return item._replace(tests=((Condition("pos", tuple(pos)),),))
    return item
