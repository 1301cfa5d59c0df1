"""Truecase headings and sentences in capitals, so that the tagger does not take them for names."""

import re
from collections.abc import Container

from gowdb.text.spelling import is_heading

_ALL_CAPS_SENTENCE = re.compile(r"(?:^|(?<=[.!?:] ))[A-ZÀ-Þ][^a-zß-ÿ.!?:]{6,}(?:[.!?:]|$)")
_WORD = re.compile(r"[^\W_]+")
_CAPITALISED_INSIDE = re.compile(r"(?<=[a-zß-ÿ,] )[A-ZÀ-Þ][^\W_]*(?: [A-ZÀ-Þ][^\W_]*)*")
_LONGEST_HEADING = 200


def truecase(
    paragraphs: list[str], dictionary: Container[str], lower_case: Container[str] | None = None
) -> list[str]:
    """The paragraphs of one document, each as long as before, with needless capitals lowered.

    A word that the document capitalises in the middle of ordinary sentences keeps that spelling,
    and so does a word of a heading that is not in the dictionary. For a language that capitalises
    its nouns, give the words to put in `lower_case`: other words keep a capital.
    """
    headings = [len(text) <= _LONGEST_HEADING and is_heading(text) for text in paragraphs]
    if not any(headings) and not any(map(_ALL_CAPS_SENTENCE.search, paragraphs)):
        return paragraphs
    body = "\n".join(
        text for text, heading in zip(paragraphs, headings, strict=True) if not heading
    )
    names = {
        word.lower(): word for run in _CAPITALISED_INSIDE.findall(body) for word in run.split()
    }

    def recase(text: str) -> str:
        all_caps = text.isupper()

        def respell(match: re.Match[str]) -> str:
            word = match[0]
            if text.endswith("@", 0, match.start()):
                return word
            if not word.isalpha() or not (all_caps or word.istitle()) or word == "I":
                return word
            lower = word.lower()
            if not all_caps and (lower_case is not None or lower not in dictionary):
                return word
            is_lowered = match.start() and (lower_case is None or lower in lower_case)
            usual = names.get(lower) or (lower if is_lowered else word.title())
            return usual if len(usual) == len(word) else word

        return _WORD.sub(respell, text)

    return [
        recase(text) if heading else _ALL_CAPS_SENTENCE.sub(lambda match: recase(match[0]), text)
        for text, heading in zip(paragraphs, headings, strict=True)
    ]
