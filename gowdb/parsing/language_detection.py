"""Recognise the language of a text, and notice one that a pipeline cannot read."""

from collections.abc import Container, Sequence
from functools import cache
from typing import Any

import regex

from gowdb import languages
from gowdb.parsing.models import DEFAULTS
from gowdb.recipe import PARTS_OF_SPEECH
from gowdb.text.model import Sentence

_SAMPLE = 20
"""Sentences looked at."""
_SHORTEST_RECOGNISED = 60
"""Characters."""
_SHORTEST_PASSAGE = 10
"""Letters of another script in one sentence. Fewer are a symbol or a quoted name."""


def recognise(sentences: Sequence[Sentence]) -> str | None:
    """The code of an annotated text's language, if its words or its tags leave little doubt."""
    sample = " ".join(sentence.text for sentence in sentences)[:5000]
    if len(sample) >= _SHORTEST_RECOGNISED:
        code, probability = _identifier().classify(sample.lower())
        if probability > 0.9:
            return str({"no": "nb"}.get(code, code))
    tags = {tag.lower() for sentence in sentences for tag in sentence.tags if tag.isalpha()}
    tags -= {"punct"}
    own = tags - {part.lower() for part in PARTS_OF_SPEECH}
    known = languages.LANGUAGES.items()
    return next((code for code, each in known if own and tags <= each.treebank_tags), None)


def other_language(sentences: list[Sentence], language: str, common: Container[str]) -> str | None:
    """The code of the text's language, if it is surely not `language`.

    The identifier is slow, so it is only asked about text that is mostly in another script or has
    few of the `common` words.
    """
    sample = " ".join(sentence.text for sentence in sentences[:_SAMPLE])[:1000]
    foreign = _unreadable_letters(sample, language)
    is_other_script = foreign >= 2 and 2 * foreign >= sum(map(str.isalpha, sample))
    if not is_other_script:
        forms = [form for s in sentences[:_SAMPLE] for form in s.forms if form.isalpha()]
        has_accents = any(letter.isalpha() for letter in sample if not letter.isascii())
        is_too_short = sum(map(len, forms)) < 10 or (len(forms) < 6 and not has_accents)
        if is_too_short or sum(form.lower() in common for form in forms) > 0.15 * len(forms):
            return None
    odds: dict[str, float] = dict(_identifier().rank(sample.lower()))
    if odds.get(language, 1) > 0.001:
        return None
    # Prefer a likely language that has a model, as Chinese is when a dialect ranks first.
    supported = max(DEFAULTS, key=lambda code: odds.get(code, 0))
    return supported if odds.get(supported, 0) > 0.1 else next(iter(odds))


def has_other_script(sentences: list[Sentence], language: str) -> bool:
    """Whether any sentence has a passage in, or is mostly in, a script foreign to the language."""
    for sentence in sentences:
        count = _unreadable_letters(sentence.text, language)
        if count >= _SHORTEST_PASSAGE or (count > 1 and 2 * count > len(sentence.text)):
            return True
    return False


def _unreadable_letters(text: str, language: str) -> int:
    scripts = languages.language(language).scripts
    if text.isascii() or not scripts:
        return 0
    return len(_letters_outside(scripts).findall(text))


@cache
def _letters_outside(scripts: tuple[str, ...]) -> regex.Pattern[str]:
    """Matches a letter of any other script. Latin is always allowed, for names and codes."""
    known = "".join(rf"\p{{Script={script}}}" for script in (*scripts, "Latin", "Common"))
    return regex.compile(rf"[^\P{{L}}{known}]")


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
