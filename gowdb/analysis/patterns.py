"""From what a user types to the patterns that `terms/uses.cypher` looks for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from gowdb.analysis.grammar import FUNCTION_WORDS
from gowdb.analysis.scope import Scope
from gowdb.analysis.vocabulary import Vocabulary, is_letter, pieces
from gowdb.spelling import ACRONYMS_LIKE_PRONOUNS, fold, normalize

_QUOTED = re.compile(r'["“„](.+)["”“]')
_BRACKETED = re.compile(r"\[(.+)\]")
_SPACE_OR_HYPHEN = (" ", "-", "- ", "–", "")
"""What can stand between two words. Nothing does between the two tokens of `cannot`."""
_SPACE_OR_NOTHING = (" ", "")

Pattern = dict[str, Any]


@dataclass(frozen=True)
class Term:
    """A word or phrase, ready to be looked for."""

    typed: str
    anchors: tuple[str, ...] = ()
    """A use has a token with one of these lemmas. With none, it can be anywhere."""
    patterns: tuple[Pattern, ...] = ()
    """None for a word of the graphs, whose uses are the tokens of its one anchor."""
    lemmas: tuple[str, ...] = ()
    """If it is one word, the lemmas of its tokens, the usual one first."""
    is_word: bool = False
    """Whether it is one word, which the graphs mostly keep."""
    unknown: str = ""
    """A word of it that the corpus's vocabulary lacks."""

    @classmethod
    def of_graphs(cls, lemma: str) -> "Term":
        """The tokens that the graphs keep under a lemma."""
        return cls(f"[{lemma}]", anchors=(lemma,), lemmas=(lemma,), is_word=True)

    @property
    def parameter(self) -> dict[str, Any]:
        return {"anchors": list(self.anchors), "patterns": list(self.patterns)}


class _Piece(NamedTuple):
    """A word or a mark of a typed term."""

    text: str
    """In lower case."""
    gaps: tuple[str, ...]
    """What can stand before it."""
    capitals: bool
    inflected: bool


def resolve(scope: Scope, typed: Iterable[str]) -> list[Term]:
    """What each typed term stands for, in a few round trips for them all."""
    texts = [" ".join(normalize(text).split()) for text in typed]
    bracketed = {text: found[1] for text in texts if (found := _BRACKETED.fullmatch(text))}
    terms = dict(zip(bracketed, of_lemmas(scope, list(bracketed.values())), strict=True))
    plain = [text for text in texts if text not in terms]
    terms |= zip(plain, _of_spellings(scope, plain), strict=True)
    return [terms[text] for text in texts]


def of_lemmas(scope: Scope, lemmas: Sequence[str]) -> list[Term]:
    """The words and phrases that rankings count under these lemmas, as `[lemma]` finds them."""
    vocabulary = Vocabulary(scope)
    vocabulary.read(lemmas=(run for lemma in lemmas for run in _runs(lemma)))
    return [_lemma_term(lemma, vocabulary) for lemma in lemmas]


def _runs(lemma: str) -> set[str]:
    """Each run of a phrase's words. Any can be one lemma, as a word can hold a space."""
    words = lemma.split(" ")
    runs = {" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
    return runs | set(map(fold, runs))


def _lemma_term(typed: str, vocabulary: Vocabulary) -> Term:
    words, lemmas = typed.split(" "), []
    while words:
        runs = [" ".join(words[:size]) for size in range(len(words), 0, -1)]
        known = (lemma for run in runs for lemma in (run, fold(run)) if vocabulary.forms[lemma])
        lemmas.append(next(known, fold(words[0])))
        words = words[lemmas[-1].count(" ") + 1 :]
    if unknown := next((lemma for lemma in lemmas if not vocabulary.forms[lemma]), ""):
        return Term(f"[{typed}]", unknown=unknown)
    if len(lemmas) == 1 and vocabulary.kept[lemmas[0]]:
        return Term.of_graphs(lemmas[0])
    slots = [
        _slot(vocabulary.forms[lemma], _SPACE_OR_NOTHING if place else ("",))
        for place, lemma in enumerate(lemmas)
    ]
    pattern: Pattern = {"slots": slots, "lemmas": [" ".join(lemmas)]}
    if len(lemmas) == 1:
        return Term(f"[{typed}]", tuple(lemmas), (pattern,), tuple(lemmas))
    rarest = min(lemmas, key=lambda lemma: vocabulary.cost([lemma]))
    return Term(f"[{typed}]", (rarest,), (pattern | {"kept": True},))


def _of_spellings(scope: Scope, texts: list[str]) -> list[Term]:
    parsed = [_parse(text, scope.stored.recipe.parser.language) for text in texts]
    vocabulary = Vocabulary(scope)
    words = {piece.text for found in parsed for piece in found}
    spellings = words | {fold(_unquoted(text)) for text in texts}
    vocabulary.read(spellings)
    usual = set(map(vocabulary.usual_lemma, spellings))
    vocabulary.read(lemmas=usual)
    forms = {form for lemma in usual for form in vocabulary.possible_forms(lemma)}
    vocabulary.read(forms)
    vocabulary.read_holders(words | forms)
    return [_term(text, found, vocabulary) for text, found in zip(texts, parsed, strict=True)]


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return (quoted[1].strip() if quoted else "") or text


def _parse(typed: str, language: str) -> list[_Piece]:
    """The words and marks of a term. In double quotes, they are not inflected or hyphenated."""
    text = _unquoted(typed)
    exact = text != typed
    parts = ["", *pieces(text), "", ""]
    is_word = [bool(part) and is_letter(part[0]) for part in parts]
    # Capitals mark an acronym only where they set a word off from the rest.
    acronyms = ACRONYMS_LIKE_PRONOUNS
    if sum(is_word) == 1 or not text.isupper():
        acronyms |= {word.upper() for word in FUNCTION_WORDS.get(language, ()) if len(word) > 1}
    found: list[_Piece] = []
    between_words = False
    for at in range(1, len(parts) - 2):
        before, part, after = parts[at - 1 : at + 2]
        if part == " " or (part == "-" and not exact and is_word[at - 1] and is_word[at + 1]):
            between_words = is_word[at - 1] and is_word[at + 1]
            continue
        gaps: tuple[str, ...] = _SPACE_OR_NOTHING if found else ("",)
        if between_words:
            gaps = (" ",) if exact else _SPACE_OR_HYPHEN
        # The parts of `@handle`, `R&D` and `nation's` are no words of their own.
        joined = before not in _SPACE_OR_HYPHEN or (
            after not in _SPACE_OR_HYPHEN and is_word[at + 2]
        )
        capitals = part in acronyms
        inflected = is_word[at] and not (exact or capitals or joined)
        found.append(_Piece(fold(part), gaps, capitals, inflected))
        between_words = False
    return found


def _term(typed: str, found: list[_Piece], vocabulary: Vocabulary) -> Term:
    """The pieces side by side and, if they make one token, the other inflections of that."""
    whole = fold(_unquoted(typed))
    forms = [_in_phrase(piece, vocabulary) if len(found) > 1 else {piece.text} for piece in found]
    slots = [
        _slot(spellings, piece.gaps, capitals=piece.capitals)
        for piece, spellings in zip(found, forms, strict=True)
    ]
    patterns: list[Pattern] = [{"slots": slots}]
    words = {piece.text: options for piece, options in zip(found, forms, strict=True)}
    holders = {
        word: {lemma for form in options for lemma in vocabulary.holders(form)}
        for word, options in words.items()
        if is_letter(word[0])
    }
    anchors = min(filter(None, holders.values()), key=vocabulary.cost, default=set[str]())
    unknown = next((word for word, lemmas in holders.items() if not lemmas), "")
    if len(found) > 1 and not vocabulary.lemmas[whole]:
        return Term(typed, tuple(sorted(anchors)), tuple(patterns), unknown=unknown)

    capitals = any(piece.capitals for piece in found)
    usual = vocabulary.usual_lemma(whole)
    stored = vocabulary.lemmas[whole]
    lemmas = [usual, *sorted(stored, key=lambda lemma: -stored[lemma])]
    if capitals:
        lemmas = [whole.upper()] if whole.upper() in stored else lemmas
    elif whole == fold(typed) and whole[0] not in "@#" and holders:
        for form, required, not_pos in vocabulary.inflections(usual):
            if form != whole and (held := vocabulary.holders(form)):
                conditions = {"one_token": True, "lemmas": required, "not_pos": not_pos}
                patterns.append({"slots": [_slot([form], ("",))], **conditions})
                anchors |= set(required or held)
                lemmas += required or vocabulary.lemmas[form]
    lemmas.sort(key=lambda lemma: not (vocabulary.kept[lemma] or vocabulary.left_out[lemma]))
    return Term(
        typed,
        tuple(sorted(anchors)),
        tuple(patterns),
        tuple(dict.fromkeys(lemmas)),
        is_word=vocabulary.kept[lemmas[0]] >= max(vocabulary.left_out[lemmas[0]], 1),
        unknown="" if anchors else unknown,
    )


def _in_phrase(piece: _Piece, vocabulary: Vocabulary) -> set[str]:
    """The forms that a piece of a phrase can take, however they were tagged.

    Its neighbours tell which word it is, except for scraps such as `'s`.
    """
    forms = {piece.text}
    if piece.inflected:
        for form, required, _ in vocabulary.inflections(vocabulary.usual_lemma(piece.text)):
            if not required or len(form) > 2 or vocabulary.entries(form):
                forms.add(form)
    return forms


def _slot(forms: Iterable[str], gaps: Sequence[str], *, capitals: bool = False) -> dict[str, Any]:
    """Each form after each gap, the longest first. The matcher reads a dotted capital I as i."""
    spellings = {gap + form.replace("i\u0307", "i") for gap in gaps for form in forms}
    if capitals:
        spellings = set(map(str.upper, spellings))
    return {"spellings": sorted(spellings, key=lambda s: (-len(s), s)), "capitals": capitals}
