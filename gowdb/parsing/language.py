"""Notice a document that is not in the language of the pipeline that parsed it."""

from collections.abc import Container
from functools import cache
from typing import Any

from gowdb.model import Sentence
from gowdb.parsing.models import DEFAULTS

_SAMPLE = 20
"""Sentences looked at."""


def other_language(sentences: list[Sentence], language: str, common: Container[str]) -> str | None:
    """The code of the text's language, if it is surely not `language`.

    The identifier is slow, so it is only asked about text with few of the `common` words.
    """
    forms = [form for sentence in sentences[:_SAMPLE] for form in sentence.forms if form.isalpha()]
    if sum(map(len, forms)) < 10 or sum(f.lower() in common for f in forms) > 0.15 * len(forms):
        return None
    sample = " ".join(sentence.text for sentence in sentences[:_SAMPLE])[:1000]
    if len(forms) < 6 and sample.isascii():
        return None
    odds: dict[str, float] = dict(_identifier().rank(sample.lower()))
    if odds.get(language, 1) > 0.001:
        return None
    return (
        max(DEFAULTS, key=lambda code: odds.get(code, 0)) if _is_known(odds) else next(iter(odds))
    )


def _is_known(odds: dict[str, float]) -> bool:
    """Whether a language that has a model is likely, as Chinese is when a dialect ranks first."""
    return any(odds.get(code, 0) > 0.1 for code in DEFAULTS)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
