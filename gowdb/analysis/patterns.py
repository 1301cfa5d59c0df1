"""From what a user types to the patterns that `terms/occurrences.cypher` looks for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from gowdb import languages
from gowdb.analysis.reader import Reader
from gowdb.analysis.vocabulary import Inflection, Vocabulary, is_letter, pieces
from gowdb.text.spelling import ACRONYMS_LIKE_PRONOUNS, fold, normalize

_QUOTED = re.compile(r'["“„](.+)["”“]')
_BRACKETED = re.compile(r"\[(.+)\]")
_SPACE_OR_HYPHEN = (" ", "-", "- ", "–", "")
"""What can stand between two words. Nothing does between the two tokens of `cannot`."""
_SPACE_OR_NOTHING = (" ", "")

Pattern = dict[str, Any]


@dataclass(frozen=True)
class SearchTerm:
    """A word or phrase, ready to be looked for."""

    typed: str
    parameter: dict[str, Any]
    """Its entry in the `$terms` of `terms/occurrences.cypher`."""
    lemmas: tuple[str, ...] = ()
    """If it is one word, the lemmas of its tokens, the usual one first."""
    is_word: bool = False
    """Whether it is one word, which the graphs mostly keep."""
    unknown: str = ""
    """A word of it that the corpus's vocabulary lacks."""

    @classmethod
    def of_graphs(cls, lemma: str) -> "SearchTerm":
        """The tokens that the graphs keep under a lemma."""
        return cls(f"[{lemma}]", {"words": [{"lemma": lemma}]}, (lemma,), is_word=True)

    @property
    def is_of_graphs(self) -> bool:
        """Whether its occurrences are just the tokens that the graphs keep under its one lemma."""
        return self.is_word and "patterns" not in self.parameter


class _Piece(NamedTuple):
    """A word or a mark of a typed term."""

    text: str
    """In lower case."""
    gaps: tuple[str, ...]
    """What can stand before it."""
    capitals: bool
    inflected: bool


def resolve(reader: Reader, typed: Iterable[str]) -> list[SearchTerm]:
    """What each typed term stands for, in a few round trips for them all."""
    texts = [" ".join(normalize(text).split()) for text in typed]
    bracketed = {text: found[1] for text in texts if (found := _BRACKETED.fullmatch(text))}
    terms = dict(zip(bracketed, of_lemmas(reader, list(bracketed.values())), strict=True))
    plain = [text for text in texts if text not in terms]
    terms |= zip(plain, _of_spellings(reader, plain), strict=True)
    return [terms[text] for text in texts]


def of_lemmas(reader: Reader, lemmas: Sequence[str]) -> list[SearchTerm]:
    """The words and phrases that rankings count under these lemmas, as `[lemma]` finds them."""
    vocabulary = Vocabulary(reader)
    vocabulary.read(lemmas=(run for lemma in lemmas for run in _runs(lemma)))
    return [_lemma_term(lemma, vocabulary) for lemma in lemmas]


def _runs(lemma: str) -> set[str]:
    """Each run of a phrase's words. Any can be one lemma, as a word can contain a space."""
    words = lemma.split(" ")
    runs = {" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
    return runs | set(map(fold, runs))


def _lemma_term(typed: str, vocabulary: Vocabulary) -> SearchTerm:
    words, lemmas = typed.split(" "), []
    while words:
        runs = [" ".join(words[:size]) for size in range(len(words), 0, -1)]
        known = (lemma for run in runs for lemma in (run, fold(run)) if vocabulary.forms[lemma])
        lemmas.append(next(known, fold(words[0])))
        words = words[lemmas[-1].count(" ") + 1 :]
    if unknown := next((lemma for lemma in lemmas if not vocabulary.forms[lemma]), ""):
        return SearchTerm(f"[{typed}]", {}, unknown=unknown)
    if len(lemmas) == 1 and vocabulary.kept[lemmas[0]]:
        return SearchTerm.of_graphs(lemmas[0])
    slots = [
        _slot(vocabulary.forms[lemma], _SPACE_OR_NOTHING if place else ("",))
        for place, lemma in enumerate(lemmas)
    ]
    pattern: Pattern = {"slots": slots, "lemmas": [" ".join(lemmas)]}
    if len(lemmas) == 1:
        return SearchTerm(f"[{typed}]", {"left_out": lemmas, "patterns": [pattern]}, tuple(lemmas))
    rarest = min(lemmas[0], lemmas[-1], key=vocabulary.kept.__getitem__)
    return SearchTerm(f"[{typed}]", {"kept": [rarest], "patterns": [pattern | {"kept": True}]})


def _of_spellings(reader: Reader, texts: list[str]) -> list[SearchTerm]:
    parsed = [_parse(text, reader.corpus.recipe.parser.language) for text in texts]
    vocabulary = Vocabulary(reader)
    words = {piece.text for found in parsed for piece in found}
    spellings = words | {fold(_unquoted(text)) for text in texts}
    vocabulary.read(spellings)
    usual = set(map(vocabulary.usual_lemma, spellings))
    vocabulary.read(lemmas=usual)
    forms = {form for lemma in usual for form in vocabulary.possible_forms(lemma)}
    vocabulary.read(forms)
    vocabulary.read_containers(words | forms)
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
        function_words = languages.language(language).function_words
        acronyms |= {word.upper() for word in function_words if len(word) > 1}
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
        is_attached = before not in _SPACE_OR_HYPHEN or (
            after not in _SPACE_OR_HYPHEN and is_word[at + 2]
        )
        capitals = part in acronyms
        inflected = is_word[at] and not (exact or capitals or is_attached)
        found.append(_Piece(fold(part), gaps, capitals, inflected))
        between_words = False
    return found


def _term(typed: str, found: list[_Piece], vocabulary: Vocabulary) -> SearchTerm:
    """The pieces side by side, looked for where the rarest of them is."""
    forms = [_in_phrase(piece, vocabulary) if len(found) > 1 else {piece.text} for piece in found]
    slots = [
        _slot(spellings, piece.gaps, capitals=piece.capitals)
        for piece, spellings in zip(found, forms, strict=True)
    ]
    containers = {
        piece.text: {container for form in spellings for container in vocabulary.containers(form)}
        for piece, spellings in zip(found, forms, strict=True)
        if is_letter(piece.text[0])
    }
    rarest = min(filter(None, containers.values()), key=vocabulary.cost, default=set[str]())
    anchors = sorted(vocabulary.lemmas_of(rarest))
    parameter = {"kept": anchors, "left_out": anchors, "patterns": [{"slots": slots}]}
    unknown = next((word for word, spellings in containers.items() if not spellings), "")
    term = SearchTerm(typed, parameter | {"anywhere": not anchors}, unknown=unknown)
    if len(found) > 1 and not vocabulary.lemmas[fold(_unquoted(typed))]:
        return term
    return _as_word(term, found, vocabulary)


def _as_word(term: SearchTerm, found: list[_Piece], vocabulary: Vocabulary) -> SearchTerm:
    """A term that can be one token, with its lemmas and the other inflections of the usual one."""
    spelling = fold(_unquoted(term.typed))
    usual, stored = vocabulary.usual_lemma(spelling), vocabulary.lemmas[spelling]
    lemmas = [usual, *sorted(stored, key=lambda lemma: -stored[lemma])]
    parameter, unknown = term.parameter, term.unknown
    if any(piece.capitals for piece in found):
        lemmas = [spelling.upper()] if spelling.upper() in stored else lemmas
    elif spelling == fold(term.typed) and is_letter(spelling[0]):
        others = [
            inflection
            for inflection in vocabulary.inflections(usual)
            if not _contains(inflection.form, spelling) and vocabulary.containers(inflection.form)
        ]
        lemmas += [lemma for i in others for lemma in i.lemmas or vocabulary.lemmas[i.form]]
        parameter = _inflected(parameter, spelling, others, vocabulary)
        unknown = "" if others else unknown
    lemmas.sort(key=lambda lemma: not (vocabulary.kept[lemma] or vocabulary.left_out[lemma]))
    is_word = vocabulary.kept[lemmas[0]] >= max(vocabulary.left_out[lemmas[0]], 1)
    return SearchTerm(term.typed, parameter, tuple(dict.fromkeys(lemmas)), is_word, unknown)


def _contains(form: str, spelling: str) -> bool:
    """Whether looking for a spelling finds a form already, as `p.m` does `p.m.`."""
    return f" {' '.join(pieces(spelling))} " in f" {' '.join(pieces(form))} "


def _inflected(
    parameter: dict[str, Any], spelling: str, others: list[Inflection], vocabulary: Vocabulary
) -> dict[str, Any]:
    """A word's parameter with its other forms.

    Whole tokens that the graphs keep are found by index, which leaves few sentences to be read.
    """
    words: dict[str, list[str]] = defaultdict(list)
    # A hyphenated word is also looked for with a space, and so wherever its parts are.
    kept = set(parameter["kept"] if len(pieces(spelling)) > 1 else ())
    left_out = set(parameter["left_out"])
    for form, required, not_pos in [Inflection(spelling, None, None), *others]:
        whole = {lemma for lemma in vocabulary.lemmas[form] if not required or lemma in required}
        parts = set() if required else vocabulary.lemmas_of(vocabulary.containers(form) - {form})
        left_out |= whole | parts
        kept |= parts | (whole if not_pos else set())
        for lemma in () if not_pos else sorted(whole):
            words[lemma].append(form)
    patterns = [
        {"slots": [_slot([form], ("",))], "one_token": True, "lemmas": required, "not_pos": not_pos}
        for form, required, not_pos in others
    ]
    return {
        "words": [{"lemma": lemma, "forms": forms} for lemma, forms in words.items()],
        "kept": sorted(kept),
        "left_out": sorted(left_out),
        "anywhere": parameter["anywhere"] and not others,
        "patterns": parameter["patterns"] + patterns,
    }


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
