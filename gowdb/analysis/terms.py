"""From what a user types to the words of a corpus, by index and with no parser."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from gowdb.analysis.scope import Scope
from gowdb.errors import UsageError, suggestion
from gowdb.spelling import ACRONYMS_LIKE_PRONOUNS, fold, normalize

LONGEST_TERM = 500
"""Characters."""
_STRAY = 10
"""A reading found in this many times fewer documents than the best is the tagger's slip."""
_SEAM = re.compile(r"\b|(?<=\W)|(?=n't$)|(?<=^can)(?=not$)|(?<=\d)(?=\D)", re.IGNORECASE)
"""Where a tokenizer may have split a string that has no spaces."""
_MOST_SEAMS = 24
_CLITIC = re.compile(r"(\w+?)(n['’]t|['’](?:s|d|m|ll|re|ve))", re.IGNORECASE)

_log = logging.getLogger("gowdb")


class Reading(NamedTuple):
    """A row of `terms/readings.cypher`."""

    lemma: str
    weight: int
    kept: int
    left_out: int
    forms: list[str]


Readings = dict[str, list[Reading]]


@dataclass(frozen=True)
class Term:
    """A word or phrase as `terms/uses.cypher` looks for it."""

    typed: str
    lemmas: tuple[str, ...] = ()
    """Those of a single word."""
    keys: tuple[str, ...] = ()
    """The texts that its Lemma or Term node may have."""
    anchor: tuple[str, ...] = ()
    """The lemmas of its rarest word."""
    slots: tuple[dict[str, list[str]], ...] = ()
    """What each token must be; none for a word of the graphs."""
    documents: int = 0
    """About how many documents have its rarest word."""
    note: str = ""
    """What the user should know about how it was read."""

    @property
    def known(self) -> bool:
        return bool(self.anchor)

    @property
    def is_word(self) -> bool:
        """Whether its uses are just those that the graphs count under its lemmas."""
        return self.known and not self.slots

    @property
    def parameter(self) -> dict[str, Any]:
        return {"lemmas": list(self.anchor), "slots": list(self.slots)}


def find(scope: Scope, typed: str, *, all_uses: bool = False) -> Term:
    """What a user's term stands for. A notice tells of other readings, or of near terms."""
    return find_all(scope, [typed], all_uses=all_uses)[0]


def find_all(scope: Scope, typed: Sequence[str], *, all_uses: bool = False) -> list[Term]:
    """Like `find`, for several terms at once."""
    for text in typed:
        if not 0 < len(normalize(text).strip()) <= LONGEST_TERM:
            raise UsageError(f"A term is a word or phrase of 1 to {LONGEST_TERM} characters.")
    terms = resolve(scope, typed, all_uses=all_uses)
    for term in terms:
        if not term.known:
            _log.warning("%s", _unknown(scope, term.typed))
        elif term.note:
            _log.info("%s", term.note)
    return terms


def resolve(scope: Scope, typed: Iterable[str], *, all_uses: bool = False) -> list[Term]:
    """What each term stands for, in one round trip and without notices."""
    texts = [" ".join(normalize(text).split()) for text in typed]
    readings = _readings(scope, texts)
    return [_term(text, readings, all_uses) for text in texts]


def names(scope: Scope, lemmas: Iterable[str]) -> dict[str, str]:
    """For words of the graphs, the usual spelling that finds just that word when it is typed."""
    usual = dict(scope.look_up("catalog/spellings", lemmas=sorted(set(lemmas))))
    readings = _readings(scope, [*usual, *usual.values()])

    def name(lemma: str) -> str:
        for text in (usual[lemma], lemma):
            term = _term(text, readings, False)
            if term.is_word and term.lemmas == (lemma,):
                return text
        return f"[{lemma}]"

    return {lemma: name(lemma) for lemma in usual}


def _readings(scope: Scope, texts: Iterable[str]) -> Readings:
    spellings = set()
    for text in texts:
        spellings.update([_bracketed(text), fold(_bracketed(text))])
        for chunk in text.split():
            spellings.update(fold(chunk[a:b]) for a, b in combinations(_seams(chunk), 2))
            spellings.update(name for name in ACRONYMS_LIKE_PRONOUNS if name in chunk)
    readings = defaultdict(list)
    for spelling, *reading in scope.look_up("terms/readings", spellings=sorted(spellings - {""})):
        readings[spelling].append(Reading(*reading))
    return dict(readings)


def _bracketed(text: str) -> str:
    return text[1:-1] if text.startswith("[") and text.endswith("]") else ""


def _seams(chunk: str) -> list[int]:
    seams = {match.start() for match in _SEAM.finditer(chunk.replace("’", "'"))}
    return sorted({0, len(chunk)} | (seams if len(seams) <= _MOST_SEAMS else set()))


def _of(piece: str, readings: Readings) -> list[Reading]:
    """The readings of one token. Only `US` in capitals is the country, if `us` is a word too."""
    found = readings.get(fold(piece), [])
    wanted = piece in ACRONYMS_LIKE_PRONOUNS
    return [r for r in found if (r.lemma in ACRONYMS_LIKE_PRONOUNS) == wanted] or found


def _pieces(chunk: str, readings: Readings) -> list[str] | None:
    """The fewest tokens of the corpus and marks of punctuation that make up a string."""
    clitic = _CLITIC.fullmatch(chunk)
    if clitic and all(_of(piece, readings) for piece in clitic.groups()):
        return list(clitic.groups())
    best: dict[int, list[str]] = {0: []}
    for a, b in combinations(_seams(chunk), 2):
        piece = chunk[a:b]
        mark = len(set(piece)) == 1 and not piece.isalnum()
        if a in best and (mark or _of(piece, readings)):
            best[b] = min(best.get(b, [*best[a], piece]), [*best[a], piece], key=len)
    return best.get(len(chunk))


def _term(text: str, readings: Readings, all_uses: bool) -> Term:
    for lemma in (_bracketed(text), fold(_bracketed(text))):
        for reading in readings.get(lemma, []):
            if reading.lemma == lemma and reading.kept:
                return Term(text, (lemma,), (lemma,), (lemma,), documents=reading.kept)
    chunks = [_pieces(chunk, readings) for chunk in text.split()]
    pieces = [piece for chunk in chunks for piece in chunk or ()]
    found = [_of(piece, readings) for piece in pieces]
    if None in chunks or not any(found):
        return Term(text)
    return _word(text, found[0], all_uses) if len(pieces) == 1 else _phrase(text, pieces, found)


def _likely(found: list[Reading]) -> list[Reading]:
    return [reading for reading in found if reading.weight * _STRAY >= found[0].weight]


def _forms(found: list[Reading]) -> list[str]:
    return sorted({form for reading in found for form in (fold(reading.lemma), *reading.forms)})


def _word(text: str, found: list[Reading], all_uses: bool) -> Term:
    """A dictionary form is that word alone, and an inflection is each word that has it."""
    likely = _likely(found)
    chosen = found if all_uses else [r for r in likely if r.lemma == fold(text)] or likely
    kept, left_out = sum(r.kept for r in chosen), sum(r.left_out for r in chosen)
    lemmas = tuple(sorted(reading.lemma for reading in chosen))
    whole = left_out > (0 if all_uses else kept)
    slots = ({"forms": _forms(chosen), "lemmas": list(lemmas)},) if whole else ()
    apart = [f"as a form of {r.lemma!r}" for r in likely if r not in chosen]
    if left_out and not whole:
        apart.append("that the graphs leave out")
    note = f"{text!r} is read as {' and '.join(map(repr, lemmas))}." if len(lemmas) > 1 else ""
    if apart:
        note += f" Not counted: uses of {text!r} {', and '.join(apart)} (concordance --all-uses)."
    return Term(text, lemmas, lemmas, lemmas, slots, kept + left_out, note.strip())


def _phrase(text: str, pieces: list[str], found: list[list[Reading]]) -> Term:
    """The words side by side in any inflection, however they were tagged."""
    slots = []
    for piece, readings in zip(pieces, found, strict=True):
        clitic = "'" in fold(piece)  # the `'s` of `nation's` must not find `is`
        forms = [fold(piece)] if clitic or not readings else _forms(_likely(readings))
        cased = ACRONYMS_LIKE_PRONOUNS.intersection(map(str.upper, forms))
        slots.append({"forms": forms, "lemmas": [r.lemma for r in readings if cased]})
    # A left-out word is looked for in every sentence of the documents that have it.
    rarest = min(filter(None, found), key=lambda rs: sum(r.kept + 20 * r.left_out for r in rs))
    choices = ([r.lemma for r in rs] or [fold(p)] for p, rs in zip(pieces, found, strict=True))
    return Term(
        text,
        keys=tuple(map(" ".join, islice(product(*choices), 32))),
        anchor=tuple(reading.lemma for reading in rarest),
        slots=tuple(slots),
        documents=sum(reading.kept + reading.left_out for reading in rarest),
    )


def _unknown(scope: Scope, text: str) -> str:
    readings = _readings(scope, [text])
    word = next((chunk for chunk in text.split() if not _pieces(chunk, readings)), None)
    if word is None:
        return f"{text!r} has no word to look for."
    near = [row[0] for row in scope.look_up("terms/near", spelling=fold(word))]
    return f"{scope.stored.name!r} has no word {word!r}.{suggestion(word, near)}"
