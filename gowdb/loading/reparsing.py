"""Recover, from a document's stored sentences, what is needed to parse it again."""

import re
from dataclasses import replace
from itertools import pairwise

from gowdb.parsing import constituency
from gowdb.store.headers import digest
from gowdb.text.model import Sentence, Span
from gowdb.text.spelling import is_heading

_FINISHED = re.compile(r"[.!?…][\"”’')\]]*$")
_INSIDE_MARKUP = re.compile(r"<[/a-zA-Z][^<>]*$|\[[^\[\]]*$")
_BROKEN_MARKUP = re.compile(r"(?:&#?\w+|</?|\[|\]\([^\s)]*)\n|\n[;>\])]|\]\n\(|<\w+\n/>")
"""Markup that was cut in two by the end of a sentence, which the line end stands for."""
_NEAR = 200
"""Characters."""


def came_annotated(sentences: list[Sentence], text_digest: str) -> bool:
    """Whether a document stored under version 1 of the text rules came with its annotation.

    Its digest is then that of its sentences as they were read. Trees may have been added to them
    since, or dropped.
    """
    if not all("ROOT" in sentence.relations for sentence in sentences):
        return True  # spaCy gives every sentence one

    def digest_with(trees: list[list[Span]]) -> str:
        read = [replace(s, spans=tree) for s, tree in zip(sentences, trees, strict=True)]
        return digest(repr(read))

    stored = [sentence.spans for sentence in sentences]
    if text_digest in (digest_with(stored), digest_with([[] for _ in sentences])):
        return True
    converted = list(map(constituency.convert, sentences))
    given = [[] if tree == own else tree for tree, own in zip(stored, converted, strict=True)]
    return text_digest in (digest_with(given), digest_with(converted))


def text_of(sentences: list[Sentence]) -> str:
    """The sentences as a text. Paragraphs were not stored, so only clear breaks are restored."""
    pieces = [sentences[0].text]
    for before, after in pairwise(sentences):
        pieces += [_gap(before.text, after.text), after.text]
    return "".join(pieces)


def _gap(before: str, after: str) -> str:
    end = before[-_NEAR:]
    if _BROKEN_MARKUP.search(f"{end}\n{after[:2]}"):
        return ""
    if _INSIDE_MARKUP.search(end) or after[0].islower():
        return " "
    if _FINISHED.search(end) and not is_heading(before) and not is_heading(after):
        return " "
    return "\n\n"
