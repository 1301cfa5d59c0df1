"""How near a document's phrases are to it in meaning, for `ingest --semantic`."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from gowdb.messages import log
from gowdb.parsing import encoder, encoder_files
from gowdb.text.model import Sentence

_EARLY = 256
"""Tokens."""
_OPENING = 40
"""Sentences that stand for the document. In ordinary text they fill the encoder."""
_SHORTLIST = 60
"""Phrases of a document that are encoded. The others have little chance of a top place."""
_VAGUE = ("the thing", "important results", "approach")


def check(language: str) -> str:
    """The name of the encoder for a language, fetched if need be, or "" if there is none."""
    if language != "en":
        log.warning("The semantic encoder reads only English, so keyphrases are ranked without it.")
        return ""
    encoder_files.find()
    return encoder_files.MODEL


def similarities(sentences: list[Sentence], phrases: Mapping[str, list[Any]]) -> list[float]:
    """For each phrase, its cosine to the text minus its cosine to vague wording.

    Only a shortlist is encoded, and the other phrases get the lowest value on it.
    """

    def priority(i: int) -> tuple[int, int]:
        """Frequent phrases first. Having several words or coming early each counts triple."""
        weight, first = phrases["whole"][i], phrases["first"][i]
        if len(phrases["words"][i]) > 1:
            weight *= 3
        if first < _EARLY:
            weight *= 3
        return -weight, first

    model, vague = _loaded()
    rows = range(len(phrases["text"]))
    chosen = sorted(rows, key=priority)[:_SHORTLIST]
    opening = " ".join(sentence.text for sentence in sentences[:_OPENING])
    vectors = model.short_texts([opening, *(phrases["text"][i] for i in chosen)])
    values = [round(float(value), 3) for value in vectors[1:] @ (vectors[0] - vague)]
    known, lowest = dict(zip(chosen, values, strict=True)), min(values, default=0.0)
    return [known.get(i, lowest) for i in rows]


@cache
def _loaded() -> tuple[encoder.Encoder, encoder.Vectors]:
    """The default encoder, and its vector of vague wording."""
    model = encoder.load(encoder_files.find())
    return model, encoder.unit(model.short_texts(_VAGUE).mean(axis=0))
