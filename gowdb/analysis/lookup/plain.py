"""Words and phrases that mean themselves: their pieces, inflections and places in the corpus."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from gowdb import languages
from gowdb.analysis.lookup.term import SPACE_OR_NOTHING, SearchTerm, Slot, spelling_slot
from gowdb.analysis.vocabulary import Inflection, Vocabulary, is_letter, pieces
from gowdb.text.spelling import ACRONYMS_LIKE_PRONOUNS, fold

_QUOTED = re.compile(r'["“„](.+)["”“]')
_SPACE_OR_HYPHEN = (" ", "-", "- ", "–", "")
"""What can stand between two words. Nothing does between the two tokens of `cannot`."""


class _Piece(NamedTuple):
    """A word or a mark of a typed term."""

    text: str
    """In lower case."""
    gaps: tuple[str, ...]
    """What can stand before it."""
    capitals: bool
    inflected: bool


class Phrase(NamedTuple):
    """Words side by side, as the matcher looks for them."""

    slots: list[Slot]
    rarest: set[str]
    """The spellings of the tokens that its rarest word can stand in. Empty if it has only marks."""
    unknown: str


def read(vocabulary: Vocabulary, texts: Iterable[str]) -> None:
    """Look up what `term` and `phrase` need, in a few round trips for all the texts."""
    unquoted = {fold(_unquoted(text)) for text in texts}
    words = {piece for text in unquoted for piece in pieces(text) if piece != " "}
    vocabulary.read(words | unquoted)
    usual = set(map(vocabulary.usual_lemma, words | unquoted))
    vocabulary.read(lemmas=usual)
    forms = {form for lemma in usual for form in vocabulary.possible_forms(lemma)}
    vocabulary.read(forms)
    vocabulary.read_containers(words | forms)


def term(typed: str, vocabulary: Vocabulary) -> SearchTerm:
    """A word or phrase that is a whole term, looked for where its rarest word is."""
    found = _parse(typed, vocabulary.language, follows=False)
    forms = [_in_phrase(piece, vocabulary) if len(found) > 1 else {piece.text} for piece in found]
    slots, rarest, unknown = _phrase(found, forms, vocabulary)
    search = vocabulary.places_of(rarest) | {"patterns": [{"slots": slots}]}
    if len(found) > 1 and not vocabulary.lemmas[fold(_unquoted(typed))]:
        return SearchTerm(typed, {"searches": [search]}, unknown=unknown)
    return _as_word(typed, search, unknown, found, vocabulary)


def phrase(typed: str, vocabulary: Vocabulary, *, follows: bool) -> Phrase:
    """A word or phrase that is part of a pattern, and perhaps `follows` another part."""
    found = _parse(typed, vocabulary.language, follows=follows)
    return _phrase(found, [_in_phrase(piece, vocabulary) for piece in found], vocabulary)


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return (quoted[1].strip() if quoted else "") or text


def _parse(typed: str, language: str, *, follows: bool) -> list[_Piece]:
    """The words and marks of a term. In double quotes, they are not inflected or hyphenated."""
    text = _unquoted(typed)
    exact = text != typed
    parts = ["", *pieces(text), "", ""]
    is_word = [bool(part) and is_letter(part[0]) for part in parts]
    # Capitals mark an acronym only where they set a word off from the rest.
    acronyms = ACRONYMS_LIKE_PRONOUNS
    if sum(is_word) == 1 or not text.isupper():
        function_words = languages.language(language).function_words
        acronyms |= {word.upper() for word in function_words if len(word) > 1}
    found: list[_Piece] = []
    between_words = False
    for at in range(1, len(parts) - 2):
        before, part, after = parts[at - 1 : at + 2]
        if part == " " or (part == "-" and not exact and is_word[at - 1] and is_word[at + 1]):
            between_words = is_word[at - 1] and is_word[at + 1]
            continue
        gaps: tuple[str, ...] = SPACE_OR_NOTHING if found or follows else ("",)
        if between_words:
            gaps = (" ",) if exact else _SPACE_OR_HYPHEN
        # The parts of `@handle`, `R&D` and `nation's` are no words of their own.
        is_attached = before not in _SPACE_OR_HYPHEN or (
            after not in _SPACE_OR_HYPHEN and is_word[at + 2]
        )
        capitals = part in acronyms
        inflected = is_word[at] and not (exact or capitals or is_attached)
        found.append(_Piece(fold(part), gaps, capitals, inflected))
        between_words = False
    return found


def _phrase(found: list[_Piece], forms: list[set[str]], vocabulary: Vocabulary) -> Phrase:
    slots = [
        spelling_slot(spellings, piece.gaps, capitals=piece.capitals)
        for piece, spellings in zip(found, forms, strict=True)
    ]
    containers = {
        piece.text: {container for form in spellings for container in vocabulary.containers(form)}
        for piece, spellings in zip(found, forms, strict=True)
        if is_letter(piece.text[0])
    }
    rarest = min(filter(None, containers.values()), key=vocabulary.cost, default=set[str]())
    unknown = next((word for word, spellings in containers.items() if not spellings), "")
    return Phrase(slots, rarest, unknown)


def _as_word(
    typed: str, search: dict[str, Any], unknown: str, found: list[_Piece], vocabulary: Vocabulary
) -> SearchTerm:
    """A term that can be one token, with its lemmas and the other inflections of the usual one."""
    spelling = fold(_unquoted(typed))
    usual, stored = vocabulary.usual_lemma(spelling), vocabulary.lemmas[spelling]
    lemmas = [usual, *sorted(stored, key=lambda lemma: -stored[lemma])]
    parameter = {"searches": [search]}
    if any(piece.capitals for piece in found):
        lemmas = [spelling.upper()] if spelling.upper() in stored else lemmas
    elif spelling == fold(typed) and is_letter(spelling[0]):
        others = [
            inflection
            for inflection in vocabulary.inflections(usual)
            if not _contains(inflection.form, spelling) and vocabulary.containers(inflection.form)
        ]
        lemmas += [lemma for i in others for lemma in i.lemmas or vocabulary.lemmas[i.form]]
        parameter = _inflected(search, spelling, others, vocabulary)
        unknown = "" if others else unknown
    lemmas.sort(key=lambda lemma: not (vocabulary.kept[lemma] or vocabulary.left_out[lemma]))
    is_word = vocabulary.kept[lemmas[0]] >= max(vocabulary.left_out[lemmas[0]], 1)
    return SearchTerm(typed, parameter, tuple(dict.fromkeys(lemmas)), is_word, unknown)


def _contains(form: str, spelling: str) -> bool:
    """Whether looking for a spelling finds a form already, as `p.m` does `p.m.`."""
    return f" {' '.join(pieces(spelling))} " in f" {' '.join(pieces(form))} "


def _inflected(
    search: dict[str, Any], spelling: str, others: list[Inflection], vocabulary: Vocabulary
) -> dict[str, Any]:
    """A word's parameter with its other forms.

    Whole tokens that the graphs keep are found by index, which leaves few sentences to be read.
    """
    words: dict[str, list[str]] = defaultdict(list)
    # A hyphenated word is also looked for with a space, and so wherever its parts are.
    kept = set(search["kept"] if len(pieces(spelling)) > 1 else ())
    left_out = set(search["left_out"])
    for form, required, not_pos in [Inflection(spelling, None, None), *others]:
        whole = {lemma for lemma in vocabulary.lemmas[form] if not required or lemma in required}
        parts = set() if required else vocabulary.lemmas_of(vocabulary.containers(form) - {form})
        left_out |= whole | parts
        kept |= parts | (whole if not_pos else set())
        for lemma in () if not_pos else sorted(whole):
            words[lemma].append(form)
    patterns = [
        {
            "slots": [spelling_slot([form], ("",))],
            "one_token": True,
            "lemmas": required,
            "not_pos": not_pos,
        }
        for form, required, not_pos in others
    ]
    wider = {
        "kept": sorted(kept),
        "left_out": sorted(left_out),
        "anywhere": search["anywhere"] and not others,
        "patterns": search["patterns"] + patterns,
    }
    indexed = [{"lemma": lemma, "forms": forms} for lemma, forms in words.items()]
    return {"words": indexed, "searches": [wider]}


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
